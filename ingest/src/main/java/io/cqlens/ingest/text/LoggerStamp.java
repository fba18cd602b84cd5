package io.cqlens.ingest.text;

import io.cqlens.core.event.Envelope;
import io.cqlens.ingest.entry.Bytes;
import java.time.DateTimeException;
import java.time.LocalDate;

/**
 * Times a request from its audit line. FileAuditLogger logs on the request's own thread as the request ends, so the
 * logger's stamp is the end, and the message's {@code timestamp:} is the start.
 *
 * <p>The stamp is in the node's zone, which the line need not name. Every zone is a whole number of quarter hours from
 * UTC, so the time is what is left over, also on the night when daylight saving changes.
 */
final class LoggerStamp {
    private static final long ZONE_STEP_MILLIS = 15 * 60_000;
    private static final long FARTHEST_ZONE_MILLIS = 14 * 3_600_000;
    private static final long DAY_MILLIS = 24 * 3_600_000;

    /** Twelve times Cassandra's default timeout. More is taken for a step of the clock, as is less than nothing. */
    private static final long LONGEST_MILLIS = 120_000;

    private static final int TIME = "09:00:00,412".length();
    private static final int DATE = "2027-02-01 ".length();
    private static final byte[] LEVEL = Bytes.of("INFO");

    private LoggerStamp() {}

    /**
     * @param prefixEnd where the message begins in the line, which begins at 0
     * @return milliseconds, or {@link Envelope#NOT_TIMED}
     */
    static int millisSince(long start, byte[] line, int prefixEnd) {
        int at = prefixEnd - TIME;
        while (at >= 0 && !isTime(line, at)) {
            at--;
        }
        // No logger writes more than three decimals, and most collectors do.
        if (at < 0 || digits(line, at + TIME, 1) >= 0) {
            return Envelope.NOT_TIMED;
        }
        boolean dated = at >= DATE && line[at - 7] == '-' && line[at - 4] == '-';
        if (line[at + 8] != ',' && !followsThread(line, dated ? at - DATE : at)) {
            return Envelope.NOT_TIMED;
        }
        long timeOfDay = ((digits(line, at, 2) * 60L + digits(line, at + 3, 2)) * 60 + digits(line, at + 6, 2)) * 1_000
                + digits(line, at + 9, 3);
        long millis = Math.floorMod(timeOfDay - start, ZONE_STEP_MILLIS);
        boolean plausible =
                millis <= LONGEST_MILLIS && (!dated || isInSomeZone(line, at - DATE, timeOfDay - millis - start));
        return plausible ? (int) millis : Envelope.NOT_TIMED;
    }

    private static boolean isTime(byte[] line, int at) {
        return line[at + 2] == ':'
                && line[at + 5] == ':'
                && (line[at + 8] == ',' || line[at + 8] == '.')
                && (digits(line, at, 2) | digits(line, at + 3, 2) | digits(line, at + 6, 2) | digits(line, at + 9, 3))
                        >= 0;
    }

    /**
     * A comma before the milliseconds is logback's alone. A stamp with a point may be a collector's, unless it stands
     * where Cassandra's patterns put it: after {@code INFO [thread]}.
     */
    private static boolean followsThread(byte[] line, int stamp) {
        if (stamp < 2 || line[stamp - 1] != ' ' || line[stamp - 2] != ']') {
            return false;
        }
        int end = stamp - 2;
        while (end > 0 && line[end] != '[') {
            end--;
        }
        while (end > 0 && line[end - 1] == ' ') {
            end--;
        }
        return end >= LEVEL.length && Bytes.startsWith(line, end - LEVEL.length, end, LEVEL);
    }

    /** @param offsetAtEpoch the zone's offset, if the date were the first of January 1970 */
    private static boolean isInSomeZone(byte[] line, int date, long offsetAtEpoch) {
        try {
            long day = LocalDate.of(digits(line, date, 4), digits(line, date + 5, 2), digits(line, date + 8, 2))
                    .toEpochDay();
            return Math.abs(day * DAY_MILLIS + offsetAtEpoch) <= FARTHEST_ZONE_MILLIS;
        } catch (DateTimeException e) {
            return false;
        }
    }

    /** The number in so many digits, or -1 if one of them is none. */
    private static int digits(byte[] line, int from, int count) {
        int value = 0;
        for (int i = from; i < from + count; i++) {
            if (line[i] < '0' || line[i] > '9') {
                return -1;
            }
            value = value * 10 + line[i] - '0';
        }
        return value;
    }
}
