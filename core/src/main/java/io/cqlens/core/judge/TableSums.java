package io.cqlens.core.judge;

import io.cqlens.core.document.Window;
import io.cqlens.core.message.Slice;
import io.cqlens.core.message.Update;
import io.cqlens.core.state.StateTable;
import io.cqlens.core.summary.KeyMinute;
import io.cqlens.core.summary.MinuteLoad;
import io.cqlens.core.summary.RowSample;
import io.cqlens.core.summary.Traffic;
import io.cqlens.core.summary.Violations;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Adds up each table's updates over the nodes, so that what is stored does not grow with their number. An update waits
 * beside the sums until its hour is next judged, and one from an open slice until that slice has closed.
 */
final class TableSums {
    /** What the id of a slice's new groups has after the slice's own id. */
    private static final String NEW_GROUPS = "+";

    private final JudgeState state;

    TableSums(JudgeState state) {
        this.state = state;
    }

    /** Files an update in place of earlier ones of its slice. */
    void file(TableHour hour, Update.TableUpdate update) {
        String id = hour.id() + "/" + update.slice();
        Update.TableUpdate announced = state.updates.get(id + NEW_GROUPS);
        if (update.stage() == Slice.Stage.NEW_GROUPS) {
            Violations all = announced == null
                    ? update.violations()
                    : Violations.sum(List.of(announced.violations(), update.violations()));
            state.updates.put(
                    id + NEW_GROUPS,
                    new Update.TableUpdate(update.cluster(), update.slice(), update.stage(), update.sums(), all));
            return;
        }
        if (announced != null) {
            state.updates.delete(id + NEW_GROUPS);
        }
        state.updates.put(id, update);
    }

    /** Adds the hour's closed slices to its sums, and gives the updates that still wait. */
    List<Update.TableUpdate> settle(TableHour hour) {
        return settle(hour, update -> update.stage() == Slice.Stage.CLOSED);
    }

    /** Leaves only what later hours look back on. Slices that their agent never closed count as they stand. */
    void seal(TableHour hour) {
        settle(hour, update -> true);
        List.of(state.notableKeys, state.allKeys)
                .forEach(table -> minutesOf(hour, table).keySet().forEach(table::delete));
        state.violations.delete(hour.id());
    }

    void add(TableHour hour, List<Update.TableUpdate> closed) {
        if (!closed.isEmpty()) {
            state.traffic.put(hour.id(), traffic(hour, closed));
            state.rows.put(hour.id(), rows(hour, closed));
            state.violations.put(hour.id(), violations(hour, closed));
            wholeMinutes(hour, closed)
                    .forEach(whole -> save(hour.at(whole.start()).id(), whole));
        }
    }

    List<Update.TableUpdate> waiting(TableHour hour) {
        return List.copyOf(state.updates.withPrefix(hour.id()).values());
    }

    Traffic traffic(TableHour hour, List<Update.TableUpdate> more) {
        return sum(
                state.traffic.get(hour.id(), Traffic.NONE),
                more,
                update -> update.sums().traffic(),
                Traffic::sum);
    }

    RowSample rows(TableHour hour, List<Update.TableUpdate> more) {
        return sum(
                state.rows.get(hour.id(), RowSample.NONE),
                more,
                update -> update.sums().rows(),
                RowSample::sum);
    }

    Violations violations(TableHour hour, List<Update.TableUpdate> more) {
        return sum(
                state.violations.get(hour.id(), Violations.NONE),
                more,
                Update.TableUpdate::violations,
                Violations::sum);
    }

    /** The keys that stand out in each minute of the hour. */
    NavigableMap<Long, KeyMinute> minutes(TableHour hour, List<Update.TableUpdate> more) {
        NavigableMap<Long, KeyMinute> minutes = new TreeMap<>();
        minutesOf(hour, state.notableKeys).values().forEach(minute -> minutes.put(minute.start(), minute));
        wholeMinutes(hour, more).forEach(whole -> minutes.put(whole.start(), whole.notable()));
        return minutes;
    }

    /**
     * Rules see only the keys that stand out in the sum over all nodes. The whole sum is kept apart, and is read only to
     * add to it: a late node could lift any of its keys, and the result must not depend on who was late.
     */
    private void save(String id, KeyMinute whole) {
        KeyMinute notable = whole.notable();
        boolean same = notable.equals(whole);
        state.notableKeys.put(id, same ? whole : notable);
        if (!same) {
            state.allKeys.put(id, whole.with(MinuteLoad.NONE));
        } else if (state.allKeys.get(id) != null) {
            state.allKeys.delete(id);
        }
    }

    /** For each minute that the updates fall in, their sum with what is stored. */
    private List<KeyMinute> wholeMinutes(TableHour hour, List<Update.TableUpdate> updates) {
        Map<Long, List<KeyMinute>> parts = updates.stream()
                .map(update -> update.sums().keys())
                .filter(keys -> !keys.isEmpty())
                .collect(Collectors.groupingBy(KeyMinute::start, Collectors.toCollection(ArrayList::new)));
        parts.forEach((start, minutes) -> {
            String id = hour.at(start).id();
            KeyMinute notable = state.notableKeys.get(id);
            if (notable != null) {
                minutes.add(state.allKeys.get(id, notable).with(notable.load()));
            }
        });
        return parts.values().stream().map(KeyMinute::sum).toList();
    }

    private static Map<String, KeyMinute> minutesOf(TableHour hour, StateTable<KeyMinute> table) {
        return table.range(hour.id(), hour.at(hour.start() + Window.MILLIS).id());
    }

    private List<Update.TableUpdate> settle(TableHour hour, Predicate<Update.TableUpdate> isFinal) {
        List<Update.TableUpdate> closed = new ArrayList<>();
        List<Update.TableUpdate> open = new ArrayList<>();
        state.updates.withPrefix(hour.id()).forEach((id, update) -> {
            (isFinal.test(update) ? closed : open).add(update);
            if (isFinal.test(update)) {
                state.updates.delete(id);
            }
        });
        add(hour, closed);
        return open;
    }

    private static <T> T sum(
            T stored, List<Update.TableUpdate> more, Function<Update.TableUpdate, T> part, Function<List<T>, T> sum) {
        List<T> parts = new ArrayList<>(List.of(stored));
        more.forEach(update -> parts.add(part.apply(update)));
        return more.isEmpty() ? stored : sum.apply(parts);
    }
}
