package io.cqlens.core.judge;

import io.cqlens.core.document.MinuteWindow;
import io.cqlens.core.document.Timing;
import io.cqlens.core.document.Window;
import io.cqlens.core.event.TableStats;
import io.cqlens.core.rules.table.LoggedEvents;
import io.cqlens.core.schema.TableName;
import io.cqlens.core.summary.EvidenceTally;
import io.cqlens.core.summary.KeyMinute;
import io.cqlens.core.summary.MinuteLoad;
import io.cqlens.core.summary.ShapeMinute;
import io.cqlens.core.summary.Traffic;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** One table's minutes of one hour, arranged by shape and by kind of evidence when they are first asked for. */
final class HourMinutes {
    final NavigableMap<Long, KeyMinute> byStart;

    private final Map<String, Timing> times = new HashMap<>();
    private @Nullable Map<String, NavigableMap<Long, ShapeMinute>> byShape;

    HourMinutes(NavigableMap<Long, KeyMinute> byStart) {
        this.byStart = byStart;
    }

    Map<String, NavigableMap<Long, ShapeMinute>> byShape() {
        if (byShape == null) {
            byShape = byId(load -> load.shapes());
        }
        return byShape;
    }

    Timing time(String shape) {
        return times.computeIfAbsent(shape, unseen -> {
            var sum = new Timing.Sum();
            byShape()
                    .getOrDefault(shape, Collections.emptyNavigableMap())
                    .values()
                    .forEach(minute -> sum.add(minute.time()));
            return sum.total();
        });
    }

    Timing time(Collection<String> shapes) {
        var sum = new Timing.Sum();
        shapes.forEach(shape -> sum.add(time(shape)));
        return sum.total();
    }

    TableStats stats() {
        TableStats largest = TableStats.UNKNOWN;
        for (KeyMinute minute : byStart.values()) {
            TableStats stats = minute.load().stats();
            largest = stats == null ? largest : largest.max(stats);
        }
        return largest;
    }

    List<LoggedEvents> evidence(Traffic traffic) {
        Collection<NavigableMap<Long, EvidenceTally>> kinds =
                byId(MinuteLoad::evidence).values();
        if (kinds.isEmpty()) {
            return List.of();
        }
        var fit = new EvidenceFit(traffic, this);
        return kinds.stream()
                .map(minutes -> new LoggedEvents(minutes, fit.shapes(minutes)))
                .toList();
    }

    /** The documents of those minutes that are wanted and have queries. */
    List<MinuteWindow> documents(Window window, TableName table, LongPredicate wanted) {
        List<MinuteWindow> documents = new ArrayList<>();
        byStart.forEach((start, minute) -> {
            if (wanted.test(start) && !minute.load().queries().ranked().isEmpty()) {
                List<MinuteWindow.Query> queries = new ArrayList<>();
                minute.load()
                        .shapes()
                        .forEach((id, shape) -> queries.add(new MinuteWindow.Query(
                                id,
                                shape.executions(),
                                shape.pages(),
                                shape.failed(),
                                shape.cost(),
                                shape.time(),
                                shape.byRole())));
                documents.add(new MinuteWindow(window, table, start, queries));
            }
        });
        return documents;
    }

    private <T> Map<String, NavigableMap<Long, T>> byId(Function<MinuteLoad, Map<String, T>> part) {
        Map<String, NavigableMap<Long, T>> byId = new TreeMap<>();
        byStart.forEach((start, minute) -> part.apply(minute.load())
                .forEach((id, value) ->
                        byId.computeIfAbsent(id, unseen -> new TreeMap<>()).put(start, value)));
        return byId;
    }
}
