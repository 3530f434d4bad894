package org.apache.calcite.rex;

import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * A value that reports a nullable type, so that folding an expression into it never changes a row type. Calcite's own
 * literals are NOT NULL, and their constructor is open only to this package.
 */
public final class NullableLiteral extends RexLiteral {
    private final RelDataType nullableType;

    public NullableLiteral(
            RelDataTypeFactory factory, Comparable<?> value, RelDataType nullableType, SqlTypeName valueTypeName) {
        super(value, factory.createTypeWithNullability(nullableType, false), valueTypeName);
        this.nullableType = nullableType;
    }

    @Override
    public RelDataType getType() {
        return nullableType;
    }
}
