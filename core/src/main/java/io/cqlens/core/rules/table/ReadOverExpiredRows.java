package io.cqlens.core.rules.table;

import io.cqlens.core.document.Confidence;
import io.cqlens.core.document.Severity;
import io.cqlens.core.document.Window;
import io.cqlens.core.event.Statement;
import io.cqlens.core.rules.Need;
import io.cqlens.core.rules.RuleDefinition;
import io.cqlens.core.rules.RuleTrait;
import io.cqlens.core.rules.TableWorkload;
import io.cqlens.core.rules.advice.CqlText;
import io.cqlens.core.schema.Table;
import io.cqlens.core.skew.KeyCount;
import io.cqlens.core.skew.KeyCounts;
import io.cqlens.core.summary.Channel;
import io.cqlens.core.summary.FormTally;
import io.cqlens.core.summary.Metric;
import io.cqlens.core.summary.Tally;
import io.cqlens.core.text.Numbers;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An expired row is a tombstone until compaction drops it, so a read from the oldest end must pass all of them. */
record ReadOverExpiredRows(long maxRows) implements TableRule {
    static final RuleDefinition DEFINITION = new RuleDefinition(
            "read-over-expired-rows",
            Severity.MEDIUM,
            Set.of(Need.SCHEMA, Need.VALUES),
            set -> new ReadOverExpiredRows(set.whole("max_rows", 1000)),
            RuleTrait.NAMES_CAUSE);

    /** The types whose lowest values are taken to be the oldest. */
    private static final Set<String> IN_TIME_ORDER =
            Set.of("timestamp", "timeuuid", "date", "time", "bigint", "int", "varint");

    @Override
    public @Nullable Need missing(TableHistory history) {
        return history.missingForWrites(
                table -> !table.clustering().isEmpty()
                        && history.hour(0).count(Metric.READS) > 0
                        && history.hour(0).count(Metric.EXPIRING)
                                        + history.hour(0).count(Metric.UNKNOWN_TTLS)
                                > 0,
                Metric.UNKEYED_READS,
                Metric.UNKEYED_WRITES,
                Metric.UNKNOWN_TTLS);
    }

    @Override
    public List<TableViolation> judge(TableHistory history) {
        Table table = history.table();
        KeyCounts reads = history.busiest(Channel.HEAD_READS, 0);
        if (table == null
                || table.clustering().isEmpty()
                || reads.keys().isEmpty()
                || history.count(Metric.EXPIRING, TableHistory.DAY_HOURS) == 0
                || history.count(Metric.PERMANENT, TableHistory.DAY_HOURS) > 0) {
            return List.of();
        }
        long ttl = history.trailing(TableHistory.DAY_HOURS).forms().values().stream()
                        .mapToLong(FormTally::maxTtl)
                        .max()
                        .orElse(0)
                * 1000;
        if (ttl >= TableHistory.HORIZON_HOURS * Window.MILLIS) {
            return List.of();
        }
        Map<KeyCount, Long> expired = new LinkedHashMap<>();
        reads.keys()
                .forEach(read -> expired.put(
                        read,
                        writesBetween(
                                history,
                                read.key(),
                                read.last() - ttl - table.gcGraceSeconds() * 1000L,
                                read.last() - ttl)));
        expired.values().removeIf(writes -> writes <= maxRows);
        if (expired.isEmpty()) {
            return List.of();
        }
        double newShare = NewRows.share(history, TableHistory.DAY_HOURS);
        expired.entrySet()
                .removeIf(writes ->
                        writes.getValue() * newShare <= maxRows || !reachesOldest(writes.getKey(), history.workload()));
        if (expired.isEmpty()) {
            return List.of();
        }
        String column = CqlText.name(table.clustering().get(0));
        return List.of(
                TableViolation.ofKeys(
                        Severity.MEDIUM,
                        Confidence.CONFIRMED,
                        List.copyOf(expired.keySet()),
                        reads.total(),
                        "One partition is read from its oldest end, where about "
                                + Numbers.count(Math.round(Collections.max(expired.values()) * newShare), "row")
                                + " have expired after a TTL of " + Numbers.duration(ttl / 1000),
                        "Give the read a lower bound on " + column
                                + " that leaves out the expired rows, or read the newest first with a LIMIT. A time bucket in the partition key lets whole partitions expire."));
    }

    /** Takes each hour's writes to a key as evenly spread between its first and its last. */
    private static long writesBetween(TableHistory history, long key, long from, long to) {
        double writes = 0;
        for (int ago = 0;
                ago < TableHistory.HORIZON_HOURS && history.start() - (ago - 1) * Window.MILLIS > from;
                ago++) {
            KeyCount hour = history.busiest(Channel.WRITES, ago).find(key);
            if (hour != null) {
                writes += hour.count()
                        * (double) Math.max(0, Math.min(to, hour.last() + 1) - Math.max(from, hour.first()))
                        / (hour.last() + 1 - hour.first());
            }
        }
        return (long) writes;
    }

    /** Where expired and live rows are mixed, a LIMIT ends the read after a few of each. */
    private static boolean reachesOldest(KeyCount read, TableWorkload workload) {
        Table table = workload.table();
        return IN_TIME_ORDER.contains(table.typeOf(table.clustering().get(0)).name())
                || workload.ofShapes(Tally.of(List.of(read)).shapes())
                        .anyMatch(statement -> !statement.has(Statement.Trait.LIMIT));
    }
}
