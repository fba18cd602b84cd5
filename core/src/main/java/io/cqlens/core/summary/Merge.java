package io.cqlens.core.summary;

import io.cqlens.core.document.Callers;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BinaryOperator;

/** Adds maps without changing them. */
public final class Merge {
    private Merge() {}

    public static <K extends Comparable<? super K>, V> NavigableMap<K, V> maps(
            Map<K, V> left, Map<K, V> right, BinaryOperator<V> plus) {
        NavigableMap<K, V> sum = new TreeMap<>(left);
        right.forEach((key, value) -> sum.merge(key, value, plus));
        return sum;
    }

    /** The same entries in less memory, for the maps that every minute has and that mostly hold one entry or none. */
    static <K, V> Map<K, V> compact(Map<K, V> map) {
        return map.size() > 1 ? map : Map.copyOf(map);
    }

    /** Adds callers whose names carry their {@link Tiers tier}. */
    public static Callers callers(Callers left, Callers right) {
        if (left.roles().isEmpty() && left.clients().isEmpty()) {
            return right;
        }
        return new Callers(
                Tiers.sum(List.of(left.roles(), right.roles()), Long::sum, Limits.NAMES, count -> count),
                Tiers.sum(List.of(left.clients(), right.clients()), Long::sum, Limits.NAMES, null));
    }

    /** The entries with the largest counts, largest first. */
    public static Map<String, Long> busiest(Map<String, Long> counts, int limit) {
        Map<String, Long> busiest = new LinkedHashMap<>();
        if (!counts.isEmpty()) {
            counts.entrySet().stream()
                    .sorted(Map.Entry.<String, Long>comparingByValue()
                            .reversed()
                            .thenComparing(Map.Entry.comparingByKey()))
                    .limit(limit)
                    .forEach(entry -> busiest.put(entry.getKey(), entry.getValue()));
        }
        return busiest;
    }
}
