package dev.daybook.planner.query;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.daybook.planner.dialect.SqlText;
import dev.daybook.planner.type.Column;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.config.NullCollation;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.validate.AggregatingSelectScope;
import org.apache.calcite.sql.validate.SelectScope;
import org.apache.calcite.sql.validate.SqlConformance;
import org.apache.calcite.sql.validate.SqlConformanceEnum;
import org.apache.calcite.sql.validate.SqlDelegatingConformance;
import org.apache.calcite.sql.validate.SqlQualified;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorCatalogReader;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Calcite's validator, on a query whose expressions are deferred. */
final class NameValidator extends SqlValidatorImpl {
    /** Babel would pick any value of a column that is not grouped, and let a select item see its neighbours' aliases. */
    private static final SqlConformance CONFORMANCE = new SqlDelegatingConformance(SqlConformanceEnum.BABEL) {
        @Override
        public boolean isNonStrictGroupBy() {
            return false;
        }

        @Override
        public SelectAliasLookup isSelectAlias() {
            return SelectAliasLookup.UNSUPPORTED;
        }
    };

    private static final SqlValidator.Config CONFIG = SqlValidator.Config.DEFAULT
            .withConformance(CONFORMANCE)
            .withIdentifierExpansion(true)
            .withCallRewrite(false)
            .withDefaultNullCollation(NullCollation.LAST);

    private final SqlText text;
    private final DeferredOperators operators;

    NameValidator(
            SqlText text, SqlValidatorCatalogReader reader, RelDataTypeFactory factory, DeferredOperators operators) {
        super(SqlStdOperatorTable.instance(), reader, factory, CONFIG);
        this.text = text;
        this.operators = operators;
    }

    /** Every name that is left is a column's, even {@code user}. */
    @Override
    public @Nullable SqlCall makeNullaryCall(SqlIdentifier name) {
        return null;
    }

    @Override
    public SqlNode expandSelectExpr(
            SqlNode item, SelectScope scope, SqlSelect select, Map<String, SqlNode> expansions) {
        SqlNode expanded = super.expandSelectExpr(item, scope, select, expansions);
        if (item instanceof SqlIdentifier written && expanded instanceof SqlIdentifier stored) {
            // The item's name is taken from what was written, and should have the stored spelling.
            written.names = written.setName(written.names.size() - 1, Util.last(stored.names)).names;
        }
        return isAggregate(select) ? hideOuterColumns(expanded, scope) : expanded;
    }

    /** The first clause after FROM, whose columns are then known. */
    @Override
    protected void validateWhereClause(SqlSelect select) {
        SelectScope scope = requireNonNull(getRawSelectScope(select));
        if (select.getWhere() instanceof SqlCall where
                && where.getOperator() instanceof Deferred mark
                && mark.meaning() instanceof Meaning.Pivot pivot) {
            groupByOthers(select, scope, pivot.used());
        }
        new MergedColumns(this, text, scope).replaceIn(select);
        super.validateWhereClause(select);
    }

    @Override
    protected void validateHavingClause(SqlSelect select) {
        SqlNode having = select.getHaving();
        if (having != null) {
            select.setHaving(
                    hideOuterColumns(columnsFirst(select).apply(having), requireNonNull(getRawSelectScope(select))));
        }
        super.validateHavingClause(select);
    }

    @Override
    protected void validateOrderList(SqlSelect select) {
        SqlNodeList keys = select.getOrderList();
        if (keys != null) {
            keys.replaceAll(columnsFirst(select)::sortKey);
        }
        super.validateOrderList(select);
    }

    @Override
    protected void validateQualifyClause(SqlSelect select) {
        SqlNode qualify = select.getQualify();
        if (qualify != null) {
            select.setQualify(columnsFirst(select).apply(qualify));
        }
        try {
            super.validateQualifyClause(select);
        } catch (CalciteContextException e) {
            // Its last check is for a window function, and ours are deferred.
            if (!String.valueOf(e.getMessage()).contains("must contain a window function")) {
                throw e;
            }
        }
    }

    private static void groupByOthers(SqlSelect select, SelectScope scope, Set<String> used) {
        List<SqlNode> keys = scope.getChildren().stream()
                .flatMap(table -> table.getRowType().getFieldNames().stream())
                .filter(name -> !used.contains(Column.key(name)))
                .<SqlNode>map(name -> new SqlIdentifier(name, select.getParserPosition()))
                .toList();
        select.getSelectList().addAll(0, keys);
        requireNonNull(select.getGroup()).addAll(Lists.transform(keys, key -> SqlNode.clone(key)));
        select.setWhere(null);
    }

    private ColumnsFirst columnsFirst(SqlSelect select) {
        return new ColumnsFirst(
                requireNonNull(getRawSelectScope(select)),
                isAggregate(select)
                        ? ((AggregatingSelectScope) getSelectScope(select)).resolved.get().groupExprList
                        : null);
    }

    private SqlNode hideOuterColumns(SqlNode expression, SelectScope scope) {
        return requireNonNull(expression.accept(new OwnExpressions() {

            @Override
            public SqlNode visit(SqlIdentifier name) {
                try {
                    SqlQualified column = scope.fullyQualify(name);
                    return (column.namespace == null || scope.getChildren().contains(column.namespace))
                            ? name
                            : operators.call(
                                    new Meaning.OuterColumn(column.identifier), name.getParserPosition(), List.of());
                } catch (CalciteContextException e) {
                    // An alias, or a fault that validation reports in its turn.
                    return name;
                }
            }
        }));
    }
}
