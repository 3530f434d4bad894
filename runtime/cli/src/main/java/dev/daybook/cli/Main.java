package dev.daybook.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.daybook.Daybook;
import dev.daybook.RunFailedException;
import dev.daybook.planner.error.DaybookException;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry point, and the options that all commands share. */
@Command(
        name = "daybook",
        description = "Period-based data pipelines for finance teams.",
        subcommands = {
            InitCommand.class,
            AddCommand.class,
            ValidateCommand.class,
            RunCommand.class,
            TestCommand.class,
            ExplainCommand.class,
            TraceCommand.class,
            LineageCommand.class,
            DiffCommand.class,
            DatasetsCommand.class,
            RunsCommand.class,
            VacuumCommand.class,
            SqlCommand.class,
            ServeCommand.class,
            UserCommand.class,
            ClasspathCommand.class,
            CompletionCommand.class
        },
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {
            "0:Success.",
            "1:The run failed.",
            "2:The definitions or the call are invalid, and nothing was written."
        })
public final class Main {
    static final int FAILED = 1;
    static final int INVALID = 2;

    @Option(
            names = {"-w", "--workspace"},
            paramLabel = "FOLDER",
            scope = ScopeType.INHERIT,
            description = "The workspace. Default: the current folder.")
    private Path workspace = Path.of(".");

    @Option(names = "--debug", scope = ScopeType.INHERIT, description = "Print a stack trace with an error.")
    private boolean debug;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Print this help.")
    @SuppressWarnings("UnusedVariable") // picocli acts on it
    private boolean help;

    public static void main(String[] arguments) {
        System.exit(execute(writer(FileDescriptor.out), writer(FileDescriptor.err), arguments));
    }

    /** Runs a command line, and returns its exit status. */
    public static int execute(PrintWriter out, PrintWriter err, String... arguments) {
        Main main = new Main();
        CommandLine commands = new CommandLine(main)
                .setOut(out)
                .setErr(err)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((e, given) -> reportBadCall(e, err))
                .setExecutionExceptionHandler((e, command, parsed) -> main.report(e, err));
        int status;
        try {
            status = commands.execute(arguments);
        } catch (Error e) {
            status = main.report(e, err);
        }
        if (out.checkError() && status == 0) {
            err.println(Fault.of(ErrorCode.WRITE_FAILED, "cannot write all of the standard output"));
            status = FAILED;
        }
        err.flush();
        return status;
    }

    Path workspace() {
        return workspace;
    }

    Daybook open() {
        return Daybook.open(workspace);
    }

    private static PrintWriter writer(FileDescriptor descriptor) {
        return new PrintWriter(new FileOutputStream(descriptor), true, UTF_8);
    }

    private static int reportBadCall(CommandLine.ParameterException e, PrintWriter err) {
        err.println(Fault.of(ErrorCode.INVALID_CALL, String.valueOf(e.getMessage())));
        if (!CommandLine.UnmatchedArgumentException.printSuggestions(e, err)) {
            e.getCommandLine().usage(err);
        }
        return INVALID;
    }

    private static String describe(Throwable e) {
        if (e instanceof DaybookException) {
            return String.valueOf(e.getMessage());
        }
        Fault fault = e instanceof OutOfMemoryError
                ? Fault.of(ErrorCode.OUT_OF_MEMORY, "there is not enough memory")
                        .withHint("Give Java more, as in DAYBOOK_JAVA_OPTS=-Xmx16g.")
                : Fault.of(ErrorCode.INTERNAL, e.toString())
                        .withHint("This is a fault in Daybook. --debug shows where.");
        return fault.toString();
    }

    private int report(Throwable e, PrintWriter err) {
        err.println(describe(e));
        if (debug) {
            e.printStackTrace(err);
        }
        boolean invalid = e instanceof DaybookException known
                && !(e instanceof RunFailedException)
                && known.faults().stream().anyMatch(fault -> fault.code().isValidation());
        return invalid ? INVALID : FAILED;
    }
}
