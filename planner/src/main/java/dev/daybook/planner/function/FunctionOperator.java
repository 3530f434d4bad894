package dev.daybook.planner.function;

import dev.daybook.planner.error.Site;
import java.util.Objects;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSyntax;
import org.jspecify.annotations.Nullable;

/** A {@link ScalarFunction} in a plan. Calcite knows nothing of it, so none of its rewrites apply. */
public final class FunctionOperator extends SqlOperator {
    private final ScalarFunction function;
    private final @Nullable Site site;

    public FunctionOperator(ScalarFunction function, @Nullable Site site) {
        super(function.name(), SqlKind.OTHER_FUNCTION, MDX_PRECEDENCE, true, null, null, null);
        this.function = function;
        this.site = site;
    }

    public ScalarFunction function() {
        return function;
    }

    /** Where a failure is reported; null exactly when the call cannot fail. */
    public @Nullable Site site() {
        return site;
    }

    @Override
    public SqlSyntax getSyntax() {
        return SqlSyntax.FUNCTION;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FunctionOperator that
                && function.equals(that.function)
                && Objects.equals(site, that.site);
    }

    @Override
    public int hashCode() {
        return Objects.hash(getName(), site);
    }
}
