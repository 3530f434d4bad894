package dev.daybook.planner.query;

import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOperatorBinding;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.util.Litmus;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a scalar call while Calcite resolves a query. Calcite learns neither its meaning nor its type, so it cannot
 * cast, fold or reorder anything.
 */
final class Deferred extends SqlOperator {
    private final Meaning meaning;

    /** Calcite compares operators by name. */
    Deferred(String name, Meaning meaning) {
        super(name, SqlKind.OTHER_FUNCTION, MDX_PRECEDENCE, true, null, null, null);
        this.meaning = meaning;
    }

    /** The type of every column and value until they are bound. */
    static RelDataType untyped(RelDataTypeFactory factory) {
        return factory.createTypeWithNullability(factory.createSqlType(SqlTypeName.ANY), true);
    }

    static @Nullable Meaning meaningOf(RexNode node) {
        return (node instanceof RexCall call && call.getOperator() instanceof Deferred deferred)
                ? deferred.meaning
                : null;
    }

    Meaning meaning() {
        return meaning;
    }

    RelDataType type(RelDataTypeFactory factory) {
        return meaning instanceof Meaning.Clause ? factory.createSqlType(SqlTypeName.BOOLEAN) : untyped(factory);
    }

    @Override
    public SqlSyntax getSyntax() {
        return SqlSyntax.FUNCTION;
    }

    @Override
    public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
        call.getOperandList().forEach(operand -> validator.deriveType(scope, operand));
        return type(validator.getTypeFactory());
    }

    @Override
    public RelDataType inferReturnType(SqlOperatorBinding binding) {
        return type(binding.getTypeFactory());
    }

    @Override
    public boolean validRexOperands(int count, Litmus litmus) {
        return true;
    }
}
