package dev.daybook.planner.query;

import java.util.List;
import java.util.OptionalInt;
import org.apache.calcite.sql.validate.SqlQualified;
import org.apache.calcite.sql.validate.SqlValidatorNamespace;

/** The tables on the left of a LATERAL, whose columns its query may use. */
record LateralScope(List<SqlValidatorNamespace> tables) {
    /** The position of a column among those of all the tables; empty if it is none of theirs. */
    OptionalInt positionOf(SqlQualified column) {
        int offset = 0;
        for (SqlValidatorNamespace table : tables) {
            if (table.equals(column.namespace)) {
                return OptionalInt.of(offset
                        + table.getRowType()
                                .getFieldNames()
                                .indexOf(column.suffix().get(0)));
            }
            offset += table.getRowType().getFieldCount();
        }
        return OptionalInt.empty();
    }
}
