package io.cqlens.core.rules.table;

import static java.util.Objects.requireNonNull;

import io.cqlens.core.document.Callers;
import io.cqlens.core.document.Confidence;
import io.cqlens.core.document.Ids;
import io.cqlens.core.document.KeyShare;
import io.cqlens.core.document.Severity;
import io.cqlens.core.rules.Need;
import io.cqlens.core.rules.RuleDefinition;
import io.cqlens.core.rules.TimeBuckets;
import io.cqlens.core.rules.advice.CqlText;
import io.cqlens.core.schema.Table;
import io.cqlens.core.skew.KeyCount;
import io.cqlens.core.skew.KeyCounts;
import io.cqlens.core.skew.KeySample;
import io.cqlens.core.summary.Channel;
import io.cqlens.core.summary.FormTally;
import io.cqlens.core.summary.Metric;
import io.cqlens.core.summary.Partitions;
import io.cqlens.core.summary.Tally;
import io.cqlens.core.summary.Traffic;
import io.cqlens.core.text.Numbers;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** A partition gains rows without end, until compaction, repair and reads of it all suffer. */
record UnboundedPartitionGrowth(double limitBytes, double forecastDays) implements TableRule {
    static final RuleDefinition DEFINITION = new RuleDefinition(
            "unbounded-partition-growth",
            Severity.MEDIUM,
            Set.of(Need.SCHEMA, Need.VALUES),
            set -> new UnboundedPartitionGrowth(set.get("max_megabytes", 100) * 1e6, set.get("forecast_days", 90)));

    private static final double DAY_SECONDS = 86_400;
    /** The share of a day that the writes must span for a forecast. */
    private static final double WHOLE_DAY = 0.99;

    @Override
    public @Nullable Need missing(TableHistory history) {
        return history.missingForWrites(table -> !table.clustering().isEmpty(), Metric.UNKEYED_WRITES);
    }

    @Override
    public List<TableViolation> judge(TableHistory history) {
        Table table = history.table();
        if (table == null || history.busiest(Channel.BYTES, 0).total() == 0 || staysSmall(history)) {
            return List.of();
        }
        Map<Long, Long> recent = bytes(history, 0);
        if (recent.isEmpty()) {
            return List.of();
        }
        Map<Long, Long> day = new TreeMap<>(recent);
        for (int ago = 1; ago < TableHistory.DAY_HOURS; ago++) {
            bytes(history, ago).forEach((key, bytes) -> day.computeIfPresent(key, (same, sum) -> sum + bytes));
        }
        long overwritten = overwritten(history);
        day.replaceAll((key, bytes) -> Math.max(0, bytes - overwritten));
        Tally writes = history.tally(Metric.WRITES, TableHistory.DAY_HOURS);
        double seconds = Math.max(1, (writes.last() - writes.first()) / 1000.0);
        double lifetime = lifetime(history);
        // A key that holds a time bucket will be replaced, so only what it has already taken counts.
        boolean forecast = seconds >= WHOLE_DAY * DAY_SECONDS && !TimeBuckets.inKeyOf(table);
        Set<Long> dayOld =
                new HashSet<>(bytes(history, TableHistory.DAY_HOURS - 1).keySet());
        dayOld.addAll(bytes(history, TableHistory.DAY_HOURS - 2).keySet());
        ToDoubleFunction<Long> size = key -> requireNonNull(day.get(key))
                * Math.min(lifetime, forecast && dayOld.contains(key) ? forecastDays * DAY_SECONDS : seconds)
                / seconds;
        long worst = Collections.max(day.keySet(), Comparator.comparingDouble(size));
        if (size.applyAsDouble(worst) <= limitBytes || deletesKeepUp(history)) {
            return List.of();
        }
        double newShare = NewRows.share(history, TableHistory.DAY_HOURS);
        if (size.applyAsDouble(worst) * newShare <= limitBytes) {
            return List.of();
        }
        return List.of(violation(history, table, worst, requireNonNull(day.get(worst)) * newShare, seconds));
    }

