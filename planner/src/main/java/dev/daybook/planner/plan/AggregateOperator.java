package dev.daybook.planner.plan;

import dev.daybook.planner.error.Site;
import dev.daybook.planner.function.AggregateFunction;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.util.Optionality;

/** One of our exact aggregate functions, tagged with the text that an overflow should point at. */
public final class AggregateOperator extends SqlAggFunction {
    private final AggregateFunction function;
    private final Site site;

    AggregateOperator(AggregateFunction function, Site site, RelDataType resultType) {
        super(
                function.name(),
                null,
                SqlKind.OTHER_FUNCTION,
                binding -> resultType,
                null,
                OperandTypes.VARIADIC,
                SqlFunctionCategory.USER_DEFINED_FUNCTION,
                false,
                false,
                Optionality.FORBIDDEN);
        this.function = function;
        this.site = site;
    }

    public AggregateFunction function() {
        return function;
    }

    public Site site() {
        return site;
    }
}
