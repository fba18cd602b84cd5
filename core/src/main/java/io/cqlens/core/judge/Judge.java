package io.cqlens.core.judge;

import io.cqlens.core.document.Document;
import io.cqlens.core.document.Window;
import io.cqlens.core.event.TableStats;
import io.cqlens.core.message.Slice;
import io.cqlens.core.message.Update;
import io.cqlens.core.rules.RuleBook;
import io.cqlens.core.rules.table.TableHistory;
import io.cqlens.core.state.StateStore;
import io.cqlens.core.state.Tick;
import io.cqlens.core.summary.KeyMinute;
import io.cqlens.core.topology.Inventory;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The analyzer's second stage. It adds up the nodes of each cluster, runs the table and topology rules, and turns the
 * results into documents.
 *
 * <p>No window ever closes: an hour is judged again whenever data comes that could change it, and a finding that no
 * longer holds is retracted. Times passed in are the wall clock, and decide only when results go out and state expires.
 */
public final class Judge {
    private final JudgeState state;
    private final Hours hours;
    private final NodeMinutes nodeMinutes;
    private final TableSums sums;
    private final TableJudge tables;
    private final TopologyJudge topology;

    /** Takes each cluster's inventory from a function, which gives null for a cluster that has none. */
    public Judge(RuleBook rules, Function<String, @Nullable Inventory> inventories, StateStore store) {
        this(rules, inventories, store, Publisher.CHANGES);
    }

    Judge(RuleBook rules, Function<String, @Nullable Inventory> inventories, StateStore store, Publisher publisher) {
        state = new JudgeState(store);
        hours = new Hours(state);
        nodeMinutes = new NodeMinutes(state);
        sums = new TableSums(state);
        tables = new TableJudge(rules, state, publisher);
        topology = new TopologyJudge(rules, inventories, state, publisher);
    }

    public void accept(Update update, long now) {
        state.setTime(now);
        if (update instanceof Update.TableUpdate table) {
            file(table);
        } else if (update instanceof Update.NodeMinute logged) {
            if (nodeMinutes.add(logged)) {
                nodesChanged(logged);
            }
        } else if (update instanceof Update.SourceUpdate read) {
            state.sourcesToPublish.plan(0, read.source().id(), read.source());
        } else if (update instanceof Update.RingUpdate ring) {
            topology.accept(ring.snapshot());
        }
    }

    /** Does the work that is due, most urgent first, for as long as the tick has time. */
    public void tick(Tick tick, Consumer<Document> out) {
        state.setTime(tick.now());
        state.newViolations.run(tick, hour -> tables.publishViolations(hour, out));
        state.sourcesToPublish.run(tick, out::accept);
        topology.tick(tick, out);
        state.tablesToJudge.run(tick, table -> tables.judge(table, tick, out));
        hours.expire(tick);
        state.expire(tick);
    }

    /** For a single pass, which judges nothing before the end: adds closed slices of one hour straight to its sums. */
    void add(TableHour hour, List<Update.TableUpdate> closed) {
        hours.touch(hour);
        sums.add(hour, closed);
        closed.forEach(update -> noteReading(hour, update));
        tables.changed(hour, List.of());
    }

    void add(Update.NodeMinute logged) {
        nodeMinutes.add(logged);
    }

    private void file(Update.TableUpdate update) {
        long minute = update.sums().keys().start();
        TableHour hour = new TableHour(update.cluster(), update.sums().table(), Window.startOf(minute));
        hours.touch(hour);
        sums.file(hour, update);
        if (update.stage() == Slice.Stage.NEW_GROUPS) {
            state.newViolations.plan(0, hour.id(), hour);
        } else {
            noteReading(hour, update);
            tables.changed(hour, List.of(minute));
        }
    }

    /** Which nodes logged matters to every table of that hour, and of the hours that look into it. */
    private void nodesChanged(Update.NodeMinute logged) {
        long earliest = Window.startOf(logged.minute() - TableHistory.LOOK_AHEAD_MINUTES * KeyMinute.MILLIS);
        for (long start = earliest; start <= Window.startOf(logged.minute()) + Window.MILLIS; start += Window.MILLIS) {
            hours.tablesIn(logged.cluster(), start).forEach(tables::stale);
        }
    }

    /** A reading may be taken long after the traffic, so one that changes the table's class has all its hours graded again. */
    private void noteReading(TableHour hour, Update.TableUpdate update) {
        TableStats stats = update.sums().keys().load().stats();
        if (stats == null) {
            return;
        }
        TableReadings before = state.readings.get(hour.tableId(), TableReadings.NONE);
        TableReadings after = before.plus(hour.start(), stats);
        if (!after.equals(before)) {
            state.readings.put(hour.tableId(), after);
        }
        if (!after.scale().equals(before.scale())) {
            state.heads.withPrefix(hour.tableId()).values().stream()
                    .filter(head -> !head.sealed())
                    .forEach(head -> tables.changed(hour.at(head.start()), List.of()));
        }
    }
}
