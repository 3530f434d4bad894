package dev.daybook.planner.plan;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.function.Failures;
import dev.daybook.planner.type.ColumnType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.ImmutableIntList;

/** Collects the window calls of some expressions, and then appends their results to the rows that those read. */
public final class WindowColumns {
    private final Algebra algebra;
    private final int width;
    private final List<RexNode> inputs = new ArrayList<>();
    private final List<Entry> entries = new ArrayList<>();

    /** Its columns are positions among {@link #inputs}. */
    private record Entry(Windowing.Window window, WindowCall call) {}

    /** The results will follow {@code width} columns. */
    public WindowColumns(Algebra algebra, int width) {
        this.algebra = algebra;
        this.width = width;
    }

    /** The number by which a window or a call that is given to {@link #add} refers to an expression on the rows. */
    public int input(RexNode value) {
        if (!inputs.contains(value)) {
            inputs.add(value);
        }
        return inputs.indexOf(value);
    }

    /** What stands for a call's result. */
    public RexNode add(Windowing.Window window, WindowCall call) {
        String name = "$" + Ascii.toLowerCase(call.kind().name()) + entries.size();
        entries.add(new Entry(window, call.named(name)));
        return algebra.expressions()
                .ref(width + entries.size() - 1, call.result().type());
    }

    public int size() {
        return entries.size();
    }

    /** The columns of the rows that a call depends on. */
    public ImmutableBitSet columnsOf(int call) {
        Entry entry = entries.get(call);
        List<Integer> read = new ArrayList<>(entry.call().columns());
        read.addAll(entry.window().partition());
        entry.window().order().forEach(key -> read.add(key.getFieldIndex()));
        return Terms.columnsOf(Lists.transform(read, inputs::get));
    }

    public Site siteOf(int call) {
        return entries.get(call).call().site();
    }

    /** The rows, and then a column for each call. */
    public RelNode attach(RelNode rows) {
        return attach(rows, ImmutableBitSet.range(size()), OptionalInt.empty());
    }

    /**
     * The rows, and then a column for each of the given calls.
     *
     * @param hidden a boolean column, never NULL, that marks rows which no window sees. Nothing is evaluated on them,
     *     and their results are NULL
     */
    public RelNode attach(RelNode rows, ImmutableBitSet calls, OptionalInt hidden) {
        if (calls.isEmpty()) {
            return rows;
        }
        List<String> names = new ArrayList<>(rows.getRowType().getFieldNames());
        List<RexNode> values = new ArrayList<>();
        IntStream.range(0, names.size()).forEach(column -> values.add(Algebra.field(rows, column)));
        List<Integer> kept = new ArrayList<>(ImmutableIntList.identity(names.size()));
        IntUnaryOperator position = input -> {
            RexNode value = guarded(inputs.get(input), rows, hidden);
            if (!values.contains(value)) {
                names.add("$input" + input);
                values.add(value);
            }
            return values.indexOf(value);
        };
        Map<Windowing.Window, Map<Integer, WindowCall>> byWindow = new LinkedHashMap<>();
        for (int call : calls) {
            Windowing.Window window = entries.get(call).window().moved(position);
            List<Integer> partition = IntStream.concat(
                            window.partition().stream().mapToInt(key -> key), hidden.stream())
                    .distinct()
                    .boxed()
                    .toList();
            byWindow.computeIfAbsent(new Windowing.Window(partition, window.order()), first -> new LinkedHashMap<>())
                    .put(call, entries.get(call).call().moved(position));
        }
        RelNode node = algebra.project(rows, values, names);
        Map<Integer, Integer> results = new TreeMap<>();
        for (Map.Entry<Windowing.Window, Map<Integer, WindowCall>> each : byWindow.entrySet()) {
            each.getValue().keySet().forEach(call -> results.put(call, values.size() + results.size()));
            node = algebra.window(
                    node, each.getKey(), List.copyOf(each.getValue().values()));
        }
        kept.addAll(results.values());
        RelNode all = node;
        return algebra.project(
                all,
                kept.stream()
                        .map(column -> column < values.size()
                                ? Algebra.field(all, column)
                                : unlessHidden(Algebra.field(all, column), rows, hidden))
                        .toList(),
                Lists.transform(kept, all.getRowType().getFieldNames()::get));
    }

    /** Hidden rows are partitions of their own, so only what can fail has to be kept from them. */
    private RexNode guarded(RexNode value, RelNode rows, OptionalInt hidden) {
        return Failures.canFail(value) || isSummedWide(value) ? unlessHidden(value, rows, hidden) : value;
    }

    private RexNode unlessHidden(RexNode value, RelNode rows, OptionalInt hidden) {
        Expressions expressions = algebra.expressions();
        return hidden.isEmpty()
                ? value
                : expressions.caseWhen(
                        expressions.not(Algebra.field(rows, hidden.getAsInt())),
                        value,
                        expressions.literal(null, Expressions.typeOf(value)));
    }

    /** Whether a total of the value could overflow. */
    private boolean isSummedWide(RexNode value) {
        return Expressions.typeOf(value).precision() > ColumnType.MAX_PRECISION - 10
                && entries.stream()
                        .map(Entry::call)
                        .anyMatch(call -> call.kind() == WindowCall.Kind.SUM
                                && inputs.get(call.arguments().get(0)).equals(value));
    }
}
