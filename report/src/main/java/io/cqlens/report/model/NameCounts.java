package io.cqlens.report.model;

import io.cqlens.core.summary.Merge;
import java.util.HashMap;
import java.util.Map;

/** Counts by name. Past a cap the smallest are forgotten, so a count is a lower bound. */
final class NameCounts {
    private final int kept;

    private final Map<String, Long> counts = new HashMap<>(2);

    NameCounts() {
        this(64);
    }

    NameCounts(int kept) {
        this.kept = kept;
    }

    void add(Map<String, Long> more) {
        more.forEach((name, count) -> counts.merge(name, count, Long::sum));
        if (counts.size() > 2 * kept) {
            counts.keySet().retainAll(largest(kept).keySet());
        }
    }

    Map<String, Long> largestFirst() {
        return largest(counts.size());
    }

    Map<String, Long> largest(int limit) {
        if (counts.size() <= 1) {
            return Map.copyOf(counts);
        }
        return Merge.busiest(counts, limit);
    }
}
