package io.cqlens.core.rules.table;

import io.cqlens.core.document.Confidence;
import io.cqlens.core.document.KeyShare;
import io.cqlens.core.document.Severity;
import io.cqlens.core.rules.Need;
import io.cqlens.core.rules.RuleDefinition;
import io.cqlens.core.rules.TimeBuckets;
import io.cqlens.core.rules.advice.WiderKey;
import io.cqlens.core.schema.Table;
import io.cqlens.core.skew.KeyCount;
import io.cqlens.core.skew.KeyCounts;
import io.cqlens.core.skew.Spread;
import io.cqlens.core.skew.Wilson;
import io.cqlens.core.summary.Channel;
import io.cqlens.core.summary.Metric;
import io.cqlens.core.summary.Partitions;
import io.cqlens.core.text.Numbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes pile onto one key, then onto the next, so one set of replicas after another takes the whole load. */
record TimeBucketHotspot(long minWrites, long minReplacements, RateScale rates) implements TableRule {
    static final RuleDefinition DEFINITION = new RuleDefinition(
            "time-bucket-hotspot",
            Severity.MEDIUM,
            Set.of(Need.SCHEMA, Need.VALUES),
            set -> new TimeBucketHotspot(
                    set.whole("min_writes", 1000), set.whole("min_replacements", 2), RateScale.of(set)));

    private static final double REPLICA_LOAD = 1.5;
    private static final double SHARE_WITHOUT_RING = 0.1;
    private static final long MIN_WRITES_PER_KEY = 100;
    /**
     * How long a key must stay hot to count as a time bucket, unless the key holds only a time. A shorter spell is more
     * likely a bulk load that fills one partition after another.
     */
    private static final long MIN_REIGN_MILLIS = 50_000;
    /** Clocks differ, so a key may linger this share of its time into the next one's. */
    private static final double OVERLAP = 0.1;

    @Override
    public @Nullable Need missing(TableHistory history) {
        return history.missingForWrites(table -> true, Metric.UNKEYED_WRITES);
    }

    @Override
    public List<TableViolation> judge(TableHistory history) {
        Table table = history.table();
        KeyCounts recent = history.busiest(Channel.WRITES, 0);
        if (table == null || recent.keys().isEmpty()) {
            return List.of();
        }
        Spread spread = history.spread(Collections.max(
                        history.hour(0).partitions().values(), Comparator.comparingLong(Partitions::keyedWrites))
                .scope());
        double threshold = spread.hotShare(REPLICA_LOAD, SHARE_WITHOUT_RING);
        if (recent.keys().stream().noneMatch(key -> key.count() > threshold * key.alongside())) {
            return List.of();
        }
        for (int hours : new int[] {2, TableHistory.DAY_HOURS, TableHistory.HORIZON_HOURS}) {
            if (mostWrites(history, recent, hours) < MIN_WRITES_PER_KEY) {
                continue;
            }
            KeyCounts period = history.trailingBusiest(Channel.WRITES, hours);
            long shortest = TimeBuckets.areKeyOf(table) ? 0 : MIN_REIGN_MILLIS;
            List<KeyCount> hot = period.keys().stream()
                    .filter(key -> isHot(key, threshold) && key.last() - key.first() >= shortest)
                    .toList();
            List<KeyCount> reigns = succession(hot);
            long writes = reigns.stream().mapToLong(KeyCount::count).sum();
            if (reigns.size() > minReplacements
                    && period.total() >= minWrites
                    && Wilson.lowerBound(writes, period.total()) > threshold
                    && reigns.get(reigns.size() - 1).last() >= history.start()) {
                return List.of(violation(history, spread, hours, reigns, hot, (double) writes / period.total()));
            }
        }
        return List.of();
    }

