package io.cqlens.core.judge;

import io.cqlens.core.event.TableStats;
import io.cqlens.core.rules.TableScale;
import io.cqlens.core.stored.Stored;
import io.cqlens.core.summary.Merge;
import java.util.Collections;
import java.util.Map;
import java.util.NavigableMap;

/**
 * The newest readings of a table's statistics. Nodes report at different minutes, so the two latest hours are kept, and
 * the larger figures count.
 *
 * @param hours by their start
 */
@Stored("hours")
record TableReadings(NavigableMap<Long, TableStats> hours) {
    static final TableReadings NONE = new TableReadings(Collections.emptyNavigableMap());

    TableReadings plus(long hour, TableStats reading) {
        NavigableMap<Long, TableStats> all = Merge.maps(hours, Map.of(hour, reading), TableStats::max);
        if (all.size() > 2) {
            all.pollFirstEntry();
        }
        return new TableReadings(all);
    }

    TableScale scale() {
        return TableScale.of(hours.values().stream().reduce(TableStats.UNKNOWN, TableStats::max));
    }
}
