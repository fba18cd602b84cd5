package io.cqlens.core.document;

import io.cqlens.core.stored.Stored;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * Who sent some requests, from the probe or an audit log: requests by role and by client address. Past a cap, the rest are left out.
 */
@Stored("roles clients")
public record Callers(Map<String, Long> roles, Map<String, Long> clients) {
    public static final Callers NONE = new Callers(Map.of(), Map.of());

    private static final int BRIEF_CLIENTS = 10;

    public boolean isEmpty() {
        return roles.isEmpty() && clients.isEmpty();
    }

    /** The requests that name a role. */
    public long named() {
        long named = 0;
        for (long requests : roles.values()) {
            named += requests;
        }
        return named;
    }

    /** The sum, with no cap. */
    public Callers plus(Callers other) {
        return new Callers(sum(roles, other.roles), sum(clients, other.clients));
    }

    private static Map<String, Long> sum(Map<String, Long> one, Map<String, Long> other) {
        Map<String, Long> sum = new TreeMap<>(one);
        other.forEach((name, count) -> sum.merge(name, count, Long::sum));
        return sum;
    }

    /** With only the busiest few clients, busiest first. */
    public Callers brief() {
        Map<String, Long> busiest = new LinkedHashMap<>();
        clients.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry.comparingByKey()))
                .limit(BRIEF_CLIENTS)
                .forEach(client -> busiest.put(client.getKey(), client.getValue()));
        return new Callers(roles, busiest);
    }
}