    /** The writes of the busiest key that is in use now. The last hot key must be one, so this spares a quiet table the sum. */
    private static long mostWrites(TableHistory history, KeyCounts recent, int hours) {
        Map<Long, Long> writes = new HashMap<>();
        recent.keys().forEach(key -> writes.put(key.key(), key.count()));
        boolean inUse = true;
        for (int ago = 1; ago < hours && inUse; ago++) {
            List<KeyCount> earlier = history.busiest(Channel.WRITES, ago).keys();
            inUse = earlier.isEmpty();
            for (KeyCount key : earlier) {
                inUse |= writes.computeIfPresent(key.key(), (same, sum) -> sum + key.count()) != null;
            }
        }
        return Collections.max(writes.values());
    }

    private static boolean isHot(KeyCount key, double threshold) {
        return key.count() >= MIN_WRITES_PER_KEY && Wilson.lowerBound(key.count(), key.alongside()) > threshold;
    }

    /** The run of keys, each falling quiet as the next begins, that took the most writes. */
    private static List<KeyCount> succession(List<KeyCount> hot) {
        List<KeyCount> keys = new ArrayList<>(hot);
        keys.sort(Comparator.comparingDouble(TimeBucketHotspot::end).thenComparingLong(KeyCount::key));
        double[] ends = keys.stream().mapToDouble(TimeBucketHotspot::end).toArray();
        long[] best = new long[keys.size() + 1];
        int[] before = new int[keys.size()];
        for (int i = 0; i < keys.size(); i++) {
            int found = Arrays.binarySearch(ends, 0, i, keys.get(i).first() + 0.01);
            before[i] = found < 0 ? -found - 1 : found;
            best[i + 1] = Math.max(best[i], best[before[i]] + keys.get(i).count());
        }
        List<KeyCount> run = new ArrayList<>();
        int next = keys.size();
        while (next > 0) {
            if (best[next] == best[next - 1]) {
                next--;
            } else {
                run.add(keys.get(next - 1));
                next = before[next - 1];
            }
        }
        Collections.reverse(run);
        return run;
    }

    private static double end(KeyCount key) {
        return key.last() - OVERLAP * (key.last() - key.first());
    }

    private TableViolation violation(
            TableHistory history, Spread spread, int hours, List<KeyCount> reigns, List<KeyCount> hot, double share) {
        long span = reigns.get(reigns.size() - 1).last() - reigns.get(0).first();
        long longest =
                reigns.stream().mapToLong(key -> key.last() - key.first()).max().orElse(0);
        Set<Long> buckets = hot.stream()
                .filter(key -> key.last() - key.first() <= longest + span / 10)
                .map(KeyCount::key)
                .collect(Collectors.toCollection(TreeSet::new));
        int uncounted = history.hoursSinceFinding(DEFINITION.id(), "", hours);
        KeyCounts counted = history.trailingBusiest(Channel.WRITES, uncounted);
        List<KeyCount> keys = counted.keys().stream()
                .filter(key -> buckets.contains(key.key()))
                .toList();
        KeyCount latest = reigns.get(reigns.size() - 1);
        double peak = reigns.stream().mapToDouble(KeyCount::perSecond).max().orElseThrow();
        List<KeyShare> shares = KeyShare.latestFirst(keys.stream()
                .map(key -> key.shareOf(counted.total())
                        .withHotShare((double) key.count() / Math.max(key.count(), key.alongside())))
                .toList());
        String message = "One partition at a time takes "
                + Numbers.percent(shares.isEmpty() ? share : shares.get(0).hotShare()) + " of the writes"
                + TablePhrases.seenBy(spread) + ", at up to " + RateScale.describe(peak)
                + ". It was replaced " + Numbers.count(reigns.size() - 1L, "time") + ", about every "
                + Numbers.duration(Math.max(1, span / reigns.size() / 1000))
                + ReplicaLoad.describe(List.of(latest), Math.round(latest.count() / share), spread);
        TableViolation found = TableViolation.ofKeys(
                rates.severity(peak),
                spread.partial() ? Confidence.SUSPECTED : Confidence.CONFIRMED,
                keys,
                counted.total(),
                message,
                WiderKey.fix(history.workload(), NewRows.share(history, 2) > 0));
        return found.withKeys(shares.stream().limit(10).toList(), buckets);
    }

    @Override
    public Set<String> replaces() {
        return Set.of(LowCardinalityPartitionKey.DEFINITION.id());
    }
}
