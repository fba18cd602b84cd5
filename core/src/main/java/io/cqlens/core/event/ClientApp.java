package io.cqlens.core.event;

import io.cqlens.core.stored.Stored;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The software behind a client's connections, as it named itself to the node. A part that is not known is empty.
 *
 * @param driver its name and version
 * @param application its name and version
 */
@Stored("role address driver application")
public record ClientApp(String role, String address, String driver, String application) implements Observation {
    private static final int KEPT = 100;
    private static final Comparator<ClientApp> BY_SOFTWARE = Comparator.comparing(ClientApp::role)
            .thenComparing(ClientApp::application)
            .thenComparing(ClientApp::driver);

    /** Both lists as one. Past a cap, each role's software keeps a few addresses before any keeps many. */
    public static List<ClientApp> union(Collection<ClientApp> one, Collection<ClientApp> other) {
        SortedSet<ClientApp> all = new TreeSet<>(BY_SOFTWARE.thenComparing(ClientApp::address));
        all.addAll(one);
        all.addAll(other);
        Map<ClientApp, Integer> addresses = new TreeMap<>(BY_SOFTWARE);
        Map<ClientApp, Integer> rank = new HashMap<>();
        all.forEach(app -> rank.put(app, addresses.merge(app, 1, Integer::sum)));
        return all.stream()
                .sorted(Comparator.comparing(app -> rank.getOrDefault(app, 0)))
                .limit(KEPT)
                .toList();
    }
}
