package io.cqlens.core.skew;

import com.google.common.collect.Lists;
import io.cqlens.core.stored.Stored;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The busy keys among some requests. Sums are exact, so their order does not matter.
 *
 * @param total all the requests, also those whose key is unknown or not listed
 * @param keys busiest first
 */
@Stored("total keys")
public record KeyCounts(long total, List<KeyCount> keys) {
    public static final KeyCounts NONE = new KeyCounts(0, List.of());

    public static KeyCounts sum(Collection<KeyCounts> parts) {
        if (parts.size() == 1) {
            return parts.iterator().next();
        }
        long total = 0;
        boolean anyKeys = false;
        for (KeyCounts part : parts) {
            total += part.total;
            anyKeys |= !part.keys.isEmpty();
        }
        if (!anyKeys) {
            return total == 0 ? NONE : new KeyCounts(total, List.of());
        }
        Map<Long, KeyCount> sums = new HashMap<>();
        for (KeyCounts part : parts) {
            part.keys.forEach(key -> sums.merge(key.key(), key, KeyCount::plus));
        }
        List<KeyCount> keys = new ArrayList<>(sums.values());
        keys.sort(KeyCount.BUSIEST_FIRST);
        return new KeyCounts(total, keys);
    }

    /** The keys with at least 0.2% of the total, which is what {@link TopKeys} leaves of the 1% allowed for error. */
    public KeyCounts notable() {
        int kept = 0;
        while (kept < keys.size() && keys.get(kept).count() * 500 >= total) {
            kept++;
        }
        return top(kept).brief();
    }

    public KeyCounts brief() {
        List<KeyCount> brief = Lists.transform(keys, KeyCount::brief);
        return brief.equals(keys) ? this : new KeyCounts(total, List.copyOf(brief));
    }

    public KeyCounts top(int limit) {
        return keys.size() <= limit ? this : new KeyCounts(total, List.copyOf(keys.subList(0, limit)));
    }

    public @Nullable KeyCount find(long key) {
        for (KeyCount candidate : keys) {
            if (candidate.key() == key) {
                return candidate;
            }
        }
        return null;
    }

    public double topShare() {
        return keys.isEmpty() ? 0 : (double) keys.get(0).count() / total;
    }
}
