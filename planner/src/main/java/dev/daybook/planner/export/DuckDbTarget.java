package dev.daybook.planner.export;

import dev.daybook.planner.type.ColumnType;
import java.nio.file.Path;
import java.util.List;

/** DuckDB's SQL, from version 1.5. */
final class DuckDbTarget extends SqlTarget {
    /** A step of long division takes this many digits even if the divisor's type leaves no room for them. */
    private static final int LEAST_STEP = 6;

    @Override
    public List<String> settings() {
        return List.of("SET default_collation = ''");
    }

    @Override
    public String text(String value) {
        String quoted = "'" + value.replace("'", "''") + "'";
        return value.contains("\0") ? "(" + quoted.replace("\0", "' || chr(0) || '") + ")" : quoted;
    }

    @Override
    public String parquet(Path path) {
        return "read_parquet(%s, file_row_number = true, hive_partitioning = false)"
                .formatted(text(path.toString().replaceAll("[*?\\[]", "[$0]")));
    }

    @Override
    public boolean canRead(String fileName, List<String> columns) {
        return columns.stream().noneMatch(rowInFile()::equalsIgnoreCase);
    }

    @Override
    String name(String identifier) {
        return '"' + identifier.replace("\"", "\"\"") + '"';
    }

    @Override
    String define(Script.View view) {
        return "CREATE OR REPLACE TEMPORARY " + (view.kept() ? "TABLE " : "VIEW ") + view.name() + " AS\n"
                + view.query();
    }

    @Override
    String raise(String message) {
        return "error(" + message + ")";
    }

    @Override
    String rowInFile() {
        return "file_row_number";
    }

    @Override
    String storedTimestamp(String column) {
        return "make_timestamp(epoch_us(" + column + "))";
    }

    @Override
    String type(ColumnType.Kind kind) {
        return switch (kind) {
            case STRING -> "VARCHAR";
            case INTEGER -> "BIGINT";
            case BINARY -> "BLOB";
            default -> kind.name();
        };
    }

    @Override
    String wholeType() {
        return "HUGEINT";
    }

    @Override
    String tried(Object left, char operator, Object right) {
        return "TRY(%s %s %s)".formatted(left, operator, right);
    }

    @Override
    String truncated(Object decimal) {
        return "trunc(" + decimal + ")";
    }

    @Override
    String wholeQuotient(Object dividend, Object divisor) {
        return dividend + " // " + divisor;
    }

    /** DuckDB divides decimals as doubles, so this is long division of their unscaled values. */
    @Override
    String quotient(Call call) {
        Select select = call.select();
        Term left = call.operand(0);
        Term right = call.operand(1);
        String divisor = call.let("NULLIF(abs(%s), 0)", Decimals.unscaled(select, right));
        int places = call.type().scale() - left.type().scale() + right.type().scale();
        int step = Math.min(places, room(left));
        String dividend = call.let("abs(%s) * %s", Decimals.unscaled(select, left), Decimals.power(select, step));
        String quotient = call.let("%s // %s", dividend, divisor);
        String remainder = call.let("%s %% %s", dividend, divisor);
        for (places -= step; places > 0; places -= step) {
            step = Math.min(places, Math.max(LEAST_STEP, room(right)));
            String shift = Decimals.power(select, step);
            dividend = call.let("TRY(%s * %s)", remainder, shift);
            quotient = call.let("TRY(%s * %s + %s // %s)", quotient, shift, dividend, divisor);
            remainder = call.let("%s %% %s", dividend, divisor);
        }
        if (room(right) < LEAST_STEP) {
            call.refuseIf(remainder + " IS NULL", "a division by", right);
        }
        String rounded = call.let("TRY(%s + CAST(%2$s >= %3$s - %2$s AS INTEGER))", quotient, remainder, divisor);
        String signed = call.let("%s * sign(%s) * sign(%s)", rounded, left, right);
        return Decimals.scaled(select, signed, call.type().scale()).value();
    }

    private static int room(Term number) {
        return ColumnType.MAX_PRECISION - Decimals.digits(number.type());
    }

    /** DuckDB's own sum may pass 38 digits unnoticed, or stop with an error of its own. */
    @Override
    String wideSum(Select select, Term argument, boolean distinct, String over) {
        String sum = select.let(
                "CAST(SUM(%sCAST(CAST(%s AS VARCHAR) AS BIGNUM))%s AS VARCHAR)",
                distinct ? "DISTINCT " : "", Decimals.unscaled(select, argument), over);
        return Decimals.scaled(select, sum, argument.type().scale()).value();
    }

    @Override
    String matches(Object text, String pattern) {
        return "regexp_matches(%s, %s)".formatted(text, text(pattern));
    }

    @Override
    String startsWith(Object text, Object part) {
        return "starts_with(%s, %s)".formatted(text, part);
    }

    @Override
    String endsWith(Object text, Object part) {
        return "ends_with(%s, %s)".formatted(text, part);
    }

    @Override
    boolean canIgnoreNulls() {
        return true;
    }

    @Override
    boolean hasFullCaseMapping() {
        return false;
    }

    @Override
    String moved(Object moment, Object months, Object days) {
        return "%s + to_months(%s) + to_days(%s)".formatted(cast(moment, ColumnType.TIMESTAMP), months, days);
    }

    @Override
    String daysBetween(Object start, Object end) {
        return end + " - " + start;
    }

    @Override
    String dayOfWeek(Object moment) {
        return "isodow(" + moment + ")";
    }

    @Override
    public String toString() {
        return "DuckDB";
    }
}
