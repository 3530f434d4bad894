package dev.daybook.planner.export;

import dev.daybook.planner.error.Fault;
import dev.daybook.planner.type.ColumnType;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;

/** Spark SQL, from version 4. */
final class SparkTarget extends SqlTarget {
    private static final Pattern ESCAPED = Pattern.compile("[\\p{Cc}$]");

    @Override
    public List<String> settings() {
        return List.of(
                "SET spark.sql.variable.substitute = false",
                "SET spark.sql.parser.escapedStringLiterals = false",
                "SET spark.sql.ansi.enabled = true",
                "SET spark.sql.decimalOperations.allowPrecisionLoss = false",
                "SET spark.sql.session.timeZone = UTC",
                "SET spark.sql.files.ignoreCorruptFiles = false",
                "SET spark.sql.files.ignoreMissingFiles = false",
                "SET spark.sql.parquet.binaryAsString = false",
                "SET spark.sql.parquet.datetimeRebaseModeInRead = CORRECTED",
                "SET spark.sql.parquet.datetimeRebaseModeInWrite = CORRECTED",
                "SET spark.sql.legacy.storeAnalyzedPlanForView = true",
                "SELECT raise_error('this version of Spark does not divide to 18 places')\n"
                        + "WHERE typeof(try_divide(CAST(1 AS DECIMAL(38,0)), CAST(1 AS DECIMAL(38,0)))) <> 'decimal(38,18)'");
    }

    /** Spark would replace <code>${name}</code> by a variable of its environment, even in a literal. */
    @Override
    public String text(String value) {
        String quoted = value.replace("\\", "\\\\").replace("'", "\\'");
        return "'"
                + ESCAPED.matcher(quoted)
                        .replaceAll(match -> "\\\\u"
                                + HexFormat.of().toHexDigits(match.group().charAt(0)))
                + "'";
    }

    @Override
    public String parquet(Path path) {
        return "parquet." + name("file:" + path.toString().replaceAll("[\\\\*?\\[\\]{}]", "\\\\$0"));
    }

    @Override
    public boolean canRead(String fileName, List<String> columns) {
        return !fileName.matches("(?s)[_.].*|.*:.*") && columns.stream().noneMatch("_metadata"::equalsIgnoreCase);
    }

    @Override
    String name(String identifier) {
        return "`" + identifier.replace("`", "``") + "`";
    }

    @Override
    String define(Script.View view) {
        return (view.kept() ? "CACHE TABLE " : "CREATE OR REPLACE TEMPORARY VIEW ") + view.name() + " AS\n"
                + view.query();
    }

    @Override
    String raise(String message) {
        return "raise_error(" + message + ")";
    }

    @Override
    String rowInFile() {
        return "_metadata.row_index";
    }

    @Override
    String storedTimestamp(String column) {
        return cast(column, ColumnType.TIMESTAMP);
    }

    @Override
    String type(ColumnType.Kind kind) {
        return switch (kind) {
            case INTEGER -> "BIGINT";
            case TIMESTAMP -> "TIMESTAMP_NTZ";
            case TIME, NESTED ->
                throw cannot("a value of type " + ColumnType.of(kind), code -> Fault.of(code, "the project "));
            default -> kind.name();
        };
    }

    @Override
    String wholeType() {
        return "DECIMAL(38,0)";
    }

    @Override
    String tried(Object left, char operator, Object right) {
        String function = operator == '+' ? "try_add" : operator == '-' ? "try_subtract" : "try_multiply";
        return "%s(%s, %s)".formatted(function, left, right);
    }

    @Override
    String truncated(Object decimal) {
        return "%1$s - %1$s %% 1".formatted(decimal);
    }

    @Override
    String wholeQuotient(Object dividend, Object divisor) {
        return "TRY_CAST(try_divide(%1$s - %1$s %% %2$s, %2$s) AS DECIMAL(38,0))".formatted(dividend, divisor);
    }

    /** Spark rounds once, half away from zero, to 18 places if both have 38 digits and the divisor's scale is no less. */
    @Override
    String quotient(Call call) {
        if (call.type().scale() != ColumnType.QUOTIENT_SCALE) {
            throw call.refusal("a division with more than 18 decimal places");
        }
        Term dividend = call.operand(0);
        Term divisor = call.operand(1);
        int scale = Math.max(dividend.type().scale(), divisor.type().scale());
        Term widened = Decimals.widest(call.select(), divisor, scale);
        if (divisor.type().integerDigits() + scale > ColumnType.MAX_PRECISION) {
            call.refuseIf(widened + " IS NULL", "a division by", divisor);
        }
        return call.let("try_divide(%s, %s)", Decimals.widest(call.select(), dividend), widened);
    }

    @Override
    String wideSum(Select select, Term argument, boolean distinct, String over) {
        return select.let("try_sum(%s%s)%s", distinct ? "DISTINCT " : "", Decimals.widest(select, argument), over);
    }

    @Override
    String matches(Object text, String pattern) {
        return "regexp_like(%s, %s)".formatted(text, text(pattern));
    }

    @Override
    String startsWith(Object text, Object part) {
        return "startswith(%s, %s)".formatted(text, part);
    }

    @Override
    String endsWith(Object text, Object part) {
        return "endswith(%s, %s)".formatted(text, part);
    }

    @Override
    boolean canIgnoreNulls() {
        return false;
    }

    @Override
    boolean hasFullCaseMapping() {
        return true;
    }

    @Override
    String moved(Object moment, Object months, Object days) {
        return "timestampadd(DAY, %s, timestampadd(MONTH, %s, %s))"
                .formatted(days, months, cast(moment, ColumnType.TIMESTAMP));
    }

    @Override
    String daysBetween(Object start, Object end) {
        return "datediff(%s, %s)".formatted(end, start);
    }

    @Override
    String dayOfWeek(Object moment) {
        return "EXTRACT(DOW_ISO FROM %s)".formatted(moment);
    }

    @Override
    public String toString() {
        return "Spark";
    }
}
