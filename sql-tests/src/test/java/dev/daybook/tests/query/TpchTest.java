package dev.daybook.tests.query;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TpchTest {
    private static Sql sql;

    @BeforeAll
    static void generate(@TempDir Path folder) throws IOException {
        Tpch.generate(folder, 0.01);
        sql = Sql.of(folder);
    }

    static IntStream queries() {
        return IntStream.rangeClosed(1, Tpch.QUERIES);
    }

    @ParameterizedTest
    @MethodSource("queries")
    void answersAsDuckDbDoes(int number) throws IOException {
        Oracle.assertSameRowsInOrder(sql, Tpch.query(number));
    }

    @ParameterizedTest
    @MethodSource("queries")
    void runsOnColumnarOperatorsAlone(int number) throws IOException {
        List<String> operators = sql.explain(Tpch.query(number))
                .lines()
                .map(String::strip)
                .filter(line -> line.matches("\\w+"))
                .toList();

        assertThat(operators).isNotEmpty().allMatch(operator -> operator.startsWith("Columnar"));
    }
}
