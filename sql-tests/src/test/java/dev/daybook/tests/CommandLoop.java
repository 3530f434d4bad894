package dev.daybook.tests;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.daybook.cli.Main;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.util.List;

/** A process that stays warm, and runs the command lines that a test sends it. */
final class CommandLoop implements AutoCloseable {
    private static final String END = "exit status ";

    private final Process process;

    /** The command must start this class. */
    CommandLoop(List<String> command) throws IOException {
        process = ChildJvm.start(command);
    }

    /** Each line of input is a workspace and a command line, with tabs between the words. */
    public static void main(String[] arguments) {
        PrintWriter out = new PrintWriter(System.out, true, UTF_8);
        new BufferedReader(new InputStreamReader(System.in, UTF_8))
                .lines()
                .forEach(line -> out.println(END + Main.execute(out, out, ("-w\t" + line).split("\t", -1))));
    }

    Process process() {
        return process;
    }

    void send(TestWorkspace workspace, String line) throws IOException {
        process.outputWriter(UTF_8).write(workspace.path("") + "\t" + line.replace(' ', '\t') + "\n");
        process.outputWriter(UTF_8).flush();
    }

    /** All that the command printed is both its output and its error. */
    TestWorkspace.CommandResult run(TestWorkspace workspace, String line) throws IOException {
        send(workspace, line);
        StringBuilder text = new StringBuilder();
        for (String printed; (printed = process.inputReader(UTF_8).readLine()) != null; ) {
            if (printed.startsWith(END)) {
                return new TestWorkspace.CommandResult(
                        Integer.parseInt(printed.substring(END.length())), text.toString(), text.toString());
            }
            text.append(printed).append('\n');
        }
        throw new AssertionError("the process ended:\n" + text);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
