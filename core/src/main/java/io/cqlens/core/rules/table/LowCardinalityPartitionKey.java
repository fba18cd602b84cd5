package io.cqlens.core.rules.table;

import static java.util.Objects.requireNonNull;

import io.cqlens.core.document.Confidence;
import io.cqlens.core.document.Severity;
import io.cqlens.core.rules.Need;
import io.cqlens.core.rules.RuleDefinition;
import io.cqlens.core.rules.SchemaRule;
import io.cqlens.core.rules.TimeBuckets;
import io.cqlens.core.rules.Violation;
import io.cqlens.core.rules.advice.CqlText;
import io.cqlens.core.rules.advice.WiderKey;
import io.cqlens.core.schema.Table;
import io.cqlens.core.skew.KeyCount;
import io.cqlens.core.skew.KeyCounts;
import io.cqlens.core.skew.KeySample;
import io.cqlens.core.skew.Spread;
import io.cqlens.core.summary.Channel;
import io.cqlens.core.summary.Metric;
import io.cqlens.core.summary.Partitions;
import io.cqlens.core.text.Numbers;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A growing table has so few partition keys that a few nodes hold all of it. */
record LowCardinalityPartitionKey(long minWrites, double fewestKeys, double keysPerGroup, RateScale rates)
        implements TableRule, SchemaRule {
    static final RuleDefinition DEFINITION = new RuleDefinition(
            "low-cardinality-partition-key",
            Severity.HIGH,
            Set.of(Need.SCHEMA, Need.VALUES),
            set -> new LowCardinalityPartitionKey(
                    set.whole("min_writes", 1000),
                    set.get("min_keys", 16),
                    set.get("keys_per_replica_group", 6),
                    RateScale.of(set)));

    private static final int WRITES_PER_KEY = 20;
    private static final double MAX_SEEN_ONCE = 0.01;
    /** Writes whose keys the log lacks could go anywhere, so they may be no more than this share. */
    private static final double MAX_UNKEYED = 0.01;

    @Override
    public @Nullable Need missing(TableHistory history) {
        return history.missingForWrites(table -> !table.clustering().isEmpty(), Metric.UNKEYED_WRITES);
    }

    @Override
    public List<TableViolation> judge(TableHistory history) {
        Table table = history.table();
        if (table == null || table.clustering().isEmpty() || history.hour(0).count(writesOf(table)) == 0) {
            return List.of();
        }
        for (Partitions recent : history.hour(0).partitions().values()) {
            Spread spread = history.spread(recent.scope());
            double fewest = spread.fewestKeys(fewestKeys, keysPerGroup);
            if (recent.keyedWrites() > 0
                    && recent.written().distinct() < fewest
                    && history.trailingTotal(Channel.WRITES, TableHistory.DAY_HOURS) >= minWrites) {
                Partitions day = requireNonNull(history.trailing(TableHistory.DAY_HOURS)
                        .partitions()
                        .get(recent.scope().id()));
                if (day.written().distinct() < fewest
                        && saturated(day)
                        && NewRows.accumulate(history, TableHistory.DAY_HOURS)) {
                    return List.of(violation(history, table, day, spread));
                }
            }
        }
        Violation implied = check(table);
        if (implied == null) {
            return List.of();
        }
        // Where the log shows the keys, the test above has already found that the table does not grow.
        boolean busy = history.count(Metric.UNKEYED_WRITES, TableHistory.DAY_HOURS) >= minWrites;
        return List.of(TableViolation.of(
                busy ? Severity.HIGH : Severity.LOW,
                Confidence.SUSPECTED,
                history.hour(0).tally(writesOf(table)),
                implied.message(),
                busy ? WiderKey.fix(history.workload(), true) : implied.fix()));
    }

    private static Metric writesOf(Table table) {
        return table.view() ? Metric.VIEW_WRITES : Metric.WRITES;
    }

    @Override
    public @Nullable Violation check(Table table) {
        List<String> key = table.partitionKey();
        boolean onlyBooleans = key.stream()
                .allMatch(
                        name -> requireNonNull(table.column(name)).type().name().equals("boolean"));
        if (!onlyBooleans || table.clustering().isEmpty() || Math.pow(2, key.size()) >= fewestKeys) {
            return null;
        }
        return new Violation(
                Severity.LOW,
                0,
                "The partition key " + CqlText.tuple(key) + " is boolean, so all rows fall into "
                        + Numbers.count(1L << key.size(), "partition"),
                "If the table is to hold more than a few thousand rows, add a column with many values to the partition key "
                        + CqlText.tuple(key) + ", one that every read can give.");
    }

    /** Whether the keys seen are all there are, which tells low cardinality from low traffic. */
    private boolean saturated(Partitions day) {
        long writes = day.keyedWrites();
        return writes >= minWrites
                && writes >= WRITES_PER_KEY * day.written().distinct()
                && day.written().seenOnce() <= MAX_SEEN_ONCE * writes
                && day.unkeyedWrites() <= MAX_UNKEYED * writes;
    }

    private TableViolation violation(TableHistory history, Table table, Partitions day, Spread spread) {
        KeyCounts busiest = history.trailingBusiest(
                Channel.WRITES, history.hoursSinceFinding(DEFINITION.id(), "", TableHistory.DAY_HOURS));
        Set<Long> explained = new TreeSet<>();
        Arrays.stream(day.written().keys()).forEach(explained::add);
        busiest.keys().forEach(key -> explained.add(key.key()));
        long keys = day.written().distinct();
        boolean bucketed = TimeBuckets.inKeyOf(table);
        double rate = history.busiest(Channel.WRITES, 0).top(16).keys().stream()
                .mapToDouble(KeyCount::perSecond)
                .max()
                .orElse(0);
        String message = Numbers.count(day.keyedWrites(), "write") + TablePhrases.seenBy(spread) + " went to "
                + (keys < KeySample.CAPACITY ? "only " : "about ") + Numbers.count(keys, "value") + " of "
                + CqlText.tuple(table.partitionKey())
                + (bucketed
                        ? ", at up to " + RateScale.describe(rate)
                                + " each. The key holds a time bucket, so those partitions are probably replaced"
                        : ", and they keep gaining rows")
                + ReplicaLoad.describe(busiest.keys(), busiest.total(), spread);
        Confidence confidence = bucketed || spread.partial() ? Confidence.SUSPECTED : Confidence.CONFIRMED;
        Severity severity = bucketed ? rates.severity(rate) : Severity.HIGH;
        return TableViolation.of(
                        severity,
                        confidence,
                        history.uncounted(DEFINITION, writesOf(table)),
                        message,
                        WiderKey.fix(history.workload(), true))
                .withKeys(
                        busiest.top(16).keys().stream()
                                .map(key -> key.shareOf(busiest.total()))
                                .toList(),
                        explained);
    }
}
