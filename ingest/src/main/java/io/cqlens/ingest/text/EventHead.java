package io.cqlens.ingest.text;

import io.cqlens.ingest.entry.Bytes;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What logback puts before the message of an event: {@code WARN [ReadStage-1] 2027-01-04 14:05:20,412
 * ReadCommand.java:605 - }.
 *
 * @param start where it begins in the line, after any collector's prefix
 * @param message where the message begins in the line
 * @param text all of it, which holds no customer value
 * @param level empty where a JSON encoder wrote the event
 */
record EventHead(int start, int message, String text, String level, Stamp stamp) {
    private static final int MAX_BYTES = 512;
    private static final String LEVEL = "(TRACE|DEBUG|INFO|WARN|ERROR) ++";
    private static final String THREAD = "(?:\\[.{0,200}?] ++)?";
    private static final String TIME = "\\d{4}-\\d\\d-\\d\\d[ T]\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d{1,9})?";
    private static final String ZONE = "(Z| ?[+-]\\d\\d(?::?\\d\\d)?| UTC| GMT)?";
    private static final String STAMP = "(" + TIME + ")" + ZONE;
    private static final String LOGGER = "[\\w.$?:]++ ++- ";
    private static final Pattern LEVEL_FIRST = Pattern.compile(LEVEL + THREAD + STAMP + " ++" + LOGGER);
    private static final Pattern TIME_FIRST = Pattern.compile(STAMP + " ++" + THREAD + LEVEL + THREAD + LOGGER);
    private static final Pattern ANY_STAMP = Pattern.compile(STAMP);
    private static final Pattern DEFAULT_PATTERN = Pattern.compile("[A-Z]+ +\\[.*\\.java:\\d+ - ");
    private static final byte[] AUDIT_FIELD = Bytes.of("|user:'");
    private static final byte[] AUDIT_HOST = Bytes.of("|source:");

    /**
     * A time as a log prints it.
     *
     * @param local what the writer's clock showed, in milliseconds since it showed 1970
     * @param offset null if none is printed
     */
    record Stamp(long local, @Nullable ZoneOffset offset) {
        /** The first in the text, or null. */
        static @Nullable Stamp in(String text) {
            Matcher found = ANY_STAMP.matcher(text);
            return found.find() ? of(found.group(1), found.group(2)) : null;
        }

        private static @Nullable Stamp of(String time, @Nullable String zone) {
            try {
                long seconds = LocalDateTime.of(
                                Integer.parseInt(time, 0, 4, 10),
                                Integer.parseInt(time, 5, 7, 10),
                                Integer.parseInt(time, 8, 10, 10),
                                Integer.parseInt(time, 11, 13, 10),
                                Integer.parseInt(time, 14, 16, 10),
                                Integer.parseInt(time, 17, 19, 10))
                        .toEpochSecond(ZoneOffset.UTC);
                int millis = Integer.parseInt(time + "0000", 20, 23, 10);
                ZoneOffset offset =
                        zone == null ? null : ZoneOffset.of(zone.strip().replaceFirst("UTC|GMT", "Z"));
                return new Stamp(seconds * 1000 + millis, offset);
            } catch (DateTimeException e) {
                return null;
            }
        }
    }

    /**
     * The head of the event that the line begins, or null.
     *
     * @param prefixed whether a collector may have put something before it
     */
    static @Nullable EventHead of(Line line, boolean prefixed) {
        String head = line.head(MAX_BYTES);
        Matcher found = LEVEL_FIRST.matcher(head);
        if (prefixed ? found.find() : found.lookingAt()) {
            return of(found, found.group(1), Stamp.of(found.group(2), found.group(3)));
        }
        found = TIME_FIRST.matcher(head);
        if (found.lookingAt()) {
            return of(found, found.group(3), Stamp.of(found.group(1), found.group(2)));
        }
        Stamp encoded = line.label().startsEvent() ? Stamp.in(line.label().time()) : null;
        return encoded == null ? null : new EventHead(0, 0, Long.toString(encoded.local()), "", encoded);
    }

    private static @Nullable EventHead of(Matcher found, String level, @Nullable Stamp stamp) {
        return stamp == null ? null : new EventHead(found.start(), found.end(), found.group(), level, stamp);
    }

    /** Whether it is in the pattern that Cassandra ships with, which few other programs use. */
    boolean isInDefaultPattern() {
        return DEFAULT_PATTERN.matcher(text).matches();
    }

    /** Whether system.log leaves the event out. */
    boolean isDebug() {
        return level.equals("DEBUG") || level.equals("TRACE");
    }

    /** Whether the event is an audit record, which is read as a part of the audit log. */
    boolean isAudit(Line line) {
        if (text.contains("Audit") || text.contains("AUDIT")) {
            return true;
        }
        int from = line.from() + message;
        int to = Math.min(line.to(), from + MAX_BYTES);
        return (level.isEmpty() || level.equals("INFO"))
                && (Bytes.indexOf(line.bytes(), from, to, AUDIT_HOST) >= 0
                        || Bytes.indexOf(line.bytes(), from, to, AUDIT_FIELD) >= 0);
    }
}
