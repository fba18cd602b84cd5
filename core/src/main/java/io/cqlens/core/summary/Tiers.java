package io.cqlens.core.summary;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Caps a sum so that the busiest entries survive, and the result is the same in whatever order its parts are added.
 *
 * <p>Dropping the entry with the smallest total would depend on order, since it might have grown later. So each slice
 * gives its entries a tier that never changes: one for a count of 1, one for 2 to 7, one for 8 to 63 and so on. The sum
 * keeps an entry for each name and tier, and a cap drops the lowest tier first. A shape that ran 40 times in a slice
 * thus outlives any number of shapes that ran once. Below the cap every count is exact.
 */
public final class Tiers {
    /** The name under which the entries past a cap are counted together. */
    public static final String OTHER = "other";

    /** A key is its tier's letter and then the name, so the highest tier sorts first and this sorts last. */
    private static final String OTHER_KEY = "~" + OTHER;

    private Tiers() {}

    /** The key in a sum of something that one slice saw so many times. */
    public static String key(String name, long count) {
        int tier = count <= 1 ? 0 : 1 + (63 - Long.numberOfLeadingZeros(count)) / 3;
        return name.equals(OTHER) ? OTHER_KEY : (char) ('z' - tier) + name;
    }

    public static <V> Map<String, V> rank(Map<String, V> byName, ToLongFunction<V> count) {
        if (byName.isEmpty()) {
            return Map.of();
        }
        Map<String, V> ranked = new TreeMap<>();
        byName.forEach((name, value) -> ranked.put(key(name, count.applyAsLong(value)), value));
        return ranked;
    }

    /** @param asOther turns an entry past the limit into a part of {@link #OTHER}, or is null if it is left out */
    static <V> Map<String, V> sum(
            List<Map<String, V>> parts, BinaryOperator<V> plus, int limit, @Nullable UnaryOperator<V> asOther) {
        NavigableMap<String, V> sum = new TreeMap<>();
        parts.forEach(part -> part.forEach((key, value) -> sum.merge(key, value, plus)));
        V other = sum.remove(OTHER_KEY);
        while (sum.size() > limit) {
            V extra = sum.pollLastEntry().getValue();
            if (asOther != null) {
                other = other == null ? asOther.apply(extra) : plus.apply(other, asOther.apply(extra));
            }
        }
        if (other != null) {
            sum.put(OTHER_KEY, other);
        }
        return sum;
    }

    /** Adds up each name's tiers. */
    public static <V> Map<String, V> byName(Map<String, V> ranked, BinaryOperator<V> plus) {
        if (ranked.isEmpty()) {
            return Map.of();
        }
        Map<String, V> byName = new TreeMap<>();
        ranked.forEach((key, value) -> byName.merge(key.substring(1), value, plus));
        return byName;
    }
}
