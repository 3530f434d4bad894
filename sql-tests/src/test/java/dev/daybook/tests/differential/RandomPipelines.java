package dev.daybook.tests.differential;

import static dev.daybook.tests.differential.Expression.call;

import dev.daybook.tests.differential.Expression.Form;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Builds one valid pipeline, keeping track of the working columns as it goes. */
final class RandomPipelines {
    private static final List<Type> NEW_TYPES = List.of(
            Type.INTEGER,
            Type.decimal(18, 2),
            Type.decimal(38, 10),
            Type.decimal(26, 0),
            Type.STRING,
            Type.BOOLEAN,
            Type.DOUBLE,
            Type.DATE);
    private static final List<Field> READABLE_SYSTEM_FIELDS =
            List.of(Field.OPERATION_SEQ, Field.SOURCE_DATASET, Field.PERIOD, Field.DELETED);

    private final Dice dice;
    private final boolean large;
    private final boolean risky;
    private final boolean hasWindows;
    private final Table ledger;
    private final Table extra;
    private final RandomLookups lookups;
    private final List<Field> working;

    /** Leaves out the decimals whose precision was inferred, since the manual does not say what it is. */
    private final List<Field> assignable;

    private int names;
    private int multiplications;
    private boolean detailsKept;

    private RandomPipelines(Dice dice, boolean large, boolean hasWindows) {
        this.hasWindows = hasWindows;
        this.dice = dice;
        this.large = large;
        this.risky = !large && dice.percent(40);
        RandomTables tables = new RandomTables(dice, large);
        this.ledger = tables.ledger();
        this.extra = tables.extra();
        this.lookups = new RandomLookups(dice, ledger, tables.accounts(), tables.rates(), tables.entries());
        this.working = new ArrayList<>(ledger.businessFields());
        this.assignable = new ArrayList<>(working);
    }

    /** A large pipeline is short, and has over 200,000 rows. */
    static Pipeline generate(Dice dice, boolean large) {
        // The reference would take too long over a large table's frames.
        return new RandomPipelines(dice, large, !large).pipeline();
    }

    static Pipeline withoutWindows(Dice dice) {
        return new RandomPipelines(dice, false, false).pipeline();
    }

    /** The business columns of a source, after any grouping. */
    static List<Field> columns(Step.Source source) {
        Step.Grouping grouping = source.grouping();
        return grouping == null
                ? source.table().businessFields()
                : Stream.concat(
                                grouping.keys().stream(),
                                grouping.aggregations().stream().map(Step.Assign::field))
                        .toList();
    }

    private Pipeline pipeline() {
        List<Step> steps = new ArrayList<>();
        if (large) {
            steps.addAll(List.of(update(1), step(false), aggregate()));
        } else {
            boolean chain = dice.percent(12);
            boolean uncut = chain && dice.percent(50);
            for (int count = chain ? dice.between(26, 60) : dice.between(1, 8); count > 0; count--) {
                steps.add(chain && dice.percent(uncut ? 95 : 50) ? update(dice.percent(15) ? 1 : 0) : step(true));
            }
        }
        steps.add(output());
        if (!large && dice.percent(10)) {
            steps.add(update(1));
        }
        boolean quarter = dice.percent(30);
        return new Pipeline(
                List.of(ledger, extra, lookups.accounts(), lookups.rates(), lookups.entries()),
                quarter ? "2026-Q1" : "2026-01",
                quarter ? List.of("2026-01", "2026-02", "2026-03") : List.of("2026-01"),
                steps);
    }

    private Step step(boolean mayWrite) {
        if (hasWindows && dice.percent(20)) {
            return windowed();
        }
        return switch (dice.between(0, mayWrite ? 15 : 13)) {
            case 0, 1 -> update(0);
            case 2, 3, 4 -> update(dice.between(1, 2));
            case 5, 6 ->
                new Step.Delete(
                        dice.percent(50)
                                ? expressions().selector(2)
                                : Expression.all(List.of(
                                        expressions().condition(1),
                                        expressions().condition(1))));
            case 7, 8 -> append();
            case 9, 10 -> aggregate();
            case 11 -> ++multiplications > 2 ? assertion() : new Step.Copy(update(dice.between(0, 1)));
            case 12 -> ++multiplications > 2 ? assertion() : allocate();
            case 13 -> assertion();
            default -> output();
        };
    }

