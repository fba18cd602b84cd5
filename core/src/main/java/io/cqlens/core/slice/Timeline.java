package io.cqlens.core.slice;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.summary.TimeRange;
import java.util.List;

/** Which of a node's query logs counts its traffic at each time, so that no request counts twice. */
public final class Timeline {
    /** An audit record this close to the first or last record of FQL or the probe counts as covered by that. */
    public static final long SLACK_MILLIS = 2_000;

    /** A week of FQL that is switched on every few minutes. */
    private static final int MAX_RANGES = 4096;

    /** The times that one log has counted. */
    private static final class Counted {
        final RangeSet<Long> ranges = TreeRangeSet.create();
        /** Those of its open slice, which change with every record. */
        long first = Long.MAX_VALUE;

        long last = Long.MIN_VALUE;

        boolean covers(long time, long slack) {
            return (first <= time + slack && time - slack <= last)
                    || (!ranges.isEmpty() && ranges.intersects(Range.closed(time - slack, time + slack)));
        }

        RangeSet<Long> open() {
            return TimeRange.setOf(first <= last ? List.of(new TimeRange(first, last + 1)) : List.of());
        }
    }

    private final Counted fql = new Counted();
    private final Counted audit = new Counted();
    private final Counted probe = new Counted();

    /** Takes in what a log counted in an earlier run. */
    public void add(LogKind kind, List<TimeRange> earlier) {
        RangeSet<Long> ranges = of(kind).ranges;
        // The other log counts nothing in so short a pause, so consecutive slices may as well be one range.
        earlier.forEach(range -> range.addTo(ranges, SLACK_MILLIS));
        while (ranges.asRanges().size() > MAX_RANGES) {
            ranges.remove(ranges.asRanges().iterator().next());
        }
    }

    /** What a log has counted in the revisions of its slices so far. */
    public List<TimeRange> counted(LogKind kind) {
        return TimeRange.listOf(of(kind).ranges);
    }

    /** @param succeeded false for a failure or a prepare, which FQL does not hold */
    Admission admit(LogKind kind, long time, boolean succeeded) {
        if (kind == LogKind.PROBE) {
            if ((fql.covers(time, 0) || audit.covers(time, 0)) && !probe.covers(time, 0)) {
                return Admission.REPEATED;
            }
        } else if (probe.covers(time, kind == LogKind.AUDIT ? SLACK_MILLIS : 0)) {
            // FQL and the probe are given the very same time for a request, so they need no slack.
            return Admission.REPEATED;
        } else if (!succeeded) {
            return Admission.COUNTED;
        } else if (kind == LogKind.AUDIT ? fql.covers(time, SLACK_MILLIS) : audit.covers(time, 0)) {
            return kind == LogKind.AUDIT ? Admission.PAIRED : Admission.LATE;
        }
        Counted own = of(kind);
        own.first = Math.min(own.first, time);
        own.last = Math.max(own.last, time);
        return Admission.COUNTED;
    }

    /** The times that a log's open slice has counted, less those of the other logs. */
    List<TimeRange> claim(LogKind kind, boolean closing) {
        Counted own = of(kind);
        RangeSet<Long> claimed = own.open();
        for (Counted other : List.of(fql, audit, probe)) {
            if (!other.equals(own) && !claimed.isEmpty() && (!other.ranges.isEmpty() || other.first <= other.last)) {
                claimed.removeAll(other.ranges.subRangeSet(claimed.span()));
                claimed.removeAll(other.open());
            }
        }
        List<TimeRange> ranges = TimeRange.listOf(claimed);
        add(kind, ranges);
        if (closing) {
            own.first = Long.MAX_VALUE;
            own.last = Long.MIN_VALUE;
        }
        return ranges;
    }

    private Counted of(LogKind kind) {
        return switch (kind) {
            case FQL -> fql;
            case AUDIT -> audit;
            case PROBE -> probe;
            // These count no traffic.
            case SYSTEM, DEBUG, STATS -> new Counted();
        };
    }
}
