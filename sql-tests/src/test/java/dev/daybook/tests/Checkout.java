package dev.daybook.tests;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The source tree that these tests were built from. */
final class Checkout {
    static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

    private Checkout() {}

    /** The first group of each match in a file. */
    static List<String> matches(String file, String pattern) {
        try {
            return Pattern.compile(pattern)
                    .matcher(Files.readString(ROOT.resolve(file)))
                    .results()
                    .map(match -> match.group(1))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** For each module that has it, a file or folder such as {@code target/classes}. */
    static Map<String, Path> inEachModule(String name) {
        Map<String, Path> paths = Maps.toMap(
                matches("pom.xml", "<module>(.+)</module>"),
                module -> ROOT.resolve(module).resolve(name));
        return Maps.filterValues(paths, Files::exists);
    }
}
