package dev.daybook.tests.differential;

import static dev.daybook.tests.differential.Expression.call;

import dev.daybook.tests.differential.Expression.Form;
import java.util.List;
import java.util.stream.Stream;

/** Random joins, of kinds that have at most one match unless the case is risky. */
record RandomLookups(Dice dice, Table ledger, Table accounts, Table rates, Table entries) {
    /** {@code left} sees the working columns and those of earlier joins. */
    Step.Lookup next(String alias, RandomExpressions left) {
        int kind = dice.between(0, 7);
        Table table = kind <= 2 ? accounts : kind <= 5 ? rates : entries;
        RandomExpressions right = left.over(table.businessFields());
        List<String> names = switch (kind) {
            case 0, 1 -> List.of(dice.pick(List.of("account", "account", "code", "ratio")));
            case 2 -> List.of();
            case 3, 4 ->
                left.risky() && dice.percent(30) ? List.of("account", "code") : List.of("account", "code", "posted");
            case 5 -> dice.several(List.of("account", "code", "day"), 0, 2);
            default -> List.of(dice.pick(List.of("id", "memo")));
        };
        List<Step.Key> keys =
                names.stream().map(name -> key(table.field(name), left)).toList();
        Step.Grouping grouping = null;
        if (kind == 5) {
            Expression total = right.aggregate(Type.computed(2));
            grouping = new Step.Grouping(
                    names.stream().map(table::field).toList(),
                    List.of(new Step.Assign(new Field("total", total.type()), total, Step.Target.INFERRED)));
        }
        Step.Source source = new Step.Source(table, right.selector(75), grouping);
        List<Field> own = columns(alias, source);
        Expression residual = Expression.ALWAYS;
        if (kind == 2) {
            Expression value = left.value(Type.computed(2), dice.between(0, 1));
            residual = call(
                    Form.AND,
                    call(
                            Form.AT_LEAST,
                            value,
                            Expression.column(table.field("low").under(alias))),
                    call(Form.LESS, value, Expression.column(table.field("high").under(alias))));
        } else if (dice.percent(30)) {
            residual = left.over(Stream.concat(own.stream(), dice.several(left.fields(), 0, 4).stream())
                            .toList())
                    .condition(1);
        }
        boolean complete = kind != 2
                && !table.equals(entries)
                && residual.equals(Expression.ALWAYS)
                && source.selector().equals(Expression.ALWAYS);
        return new Step.Lookup(alias, source, keys, residual, dice.percent(left.risky() ? 30 : complete ? 20 : 0));
    }

    /** A join with several matches for a row, or only two if {@code narrow}. */
    Step.Lookup driver(String alias, boolean narrow) {
        List<Step.Key> keys = Stream.of("account", narrow || dice.percent(50) ? "code" : "posted")
                .map(name -> new Step.Key(ledger.field(name), rates.field(name)))
                .toList();
        return new Step.Lookup(alias, new Step.Source(rates, Expression.ALWAYS, null), keys, Expression.ALWAYS, true);
    }

    /** Terms that leave out most of the rows that would find no match. */
    List<Expression> matchable(Step.Lookup lookup) {
        return lookup.keys().stream()
                .map(key -> {
                    Expression left = Expression.column(key.left());
                    return switch (key.right().name()) {
                        case "account" ->
                            call(
                                    Form.BETWEEN,
                                    left,
                                    Expression.number(0),
                                    Expression.number(RandomTables.ACCOUNTS - 1));
                        case "code" -> call(Form.IN, left, code(), code(), code());
                        default -> call(Form.NOT, call(Form.IS_NULL, left));
                    };
                })
                .toList();
    }

    private Expression code() {
        return Expression.literal(dice.pick(RandomTables.CODES), Type.STRING);
    }

    static List<Field> columns(String alias, Step.Source source) {
        return RandomPipelines.columns(source).stream()
                .map(field -> field.under(alias))
                .toList();
    }

    private Step.Key key(Field right, RandomExpressions left) {
        List<Field> alike = left.fields().stream()
                .filter(field -> field.type().isLike(right.type()))
                .toList();
        return new Step.Key(dice.percent(25) ? dice.pick(alike) : ledger.field(right.name()), right);
    }
}
