package io.cqlens.core.skew;

import io.cqlens.core.document.Callers;
import io.cqlens.core.document.Position;
import io.cqlens.core.event.Client;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.event.ProbeFacts;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Collects the {@link Sightings} of one key within a slice. */
final class SightingCounter {
    /** The most roles, and the most clients, that are kept for one key. */
    private static final int CLIENTS = 8;

    private final SeenRequest first;
    private final Map<String, Long> roles = new TreeMap<>();
    private final Map<String, Long> clients = new TreeMap<>();
    private KeySample.@Nullable Builder variety;
    private String shape = "";
    private long votes;
    private long requests;
    private long failed;
    private long notApplied;

    SightingCounter(SeenRequest first) {
        this.first = first;
        add(first);
    }

    void add(SeenRequest request) {
        requests++;
        failed += request.envelope().outcome() == Outcome.FAILED ? 1 : 0;
        ProbeFacts probe = request.envelope().probe();
        notApplied += probe != null && probe.notApplied() ? 1 : 0;
        // Boyer and Moore's vote leaves the shape that has a majority, if one has.
        shape = votes == 0 ? request.shape() : shape;
        votes += shape.equals(request.shape()) ? 1 : -1;
        Client client = request.envelope().client();
        if (client != null) {
            vote(roles, client.role());
            vote(clients, client.address());
        }
    }

    void addVariety(long value) {
        variety = variety == null ? new KeySample.Builder() : variety;
        variety.add(value, 1);
    }

    Sightings sightings(String node, String file) {
        return new Sightings(
                requests,
                failed,
                first.envelope().time(),
                new Position(node, file, first.envelope().record()),
                List.of(shape),
                roles.isEmpty() && clients.isEmpty() ? null : new Callers(new TreeMap<>(roles), new TreeMap<>(clients)),
                variety == null ? null : variety.build(),
                notApplied);
    }

    /** When there are too many names, each loses a count (Misra-Gries), so the busiest stay. */
    private static void vote(Map<String, Long> counts, String name) {
        if (!name.isEmpty() && counts.merge(name, 1L, Long::sum) == 1 && counts.size() > CLIENTS) {
            counts.replaceAll((same, count) -> count - 1);
            counts.values().removeIf(count -> count == 0);
        }
    }
}
