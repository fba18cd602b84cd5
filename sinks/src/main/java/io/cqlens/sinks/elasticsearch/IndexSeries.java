package io.cqlens.sinks.elasticsearch;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.IsoFields;
import java.util.Locale;

/**
 * Indices that share a template, with one for each week or day. A name depends on event time alone, so every revision of
 * a document meets the earlier ones.
 *
 * @param name that of the template, and the start of the indices' names
 * @param template the resource that holds the template
 * @param dates writes the end of an index's name
 * @param datePattern matches what {@code dates} writes
 */
record IndexSeries(String name, String template, DateTimeFormatter dates, String datePattern) {
    // Times outside these years come from an unset clock or a damaged record, and must not open an index each.
    private static final int FIRST_YEAR = 2015;
    private static final int LAST_YEAR = 2099;

    private static final DateTimeFormatter WEEKS = new DateTimeFormatterBuilder()
            .appendValue(IsoFields.WEEK_BASED_YEAR, 4)
            .appendLiteral(".w")
            .appendValue(IsoFields.WEEK_OF_WEEK_BASED_YEAR, 2)
            .toFormatter(Locale.ROOT);
    private static final DateTimeFormatter DAYS = DateTimeFormatter.ofPattern("uuuu.MM.dd", Locale.ROOT);

    static IndexSeries weekly(String name, String template) {
        return new IndexSeries(name, template, WEEKS, "\\d{4}\\.w\\d\\d");
    }

    static IndexSeries daily(String name, String template) {
        return new IndexSeries(name, template, DAYS, "\\d{4}\\.\\d\\d\\.\\d\\d");
    }

    String all() {
        return name + "-*";
    }

    String forTime(long time) {
        var day = LocalDate.ofInstant(Instant.ofEpochMilli(time), ZoneOffset.UTC);
        return name + "-" + (day.getYear() < FIRST_YEAR || day.getYear() > LAST_YEAR ? "undated" : dates.format(day));
    }

    /** False for a look-alike such as an operator's copy of an index, which retention must leave alone. */
    boolean includes(String index) {
        return index.startsWith(name) && index.substring(name.length()).matches("-(undated|" + datePattern + ")");
    }
}
