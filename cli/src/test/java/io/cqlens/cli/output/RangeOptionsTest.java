package io.cqlens.cli.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cqlens.core.error.BadInputException;
import io.cqlens.report.model.Period;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

class RangeOptionsTest {
    private static final Clock SEOUL = Clock.fixed(Instant.parse("2027-01-08T12:00:40Z"), ZoneId.of("Asia/Seoul"));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2027-01-01T14:05Z             | 2027-01-01T14:05:00Z
            2027-01-01t14:05:59.999z      | 2027-01-01T14:05:00Z
            2027-01-01T14:05:00+05:30     | 2027-01-01T08:35:00Z
            2027-01-01T14:05-0800         | 2027-01-01T22:05:00Z
            2027-01-01T14:05+01           | 2027-01-01T13:05:00Z
            2027-01-01T14:05              | 2027-01-01T05:05:00Z
            2027-01-01 14:05:07,123       | 2027-01-01T05:05:00Z
            2027-01-01 14:05 UTC          | 2027-01-01T14:05:00Z
            2027-01-01 14:05 Europe/Paris | 2027-01-01T13:05:00Z
            2027-01-01                    | 2026-12-31T15:00:00Z
            15m                           | 2027-01-08T11:45:00Z
            2h                            | 2027-01-08T10:00:00Z
            7d                            | 2027-01-01T12:00:00Z
            """)
    void readsTimesAsPeopleWriteThem(String text, Instant expected) {
        assertThat(period("--since", text)).isEqualTo(new Period(expected.toEpochMilli(), Long.MAX_VALUE));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "yesterday",
                "14:05",
                "2027-02-30",
                "2027-01-01T25:00",
                "15",
                "15M",
                "99999999999d",
                "01/02/2027"
            })
    void refusesAnythingElseWithExamples(String text) {
        assertThatThrownBy(() -> period("--until", text))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("--until", "is not a time", "15m");
    }

    @Test
    void refusesARangeWithoutAMinute() {
        assertThatThrownBy(() -> period("--since", "1h", "--until", "2h"))
                .hasMessageContaining("at least a minute after --since");
    }

    private static Period period(String... arguments) {
        return CommandLine.populateCommand(new RangeOptions(), arguments).period(SEOUL);
    }
}
