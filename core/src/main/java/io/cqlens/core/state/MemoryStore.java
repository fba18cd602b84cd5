package io.cqlens.core.state;

import com.google.common.collect.Iterables;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A store on the heap, for a single pass over files. Keys share long prefixes, which makes finding one in a tree slow.
 * So each table is a hash map until a range of it is asked for.
 */
public final class MemoryStore implements StateStore {
    /** By the start of their keys, up to the first slash. */
    private final NavigableMap<String, Map<String, Object>> tables = new TreeMap<>();

    @Override
    public <T> @Nullable T get(String key, Class<T> type) {
        return type.cast(tableOf(key).get(key));
    }

    @Override
    public void put(String key, Object value) {
        tableOf(key).put(key, value);
    }

    @Override
    public void delete(String key) {
        tableOf(key).remove(key);
    }

    @Override
    public <T> Map<String, T> range(String from, String to, Class<T> type, int limit) {
        Map<String, T> found = new LinkedHashMap<>();
        for (var table : tables.subMap(nameOf(from), to).entrySet()) {
            NavigableMap<String, Object> sorted = table.getValue() instanceof NavigableMap<String, Object> already
                    ? already
                    : new TreeMap<>(table.getValue());
            table.setValue(sorted);
            Iterables.limit(sorted.subMap(from, to).entrySet(), limit - found.size())
                    .forEach(entry -> found.put(entry.getKey(), type.cast(entry.getValue())));
        }
        return found;
    }

    private Map<String, Object> tableOf(String key) {
        return tables.computeIfAbsent(nameOf(key), unseen -> new LinkedHashMap<>());
    }

    private static String nameOf(String key) {
        int slash = key.indexOf('/');
        return slash < 0 ? key : key.substring(0, slash + 1);
    }
}
