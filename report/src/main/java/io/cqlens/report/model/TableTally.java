package io.cqlens.report.model;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import io.cqlens.core.document.EvidenceWindow;
import io.cqlens.core.document.NotEvaluated;
import io.cqlens.core.document.TableWindow;
import io.cqlens.core.event.EvidenceKind;
import io.cqlens.core.event.TableStats;
import io.cqlens.report.ownership.Ownership;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Adds up the hours of one table. */
final class TableTally {
    private final ClusterTable place;
    private final Axis axis;
    private final short[] heat;
    private final KeyTally topReads = KeyTally.busiestFirst();
    private final KeyTally topWrites = KeyTally.busiestFirst();
    private String tableKey = "";
    private long tableKeyHour = Long.MIN_VALUE;
    /** Each occurs once for each hour in which it held. */
    final Multiset<NotEvaluated> notEvaluated = HashMultiset.create();

    /** Nodes report at different minutes, so the two latest hours that have a reading count together. */
    private final NavigableMap<Long, TableStats> readings = new TreeMap<>();

    private long largestWritten = -1;
    private long tombstoneReads;
    private int hours;
    private long fromFql;
    private long reads;
    private long writes;
    private long distinctKeys;

    TableTally(ClusterTable place, Axis axis) {
        this.place = place;
        this.axis = axis;
        heat = new short[axis.size()];
        Arrays.fill(heat, (short) -1);
    }

    void add(TableWindow hour) {
        long start = hour.window().start();
        if (!hour.tableKey().isEmpty() && start > tableKeyHour) {
            tableKey = hour.tableKey();
            tableKeyHour = start;
        }
        if (hour.stats().isKnown()) {
            readings.merge(start, hour.stats(), TableStats::max);
            if (readings.size() > 2) {
                readings.pollFirstEntry();
            }
        }
        hours += hour.reads() + hour.writes() > 0 ? 1 : 0;
        notEvaluated.addAll(hour.notEvaluated());
        fromFql += hour.fromFql();
        reads += hour.reads();
        writes += hour.writes();
        distinctKeys = Math.max(distinctKeys, hour.distinctKeys());
        topReads.add(hour.topReads());
        topWrites.add(hour.topWrites());
        for (int slot = 0; slot < hour.topShares().size(); slot++) {
            double share = hour.topShares().get(slot);
            int step = axis.index(start + slot * Axis.FIVE_MINUTES);
            if (share >= 0 && step >= 0) {
                heat[step] = (short) Math.max(heat[step], Math.round(share * 1000));
            }
        }
    }

    void add(EvidenceWindow hour) {
        if (hour.kind().isTombstoneRead()) {
            tombstoneReads += hour.count();
        } else if (hour.kind() == EvidenceKind.LARGE_PARTITION) {
            largestWritten = Math.max(largestWritten, hour.largest());
        }
    }

    /** A table is also known from its statistics, and from what the nodes logged about it. */
    boolean hadTraffic() {
        return hours > 0;
    }

    TableStats stats() {
        return readings.values().stream().reduce(TableStats.UNKNOWN, TableStats::max);
    }

    /** Whether there was an hour in which the rule lacked nothing. */
    boolean evaluatedInSomeHour(String rule) {
        return Multisets.filter(notEvaluated, blind -> blind.rule().equals(rule))
                        .size()
                < hours;
    }

    boolean hasFql() {
        return fromFql > 0;
    }

    /** @param queries those that are filed under the table */
    TableLoad load(List<Query> queries, Ownership ownership, ClearKeys clearKeys) {
        return new TableLoad(
                place.cluster(),
                place.table(),
                tableKey,
                reads,
                writes,
                distinctKeys,
                topReads.leading(reads, place.table(), clearKeys),
                topWrites.leading(writes, place.table(), clearKeys),
                heat,
                queries.stream().mapToLong(Query::failed).sum(),
                Query.timeOf(queries),
                stats().bytes(),
                Math.max(largestWritten, stats().largestPartition()),
                tombstoneReads,
                Series.ofQueries(queries),
                team(queries, ownership));
    }

    /** A table that no team lists belongs to the team whose roles send all of its queries. */
    private @Nullable String team(List<Query> queries, Ownership ownership) {
        List<@Nullable String> senders =
                queries.stream().map(Query::team).distinct().toList();
        return senders.size() == 1 ? senders.get(0) : ownership.team(place.cluster(), place.table(), List.of());
    }
}
