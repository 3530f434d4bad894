package dev.daybook.planner.query;

import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.util.Optionality;

/** The {@link Deferred} of an aggregate, with its DISTINCT and FILTER. */
final class DeferredAggregate extends SqlAggFunction {
    private final Total total;

    /** What the aggregate computes. */
    interface Total {
        /** Its value on a group, given its operands on the rows. */
        RexNode bind(List<RexNode> operands, AggregateBinder groups, Binding binding);
    }

    DeferredAggregate(String name, Total total) {
        super(
                name,
                null,
                SqlKind.OTHER_FUNCTION,
                binding -> Deferred.untyped(binding.getTypeFactory()),
                null,
                OperandTypes.VARIADIC,
                SqlFunctionCategory.USER_DEFINED_FUNCTION,
                false,
                false,
                Optionality.FORBIDDEN);
        this.total = total;
    }

    Total total() {
        return total;
    }

    @Override
    public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
        SqlValidatorScope rows = scope.getOperandScope(call);
        call.getOperandList().forEach(operand -> validator.deriveType(rows, operand));
        return Deferred.untyped(validator.getTypeFactory());
    }
}