    private Step.Update update(int joins) {
        List<Field> visible = new ArrayList<>(expressions().fields());
        List<Field> looked = new ArrayList<>();
        List<Expression> terms = new ArrayList<>();
        List<Step.Lookup> joined = new ArrayList<>();
        for (int index = 0; index < joins; index++) {
            Step.Lookup lookup = lookups.next("j" + index, expressions().over(List.copyOf(visible)));
            joined.add(lookup);
            looked.addAll(RandomLookups.columns(lookup.alias(), lookup.source()));
            visible.addAll(RandomLookups.columns(lookup.alias(), lookup.source()));
            if (lookup.required() && dice.percent(85)) {
                terms.addAll(lookups.matchable(lookup));
            }
        }
        if (dice.percent(70)) {
            terms.add(expressions().condition(2));
        }
        if (joins > 0 && dice.percent(30)) {
            terms.add(expressions().test(dice.pick(looked)));
        }
        RandomExpressions values = expressions().over(joins > 0 && dice.percent(60) ? looked : visible);
        return new Step.Update(
                Expression.all(terms), joined, assignments(List.of(), true, type -> values.value(type, 2)));
    }

    private Step windowed() {
        List<Window> windows = Stream.generate(
                        () -> Window.random(dice, expressions().fields()))
                .limit(dice.between(1, 3))
                .toList();
        RandomExpressions results =
                expressions().over(windows.stream().map(Window::field).toList());
        Expression test = results.test(dice.pick(results.fields()));
        if (dice.percent(20)) {
            return new Step.Windowed(windows, new Step.Delete(test));
        }
        Step.Update plain = update(dice.between(0, 1));
        List<Step.Assign> assignments = new ArrayList<>(plain.assignments());
        for (Field result : results.fields()) {
            Field column = new Field("c" + ++names, result.type());
            assignments.add(new Step.Assign(column, Expression.column(result), Step.Target.INFERRED));
            working.add(column);
        }
        Step.Update update = new Step.Update(
                dice.percent(30) ? call(Form.AND, plain.selector(), test) : plain.selector(),
                plain.lookups(),
                assignments);
        return new Step.Windowed(windows, dice.percent(15) && ++multiplications <= 2 ? new Step.Copy(update) : update);
    }

    private Step allocate() {
        Step.Lookup to = lookups.driver("j0", large);
        List<Field> driver = RandomLookups.columns(to.alias(), to.source());
        List<Expression> terms = new ArrayList<>(lookups.matchable(to));
        terms.add(expressions().condition(1));
        Expression share = expressions().over(driver).value(Type.computed(2), 0);
        Expression weight = risky && dice.percent(30)
                ? share
                : call(Form.CASE, call(Form.GREATER, share, Expression.number(0)), share, Expression.number(1));
        List<Field> amounts = dice.several(
                assignable.stream().filter(field -> field.type().isExact()).toList(), 1, 2);
        RandomExpressions values = expressions()
                .over(Stream.concat(working.stream(), driver.stream()).toList());
        return new Step.Allocate(
                Expression.all(terms), to, weight, amounts, assignments(amounts, true, type -> values.value(type, 1)));
    }

    /** Most hold, so that what follows them is tested too. */
    private Step assertion() {
        RandomExpressions expressions = expressions();
        Expression selector = expressions.selector(20);
        if (dice.percent(50)) {
            Expression other = expressions.condition(1);
            return new Step.Assert(
                    selector, dice.percent(20) ? other : call(Form.OR, other, selector), false, List.of());
        }
        Expression few = call(Form.LESS, call(Form.COUNT_ROWS), Expression.number(dice.percent(20) ? 3 : 10_000_000));
        Expression positive = call(Form.GREATER, expressions.aggregate(Type.computed(2)), Expression.number(0));
        return new Step.Assert(selector, call(Form.OR, positive, few), true, dice.several(working, 0, 2));
    }

