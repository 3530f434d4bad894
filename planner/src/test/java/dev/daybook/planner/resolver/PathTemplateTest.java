package dev.daybook.planner.resolver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybook.planner.error.Location;
import dev.daybook.planner.error.Site;
import dev.daybook.planner.error.Text;
import dev.daybook.planner.period.Calendar;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PathTemplateTest {
    private static String expand(String template, Map<String, String> values) {
        Text text = new Text("path", template, new Location("w.yaml", 1));
        return PathTemplate.expand(new Site(0, "the rule", text), values);
    }

    @Test
    void fillsTokensWithOrWithoutInnerSpaces() {
        Map<String, String> tokens = PathTemplate.periodTokens(Calendar.GREGORIAN.parse("2026-Q2"));

        assertThat(expand("$1/{{year}}/{{ month }}/{{period}}.csv", tokens)).isEqualTo("$1/2026/04/2026-Q2.csv");
    }

    @Test
    void anUnknownTokenIsUnderlined() {
        assertThatThrownBy(() -> expand("a/{{projet_id}}", Map.of("project_id", "p")))
                .hasMessageContainingAll("INVALID_DEFINITION", "^".repeat(13), "did you mean \"project_id\"?");
    }

    @Test
    void aPeriodTokenNeedsAPeriod() {
        assertThatThrownBy(() -> expand("{{year}}.csv", Map.of()))
                .hasMessageContainingAll("INVALID_PERIOD", "--period");
    }
}
