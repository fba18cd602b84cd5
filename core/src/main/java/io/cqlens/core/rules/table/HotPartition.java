package io.cqlens.core.rules.table;

import static java.util.Objects.requireNonNull;

import io.cqlens.core.document.Callers;
import io.cqlens.core.document.Confidence;
import io.cqlens.core.document.Ids;
import io.cqlens.core.document.KeyShare;
import io.cqlens.core.document.Severity;
import io.cqlens.core.document.Window;
import io.cqlens.core.rules.Need;
import io.cqlens.core.rules.RuleDefinition;
import io.cqlens.core.rules.RuleTrait;
import io.cqlens.core.rules.advice.WiderKey;
import io.cqlens.core.schema.Table;
import io.cqlens.core.skew.KeyCount;
import io.cqlens.core.skew.KeyCounts;
import io.cqlens.core.skew.Spread;
import io.cqlens.core.skew.Wilson;
import io.cqlens.core.summary.BusyKeys;
import io.cqlens.core.summary.Channel;
import io.cqlens.core.summary.KeyMinute;
import io.cqlens.core.summary.Metric;
import io.cqlens.core.summary.Partitions;
import io.cqlens.core.summary.Scope;
import io.cqlens.core.text.Numbers;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One key takes so much of a table's reads or writes that its replicas carry far more than the other nodes. */
record HotPartition(long minRequests, double load, double shareWithoutRing, RateScale rates) implements TableRule {
    static final RuleDefinition DEFINITION = new RuleDefinition(
            "hot-partition",
            Severity.MEDIUM,
            Set.of(Need.SCHEMA, Need.VALUES),
            set -> new HotPartition(
                    set.whole("min_requests", 1000),
                    set.get("replica_load", 1.5),
                    set.get("share_without_ring", 0.1),
                    RateScale.of(set)),
            RuleTrait.ALERTS_FOR_EACH_KEY);

    private static final long PERIOD = 5 * KeyMinute.MILLIS;
    /**
     * A key that is already hot stays hot until it falls below this share of the threshold, so that a finding does not
     * flap.
     */
    private static final double CLEARS_BELOW = 0.7;

    private static final int MEMORY_MINUTES = 30;

    /** Five minutes in which some keys were hot. */
    private record HotPeriod(Channel channel, Scope scope, Spread spread, long end, long total, List<KeyCount> hot) {
        @Nullable
        KeyCount find(long key) {
            return hot.stream().filter(one -> one.key() == key).findFirst().orElse(null);
        }
    }

    /**
     * One key within the hour.
     *
     * @param counted its requests in the minutes of the periods in which it was hot
     * @param period the one of those in which it took most
     */
    private record HotKey(KeyCount counted, KeyShare share, HotPeriod period) {}

    @Override
    public boolean isSymptom() {
        return true;
    }

    @Override
    public @Nullable Need missing(TableHistory history) {
        return history.missingKeys();
    }

    @Override
    public List<TableViolation> judge(TableHistory history) {
        Table table = history.table();
        if (table == null || (isQuiet(history, Channel.READS) && isQuiet(history, Channel.WRITES))) {
            return List.of();
        }
        NavigableMap<Long, KeyMinute> minutes = history.minutes(MEMORY_MINUTES, 4);
        List<HotKey> keys = new ArrayList<>();
        for (Partitions partitions : history.hour(0).partitions().values()) {
            for (Channel channel : List.of(Channel.READS, Channel.WRITES)) {
                NavigableMap<Long, KeyCounts> series = series(minutes, partitions.scope(), channel);
                List<HotPeriod> periods = hotPeriods(history, series, partitions.scope(), channel);
                periods.stream()
                        .flatMap(period -> period.hot().stream())
                        .map(KeyCount::key)
                        .distinct()
                        .map(key -> count(
                                key, periods, series.subMap(history.start(), history.start() + Window.MILLIS), minutes))
                        .filter(Objects::nonNull)
                        .forEach(keys::add);
            }
        }
        return keys.isEmpty() ? List.of() : List.of(violation(history, keys));
    }

    /** Whether this hour and the two beside it together have too few requests for any period. */
    private boolean isQuiet(TableHistory history, Channel channel) {
        return history.trailingTotal(channel, 2) + history.busiest(channel, -1).total() < minRequests;
    }

    private static NavigableMap<Long, KeyCounts> series(Map<Long, KeyMinute> minutes, Scope scope, Channel channel) {
        NavigableMap<Long, KeyCounts> series = new TreeMap<>();
        minutes.forEach((start, minute) -> {
            BusyKeys busy = minute.scopes().get(scope.id());
            if (busy != null) {
                series.put(start, busy.on(channel));
            }
        });
        return series;
    }

