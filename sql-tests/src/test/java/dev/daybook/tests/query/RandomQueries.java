package dev.daybook.tests.query;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes queries over the tables t0 to t2. Those and every query have the columns a and b, numbers, and s, a text. */
final class RandomQueries {
    static final int TABLES = 3;

    private final Random random;
    private int aliases;

    private String repeated = "";

    RandomQueries(long seed) {
        random = new Random(seed);
    }

    /** A few rows with repeats and NULLs. In the last table, b is a decimal. */
    String table(int number) {
        String rows = IntStream.range(0, 5 + 4 * number)
                .mapToObj(row -> "(" + orNull(digit()) + ", " + orNull(digit()) + ", " + orNull(letter()) + ")")
                .collect(joining(", "));
        return "SELECT a::BIGINT AS a, %s AS b, s FROM (VALUES %s) AS v(a, b, s)"
                .formatted(number == TABLES - 1 ? "(b * 0.5)::DECIMAL(6,2)" : "b::BIGINT", rows);
    }

    /** Some have one grouping in the place of several tables. */
    String query() {
        repeated = "";
        if (chance(3)) {
            List<String> own = new ArrayList<>();
            repeated = "(" + grouped(own, " FROM " + from(1, own), false) + ")";
        }
        return query(2, List.of());
    }

    private String query(int depth, List<String> outer) {
        int shape = random.nextInt(10);
        if (shape == 0 && depth > 0) {
            return "(" + query(depth - 1, outer) + ") "
                    + pick("UNION", "UNION ALL", "INTERSECT", "EXCEPT", outer.isEmpty() ? "EXCEPT ALL" : "UNION ALL")
                    + " (" + query(depth - 1, outer) + ")";
        }
        List<String> own = new ArrayList<>();
        String from = from(depth, own);
        List<String> scope = Stream.concat(own.stream(), outer.stream()).toList();
        String where = outer.isEmpty()
                ? (chance(3) ? "" : " WHERE " + condition(depth, scope))
                : " WHERE " + number(0, own) + pick(" = ", " = ", " < ") + column(outer)
                        + (chance(2) ? "" : " AND " + condition(depth, scope));
        String rows = " FROM " + from + where;
        String select = switch (shape) {
            case 1, 2 -> grouped(own, rows, outer.isEmpty());
            case 3 ->
                "SELECT " + aggregate(own) + " AS a, " + aggregate(own) + " AS b, MAX(" + text(own) + ") AS s" + rows
                        + having(own);
            case 4 -> "SELECT " + column(own) + " AS a, " + window(own) + " AS b, " + text(own) + " AS s" + rows;
            default ->
                "SELECT " + (chance(5) ? "DISTINCT " : "") + number(depth, scope) + " AS a, " + number(0, scope)
                        + " AS b, " + text(scope) + " AS s" + rows;
        };
        return chance(6)
                ? select + " ORDER BY 1" + pick("", " DESC", " NULLS FIRST") + ", 2, 3 LIMIT " + random.nextInt(5)
                        + pick("", " OFFSET 1")
                : select;
    }

    private String grouped(List<String> own, String rows, boolean allowsSets) {
        String key = column(own);
        String label = text(own);
        String keys = key + ", " + label;
        return "SELECT " + key + " AS a, " + aggregate(own) + " AS b, " + label + " AS s" + rows + " GROUP BY "
                + (allowsSets ? pick(keys, keys, "ROLLUP(" + keys + ")", "CUBE(" + keys + ")") : keys) + having(own);
    }

    private String having(List<String> own) {
        return chance(3) ? " HAVING " + aggregate(own) + comparison() + digit() : "";
    }

    private String from(int depth, List<String> scope) {
        StringBuilder from = new StringBuilder(relation(depth, scope));
        for (int joins = random.nextInt(depth + 1); joins > 0; joins--) {
            List<String> left = List.copyOf(scope);
            String right = relation(depth, scope);
            String key = column(left) + " = " + column(List.of(Iterables.getLast(scope)));
            from.append(
                    chance(6)
                            ? " CROSS JOIN " + right
                            : pick(" JOIN ", " JOIN ", " LEFT JOIN ", " LEFT JOIN ", " RIGHT JOIN ", " FULL JOIN ")
                                    + right + " ON "
                                    + pick(key, key, key + " AND " + condition(0, scope), condition(0, scope)));
        }
        return from.toString();
    }

