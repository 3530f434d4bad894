package dev.daybook.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybook.cli.Main;
import dev.daybook.planner.error.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

/** Keeps the manual in step with the product. */
class ManualTest {
    @Test
    void describesExactlyTheErrorCodesThatExist() {
        assertThat(Checkout.matches("docs/errors.md", "(?m)^\\| `([A-Z_]+)` \\|"))
                .containsExactlyInAnyOrderElementsOf(
                        Stream.of(ErrorCode.values()).map(ErrorCode::name).toList());
    }

    @Test
    void describesEveryCommand() {
        assertThat(Checkout.matches("docs/command-line.md", "(?:daybook |## )`?([a-z]+)"))
                .containsAll(new CommandLine(new Main()).getSubcommands().keySet());
    }

    @Test
    void linksLeadToFilesThatExist() throws IOException {
        try (Stream<Path> docs = Files.list(Checkout.ROOT.resolve("docs"))) {
            Stream.concat(
                            Stream.of(Checkout.ROOT.resolve("README.md")),
                            docs.filter(page -> page.toString().endsWith(".md")))
                    .forEach(page -> assertThat(Checkout.matches(page.toString(), "]\\(([\\w./-]+)[#)]"))
                            .as("the links in %s", page)
                            .allMatch(link -> Files.exists(page.resolveSibling(link))));
        }
    }
}