    private Step aggregate() {
        RandomExpressions expressions = expressions();
        List<Field> keys = dice.several(
                Stream.concat(working.stream(), Stream.of(Field.PERIOD)).toList(), large ? 1 : 0, 3);
        Expression selector = expressions.selector(detailsKept ? 0 : 40);
        boolean keepDetails = dice.percent(60);
        detailsKept |= keepDetails;
        return new Step.Aggregate(
                selector, new Step.Grouping(keys, assignments(keys, true, expressions::aggregate)), keepDetails);
    }

    private Step append() {
        RandomExpressions stored = expressions().over(extra.businessFields());
        Expression selector = stored.selector(50);
        boolean mapped = dice.percent(50);
        Step.Grouping grouping = null;
        if (dice.percent(40)) {
            List<Field> keys = dice.several(extra.businessFields(), 0, 2);
            Expression total = stored.aggregate(Type.computed(2));
            grouping = new Step.Grouping(
                    keys,
                    mapped
                            ? List.of(new Step.Assign(new Field("total", total.type()), total, Step.Target.INFERRED))
                            : assignments(keys, false, stored::aggregate));
        }
        Step.Source source = new Step.Source(extra, selector, grouping);
        List<Step.Assign> columns = new ArrayList<>();
        if (mapped) {
            List<Field> kept = dice.several(
                    columns(source).stream().filter(extra.fields()::contains).toList(), 0, 3);
            kept.forEach(field -> columns.add(
                    new Step.Assign(ledger.field(field.name()), Expression.column(field), Step.Target.EXISTING)));
            columns.addAll(assignments(
                    kept, false, type -> stored.over(columns(source)).value(type, 1)));
        }
        return new Step.Append(source, columns);
    }

    private Step output() {
        List<String> all = Stream.concat(working.stream().map(Field::name), Field.SYSTEM_NAMES.stream())
                .toList();
        boolean listed = large || dice.percent(60);
        List<Step.Ordering> order = dice.several(expressions().fields(), 1, 3).stream()
                .map(field -> new Step.Ordering(field, dice.percent(40), dice.percent(40)))
                .toList();
        List<String> columns = new ArrayList<>(listed ? dice.several(all, 1, 5) : all);
        String newest = working.get(working.size() - 1).name();
        if (!columns.contains(newest) && dice.percent(70)) {
            columns.add(newest);
        }
        return new Step.Output(
                expressions().selector(large ? 80 : 50),
                columns,
                listed,
                dice.percent(25),
                dice.percent(large ? 70 : 30) ? order : List.of());
    }

    /** Values for a few columns, old or new, other than those taken. */
    private List<Step.Assign> assignments(List<Field> taken, boolean mayInfer, Function<Type, Expression> values) {
        List<Field> free = assignable.stream()
                .filter(field -> taken.stream().noneMatch(other -> other.name().equals(field.name())))
                .toList();
        List<Step.Assign> assignments = new ArrayList<>();
        for (Field existing : dice.several(free, 1, 3)) {
            if (dice.percent(60)) {
                assignments.add(new Step.Assign(existing, values.apply(existing.type()), Step.Target.EXISTING));
                continue;
            }
            Type type = dice.pick(NEW_TYPES);
            Expression value = values.apply(type);
            boolean inferred = mayInfer && dice.percent(40);
            Field field = new Field("c" + ++names, inferred ? value.type() : type);
            assignments.add(new Step.Assign(field, value, inferred ? Step.Target.INFERRED : Step.Target.DECLARED));
            working.add(field);
            if (!inferred || !type.isExact()) {
                assignable.add(field);
            }
        }
        return assignments;
    }

    private RandomExpressions expressions() {
        return new RandomExpressions(
                dice,
                Stream.concat(working.stream(), READABLE_SYSTEM_FIELDS.stream()).toList(),
                risky);
    }
}
