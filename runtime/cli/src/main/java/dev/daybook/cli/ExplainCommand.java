package dev.daybook.cli;

import dev.daybook.Daybook;
import dev.daybook.RunRequest;
import dev.daybook.adapters.substrait.Substrait;
import dev.daybook.explain.Explanation;
import dev.daybook.planner.error.ErrorCode;
import dev.daybook.planner.error.Fault;
import dev.daybook.planner.export.SqlTarget;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "explain", description = "Print a run's plan, with each scan's columns, filter, files and row groups.")
final class ExplainCommand extends Subcommand {
    @Mixin
    private RunOptions options = new RunOptions();

    @Option(names = "--logical", description = "The plan as lowered, before any rule.")
    private boolean logical;

    @Option(names = "--analyze", description = "Run it without writing, and add each operation's rows and time.")
    private boolean analyze;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "text (the default), json, mermaid, sql or substrait.")
    private Format format = Format.TEXT;

    @Option(names = "--dialect", paramLabel = "DIALECT", description = "For --format sql: spark or duckdb.")
    private @Nullable Dialect dialect;

    enum Format {
        TEXT,
        JSON,
        MERMAID,
        SQL,
        SUBSTRAIT
    }

    enum Dialect {
        SPARK,
        DUCKDB
    }

    @Override
    public Integer call() throws IOException {
        if (logical && analyze) {
            throw Fault.of(ErrorCode.INVALID_CALL, "--logical and --analyze cannot be combined")
                    .toException();
        }
        if ((format == Format.SQL) != (dialect != null) || (dialect != null && (logical || analyze))) {
            throw Fault.of(
                            ErrorCode.INVALID_CALL,
                            "--format sql goes with --dialect spark or duckdb, and not with --logical or --analyze")
                    .toException();
        }
        if (format == Format.SUBSTRAIT && (logical || analyze)) {
            throw Fault.of(ErrorCode.INVALID_CALL, "--format substrait does not go with --logical or --analyze")
                    .toException();
        }
        try (Daybook daybook = main().open()) {
            RunRequest request = options.request();
            if (dialect != null) {
                out().print(daybook.exportSql(
                                request, dialect == Dialect.SPARK ? SqlTarget.spark() : SqlTarget.duckDb())
                        .toText());
                return 0;
            }
            if (format == Format.SUBSTRAIT) {
                out().println(Substrait.json(daybook.standardForm(request)));
                return 0;
            }
            Explanation plan = logical
                    ? daybook.explainLogical(request)
                    : analyze ? daybook.analyze(request) : daybook.explain(request);
            if (format == Format.JSON) {
                printJson(plan.toMap());
            } else {
                out().print(format == Format.MERMAID ? plan.toMermaid() : plan.toText());
            }
            return 0;
        }
    }
}
