package io.cqlens.sinks.live;

import static java.util.Objects.requireNonNull;

import io.cqlens.core.error.BadInputException;
import io.cqlens.core.text.Numbers;
import io.cqlens.report.model.Report;
import io.cqlens.sinks.stored.StoredReports;
import io.cqlens.sinks.stored.Week;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the {@code period} in the page's address. The page writes these forms in period.js. */
final class LivePeriod {
    /** Anyone who can open the page can ask for a range, and its report also reads up to four as long before it. */
    private static final Duration LONGEST = Duration.ofDays(31);

    private static final Pattern LENGTH = Pattern.compile("([1-9]\\d{0,5})([mhd])");
    private static final Pattern RANGE = Pattern.compile("(\\d{4}-[^/]+)/(\\d{4}-[^/]+)");
    private static final Pattern WEEK = Pattern.compile("\\d{4}-?[Ww]\\d{1,2}");
    private static final Map<String, ChronoUnit> UNITS =
            Map.of("m", ChronoUnit.MINUTES, "h", ChronoUnit.HOURS, "d", ChronoUnit.DAYS);
    private static final String FORMS = "The period must be a length like 15m, 6h or 7d, week, last-week, a week like"
            + " 2026-W53, or a range like 2027-01-31T14:00Z/2027-01-31T14:30Z.";

    private LivePeriod() {}

    /**
     * How to build the period's report. An empty period is the latest day.
     *
     * @throws BadInputException before anything is read from the store
     */
    static Function<StoredReports, Report> parse(String period) {
        return switch (period) {
            case "" -> StoredReports::latestDay;
            case "1h" -> reports -> reports.lastHours("This hour", 1);
            case "week" -> reports -> reports.week(reports.thisWeek());
            case "last-week" -> reports -> reports.week(reports.thisWeek().plus(-1));
            default -> parseFigures(period);
        };
    }

    private static Function<StoredReports, Report> parseFigures(String period) {
        Matcher back = LENGTH.matcher(period);
        if (back.matches()) {
            int amount = Integer.parseInt(back.group(1));
            Duration length = checked(Duration.of(amount, requireNonNull(UNITS.get(back.group(2)))));
            // Whole hours are far cheaper to read than minutes, and days need no finer ends.
            return back.group(2).equals("d")
                    ? reports -> reports.lastHours("Last " + Numbers.count(amount, "day"), amount * 24)
                    : reports -> reports.last(length);
        }
        Matcher range = RANGE.matcher(period);
        if (range.matches()) {
            Instant from = minute(range.group(1));
            Instant to = minute(range.group(2));
            checked(Duration.between(from, to));
            return reports -> reports.range(from.toEpochMilli(), to.toEpochMilli());
        }
        if (!WEEK.matcher(period).matches()) {
            throw new BadInputException(FORMS);
        }
        Week week = Week.parse(period);
        return reports -> reports.week(week);
    }

    private static Instant minute(String time) {
        try {
            // A plus sign that was not escaped arrives as a space.
            return OffsetDateTime.parse(time.replace(' ', '+')).toInstant().truncatedTo(ChronoUnit.MINUTES);
        } catch (DateTimeParseException e) {
            throw new BadInputException(FORMS, e);
        }
    }

    private static Duration checked(Duration length) {
        if (length.isNegative() || length.isZero()) {
            throw new BadInputException("A range must end at least a minute after its start.");
        }
        if (length.compareTo(LONGEST) > 0) {
            throw new BadInputException("The page shows at most " + LONGEST.toDays()
                    + " days at a time. For more, use cqlens report with --since and --until.");
        }
        return length;
    }
}
