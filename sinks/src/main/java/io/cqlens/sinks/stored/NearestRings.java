package io.cqlens.sinks.stored;

import com.google.common.collect.Sets;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.SourceWindow;
import io.cqlens.core.document.TopologyWindow;
import io.cqlens.core.document.Window;
import io.cqlens.report.model.Period;
import io.cqlens.report.ownership.Faults;
import io.cqlens.sinks.elasticsearch.DocumentType;
import io.cqlens.sinks.elasticsearch.SearchStore;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Finds a ring for each cluster whose logs have none in their own period. A ring is filed under the hour in which it
 * was read, which may be long after the traffic, or for an hour that has just begun, the hour before.
 */
final class NearestRings implements Consumer<Document> {
    private static final Set<DocumentType> RINGS = Set.of(DocumentType.TOPOLOGY);
    /** A running agent sends the ring every hour, so an older one may be out of date. */
    private static final long OLDEST_MILLIS = 2 * Window.MILLIS;

    private static final long STRETCH_MILLIS = 3 * Window.MILLIS;
    /** Bounds the search for a cluster that has never had a ring. */
    private static final int STRETCHES = 4;

    private final Set<String> logged = new HashSet<>();
    private final Set<String> withRing = new HashSet<>();

    /** Takes note of a document of the period. */
    @Override
    public void accept(Document document) {
        if (document instanceof SourceWindow) {
            logged.add(document.window().cluster());
        } else if (document instanceof TopologyWindow) {
            withRing.add(document.window().cluster());
        }
    }

    /** Streams the newest ring of each cluster that lacked one, and the findings on it. */
    void read(SearchStore store, Period period, Consumer<Document> sink) {
        Set<String> lacking = new HashSet<>(Sets.difference(logged, withRing));
        long oldest = period.from() - OLDEST_MILLIS;
        long before = Long.MAX_VALUE;
        for (int stretch = 0; stretch < STRETCHES && !lacking.isEmpty(); stretch++) {
            long newest = store.latestHour(RINGS, before).orElse(Long.MIN_VALUE);
            if (newest < oldest) {
                return;
            }
            before = Math.max(oldest, newest - STRETCH_MILLIS);
            Map<String, Document> rings = new HashMap<>();
            store.read(
                    before,
                    newest + 1,
                    lacking,
                    RINGS,
                    ring -> rings.put(ring.window().cluster(), ring));
            lacking.removeAll(rings.keySet());
            rings.values().forEach(ring -> readWithFindings(store, ring, sink));
        }
    }

    private static void readWithFindings(SearchStore store, Document ring, Consumer<Document> sink) {
        sink.accept(ring);
        Window hour = ring.window();
        store.read(hour.start(), hour.start() + 1, List.of(hour.cluster()), Set.of(DocumentType.FINDING), document -> {
            if (document instanceof FindingWindow finding && Faults.describesRing(finding)) {
                sink.accept(finding);
            }
        });
    }
}
