package dev.daybook.planner.query;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.daybook.planner.dialect.SqlText;
import dev.daybook.planner.type.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlStarExclude;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.validate.SelectScope;
import org.apache.calcite.sql.validate.SqlMoniker;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** The columns that USING and NATURAL merge in one SELECT. Calcite knows them only in some clauses, and only of two tables. */
final class MergedColumns extends OwnExpressions {
    private final SqlValidator validator;
    private final SqlText text;
    private final SelectScope scope;
    private final Multiset<String> merges = HashMultiset.create();

    MergedColumns(SqlValidator validator, SqlText text, SelectScope scope) {
        this.validator = validator;
        this.text = text;
        this.scope = scope;
    }

    /** Puts the first value of its tables' columns in place of each such bare name. */
    void replaceIn(SqlSelect select) {
        collect(select.getFrom());
        if (merges.isEmpty()) {
            return;
        }
        // The validator holds on to the list itself.
        select.getSelectList().replaceAll(this::item);
        select.setWhere(replaced(select.getWhere()));
        select.setGroupBy((SqlNodeList) replaced(select.getGroup()));
        select.setHaving(replaced(select.getHaving()));
        select.setQualify(replaced(select.getQualify()));
        // In ORDER BY, a name in the select list comes first.
        select.getSelectList().stream()
                .filter(item -> item.getKind() == SqlKind.AS)
                .forEach(item -> merges.setCount(
                        Column.key(((SqlCall) item).<SqlIdentifier>operand(1).getSimple()), 0));
        select.setOrderBy((SqlNodeList) replaced(select.getOrderList()));
    }

    @Override
    public SqlNode visit(SqlIdentifier name) {
        if (!name.isSimple() || !merges.contains(Column.key(name.getSimple()))) {
            return name;
        }
        List<SqlMoniker> aliases = new ArrayList<>();
        scope.findAliases(aliases);
        List<SqlNode> columns = new ArrayList<>();
        for (int table = 0; table < scope.getChildren().size(); table++) {
            RelDataTypeField field =
                    scope.getChildren().get(table).getRowType().getField(name.getSimple(), false, false);
            if (field != null) {
                columns.add(new SqlIdentifier(
                        List.of(aliases.get(table).getFullyQualifiedNames().get(0), field.getName()),
                        name.getParserPosition()));
            }
        }
        if (columns.size() > merges.count(Column.key(name.getSimple())) + 1) {
            throw NameFaults.ambiguous(text, name.getParserPosition(), name.getSimple());
        }
        return SqlStdOperatorTable.COALESCE.createCall(name.getParserPosition(), columns);
    }

    private SqlNode item(SqlNode item) {
        if (item instanceof SqlIdentifier name && visit(name) instanceof SqlCall merged) {
            return SqlValidatorUtil.addAlias(merged, Util.last(merged.<SqlIdentifier>operand(0).names));
        }
        return item instanceof SqlStarExclude ? item : requireNonNull(replaced(item));
    }

    private @Nullable SqlNode replaced(@Nullable SqlNode clause) {
        return clause == null ? null : clause.accept(this);
    }

    private void collect(@Nullable SqlNode from) {
        if (!(from instanceof SqlJoin join)) {
            return;
        }
        collect(join.getLeft());
        collect(join.getRight());
        for (String name : namesMergedBy(join)) {
            merges.add(Column.key(name));
            long columns = Stream.of(join.getLeft(), join.getRight())
                    .flatMap(side -> rowType(side).getFieldNames().stream())
                    .filter(name::equalsIgnoreCase)
                    .count();
            if (columns > merges.count(Column.key(name)) + 1) {
                throw NameFaults.ambiguous(text, join.getParserPosition(), name);
            }
        }
    }

    private List<String> namesMergedBy(SqlJoin join) {
        if (join.isNatural()) {
            return SqlValidatorUtil.deriveNaturalJoinColumnList(
                    validator.getCatalogReader().nameMatcher(), rowType(join.getLeft()), rowType(join.getRight()));
        }
        return join.getCondition() instanceof SqlNodeList names ? SqlIdentifier.simpleNames(names) : List.of();
    }

    private RelDataType rowType(SqlNode table) {
        return requireNonNull(validator.getNamespace(table)).getRowType();
    }
}
