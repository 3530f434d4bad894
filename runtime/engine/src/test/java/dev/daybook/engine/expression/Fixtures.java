package dev.daybook.engine.expression;

import dev.daybook.adapters.vector.Batch;
import dev.daybook.adapters.vector.Boxing;
import dev.daybook.adapters.vector.DictionaryVector;
import dev.daybook.adapters.vector.FlatVector;
import dev.daybook.adapters.vector.Vector;
import dev.daybook.adapters.vector.VectorBuilder;
import dev.daybook.planner.error.Location;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.function.Builtin;
import dev.daybook.planner.function.Expressions;
import dev.daybook.planner.type.CalciteTypes;
import dev.daybook.planner.type.ColumnType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;

/** Short ways to write expressions and vectors. */
final class Fixtures {
    static final Expressions EXPRESSIONS = new Expressions(CalciteTypes.newFactory());
    static final ColumnType MONEY = ColumnType.decimal(18, 2);

    private Fixtures() {}

    static Site site(int operation) {
        return new Site(operation, "operation " + operation, new Text("expression", "x", new Location("p.yaml", 1)));
    }

    static RexNode apply(Builtin function, RexNode... operands) {
        return EXPRESSIONS.apply(function, site(1), List.of(operands));
    }

    static RexNode text(String value) {
        return EXPRESSIONS.literal(value, ColumnType.STRING);
    }

    static RexNode integer(long value) {
        return EXPRESSIONS.literal(value, ColumnType.INTEGER);
    }

    static FlatVector flat(ColumnType type, Object... values) {
        VectorBuilder builder = new VectorBuilder(type, values.length);
        Arrays.stream(values).forEach(builder::add);
        return builder.build();
    }

    static DictionaryVector rowsOf(FlatVector entries, int... ids) {
        return new DictionaryVector(ids, entries);
    }

    static Batch batch(Vector... columns) {
        return new Batch(columns[0].size(), List.of(columns));
    }

    static List<Object> boxed(Vector vector, ColumnType type) {
        return IntStream.range(0, vector.size())
                .mapToObj(row -> Boxing.get(vector, type, row))
                .toList();
    }
}
