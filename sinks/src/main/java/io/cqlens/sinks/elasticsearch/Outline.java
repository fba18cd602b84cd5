package io.cqlens.sinks.elasticsearch;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.cqlens.core.event.LogKind;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;

/**
 * Cuts one cluster's documents of one hour down to what an earlier period is read for: the findings' lifecycle and the
 * coverage. A report reads four such periods, and its time follows the number of their documents.
 */
final class Outline {
    static final Set<DocumentType> TYPES =
            Set.of(DocumentType.FINDING, DocumentType.TABLE, DocumentType.SOURCE, DocumentType.TOPOLOGY);

    private static final Set<String> NODE_LOGS = Arrays.stream(LogKind.values())
            .filter(kind -> !kind.holdsRequests())
            .map(LogKind::name)
            .collect(Collectors.toUnmodifiableSet());

    /** The same node is chosen in every hour, so that its hours add up to the time for which logs were watched. */
    private static final Comparator<ObjectNode> BEST_PROOF = Comparator.comparing(Outline::wasRead)
            .thenComparing(log -> log.path("node").asText());

    private final Map<String, ObjectNode> proofs = new TreeMap<>();

    /** What is kept of a document at once, if anything. The document itself is not changed. */
    Optional<ObjectNode> cut(DocumentType type, ObjectNode document) {
        if (!TYPES.contains(type)) {
            return Optional.empty();
        }
        ObjectNode kept = document.objectNode().setAll(document);
        if (type == DocumentType.TABLE) {
            List.of("topReads", "topWrites", "topShares").forEach(kept::putArray);
            kept.remove(List.of("time", "stats"));
        } else if (type == DocumentType.SOURCE) {
            kept.remove("apps");
            String kind = kept.path("kind").asText();
            if (NODE_LOGS.contains(kind)) {
                proofs.merge(kind, kept, BinaryOperator.maxBy(BEST_PROOF));
                return Optional.empty();
            }
        }
        return Optional.of(kept);
    }

    /** A log file may be followed and stay empty, while statistics are only read if there are some. */
    private static boolean wasRead(ObjectNode log) {
        return log.path("records").asLong() > 0
                || (log.path("heartbeat").asLong() > 0
                        && !log.path("kind").asText().equals(LogKind.STATS.name()));
    }

    /** One source for each kind of log that holds no requests, which is proof enough that such logs were read. */
    Collection<ObjectNode> nodeLogs() {
        return proofs.values();
    }
}
