package io.cqlens.core.slice;

import io.cqlens.core.event.Envelope;
import io.cqlens.core.summary.TimeRange;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Gives each request of a binary log a lower bound of its time. Records are written as requests end, and stamped with
 * their start. So whatever precedes a record had started before that record ended: if a request that began at 10.200 s
 * stands before one that began at 10.000 s, the second took at least 200 ms.
 *
 * <p>It sees one slice, so neither another file nor another run of the node can lengthen a request. A record that is behind
 * the latest start waits until the log has caught up again, which tells a slow request from a clock that stepped back.
 */
final class RecordOrder {
    /** No more records than this are behind in a row, unless the clock has stepped back or the file was sorted anew. */
    private static final int LONGEST_RUN = 256;

    /** The usual gap between requests is known only after this many. */
    private static final int WARM_UP = 4;

    /** A silence is a pause of the node if it is this long, and also so many usual gaps. */
    private static final long PAUSE_MILLIS = 100;

    private static final int PAUSE_GAPS = 20;

    private record Behind(Envelope envelope, @Nullable MinuteCounter shape, boolean counted) {}

    private final List<Behind> run = new ArrayList<>();
    private final List<TimeRange> pauses = new ArrayList<>();
    private long first;
    private long latest = Long.MIN_VALUE;
    private @Nullable MinuteCounter latestShape;
    private long records;
    private long inOrder;
    private long pausedMillis;
    private boolean runTooLong;

    /**
     * @param shape null for a record that is not timed, such as a login or a failure
     * @param counted whether this log counts the request
     */
    void add(Envelope envelope, @Nullable MinuteCounter shape, boolean counted) {
        long start = envelope.time();
        first = records++ == 0 ? start : first;
        if (start < latest && !runTooLong) {
            run.add(new Behind(envelope, shape, counted));
            runTooLong = run.size() > LONGEST_RUN;
            if (runTooLong) {
                endRun(false);
            }
            return;
        }
        if (start >= latest) {
            if (!run.isEmpty()) {
                endRun(inOrder >= WARM_UP && !clockSteppedBack());
            }
            if (inOrder++ >= WARM_UP
                    && start - latest > PAUSE_MILLIS
                    && start - latest > PAUSE_GAPS * gap(inOrder - 1)) {
                pauses.add(new TimeRange(latest, start));
                pausedMillis += start - latest;
            }
            runTooLong = false;
            latest = start;
            latestShape = shape;
        }
        if (shape != null) {
            shape.tookAtLeast(envelope, 0, counted);
        }
    }

    private void endRun(boolean believed) {
        for (Behind record : run) {
            if (record.shape() != null) {
                record.shape()
                        .tookAtLeast(
                                record.envelope(),
                                believed ? bound(record.envelope().time()) : 0,
                                record.counted());
            }
        }
        run.clear();
    }

    /** A pause of the whole node is no request's doing. Nothing is known of pauses before the slice, so that time is left out too. */
    private long bound(long start) {
        long millis = latest - Math.max(start, first);
        for (int i = pauses.size() - 1; i >= 0 && pauses.get(i).until() > start; i--) {
            millis -= pauses.get(i).until() - Math.max(start, pauses.get(i).from());
        }
        return millis;
    }

    /**
     * After a step back, the same span of time is logged again, with about as many requests as the first time, and of the
     * usual shapes. Slow requests are far fewer, or are all of one shape that the quick ones do not have.
     */
    private boolean clockSteppedBack() {
        long span = 0;
        for (Behind record : run) {
            span = Math.max(span, latest - record.envelope().time());
        }
        int farBehind = 0;
        Set<@Nullable MinuteCounter> shapes = new HashSet<>();
        for (Behind record : run) {
            if (latest - record.envelope().time() > span / 4) {
                farBehind++;
                shapes.add(record.shape());
            }
        }
        return farBehind >= 3
                && farBehind * gap(records - run.size() - 1) >= span / 4.0
                && (shapes.size() > 1 || shapes.contains(latestShape));
    }

    /** The usual time between records, if so many have filled the time up to the latest start. */
    private double gap(long among) {
        return (double) (latest - first - pausedMillis) / Math.max(1, among - 1);
    }
}
