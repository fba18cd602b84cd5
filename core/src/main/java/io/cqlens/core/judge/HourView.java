package io.cqlens.core.judge;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import io.cqlens.core.document.Window;
import io.cqlens.core.event.TableStats;
import io.cqlens.core.rules.TableScale;
import io.cqlens.core.rules.TableWorkload;
import io.cqlens.core.rules.table.LoggedEvents;
import io.cqlens.core.rules.table.TableHistory;
import io.cqlens.core.skew.KeyCounts;
import io.cqlens.core.skew.Spread;
import io.cqlens.core.summary.Channel;
import io.cqlens.core.summary.KeyMinute;
import io.cqlens.core.summary.RowSample;
import io.cqlens.core.summary.Scope;
import io.cqlens.core.summary.ShapeMinute;
import io.cqlens.core.summary.Traffic;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A table's history as seen from one hour. */
final class HourView implements TableHistory {
    private final TableState state;
    private final long start;
    private final Supplier<List<LoggedEvents>> evidence;
    private final Supplier<TableWorkload> workload = Suppliers.memoize(this::gatherWorkload);
    private final Map<Integer, Traffic> trailing = new HashMap<>();

    /** By hours ago. Most rules walk the last day, some of them for every shape. */
    private final TableState.@Nullable HourRecords[] day = new TableState.HourRecords[DAY_HOURS];

    HourView(TableState state, long start) {
        this.state = state;
        this.start = start;
        evidence = Suppliers.memoize(() -> records(0).minutes().evidence(hour(0)));
    }

    @Override
    public long start() {
        return start;
    }

    @Override
    public Traffic hour(int hoursAgo) {
        return records(hoursAgo).traffic.get();
    }

    @Override
    public Traffic trailing(int hours) {
        return trailing.computeIfAbsent(
                hours,
                unseen -> Traffic.sum(IntStream.range(0, hours)
                                .mapToObj(ago -> records(ago).ranked.get().withoutShapes())
                                .toList())
                        .byName());
    }

    @Override
    public int hoursSinceFinding(String rule, String shape, int limit) {
        String name = HourOutline.name(rule, shape);
        int hours = 1;
        while (hours < limit && !records(hours).outline().fired().contains(name)) {
            hours++;
        }
        return hours;
    }

    @Override
    public RowSample rows(int hoursAgo) {
        return records(hoursAgo).rows.get();
    }

    @Override
    public KeyCounts busiest(Channel channel, int hoursAgo) {
        return records(hoursAgo).outline().on(channel);
    }

    @Override
    public boolean wroteWithTtl(int hoursAgo) {
        return records(hoursAgo).outline().expiring();
    }

    @Override
    public NavigableMap<Long, KeyMinute> minutes(int before, int after) {
        NavigableMap<Long, KeyMinute> minutes = new TreeMap<>(minutesOf(0));
        minutes.putAll(minutesOf(1).tailMap(start - before * KeyMinute.MILLIS, true));
        minutes.putAll(minutesOf(-1).headMap(ago(-1) + after * KeyMinute.MILLIS, false));
        return minutes;
    }

    @Override
    public NavigableMap<Long, KeyMinute> minutesOf(int hoursAgo) {
        return records(hoursAgo).minutes().byStart;
    }

    @Override
    public Map<String, NavigableMap<Long, ShapeMinute>> shapeMinutes(int hoursAgo) {
        return records(hoursAgo).minutes().byShape();
    }

    @Override
    public List<LoggedEvents> evidence() {
        return evidence.get();
    }

    @Override
    public TableStats stats() {
        return records(0).minutes().stats();
    }

    @Override
    public TableScale scale() {
        return state.scale();
    }

    @Override
    public int nodesLogged(long minute) {
        return state.nodesLogged(minute);
    }

    @Override
    public int minutesLogged(String node, boolean onlyFql, long before, int limit) {
        int minutes = Long.bitCount(
                state.logged(start).of(node, onlyFql) & ((1L << ((before - start) / KeyMinute.MILLIS)) - 1));
        for (int hours = 1; hours < DAY_HOURS && minutes < limit; hours++) {
            minutes += Long.bitCount(state.logged(ago(hours)).of(node, onlyFql));
        }
        return Math.min(minutes, limit);
    }

    @Override
    public Spread spread(Scope scope, long from, long to) {
        return scope.nodes() == 0
                ? Spread.UNKNOWN
                : Spread.of(scope.nodes(), scope.replicasOf(table()), state.nodesLogged(scope, from, to));
    }

    @Override
    public boolean explained(long key) {
        return records(0).outline().explained().contains(key)
                || records(-1).outline().explained().contains(key);
    }

    @Override
    public TableWorkload workload() {
        return workload.get();
    }

    private TableWorkload gatherWorkload() {
        Spread widest = hour(0).partitions().values().stream()
                .map(partitions -> spread(partitions.scope()))
                .max(Comparator.comparingDouble(Spread::groups))
                .orElse(Spread.UNKNOWN);
        return Workloads.of(
                requireNonNull(table()),
                IntStream.range(0, DAY_HOURS).mapToObj(this::hour).toList(),
                widest);
    }

    private TableState.HourRecords records(int hoursAgo) {
        if (hoursAgo < 0 || hoursAgo >= day.length) {
            return state.hour(ago(hoursAgo));
        }
        TableState.HourRecords known = day[hoursAgo];
        if (known == null) {
            known = state.hour(ago(hoursAgo));
            day[hoursAgo] = known;
        }
        return known;
    }

    private long ago(int hours) {
        return start - hours * Window.MILLIS;
    }
}
