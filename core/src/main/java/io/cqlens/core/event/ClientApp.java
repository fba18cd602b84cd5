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
import java.util.regex.Pattern;

/**
 * The software behind a client's connections, as it named itself to the node. A part that is not known is empty.
 *
 * @param driver its name and version
 * @param application its name and version
 */
@Stored("role address driver application")
public record ClientApp(String role, String address, String driver, String application) implements Observation {
    /** The application name of cqlens's own connections, which are not listed. */
    public static final String OWN_NAME = "cqlens";

    private static final int KEPT = 100;
    private static final int LONGEST_NAME = 100;
    private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");
    private static final Comparator<ClientApp> BY_SOFTWARE = Comparator.comparing(ClientApp::role)
            .thenComparing(ClientApp::application)
            .thenComparing(ClientApp::driver);

    /** A name and a version as one text that is safe to show. A client may call itself anything. */
    public static String software(String name, String version) {
        String shown = name.isBlank()
                ? ""
                : INVISIBLE.matcher(name + " " + version).replaceAll(" ").strip();
        return shown.substring(
                0, shown.offsetByCodePoints(0, Math.min(LONGEST_NAME, shown.codePointCount(0, shown.length()))));
    }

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
