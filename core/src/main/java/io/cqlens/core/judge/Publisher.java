package io.cqlens.core.judge;

import com.google.common.hash.Hashing;
import io.cqlens.core.document.ChangeWindow;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.QueryWindow;
import io.cqlens.core.state.StateTable;
import io.cqlens.core.stored.Stored;
import io.cqlens.core.wire.RecordCodec;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sends out the documents that changed, and withdraws those that are gone. */
enum Publisher {
    /** For a single pass, which judges each hour once, and so need not note which of its minutes changed. */
    EVERYTHING,
    CHANGES;

    /**
     * A document as last published.
     *
     * @param content a hash of its bytes
     * @param finding the document that would withdraw a finding
     * @param query the document that would withdraw a query, should a cap move its shape into {@code other}
     * @param change the document that would withdraw a change
     */
    @Stored("content retraction query change")
    record PublishedDocument(
            String content,
            @Nullable FindingWindow finding,
            @Nullable QueryWindow query,
            @Nullable ChangeWindow change) {}

    /** By {@link Document#subject}. */
    @Stored("findings")
    record Published(Map<String, PublishedDocument> documents) {}

    /** Publishes the whole set of documents that is kept under an id. */
    void publish(StateTable<Published> table, String id, List<? extends Document> documents, Consumer<Document> out) {
        if (this == EVERYTHING) {
            documents.forEach(out);
            return;
        }
        Published before = table.get(id, new Published(Map.of()));
        Map<String, PublishedDocument> gone = new TreeMap<>(before.documents());
        Map<String, PublishedDocument> current = new TreeMap<>();
        boolean changed = false;
        for (Document document : documents) {
            PublishedDocument old = gone.remove(document.subject());
            PublishedDocument entry = new PublishedDocument(
                    Hashing.farmHashFingerprint64()
                            .hashBytes(RecordCodec.encode(document))
                            .toString(),
                    document instanceof FindingWindow finding ? finding.retract() : null,
                    document instanceof QueryWindow query ? query.retract() : null,
                    document instanceof ChangeWindow change ? change.retract() : null);
            current.put(document.subject(), entry);
            if (old == null || !old.content().equals(entry.content())) {
                changed = true;
                out.accept(document);
            }
        }
        gone.values().stream()
                .flatMap(entry -> Stream.<@Nullable Document>of(entry.finding(), entry.query(), entry.change()))
                .filter(Objects::nonNull)
                .forEach(out);
        if (changed || !gone.isEmpty()) {
            table.put(id, new Published(current));
        }
    }
}
