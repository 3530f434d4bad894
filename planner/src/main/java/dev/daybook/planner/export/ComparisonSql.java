package dev.daybook.planner.export;

import com.google.common.collect.Lists;
import dev.daybook.planner.type.ColumnType;
import dev.daybook.planner.type.Conversions;
import dev.daybook.planner.type.ValueException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** SQL that compares values. Both targets order text by code point, and NaN above every number, as we do. */
final class ComparisonSql {
    private ComparisonSql() {}

    static String compare(Select select, Term left, String operator, Term right) {
        Term first = alike(select, left, right.type()).orElse(left);
        Term second = alike(select, right, first.type()).orElse(right);
        if (!first.type().isExact() || first.type().equals(second.type())) {
            return select.let("%s %s %s", first, operator, second);
        }
        ColumnType common = Conversions.widen(first.type(), second.type())
                .orElse(Decimals.widest(
                        Math.max(first.type().scale(), second.type().scale())));
        String aligned = select.let(
                "%s %s %s", Decimals.fit(select, first, common), operator, Decimals.fit(select, second, common));
        // No type holds both, and a target would round or fail. One too large for the other's type compares by its
        // sign.
        if (!Conversions.alwaysFits(first.type(), common)) {
            return select.let(
                    "COALESCE(%s, CASE WHEN %s IS NOT NULL THEN %s %s 0 END)", aligned, second, first, operator);
        } else if (!Conversions.alwaysFits(second.type(), common)) {
            return select.let(
                    "COALESCE(%s, CASE WHEN %s IS NOT NULL THEN 0 %s %s END)", aligned, first, operator, second);
        }
        return aligned;
    }

    /** The first operand against the others, which are literals. */
    static String isAmong(Call call) {
        Term sought = call.operand(0);
        List<Term> items = call.operands().stream()
                .skip(1)
                .flatMap(item ->
                        sought.type().isExact() ? alike(call.select(), item, sought.type()).stream() : Stream.of(item))
                .toList();
        if (items.isEmpty()) {
            return call.unlessNull("FALSE");
        }
        // Adding zero makes the two zeros one, which they are not to a hash table.
        String plus = sought.type().equals(ColumnType.DOUBLE) ? " + 0" : "";
        return call.let("%s IN (%s)", sought + plus, Relation.list(Lists.transform(items, item -> item + plus)));
    }

    /** An exact literal as another exact type, if that holds it. A column that need not be cast can be pruned by. */
    private static Optional<Term> alike(Select select, Term term, ColumnType type) {
        Object constant = term.constant();
        try {
            return constant != null && type.isExact()
                    ? Optional.of(select.target().literal(Conversions.lossless(constant, term.type(), type), type))
                    : Optional.empty();
        } catch (ValueException e) {
            return Optional.empty();
        }
    }
}
