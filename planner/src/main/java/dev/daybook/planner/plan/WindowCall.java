package dev.daybook.planner.plan;

import com.google.common.collect.Lists;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.function.AggregateFunction;
import dev.daybook.planner.type.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntUnaryOperator;

/**
 * One window function, on input columns.
 *
 * @param arguments none for a ranking or {@code COUNT(*)}; LAG and LEAD have a default of the same type as their second,
 *     and in a query may have each row's distance as a third
 * @param count the distance of LAG and LEAD, the buckets of NTILE or the place of NTH_VALUE, from 1; otherwise 0
 * @param frame matters to aggregates and to FIRST_VALUE, LAST_VALUE and NTH_VALUE
 */
public record WindowCall(
        Kind kind, List<Integer> arguments, long count, Option option, Frame frame, Column result, Site site) {
    /** The functions that plans hold. The last four are those of {@link AggregateFunction}. */
    public enum Kind {
        ROW_NUMBER,
        RANK,
        DENSE_RANK,
        PERCENT_RANK,
        CUME_DIST,
        NTILE,
        LAG,
        LEAD,
        FIRST_VALUE,
        LAST_VALUE,
        NTH_VALUE,
        SUM,
        COUNT,
        MIN,
        MAX;

        public Optional<AggregateFunction> aggregate() {
            return Arrays.stream(AggregateFunction.values())
                    .filter(function -> function.name().equals(name()))
                    .findAny();
        }
    }

    /** What may be written with the arguments. */
    public enum Option {
        NONE,
        /** For an aggregate of the whole partition. */
        DISTINCT,
        /** For the functions that fetch another row's value. */
        IGNORE_NULLS
    }

    /** The rows of its partition that a row sees, both ends included. */
    public record Frame(Bound start, Bound end) {
        public static final Frame WHOLE = new Frame(new Unbounded(), new Unbounded());

        public Frame from(Bound earliest) {
            return new Frame(new Tighter(start, earliest), end);
        }

        public Frame upTo(Bound latest) {
            return new Frame(start, new Tighter(end, latest));
        }
    }

    /** One end of a frame. */
    public sealed interface Bound {}

    /** The partition's own start or end. */
    public record Unbounded() implements Bound {}

    /** The first or last row that ties with the current one. */
    public record Peer() implements Bound {}

    /** So many rows after the current one, or before it if negative. */
    public record Offset(long rows) implements Bound {}

    /** The first or last row of the run of ties that is so many runs after the current one. Only queries have it. */
    public record Groups(long count) implements Bound {}

    /** Whichever of two bounds leaves the frame fewer rows. The limit reads no column. Only queries have it. */
    public record Tighter(Bound bound, Bound limit) implements Bound {}

    /**
     * The first row whose {@code key} has reached the current row's {@code limit}, or the last that has not passed it.
     * Both columns have one kind and scale, and the key sorts as the window's only order key does. Where that is NULL,
     * this is a {@link Peer}.
     */
    public record Reach(int key, int limit) implements Bound {}

    /** Whether it aggregates the whole partition, which takes no sort. */
    public boolean isTotal() {
        return kind.aggregate().isPresent() && frame.equals(Frame.WHOLE);
    }

    String describe(List<String> names) {
        List<String> operands = new ArrayList<>(Lists.transform(arguments, names::get));
        if (count > 0) {
            operands.add(Math.min(1, operands.size()), String.valueOf(count));
        }
        return kind + "(" + (option == Option.DISTINCT ? "DISTINCT " : "") + String.join(", ", operands) + ")"
                + (option == Option.IGNORE_NULLS ? " IGNORE NULLS" : "")
                + (frame.equals(Frame.WHOLE)
                        ? ""
                        : " from " + describe(frame.start(), "the first row", names) + " to "
                                + describe(frame.end(), "the last row", names))
                + " AS " + result.name();
    }

    private static String describe(Bound bound, String unbounded, List<String> names) {
        if (bound instanceof Tighter both) {
            return describe(both.bound(), unbounded, names) + " but not past "
                    + describe(both.limit(), unbounded, names);
        } else if (bound instanceof Groups groups) {
            return String.format(Locale.ROOT, "group %+d", groups.count());
        } else if (bound instanceof Offset offset) {
            return offset.rows() == 0 ? "this row" : String.format(Locale.ROOT, "row %+d", offset.rows());
        }
        return bound instanceof Reach reach ? names.get(reach.limit()) : bound instanceof Peer ? "its ties" : unbounded;
    }

    public List<Integer> columns() {
        List<Integer> columns = new ArrayList<>(arguments);
        for (Bound bound : List.of(frame.start(), frame.end())) {
            if ((bound instanceof Tighter both ? both.bound() : bound) instanceof Reach reach) {
                columns.addAll(List.of(reach.key(), reach.limit()));
            }
        }
        return columns;
    }

    public WindowCall moved(IntUnaryOperator position) {

        return new WindowCall(
                kind,
                arguments.stream().map(position::applyAsInt).toList(),
                count,
                option,
                new Frame(moved(frame.start(), position), moved(frame.end(), position)),
                result,
                site);
    }

    private static Bound moved(Bound bound, IntUnaryOperator position) {
        if (bound instanceof Tighter both) {
            return new Tighter(moved(both.bound(), position), both.limit());
        }
        return bound instanceof Reach reach
                ? new Reach(position.applyAsInt(reach.key()), position.applyAsInt(reach.limit()))
                : bound;
    }

    WindowCall named(String name) {
        return new WindowCall(kind, arguments, count, option, frame, new Column(name, result.type()), site);
    }
}
