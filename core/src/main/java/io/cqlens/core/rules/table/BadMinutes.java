package io.cqlens.core.rules.table;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import io.cqlens.core.summary.KeyMinute;
import io.cqlens.core.summary.ShapeMinute;
import io.cqlens.core.summary.ShapeTally;
import io.cqlens.core.summary.Tally;
import io.cqlens.core.summary.Tiers;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.ToLongFunction;

/** Finds the minutes in which a shape was slow or failed, whether for five minutes on end or thinly over an hour. */
final class BadMinutes {
    private static final List<Integer> WINDOW_MINUTES = List.of(5, 60);

    private BadMinutes() {}

    /**
     * For each shape, the minutes of this hour that have bad requests and lie in a window with enough of them.
     *
     * @param bad counts a minute's bad requests
     * @param all counts those that they are a share of
     * @param enough takes a window's two counts, in that order
     */
    static Map<String, NavigableMap<Long, ShapeMinute>> find(
            TableHistory history,
            ToLongFunction<ShapeMinute> bad,
            ToLongFunction<ShapeMinute> all,
            BiPredicate<Long, Long> enough) {
        Map<String, NavigableMap<Long, ShapeMinute>> found = new TreeMap<>();
        history.shapeMinutes(0).forEach((shape, own) -> {
            if (shape.equals(Tiers.OTHER) || Iterables.all(own.values(), minute -> bad.applyAsLong(minute) == 0)) {
                return;
            }
            NavigableMap<Long, ShapeMinute> recent = history.recentMinutes(shape);
            NavigableMap<Long, Long> counts = new TreeMap<>(Maps.transformValues(recent, bad::applyAsLong));
            counts.values().removeIf(count -> count == 0);
            for (long last : counts.tailMap(history.start()).keySet()) {
                for (int length : WINDOW_MINUTES) {
                    NavigableMap<Long, Long> window =
                            counts.subMap(last - length * KeyMinute.MILLIS, false, last, true);
                    long requests = recent.subMap(last - length * KeyMinute.MILLIS, false, last, true).values().stream()
                            .mapToLong(all)
                            .sum();
                    if (enough.test(
                            window.values().stream().mapToLong(Long::longValue).sum(), requests)) {
                        found.computeIfAbsent(shape, unseen -> new TreeMap<>())
                                .putAll(Maps.filterKeys(own, window::containsKey));
                    }
                }
            }
        });
        return found;
    }

    /** A count of a shape's requests, with the times that the minutes span. */
    static Tally tally(TableHistory history, String shape, NavigableMap<Long, ShapeMinute> minutes, long count) {
        ShapeTally hour = history.hour(0).shapes().get(shape);
        Tally seen = hour == null ? Tally.NONE : hour.seen();
        long first = minutes.firstKey();
        long last = minutes.lastKey() + KeyMinute.MILLIS - 1;
        return seen.sample() == null
                ? new Tally(count, first, last, null, List.of(shape))
                : seen.part(count, Math.max(first, seen.first()), Math.min(last, seen.last()));
    }
}
