package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AllocateTest {
    private static final String BY_HEADS = """
            - type: allocate
              selector: pool IS NOT NULL
              to: {alias: d, dataset_id: drivers, on: pool = d.pool}
              weight: d.heads
              amounts: [amount]
              assignments: [{column: team, expression: d.team}]
            - {type: output, destination: out/a.parquet, include_deleted: true}
            """;

    private final TestWorkspace workspace;

    AllocateTest(@TempDir Path root) {
        workspace = new TestWorkspace(root).project(BY_HEADS);
    }

    private void data(String lines, String drivers) {
        workspace
                .dataset(
                        "ledger",
                        "snapshot",
                        "SELECT id, pool::VARCHAR pool, amount::DECIMAL(18,2) amount FROM (VALUES " + lines
                                + ") t(id, pool, amount)")
                .dataset("drivers", "snapshot", "FROM (VALUES " + drivers + ") t(pool, team, heads)");
    }

    @Test
    void leftoverCentsGoToTheLargestRemaindersAndTiesToTheEarlierDriver() {
        data(
                "(1, 'it', 100.00), (2, NULL, 5), (3, 'hr', -0.10), (4, 'hr', NULL)",
                "('it', 'z', 1), ('hr', 'x', 1), ('it', 'a', 1), ('hr', 'y', 2), ('it', 'm', 1), ('hr', 'idle', 0)");
        workspace.run();
        assertThat(workspace.rows("out/a.parquet", "id, team, amount, _deleted, _operation_seq"))
                .containsExactly(
                        "1|NULL|100.00|true|1",
                        "2|NULL|5.00|false|0",
                        "3|NULL|-0.10|true|1",
                        "4|NULL|NULL|true|1",
                        "1|z|33.34|false|1",
                        "1|a|33.33|false|1",
                        "1|m|33.33|false|1",
                        "3|x|-0.03|false|1",
                        "3|y|-0.07|false|1",
                        "3|idle|0.00|false|1",
                        "4|x|NULL|false|1",
                        "4|y|NULL|false|1",
                        "4|idle|NULL|false|1");
        assertThat(workspace.rows("out/a.parquet", "COUNT(DISTINCT _row_id)")).containsExactly("13");
    }

    @Test
    void assignmentsSeeTheWholeAmountAndThePart() {
        data("(1, 'it', 10.00)", "('it', 'a', 1), ('it', 'b', 3)");
        workspace
                .project(BY_HEADS.replace(
                        "{column: team, expression: d.team}",
                        "{column: whole, expression: amount}, {column: twice, expression: part.amount * 2}"))
                .run();
        assertThat(workspace.rows("out/a.parquet", "amount, whole, twice"))
                .endsWith("2.50|10.00|5.00", "7.50|10.00|15.00");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ('hr', 'a', 1)                     | finds no row of "drivers" for pool = 'it'
            ('it', 'a', 0), ('it', 'b', 0)     | weights that sum to zero
            ('it', 'a', 2), ('it', 'b', -1)    | the weight -1
            ('it', 'a', 2), ('it', 'b', NULL)  | the weight NULL
            """)
    void aRowThatCannotBeSplitStopsTheRunEvenIfNoOutputWantsItsParts(String drivers, String message) {
        data("(1, 'it', 1)", drivers);
        workspace.project(BY_HEADS.replace("include_deleted: true", "columns: [id], selector: _operation_seq = 0"));
        assertThat(workspace.failure()).hasMessageContainingAll("BAD_DATA", message, "pool = 'it'");
        assertThat(workspace.path("out")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            weight: d.heads   | weight: d.team                      | an integer or a decimal as its weight
            amounts: [amount] | amounts: [pool]                     | cannot split "pool"
            amounts: [amount] | amounts: [_operation_seq]           | system column
            column: team      | column: amount                      | two values
            alias: d,         | alias: d, required: false,          | required: false
            alias: d,         | alias: part,                        | names the parts
            """)
    void aDefinitionThatCouldLoseMoneyIsRefused(String sound, String faulty, String message) {
        data("(1, 'it', 1)", "('it', 'a', 1)");
        TestWorkspace.CommandResult result =
                workspace.project(BY_HEADS.replace(sound, faulty)).command("validate");
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(message);
    }

    @ParameterizedTest
    @CsvSource({"1, 4, 2, 5", "2, 9, 6, 40", "3, 17, 17, 7", "4, 35, 25, 30"})
    void partsSumToTheOriginalAndFollowTheRuleWhateverTheAmountsAndWeights(
            long seed, int amountDigits, int weightDigits, int mostParts) {
        Random random = new Random(seed);
        List<String> lines = new ArrayList<>();
        List<String> drivers = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        for (int pool = 0; pool < 30; pool++) {
            List<BigInteger> weights =
                    new ArrayList<>(List.of(number(random, weightDigits).add(BigInteger.ONE)));
            for (int more = random.nextInt(mostParts); more > 0; more--) {
                weights.add(random.nextInt(3) == 0 ? weights.get(0) : number(random, weightDigits));
            }
            for (BigInteger weight : weights) {
                drivers.add("(%d, '%s')".formatted(pool, new BigDecimal(weight, 3).toPlainString()));
            }
            for (int line = 0; line < 5; line++) {
                BigInteger amount =
                        number(random, amountDigits).multiply(BigInteger.valueOf(random.nextBoolean() ? 1 : -1));
                List<BigInteger> parts = split(amount, weights);
                assertThat(parts.stream().reduce(BigInteger.ZERO, BigInteger::add))
                        .isEqualTo(amount);
                lines.add("(%d, '%s')".formatted(pool, new BigDecimal(amount, 2).toPlainString()));
                parts.forEach(part -> expected.add(new BigDecimal(part, 2).toPlainString()));
            }
        }
        workspace
                .dataset(
                        "ledger",
                        "snapshot",
                        "SELECT pool, a::DECIMAL(38,2) amount FROM (VALUES " + String.join(",", lines) + ") t(pool, a)")
                .dataset(
                        "drivers",
                        "snapshot",
                        "SELECT pool, 't' team, w::DECIMAL(38,3) heads FROM (VALUES " + String.join(",", drivers)
                                + ") t(pool, w)")
                .project(BY_HEADS.replace("include_deleted: true", "columns: [amount]"))
                .run();
        assertThat(workspace.rows("out/a.parquet")).isEqualTo(expected);
    }

    private static BigInteger number(Random random, int mostDigits) {
        return new BigInteger(128, random).mod(BigInteger.TEN.pow(random.nextInt(mostDigits + 1)));
    }

    /** Hands out the leftover one unit at a time, each to the part that is then furthest below its exact share. */
    private static List<BigInteger> split(BigInteger amount, List<BigInteger> weights) {
        BigInteger total = weights.stream().reduce(BigInteger.ZERO, BigInteger::add);
        List<BigInteger> parts = new ArrayList<>(weights.stream()
                .map(weight -> amount.abs().multiply(weight).divide(total))
                .toList());
        Function<Integer, BigInteger> shortfall =
                i -> amount.abs().multiply(weights.get(i)).subtract(parts.get(i).multiply(total));
        while (!parts.stream().reduce(BigInteger.ZERO, BigInteger::add).equals(amount.abs())) {
            int neediest =
                    Collections.max(IntStream.range(0, parts.size()).boxed().toList(), Comparator.comparing(shortfall));
            parts.set(neediest, parts.get(neediest).add(BigInteger.ONE));
        }
        return parts.stream()
                .map(part -> amount.signum() < 0 ? part.negate() : part)
                .toList();
    }
}