    /** The hot periods that overlap the hour. One ends at every minute. */
    private List<HotPeriod> hotPeriods(
            TableHistory history, NavigableMap<Long, KeyCounts> series, Scope scope, Channel channel) {
        List<HotPeriod> periods = new ArrayList<>();
        Set<Long> wasHot = Set.of();
        long firstEnd = history.start() - MEMORY_MINUTES * KeyMinute.MILLIS + PERIOD;
        for (long end = firstEnd; end < history.start() + Window.MILLIS + PERIOD; end += KeyMinute.MILLIS) {
            Collection<KeyCounts> parts = series.subMap(end - PERIOD, end).values();
            List<KeyCount> hot = new ArrayList<>();
            if (!parts.isEmpty()) {
                Spread spread = history.spread(scope, end - PERIOD, end);
                double threshold = spread.hotShare(load, shareWithoutRing);
                // A share over five minutes is never above the best share in any one of them.
                boolean possible = parts.stream().anyMatch(part -> part.topShare() >= CLEARS_BELOW * threshold);
                KeyCounts sum = possible ? KeyCounts.sum(parts) : KeyCounts.NONE;
                for (KeyCount key : sum.total() < minRequests ? List.<KeyCount>of() : sum.keys()) {
                    double needed = wasHot.contains(key.key()) ? CLEARS_BELOW * threshold : threshold;
                    if (Wilson.lowerBound(key.count(), sum.total()) > needed && !history.explained(key.key())) {
                        hot.add(key);
                    }
                }
                if (!hot.isEmpty() && end > history.start()) {
                    periods.add(new HotPeriod(channel, scope, spread, end, sum.total(), hot));
                }
            }
            wasHot = hot.stream().map(KeyCount::key).collect(Collectors.toSet());
        }
        return periods;
    }

    /** Adds up a key over each minute of the hour that lies in a period in which it was hot. */
    private static @Nullable HotKey count(
            long key, List<HotPeriod> periods, SortedMap<Long, KeyCounts> hour, Map<Long, KeyMinute> around) {
        List<HotPeriod> own =
                periods.stream().filter(period -> period.find(key) != null).toList();
        Map<Long, KeyCounts> minutes = new TreeMap<>(hour);
        minutes.entrySet()
                .removeIf(minute -> minute.getValue().find(key) == null
                        || own.stream()
                                .noneMatch(period ->
                                        minute.getKey() >= period.end() - PERIOD && minute.getKey() < period.end()));
        KeyCounts sum = KeyCounts.sum(minutes.values());
        KeyCount counted = sum.find(key);
        if (counted == null) {
            return null;
        }
        double peak = own.stream()
                .mapToDouble(period -> requireNonNull(period.find(key)).perSecond())
                .max()
                .orElseThrow();
        Callers named = counted.shareOf(0).callers();
        HotPeriod busiest = Collections.max(
                own,
                Comparator.comparing((HotPeriod period) -> !period.spread().partial())
                        .thenComparingLong(
                                period -> requireNonNull(period.find(key)).count()));
        return new HotKey(
                counted,
                new KeyShare(
                        Ids.hex(key),
                        counted.count(),
                        sum.total(),
                        peak,
                        counted.replicas(),
                        counted.first(),
                        counted.last(),
                        named.isEmpty() ? Suspects.of(counted, minutes.keySet(), around) : named,
                        (double) requireNonNull(busiest.find(key)).count() / busiest.total()),
                busiest);
    }

    private TableViolation violation(TableHistory history, List<HotKey> keys) {
        List<KeyShare> shares =
                KeyShare.latestFirst(keys.stream().map(HotKey::share).toList());
        HotKey leading = keys.stream()
                .filter(key -> key.share().equals(shares.get(0)))
                .findFirst()
                .orElseThrow();
        HotPeriod period = leading.period();
        KeyCount inPeriod = requireNonNull(period.find(leading.counted().key()));
        double peak = shares.stream().mapToDouble(KeyShare::perSecond).max().orElseThrow();
        boolean reads = period.channel() == Channel.READS;
        long others = shares.stream().map(KeyShare::id).distinct().count() - 1;
        String message = "One key takes " + Numbers.percent(leading.share().hotShare()) + " of "
                + Numbers.count(period.total(), reads ? "read" : "write")
                + TablePhrases.seenBy(period.spread())
                + (period.scope().datacenter().isEmpty()
                        ? ""
                        : " in " + period.scope().datacenter())
                + ", at up to " + RateScale.describe(leading.share().perSecond())
                + ReplicaLoad.describe(List.of(inPeriod), period.total(), period.spread())
                + (others == 0
                        ? ""
                        : ". " + Numbers.count(others, "other key") + (others == 1 ? " was" : " were") + " hot too"
                                + (peak > leading.share().perSecond() ? ", at up to " + RateScale.describe(peak) : ""));
        TableViolation found = TableViolation.ofKeys(
                rates.severity(peak),
                period.spread().partial() ? Confidence.SUSPECTED : Confidence.CONFIRMED,
                keys.stream().map(HotKey::counted).toList(),
                period.total(),
                message,
                fix(history, reads));
        return found.withKeys(shares, Set.of())
                .sentBy(
                        shares.stream().map(KeyShare::callers).reduce(Callers.NONE, Callers::plus),
                        found.senders() == null);
    }

    private static String fix(TableHistory history, boolean reads) {
        if (!reads) {
            return WiderKey.fix(history.workload(), NewRows.share(history, 2) > 0);
        }
        return history.count(Metric.CONDITIONAL, TableHistory.DAY_HOURS) > 0
                ? "Merge the reads that are in flight for this key into one, or split what the key holds over several. Do not cache it: lightweight transactions write this table, and a stale value would defeat them."
                : "Cache this key in the application, or merge the reads that are in flight for it into one.";
    }
}
