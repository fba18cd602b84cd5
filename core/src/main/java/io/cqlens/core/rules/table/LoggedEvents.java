package io.cqlens.core.rules.table;

import io.cqlens.core.document.Callers;
import io.cqlens.core.document.KeyShare;
import io.cqlens.core.event.EvidenceKind;
import io.cqlens.core.summary.EvidenceTally;
import io.cqlens.core.summary.Tally;
import io.cqlens.core.text.Numbers;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The events of one kind and one read that the nodes logged of a table in one hour.
 *
 * @param minutes by their start; never empty
 * @param shapes the ids of the query shapes that fit the events, sorted
 */
public record LoggedEvents(NavigableMap<Long, EvidenceTally> minutes, List<String> shapes) {
    public EvidenceTally earliest() {
        return minutes.firstEntry().getValue();
    }

    public EvidenceKind kind() {
        return earliest().kind();
    }

    public Tally tally() {
        long count = minutes.values().stream().mapToLong(EvidenceTally::count).sum();
        return new Tally(
                count,
                earliest().first(),
                minutes.lastEntry().getValue().last(),
                earliest().sample(),
                shapes);
    }

    public long largest() {
        return minutes.values().stream().mapToLong(EvidenceTally::largest).max().orElseThrow();
    }

    public Map<String, Long> byNode() {
        Map<String, Long> counts = new TreeMap<>();
        minutes.values()
                .forEach(minute ->
                        minute.nodes().forEach((node, logged) -> counts.merge(node, logged.count(), Long::sum)));
        return counts;
    }

    /** The largest size by partition, for the few with the largest, in that order. */
    public Map<String, Long> keys() {
        return minutes.values().stream().map(EvidenceTally::keys).reduce(Map.of(), EvidenceTally::largestKeys);
    }

    /** Such as "node db2" or "nodes db1, db2, db3 and 4 more". */
    static String nodesOf(List<LoggedEvents> all) {
        List<String> nodes = all.stream()
                .flatMap(events -> events.byNode().keySet().stream())
                .distinct()
                .sorted()
                .toList();
        return (nodes.size() == 1 ? "node " : "nodes ") + Numbers.some(nodes, 3);
    }

    /** The partitions with the largest sizes. The logs do not tell how many requests each took. */
    static List<KeyShare> keysOf(List<LoggedEvents> all, Tally seen) {
        return all.stream().map(LoggedEvents::keys).reduce(Map.of(), EvidenceTally::largestKeys).keySet().stream()
                .map(key -> new KeyShare(key, 0, 0, 0, List.of(), seen.first(), seen.last(), Callers.NONE, 0))
                .toList();
    }
}
