package io.cqlens.core.judge;

import static java.util.Objects.requireNonNull;

import io.cqlens.core.document.Ids;
import io.cqlens.core.document.Window;
import io.cqlens.core.rules.table.TableHistory;
import io.cqlens.core.state.StateTable;
import io.cqlens.core.state.Tick;
import io.cqlens.core.stored.Stored;
import java.util.Collection;

/**
 * Tracks which hours of each table have state, and expires them by arrival time.
 *
 * <p>An hour that has had no data for longer than the horizon is sealed: it is never judged again, and serves only as
 * the history of the hours after it. A horizon later it is deleted. Data for a sealed or deleted hour starts a new
 * generation of documents, so that it adds to the stored counts instead of replacing them.
 */
final class Hours {
    private static final long HORIZON = TableHistory.HORIZON_HOURS * Window.MILLIS;

    /**
     * An hour that has state.
     *
     * @param due when it is sealed or deleted
     * @param reach how many hours the rules looked at when it was last judged, itself included; 0 if that is not known
     */
    @Stored("start generation due sealed reach")
    record Head(long start, long generation, long due, boolean sealed, int reach) {
        Window window(TableHour hour) {
            return new Window(hour.cluster(), start, generation);
        }

        /** Whether data for an earlier hour could change what the rules made of this one. */
        boolean looksBackTo(long earlier) {
            return start - earlier <= (reach == 0 ? HORIZON : (reach - 1) * Window.MILLIS);
        }
    }

    /** How many of a table's hours were ever sealed, and the latest of them. */
    @Stored("sealed latest")
    record Past(long sealed, long latest) {}

    private final JudgeState state;

    Hours(JudgeState state) {
        this.state = state;
    }

    /** Notes that data came for an hour. */
    void touch(TableHour hour) {
        long due = Window.startOf(state.now()) + Window.MILLIS + JudgeState.OPEN_FOR.toMillis();
        Head head = state.heads.get(hour.id());
        if (head != null && !head.sealed() && head.due() >= due) {
            return;
        }
        if (head != null) {
            state.hoursToExpire.cancel(head.due(), state.heads.key(hour.id()));
        }
        if (head != null && !head.sealed()) {
            save(hour, new Head(hour.start(), head.generation(), due, false, head.reach()));
            return;
        }
        if (head != null) {
            deleteHistory(hour);
        }
        Past past = state.pasts.get(hour.tableId());
        state.tablesOfHours.put(indexId(hour), hour);
        save(
                hour,
                new Head(
                        hour.start(),
                        past != null && hour.start() <= past.latest() ? past.sealed() : 0,
                        due,
                        false,
                        0));
    }

    /** The cluster's tables that have unsealed state for an hour. */
    Collection<TableHour> tablesIn(String cluster, long start) {
        return state.tablesOfHours.withPrefix(indexPrefix(cluster, start)).values();
    }

    void expire(Tick tick) {
        state.hoursToExpire.run(tick.onlyDue(), hour -> {
            Head head = requireNonNull(state.heads.get(hour.id()));
            if (head.sealed()) {
                deleteHistory(hour);
                state.heads.delete(hour.id());
            } else {
                seal(hour, head);
            }
        });
    }

    private void seal(TableHour hour, Head head) {
        new TableSums(state).seal(hour);
        state.published.withPrefix(hour.id()).keySet().forEach(state.published::delete);
        state.tablesOfHours.delete(indexId(hour));
        Past past = state.pasts.get(hour.tableId(), new Past(0, hour.start()));
        state.pasts.put(hour.tableId(), new Past(past.sealed() + 1, Math.max(past.latest(), hour.start())));
        save(hour, new Head(hour.start(), head.generation(), head.due() + HORIZON, true, 0));
    }

    private void save(TableHour hour, Head head) {
        state.heads.put(hour.id(), head);
        state.hoursToExpire.plan(head.due(), state.heads.key(hour.id()), hour);
    }

    private void deleteHistory(TableHour hour) {
        state.traffic.delete(hour.id());
        state.rows.delete(hour.id());
        state.outlines.delete(hour.id());
    }

    private static String indexId(TableHour hour) {
        return indexPrefix(hour.cluster(), hour.start()) + hour.tableId();
    }

    private static String indexPrefix(String cluster, long start) {
        return Ids.of(cluster) + "/" + StateTable.sortable(start) + "/";
    }
}
