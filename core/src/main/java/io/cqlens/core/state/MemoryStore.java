package io.cqlens.core.state;

import com.google.common.collect.Iterables;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A store on the heap, for a single pass over files. */
public final class MemoryStore implements StateStore {
    private final Map<String, Object> byKey = new HashMap<>();

    /** For ranges alone. Keys share long prefixes, which makes finding one in the tree slow. */
    private final NavigableSet<String> keys = new TreeSet<>();

    @Override
    public <T> @Nullable T get(String key, Class<T> type) {
        return type.cast(byKey.get(key));
    }

    @Override
    public void put(String key, Object value) {
        if (byKey.put(key, value) == null) {
            keys.add(key);
        }
    }

    @Override
    public void delete(String key) {
        if (byKey.remove(key) != null) {
            keys.remove(key);
        }
    }

    @Override
    public <T> Map<String, T> range(String from, String to, Class<T> type, int limit) {
        Map<String, T> found = new LinkedHashMap<>();
        for (String key : Iterables.limit(keys.subSet(from, to), limit)) {
            found.put(key, type.cast(byKey.get(key)));
        }
        return found;
    }
}
