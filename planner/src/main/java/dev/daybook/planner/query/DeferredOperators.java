package dev.daybook.planner.query;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Makes one statement's deferred operators, and gives the same name to those that mean the same. */
final class DeferredOperators {
    private final Map<Object, String> names = new HashMap<>();

    Deferred of(Meaning meaning) {
        return new Deferred(name(meaning.key()), meaning);
    }

    SqlCall call(Meaning meaning, SqlParserPos position, List<SqlNode> operands) {
        return new SqlBasicCall(of(meaning), operands, position);
    }

    SqlCall aggregate(Object key, DeferredAggregate.Total total, SqlParserPos position, List<SqlNode> operands) {
        return new SqlBasicCall(new DeferredAggregate(name(key), total), operands, position);
    }

    private String name(Object key) {
        return names.computeIfAbsent(key, first -> "$" + names.size());
    }
}
