package io.cqlens.ingest.log;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;

/** Turns the times that a node's clock showed, in the order of one file, into epoch times. */
final class LocalTimes {
    /** Threads log a little out of order. A longer step back is the end of daylight saving time. */
    private static final long DISORDER_MILLIS = 60_000;

    private final ZoneId zone;
    private long file;
    private long previous;

    LocalTimes(ZoneId zone) {
        this.zone = zone;
    }

    /** An hour that the clock shows twice is the first of the two, until the file's times have stepped back. */
    long toEpoch(long fileId, long local) {
        ZonedDateTime at = LocalDateTime.ofInstant(Instant.ofEpochMilli(local), ZoneOffset.UTC)
                .atZone(zone);
        if (fileId == file && at.toInstant().toEpochMilli() < previous - DISORDER_MILLIS) {
            at = at.withLaterOffsetAtOverlap();
        }
        file = fileId;
        previous = at.toInstant().toEpochMilli();
        return previous;
    }
}
