package dev.daybook.cli;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import java.io.File;
import java.nio.file.Path;
import picocli.CommandLine.Command;

@Command(name = "classpath", description = "Print the class path, for programs that embed Daybook.")
final class ClasspathCommand extends Subcommand {
    @Override
    public Integer call() {
        out().println(Splitter.on(File.pathSeparatorChar)
                .splitToStream(System.getProperty("java.class.path"))
                .map(entry -> Path.of(entry).toAbsolutePath().toString())
                .collect(joining(File.pathSeparator)));
        return 0;
    }
}
