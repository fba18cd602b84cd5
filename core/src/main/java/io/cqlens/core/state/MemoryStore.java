package io.cqlens.core.state;

import com.google.common.collect.Iterables;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A store on the heap, for a single pass over files. */
public final class MemoryStore implements StateStore {
    private final TreeMap<String, Object> entries = new TreeMap<>();

    /** The same entries. Keys share long prefixes, which makes finding one in the tree slow. */
    private final Map<String, Object> byKey = new HashMap<>();

    @Override
    public <T> @Nullable T get(String key, Class<T> type) {
        return type.cast(byKey.get(key));
    }

    @Override
    public void put(String key, Object value) {
        entries.put(key, value);
        byKey.put(key, value);
    }

    @Override
    public void delete(String key) {
        entries.remove(key);
        byKey.remove(key);
    }

    @Override
    public <T> Map<String, T> range(String from, String to, Class<T> type, int limit) {
        Map<String, T> found = new LinkedHashMap<>();
        for (var entry : Iterables.limit(entries.subMap(from, to).entrySet(), limit)) {
            found.put(entry.getKey(), type.cast(entry.getValue()));
        }
        return found;
    }
}
