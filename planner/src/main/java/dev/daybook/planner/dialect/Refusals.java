package dev.daybook.planner.dialect;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import dev.daybook.planner.function.TypingException;
import java.util.List;
import java.util.Set;

/** What Calcite has and the dialect leaves out, each with its reason. */
final class Refusals {
    private static final List<Refusal> REFUSALS = List.of(
            new Refusal(
                    "RAND RAND_INTEGER RANDOM UUID GEN_RANDOM_UUID NEXT_VALUE CURRENT_VALUE",
                    "which would give another result in every run",
                    "every row has a unique _row_id"),
            new Refusal(
                    "USER CURRENT_USER SESSION_USER SYSTEM_USER CURRENT_ROLE CURRENT_SCHEMA CURRENT_CATALOG CURRENT_PATH",
                    "which depends on the session",
                    "no column has that name here"),
            new Refusal(
                    "ROW_NUMBER RANK DENSE_RANK PERCENT_RANK CUME_DIST NTILE LAG LEAD FIRST_VALUE LAST_VALUE NTH_VALUE",
                    "a window function, without OVER",
                    "write it as in ROW_NUMBER() OVER (PARTITION BY account ORDER BY posted)"),
            new Refusal(
                    "MEDIAN PERCENTILE_CONT PERCENTILE_DISC LISTAGG STRING_AGG MODE ARG_MAX ARG_MIN MAX_BY MIN_BY CORR COVAR_POP "
                            + "COVAR_SAMP REGR_COUNT REGR_AVGX REGR_AVGY REGR_SXX REGR_SYY REGR_SXY REGR_SLOPE REGR_INTERCEPT REGR_R2",
                    "which works only as a plain aggregate of a query",
                    ""),
            new Refusal(
                    "GROUP_CONCAT SOME",
                    "an aggregate that is not supported",
                    "there are SUM, COUNT, AVG, MIN, MAX, BOOL_AND, BOOL_OR, VARIANCE and STDDEV"),
            new Refusal(
                    "ROW ARRAY MAP MULTISET ITEM DOT CARDINALITY ELEMENT STRING_TO_ARRAY ARRAY_AGG COLLECT VARIANTNULL",
                    "but there are no lists, maps or structs",
                    ""),
            new Refusal(
                    "JSON_ARRAY JSON_OBJECT JSON_QUERY JSON_INSERT JSON_REMOVE JSON_REPLACE JSON_SET JSON_PRETTY JSON_KEYS "
                            + "JSON_DEPTH JSON_LENGTH JSON_STORAGE_SIZE JSON_TYPE",
                    "which is not supported",
                    "JSON_VALUE and JSON_EXISTS read JSON with every digit"),
            new Refusal("AGE", "whose result is an interval", "write TIMESTAMPDIFF(MONTH, earlier, later)"),
            new Refusal("OVERLAPS PRECEDES SUCCEEDS EQUALS", "which is not supported", "compare the starts and ends"),
            new Refusal(
                    "CONVERT MSSQL_CONVERT",
                    "which is not supported",
                    "write CAST(... AS type); text is always UTF-8"));

    private record Refusal(Set<String> names, String reason, String hint) {
        Refusal(String names, String reason, String hint) {
            this(ImmutableSet.copyOf(Splitter.on(' ').split(names)), reason, hint);
        }
    }

    private Refusals() {}

    static void check(String name) {
        for (Refusal refusal : REFUSALS) {
            if (refusal.names.contains(name)) {
                throw TypingException.invalid("uses " + name + ", " + refusal.reason, refusal.hint);
            }
        }
    }
}
