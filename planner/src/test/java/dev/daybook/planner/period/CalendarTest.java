package dev.daybook.planner.period;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CalendarTest {
    private final Calendar calendar = Calendar.GREGORIAN;

    @ParameterizedTest
    @CsvSource({
        "2026-01, MONTH, 2026-01-01, 2026-01-31",
        "2024-02, MONTH, 2024-02-01, 2024-02-29",
        "2026-12, MONTH, 2026-12-01, 2026-12-31",
        "2026-Q1, QUARTER, 2026-01-01, 2026-03-31",
        "2026-Q4, QUARTER, 2026-10-01, 2026-12-31",
        "2026, YEAR, 2026-01-01, 2026-12-31",
        "0999, YEAR, 0999-01-01, 0999-12-31"
    })
    void anIdentifierNamesARangeOfDays(String identifier, PeriodLevel level, LocalDate first, LocalDate last) {
        Period period = calendar.parse(identifier);

        assertThat(period).isEqualTo(new Period(identifier, level, first, last.plusDays(1), calendar));
        assertThat(period.lastDay()).isEqualTo(last);
        assertThat(calendar.containing(first, level)).contains(period);
        assertThat(calendar.containing(last, level)).contains(period);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "2026-1",
                "2026-13",
                "2026-00",
                "2026-q1",
                "2026-Q5",
                "202601",
                "26-01",
                " 2026",
                "2026-01-01"
            })
    void anyOtherSpellingIsRefusedWithTheAcceptedForms(String identifier) {
        assertThat(calendar.find(identifier)).isEmpty();
        assertThatThrownBy(() -> calendar.parse(identifier))
                .hasMessageContainingAll("INVALID_PERIOD", "2026-01", "2026-Q1");
    }

    @Test
    void aPeriodDividesIntoFinerOnesButNotCoarserOnes() {
        Period quarter = calendar.parse("2026-Q1");

        assertThat(calendar.within(quarter, PeriodLevel.MONTH)).hasToString("[2026-01, 2026-02, 2026-03]");
        assertThat(calendar.within(quarter, PeriodLevel.QUARTER)).containsExactly(quarter);
        assertThat(calendar.within(quarter, PeriodLevel.YEAR)).isEmpty();
        assertThat(calendar.within(calendar.parse("2026"), PeriodLevel.QUARTER)).hasSize(4);
    }

    @Test
    void aPeriodContainsOnlyWhatLiesWhollyInsideIt() {
        Period quarter = calendar.parse("2026-Q2");

        assertThat(Stream.of("2026-03", "2026-04", "2026-06", "2026-07", "2026-Q2", "2026")
                        .filter(other -> quarter.contains(calendar.parse(other))))
                .containsExactly("2026-04", "2026-06", "2026-Q2");
    }

    @Test
    void stepsThroughAFiscalYear() {
        Calendar fiscal = Calendar.fiscal("fiscal", 4, "FY");
        Period april = fiscal.parse("FY2027-P01");
        Period january = fiscal.parse("FY2027-P10");

        assertThat(april.start()).isEqualTo("2026-04-01");
        assertThat(fiscal.previous(april)).contains(fiscal.parse("FY2026-P12"));
        assertThat(fiscal.range(april, january)).hasSize(10).startsWith(april).endsWith(january);
        assertThat(calendar.within(fiscal.yearToDate(january), PeriodLevel.MONTH))
                .map(Period::identifier)
                .hasSize(10)
                .startsWith("2026-04")
                .endsWith("2027-01");
        assertThat(Calendar.fiscal("plain", 1, "FY").parse("FY2026").start()).isEqualTo("2026-01-01");
    }

    @Test
    void aRangeRunsForwardsBetweenLikeEnds() {
        Calendars calendars = new Calendars(List.of(Calendar.fiscal("fiscal", 4, "FY")));

        assertThat(calendars.range("2025-Q4", "2026-Q1"))
                .map(Period::identifier)
                .containsExactly("2025-Q4", "2026-Q1");
        assertThatThrownBy(() -> calendars.range("2026-02", "2026-01")).hasMessageContaining("backwards");
        assertThatThrownBy(() -> calendars.range("2026-01", "2026-Q2")).hasMessageContaining("different kinds");
        assertThatThrownBy(() -> calendars.range("2026-01", "FY2027-P02")).hasMessageContaining("different kinds");
    }

    @Test
    void aListedCalendarEndsWhereItsListDoes() {
        Calendar listed = Calendar.listed(
                "retail",
                List.of(new Calendar.Entry(
                        "R1", PeriodLevel.MONTH, LocalDate.of(2026, 2, 1), LocalDate.of(2026, 2, 28))));

        assertThat(listed.previous(listed.parse("R1"))).isEmpty();
        assertThatThrownBy(() -> listed.yearToDate(listed.parse("R1"))).hasMessageContaining("has no year");
    }
}
