package dev.daybook.planner.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.util.List;
import org.apache.calcite.adapter.enumerable.CallImplementor;
import org.apache.calcite.adapter.enumerable.NullPolicy;
import org.apache.calcite.adapter.enumerable.RexImpTable;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.linq4j.tree.Expression;
import org.apache.calcite.linq4j.tree.Expressions;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.schema.FunctionParameter;
import org.apache.calcite.schema.ImplementableFunction;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.ReturnTypes;
import org.apache.calcite.sql.validate.SqlUserDefinedFunction;

/** A formula as a user-defined function. Calcite cannot see inside, so its guards and its digits are safe. */
record FormulaFunction(String text, java.lang.reflect.Type result) implements ImplementableFunction {
    static RexNode call(RexBuilder builder, Formula formula, List<RexNode> arguments) {
        RelDataType type = Carriers.type(builder.getTypeFactory(), formula.type());
        String text = formula.text();
        // Calcite tells functions apart by their names.
        String name = "DAYBOOK_" + (formula.operands().isEmpty() ? "LITERAL" : formula.operator()) + "_"
                + Hashing.murmur3_128().hashString(text, UTF_8);
        FormulaFunction function =
                new FormulaFunction(text, ((JavaTypeFactory) builder.getTypeFactory()).getJavaClass(type));
        SqlOperator operator =
                new SqlUserDefinedFunction(
                        new SqlIdentifier(name, SqlParserPos.ZERO),
                        SqlKind.OTHER_FUNCTION,
                        ReturnTypes.explicit(type),
                        null,
                        null,
                        function) {
                    /** This keeps Calcite from folding a call into a literal, which may not hold the value. */
                    @Override
                    public boolean isDynamicFunction() {
                        return true;
                    }
                };
        return builder.makeCall(type, operator, arguments);
    }

    @Override
    public List<FunctionParameter> getParameters() {
        return List.of();
    }

    @Override
    public CallImplementor getImplementor() {
        return RexImpTable.createImplementor(
                (translator, call, operands) -> {
                    Expression arguments = Expressions.newArrayInit(
                            Object.class,
                            operands.stream().map(Expressions::box).toList());
                    return Expressions.convert_(
                            Expressions.call(Formula.class, "evaluate", Expressions.constant(text), arguments), result);
                },
                NullPolicy.NONE,
                false);
    }
}
