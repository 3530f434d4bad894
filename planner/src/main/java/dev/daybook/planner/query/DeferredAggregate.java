package dev.daybook.planner.query;

import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.util.Optionality;
import dev.daybook.planner.dialect.Template;

/** The {@link Deferred} of an aggregate, with its DISTINCT and FILTER. */
final class DeferredAggregate extends SqlAggFunction {
    private final Template template;

    DeferredAggregate(String name, Template template) {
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
        this.template = template;
    }

    Template template() {
        return template;
    }

    @Override
    public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
        SqlValidatorScope rows = scope.getOperandScope(call);
        call.getOperandList().forEach(operand -> validator.deriveType(rows, operand));
        return Deferred.untyped(validator.getTypeFactory());
    }
}
