package io.cqlens.report.model;

import static io.cqlens.core.text.Numbers.count;
import static io.cqlens.core.text.Numbers.number;

import io.cqlens.core.document.Severity;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.lint.NotChecked;
import io.cqlens.core.text.Numbers;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** How every report writes times, names and its tally. {@link Numbers} writes the figures. */
public final class Phrases {
    private static final int NAMES_SHOWN = 5;
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

    private static final DateTimeFormatter MINUTE = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT);

    private Phrases() {}

    public static String rate(double perSecond) {
        return String.format(Locale.ROOT, perSecond < 10 ? "%.1f/s" : "%,.0f/s", perSecond);
    }

    public static String lower(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** The first few names, and how many more there are. */
    public static String some(Collection<String> names) {
        return Numbers.some(names, NAMES_SHOWN);
    }

    public static String log(LogKind kind) {
        return switch (kind) {
            case FQL -> "full query log";
            case AUDIT -> "audit log";
            case PROBE -> "probe";
            case SYSTEM -> "system log";
            case DEBUG -> "debug log";
            case STATS -> "table statistics";
        };
    }

    public static String time(long time, ZoneId zone) {
        return span(time, time, zone);
    }

    public static String span(long from, long to, ZoneId zone) {
        return span(from, to, zone, TIME);
    }

    private static String span(long from, long to, ZoneId zone, DateTimeFormatter format) {
        String start = format.format(Instant.ofEpochMilli(from).atZone(zone));
        String end = format.format(Instant.ofEpochMilli(to).atZone(zone));
        String name = zone.normalized().equals(ZoneOffset.UTC) ? "UTC" : zone.getId();
        int time = start.indexOf(' ') + 1;
        if (start.equals(end)) {
            return start + " " + name;
        }
        return start + " to " + (start.regionMatches(0, end, 0, time) ? end.substring(time) : end) + " " + name;
    }

    /** A time to the minute, as changes have it. */
    public static String minute(long time, ZoneId zone) {
        return minutes(new Period(time, time), zone);
    }

    public static String minutes(Period period, ZoneId zone) {
        return span(period.from(), period.to(), zone, MINUTE);
    }

    /** Such as "21 s", or "at least 21 s" for a lower bound. */
    public static String millis(long millis, boolean measured) {
        return (measured ? "" : "at least ") + Numbers.millis(millis);
    }

    /** Such as "3 findings: 1 critical, 2 low". */
    public static String tally(Report report) {
        List<String> parts = Arrays.stream(Severity.values())
                .filter(severity -> report.count(severity) > 0)
                .map(severity -> number(report.count(severity)) + " " + lower(severity))
                .toList();
        int unchecked = report.listing().notChecked().size();
        List<String> aside = new ArrayList<>();
        if (!report.fixed().isEmpty()) {
            aside.add(number(report.fixed().size()) + " fixed");
        }
        if (!report.muted().isEmpty()) {
            aside.add(number(report.muted().size()) + " muted");
        }
        String open = parts.isEmpty()
                ? (report.isBlank() ? "No data" : report.fixed().isEmpty() ? "No findings" : "No open findings")
                : count(report.open().size(), "finding") + ": " + String.join(", ", parts);
        return (aside.isEmpty() ? open : open + " (and " + String.join(", ", aside) + ")")
                + reservation(report)
                + (unchecked == 0 ? "" : "; " + number(unchecked) + " not checked");
    }

    public static String notChecked(NotChecked item) {
        return item.span().file() + ":" + item.span().line() + ": " + item.reason();
    }

    /** A tally is often read alone, as the subject of a mail, and must not pass for an all-clear there. */
    private static String reservation(Report report) {
        int blind = report.rulesNotEvaluated().size();
        if (report.heading().scope() == ReportScope.TOPOLOGY && blind > 0) {
            return ", but " + count(blind, "rule") + " could not be fully evaluated";
        }
        return report.caveats().stream()
                .filter(Caveat::leads)
                .findFirst()
                .map(caveat -> switch (caveat.kind()) {
                    case UNREAD -> ", but much of a log was not understood";
                    case UNFINISHED -> ", but the analysis is not finished";
                    case MIXED_CLUSTERS -> ", but two clusters share a name";
                    default -> ", but a log has stopped";
                })
                .orElse(report.hasOnlyNodeLogs() ? ", from the nodes' own logs alone" : "");
    }

    /** The text on one line, with whatever could steer a terminal or reorder a line written as an escape. */
    public static String visible(String text) {
        var visible = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (isControl(c)) {
                visible.append(String.format(Locale.ROOT, "\\u%04x", (int) c));
            } else {
                visible.append(c);
            }
        }
        return visible.toString();
    }

    /** Control characters, line and paragraph separators, and marks that change the direction of text. */
    public static boolean isControl(int c) {
        return Character.isISOControl(c) || (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
    }
}
