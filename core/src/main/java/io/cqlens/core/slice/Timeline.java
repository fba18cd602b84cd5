package io.cqlens.core.slice;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.summary.TimeRange;
import java.util.List;

/** Which of a node's two logs counts its traffic at each time, so that no request counts twice. */
public final class Timeline {
    /** An audit record this close to FQL's first or last record counts as covered by FQL. */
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

    /** Admits a successful request. */
    Admission admit(LogKind kind, long time) {
        if (kind == LogKind.AUDIT ? fql.covers(time, SLACK_MILLIS) : audit.covers(time, 0)) {
            return kind == LogKind.AUDIT ? Admission.PAIRED : Admission.LATE;
        }
        Counted own = of(kind);
        own.first = Math.min(own.first, time);
        own.last = Math.max(own.last, time);
        return Admission.COUNTED;
    }

    /** The times that a log's open slice has counted, less those of the other log. */
    List<TimeRange> claim(LogKind kind, boolean closing) {
        Counted own = of(kind);
        Counted other = kind == LogKind.FQL ? audit : fql;
        RangeSet<Long> claimed = own.open();
        if (!claimed.isEmpty() && (!other.ranges.isEmpty() || other.first <= other.last)) {
            claimed.removeAll(other.ranges.subRangeSet(claimed.span()));
            claimed.removeAll(other.open());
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
        // The node's other logs count no traffic.
        return kind == LogKind.FQL ? fql : kind == LogKind.AUDIT ? audit : new Counted();
    }
}