    /** Whether the whole table's writes would stay under the limit even in one partition. */
    private boolean staysSmall(TableHistory history) {
        return history.trailingTotal(Channel.BYTES, TableHistory.DAY_HOURS) * Math.max(1, forecastDays / WHOLE_DAY)
                <= limitBytes;
    }

    /** Bytes by partition: the heaviest keys, and a sample for a table whose many keys all grow. */
    private static Map<Long, Long> bytes(TableHistory history, int hoursAgo) {
        Map<Long, Long> bytes = new HashMap<>();
        for (Partitions partitions : history.hour(hoursAgo).partitions().values()) {
            KeySample sample = partitions.grown();
            for (int i = 0; i < sample.keys().length; i++) {
                bytes.merge(sample.keys()[i], sample.weights()[i], Long::sum);
            }
        }
        history.busiest(Channel.BYTES, hoursAgo).keys().forEach(key -> bytes.merge(key.key(), key.count(), Math::max));
        return bytes;
    }

    /** The bytes of the heaviest rows that were written repeatedly. They could lie in any partition, so count for none. */
    private static long overwritten(TableHistory history) {
        return history.trailingBusiest(Channel.ROW_BYTES, TableHistory.DAY_HOURS).keys().stream()
                .filter(row -> row.first() < row.last())
                .mapToLong(KeyCount::count)
                .sum();
    }

    /** How long a row lives, in seconds. */
    private static double lifetime(TableHistory history) {
        if (history.hour(0).count(Metric.PERMANENT) > 0) {
            return Double.POSITIVE_INFINITY;
        }
        return history.hour(0).forms().values().stream()
                .mapToInt(FormTally::maxTtl)
                .max()
                .orElse(0);
    }

    private static boolean deletesKeepUp(TableHistory history) {
        Traffic day = history.trailing(TableHistory.DAY_HOURS);
        long stored = day.count(Metric.EXPIRING) + day.count(Metric.PERMANENT);
        return day.count(Metric.WIDE_DELETES) > 0 || day.count(Metric.DELETES) * 2 >= stored;
    }

    private TableViolation violation(TableHistory history, Table table, long key, double bytes, double seconds) {
        String grew = String.format(
                Locale.ROOT,
                "One partition gained about %,.1f MB of new rows in %s",
                bytes / 1e6,
                Numbers.duration(Math.round(seconds)));
        boolean passed = bytes > limitBytes;
        String message = passed
                ? grew
                : grew + ", and at that rate passes " + Numbers.number(Math.round(limitBytes / 1e6)) + " MB in "
                        + Numbers.duration(Math.round(seconds * limitBytes / bytes));
        KeyCounts writes = history.trailingBusiest(
                Channel.WRITES, history.hoursSinceFinding(DEFINITION.id(), "", TableHistory.DAY_HOURS));
        KeyCount busy = writes.find(key);
        long sampled = history.hour(0).partitions().values().stream()
                .mapToLong(partitions -> partitions.written().weightOf(key))
                .sum();
        KeyShare share = busy == null
                ? new KeyShare(Ids.hex(key), sampled, writes.total(), 0, List.of(), 0, 0, Callers.NONE, 0)
                : busy.shareOf(writes.total());
        String fix = "Give the rows a TTL, or add a time bucket such as the day to the partition key "
                + CqlText.tuple(table.partitionKey())
                + ". A bucket takes a new table, and every read must then name the buckets that it covers.";
        boolean large = history.scale().hasLargePartition();
        return TableViolation.of(
                        large ? Severity.HIGH : Severity.MEDIUM,
                        passed ? Confidence.CONFIRMED : Confidence.SUSPECTED,
                        busy == null
                                ? history.uncounted(DEFINITION, Metric.WRITES).part(share.count())
                                : Tally.of(List.of(busy)),
                        message + " (an estimate)"
                                + (large ? ". The table already has a partition of over 100 MiB" : ""),
                        fix)
                .withKeys(List.of(share), Set.of());
    }
}
