package io.cqlens.core.judge;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import io.cqlens.core.document.Window;
import io.cqlens.core.message.Update;
import io.cqlens.core.rules.TableScale;
import io.cqlens.core.rules.table.TableHistory;
import io.cqlens.core.summary.KeyMinute;
import io.cqlens.core.summary.RowSample;
import io.cqlens.core.summary.Scope;
import io.cqlens.core.summary.Traffic;
import io.cqlens.core.summary.Violations;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One table's stored state during one round of judging. Each record is read once, and only if a rule asks for it. */
final class TableState {
    private static final long HORIZON = TableHistory.HORIZON_HOURS * Window.MILLIS;
    private static final int CACHED_HOURS = TableHistory.HORIZON_HOURS + 8;

    /** One hour's records, each read when it is first needed. An hour without state reads as empty. */
    final class HourRecords {
        /** With the tiers of its shapes and forms, so that it can be added to others. */
        final Supplier<Traffic> ranked;

        final Supplier<Traffic> traffic;
        final Supplier<RowSample> rows;
        private final TableHour hour;
        private final Supplier<List<Update.TableUpdate>> waiting;
        private @Nullable HourMinutes minutes;
        private @Nullable HourOutline outline;

        private HourRecords(TableHour hour, Supplier<List<Update.TableUpdate>> updates) {
            this.hour = hour;
            waiting = Suppliers.memoize(updates::get);
            ranked = Suppliers.memoize(() -> sums.traffic(hour, waiting.get()));
            traffic = Suppliers.memoize(() -> ranked.get().byName());
            rows = Suppliers.memoize(() -> sums.rows(hour, waiting.get()));
        }

        Violations violations() {
            return sums.violations(hour, waiting.get());
        }

        HourMinutes minutes() {
            minutes = minutes == null ? new HourMinutes(sums.minutes(hour, waiting.get())) : minutes;
            return minutes;
        }

        HourOutline outline() {
            outline = outline == null ? state.outlines.get(hour.id(), HourOutline.NONE) : outline;
            return outline;
        }

        /** Lets the hour's own rules see its outline, before their findings are known. */
        void preview(HourOutline keys) {
            outline = keys;
        }

        void save(HourOutline judged) {
            outline = judged;
            state.outlines.put(hour.id(), judged);
        }
    }

    private final JudgeState state;
    private final TableSums sums;
    private final TableHour table;
    private final NavigableMap<Long, Hours.Head> heads = new TreeMap<>();
    private final Map<Long, HourRecords> hours = new HashMap<>();
    private final Map<Long, NodeMinutes.LoggedMinutes> nodes = new HashMap<>();
    private final Map<Long, int[]> nodesByMinute = new HashMap<>();
    private final HourRecords empty;
    private final TableScale scale;
    private long earliestAsked;

    /** Finds the hours that have state, from those that the first looks back on to those that look back on the last. */
    TableState(JudgeState state, TableHour table, long first, long last) {
        this.state = state;
        this.table = table;
        sums = new TableSums(state);
        scale = state.readings.get(table.tableId(), TableReadings.NONE).scale();
        empty = new HourRecords(table.at(Long.MIN_VALUE), List::of);
        state.heads
                .range(
                        table.at(first - HORIZON - 2 * Window.MILLIS).id(),
                        table.at(last + HORIZON + 2 * Window.MILLIS).id())
                .values()
                .forEach(head -> heads.put(head.start(), head));
    }

    NavigableMap<Long, Hours.Head> heads() {
        return heads;
    }

    /** Adds an hour's closed slices to its sums. */
    void settle(long start) {
        List<Update.TableUpdate> open = sums.settle(table.at(start));
        hours.put(start, new HourRecords(table.at(start), () -> open));
    }

    /** Runs the rules of one hour, and stores how far back they looked. */
    void noteReach(long start, boolean afresh, Runnable rules) {
        earliestAsked = start;
        rules.run();
        Hours.Head head = requireNonNull(heads.get(start));
        int reach = (int) Math.max(afresh ? 0 : head.reach(), 1 + (start - earliestAsked) / Window.MILLIS);
        if (reach != head.reach()) {
            var changed = new Hours.Head(start, head.generation(), head.due(), head.sealed(), reach);
            heads.put(start, changed);
            state.heads.put(table.at(start).id(), changed);
        }
        // Hours are judged in order, so what lies this far back is not asked for again.
        hours.remove(start - CACHED_HOURS * Window.MILLIS);
        HourRecords past = hours.get(start - 3 * Window.MILLIS);
        if (past != null) {
            past.minutes = null;
        }
    }

    int nodesLogged(Scope scope, long from, long to) {
        return NodeMinutes.count(this::logged, scope, from, to);
    }

    int nodesLogged(long minute) {
        long start = Window.startOf(minute);
        NodeMinutes.LoggedMinutes hour = logged(start);
        return nodesByMinute
                .computeIfAbsent(start, unseen -> hour.nodesByMinute())[(int) ((minute - start) / KeyMinute.MILLIS)];
    }

    NodeMinutes.LoggedMinutes logged(long start) {
        earliestAsked = Math.min(earliestAsked, start);
        return nodes.computeIfAbsent(start, unread -> new NodeMinutes(state).in(table.cluster(), start));
    }

    TableScale scale() {
        return scale;
    }

    HourRecords hour(long start) {
        earliestAsked = Math.min(earliestAsked, start);
        HourRecords known = hours.get(start);
        if (known != null) {
            return known;
        }
        return heads.containsKey(start)
                ? hours.computeIfAbsent(
                        start, unread -> new HourRecords(table.at(start), () -> sums.waiting(table.at(start))))
                : empty;
    }
}
