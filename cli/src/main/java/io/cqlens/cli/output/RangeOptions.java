package io.cqlens.cli.output;

import static java.util.Objects.requireNonNull;

import io.cqlens.core.error.BadInputException;
import io.cqlens.report.model.Period;
import io.cqlens.report.model.Phrases;
import java.time.Clock;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The mixin of the commands that can be limited to a range of minutes. */
public final class RangeOptions {
    private static final Pattern LENGTH = Pattern.compile("(\\d{1,6}) ?([mhdw])");
    private static final Map<String, Duration> UNITS = Map.of(
            "m", Duration.ofMinutes(1), "h", Duration.ofHours(1), "d", Duration.ofDays(1), "w", Duration.ofDays(7));

    /** Also takes the space and the comma of a time that was copied from a log, and the "UTC" of one from a report. */
    private static final DateTimeFormatter TIME = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendValue(ChronoField.YEAR, 4)
            .appendPattern("-MM-dd[['T'][ ]HH:mm[:ss[[.][,]")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, false)
            .appendPattern("]][ ][XXX][XX][X][VV]]")
            .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    @Option(
            names = "--since",
            paramLabel = "TIME",
            description =
                    "Start with this minute: a time such as 2027-01-01T14:05Z, or a length back from now such as 15m, 2h or 7d.")
    private @Nullable String since;

    @Option(
            names = "--until",
            paramLabel = "TIME",
            description = "End before this minute, which is written like --since.")
    private @Nullable String until;

    public boolean isGiven() {
        return since != null || until != null;
    }

    /** An end that is not given is that of {@link Period#ALWAYS}. A time without a zone is in the clock's. */
    public Period period(Clock clock) {
        ZonedDateTime now = ZonedDateTime.now(clock);
        var period = new Period(
                since == null ? Period.ALWAYS.from() : minute("--since", since, now),
                until == null ? Period.ALWAYS.to() : minute("--until", until, now));
        if (period.from() >= period.to()) {
            throw new BadInputException("--until must be at least a minute after --since, but they are "
                    + Phrases.minute(period.to(), clock.getZone()) + " and "
                    + Phrases.minute(period.from(), clock.getZone()));
        }
        return period;
    }

    private static long minute(String option, String text, ZonedDateTime now) {
        Matcher length = LENGTH.matcher(text.strip());
        Instant time = length.matches()
                ? now.toInstant()
                        .minus(requireNonNull(UNITS.get(length.group(2))).multipliedBy(Long.parseLong(length.group(1))))
                : parse(option, text.strip(), now.getZone());
        return time.truncatedTo(ChronoUnit.MINUTES).toEpochMilli();
    }

    private static Instant parse(String option, String text, ZoneId zone) {
        try {
            return Instant.from(TIME.withZone(zone).parse(text));
        } catch (DateTimeException e) {
            throw new BadInputException(
                    option + " '" + Phrases.visible(text) + "' is not a time: write it like 2027-01-01T14:05Z,"
                            + " 2027-01-01T23:05+09:00 or 2027-01-01, or as a length back from now such as 15m, 2h or 7d",
                    e);
        }
    }
}
