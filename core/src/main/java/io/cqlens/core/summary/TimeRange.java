package io.cqlens.core.summary;

import com.google.common.collect.Iterables;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import io.cqlens.core.stored.Stored;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;

/** The time from one epoch millisecond up to, and without, another. */
@Stored("from until")
public record TimeRange(long from, long until) {
    public static RangeSet<Long> setOf(Collection<TimeRange> ranges) {
        RangeSet<Long> set = TreeRangeSet.create();
        ranges.forEach(range -> set.add(Range.closedOpen(range.from, range.until)));
        return set;
    }

    /** Adds this range to a set, and joins it to a range that ends at most so long before it. */
    public void addTo(RangeSet<Long> set, long gap) {
        Iterator<Range<Long>> latest = set.asDescendingSetOfRanges().iterator();
        Range<Long> before = latest.hasNext() ? latest.next() : null;
        // Time mostly moves on, and a view of a part of the set is costly.
        if (before != null && before.upperEndpoint() > from) {
            before = Iterables.getFirst(
                    set.subRangeSet(Range.closed(from - gap, from)).asDescendingSetOfRanges(), null);
        }
        long start = before == null || before.upperEndpoint() <= from - gap
                ? from
                : Math.max(before.lowerEndpoint(), from - gap);
        set.add(Range.closedOpen(start, until));
    }

    public static List<TimeRange> listOf(RangeSet<Long> set) {
        return set.asRanges().stream()
                .map(range -> new TimeRange(range.lowerEndpoint(), range.upperEndpoint()))
                .toList();
    }
}
