package dev.daybook.planner.dialect;

import com.google.common.base.Ascii;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.error.Suggestions;
import dev.daybook.planner.function.TypingException;
import dev.daybook.planner.type.ColumnType;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlBasicTypeNameSpec;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlKind;

/** The types that a cast can name. */
final class TypeNames {
    private static final List<String> SUGGESTED =
            List.of("string", "integer", "decimal", "double", "boolean", "binary", "date", "time", "timestamp");

    private TypeNames() {}

    static ColumnType named(String name) {
        return switch (Ascii.toUpperCase(name)) {
            case "STRING", "TEXT", "VARCHAR", "CHAR" -> ColumnType.STRING;
            case "INTEGER", "BIGINT", "SMALLINT", "TINYINT", "INT2", "INT4", "INT8" -> ColumnType.INTEGER;
            case "DECIMAL" -> ColumnType.of(ColumnType.Kind.DECIMAL);
            case "DOUBLE", "FLOAT", "REAL", "FLOAT4", "FLOAT8" -> ColumnType.DOUBLE;
            case "BOOLEAN", "BOOL" -> ColumnType.BOOLEAN;
            case "BINARY", "VARBINARY", "BYTEA" -> ColumnType.BINARY;
            case "DATE" -> ColumnType.DATE;
            case "TIME" -> ColumnType.TIME;
            case "TIMESTAMP", "DATETIME" -> ColumnType.TIMESTAMP;
            default ->
                throw TypingException.invalid("uses the unknown type " + name, Suggestions.hint(name, SUGGESTED));
        };
    }

    /** Casts the operand as a CAST, TRY_CAST or {@code ::} says. */
    static RexNode cast(RexNode operand, SqlCall cast, Calls calls, Site site) {
        if (cast.operandCount() > 2) {
            throw TypingException.invalid("uses FORMAT in a cast", "write TO_CHAR, TO_DATE or TO_TIMESTAMP");
        }
        if (!(cast.operand(1) instanceof SqlDataTypeSpec spec) || spec.getCollectionsTypeName() != null) {
            throw TypingException.invalid("casts to a type that is not supported", Suggestions.available(SUGGESTED));
        }
        ColumnType type = named(String.join(".", spec.getTypeName().names));
        Site failsAt = cast.getKind() == SqlKind.SAFE_CAST ? null : site;
        if (!(spec.getTypeNameSpec() instanceof SqlBasicTypeNameSpec sized) || sized.getPrecision() < 0) {
            return calls.expressions().writtenCast(operand, type, failsAt);
        }
        return calls.cast(operand, type, sized.getPrecision(), Math.max(0, sized.getScale()), failsAt);
    }
}