    private String relation(int depth, List<String> scope) {
        String relation = depth > 0 && chance(4)
                ? "(" + query(depth - 1, List.of()) + ")"
                : repeated.isEmpty() || chance(2) ? "t" + random.nextInt(TABLES) : repeated;
        scope.add("r" + aliases++);
        return relation + " AS " + Iterables.getLast(scope);
    }

    private String condition(int depth, List<String> scope) {
        return switch (random.nextInt(depth > 0 ? 14 : 9)) {
            case 0, 1 -> number(0, scope) + comparison() + number(0, scope);
            case 2 -> column(scope) + comparison() + digit();
            case 3 ->
                column(scope) + pick(" IS NULL", " IS NOT NULL", " IN (1, 2)", " NOT IN (0, 3)", " BETWEEN 1 AND 2");
            case 4 -> text(scope) + comparison() + pick(letter(), text(scope));
            case 5 -> "(" + condition(depth, scope) + " AND " + condition(0, scope) + ")";
            case 6 -> "(" + condition(depth, scope) + " OR " + condition(0, scope) + ")";
            case 7 -> pick("NOT (%s)", "((%s) IS NOT TRUE)", "((%s) IS FALSE)").formatted(condition(depth, scope));
            case 8 -> "(" + column(scope) + pick(" IS DISTINCT FROM ", " IS NOT DISTINCT FROM ") + column(scope) + ")";
            case 9, 10 -> pick("", "NOT ") + "EXISTS (" + subquery(depth, scope) + ")";
            case 11, 12 ->
                column(scope) + pick(" IN", " NOT IN", " NOT IN", " > ALL", " <= ANY") + " (SELECT q.a FROM ("
                        + subquery(depth, scope) + ") AS q)";
            default -> column(scope) + comparison() + scalar(depth, scope);
        };
    }

    private String subquery(int depth, List<String> scope) {
        return query(depth - 1, chance(3) ? List.of() : scope);
    }

    private String scalar(int depth, List<String> scope) {
        return pick(
                        "(SELECT " + aggregate(List.of("q")) + " FROM (%s) AS q)",
                        "(SELECT q.b FROM (%s) AS q ORDER BY 1 LIMIT 1)")
                .formatted(subquery(depth, scope));
    }

    private String number(int depth, List<String> scope) {
        return switch (random.nextInt(depth > 0 ? 11 : 9)) {
            case 0 -> digit();
            case 1 -> "(" + column(scope) + pick(" + ", " - ", " * ") + pick(digit(), column(scope)) + ")";
            case 2 -> "COALESCE(" + column(scope) + ", " + digit() + ")";
            case 3 ->
                "CASE WHEN " + condition(depth, scope) + " THEN " + column(scope)
                        + pick(" ELSE 1", " ELSE -" + column(scope), "") + " END";
            case 9, 10 -> scalar(depth, scope);
            default -> column(scope);
        };
    }

    private String aggregate(List<String> scope) {
        String call = pick(
                "COUNT(*)", "COUNT(%s)", "COUNT(DISTINCT %s)", "SUM(%s)", "SUM(DISTINCT %s)", "MIN(%s)", "MAX(%s)");
        return call.formatted(number(0, scope)) + (chance(6) ? " FILTER (WHERE " + condition(0, scope) + ")" : "");
    }

    /** Only those whose value does not depend on the order of ties. */
    private String window(List<String> scope) {
        return pick("RANK()", "DENSE_RANK()", "COUNT(*)", "SUM(" + column(scope) + ")", "MIN(" + column(scope) + ")")
                + " OVER ("
                + pick("", "PARTITION BY " + text(scope), "PARTITION BY " + column(scope))
                + pick("", " ORDER BY " + column(scope), " ORDER BY " + column(scope) + " DESC") + ")";
    }

    private String column(List<String> scope) {
        return scope.get(random.nextInt(scope.size())) + pick(".a", ".b");
    }

    private String text(List<String> scope) {
        return scope.get(random.nextInt(scope.size())) + ".s";
    }

    private String comparison() {
        return pick(" = ", " = ", " <> ", " < ", " >= ");
    }

    private String digit() {
        return Integer.toString(random.nextInt(4));
    }

    private String letter() {
        return pick("'x'", "'y'", "'z'");
    }

    private String orNull(String value) {
        return chance(5) ? "NULL" : value;
    }

    private boolean chance(int oneIn) {
        return random.nextInt(oneIn) == 0;
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
