package dev.daybook.rules;

import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelRule;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.RelFactories;
import org.apache.calcite.tools.RelBuilderFactory;
import org.jspecify.annotations.Nullable;

/** The configuration that Calcite asks of a rule. Ours have nothing to configure but what they match. */
record RuleConfig(
        RelRule.OperandTransform operandSupplier, @Nullable String description, RelBuilderFactory relBuilderFactory)
        implements RelRule.Config {
    static RuleConfig matching(Class<? extends RelNode> node) {
        return of(rule -> rule.operand(node).anyInputs());
    }

    static RuleConfig matching(Class<? extends RelNode> node, Class<? extends RelNode> input) {
        return of(rule ->
                rule.operand(node).oneInput(below -> below.operand(input).anyInputs()));
    }

    private static RuleConfig of(RelRule.OperandTransform operands) {
        return new RuleConfig(operands, null, RelFactories.LOGICAL_BUILDER);
    }

    @Override
    public RelOptRule toRule() {
        throw new UnsupportedOperationException("rules are made by their constructors");
    }

    @Override
    public RuleConfig withRelBuilderFactory(RelBuilderFactory factory) {
        return new RuleConfig(operandSupplier, description, factory);
    }

    @Override
    public RuleConfig withDescription(@Nullable String newDescription) {
        return new RuleConfig(operandSupplier, newDescription, relBuilderFactory);
    }

    @Override
    public RuleConfig withOperandSupplier(RelRule.OperandTransform transform) {
        return new RuleConfig(transform, description, relBuilderFactory);
    }
}
