package io.cqlens.sinks.elasticsearch;

import com.google.common.collect.Maps;
import io.cqlens.core.document.ChangeWindow;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.EvidenceWindow;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.MinuteWindow;
import io.cqlens.core.document.QueryWindow;
import io.cqlens.core.document.SourceWindow;
import io.cqlens.core.document.TableWindow;
import io.cqlens.core.document.TopologyWindow;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The kinds of stored document. */
public enum DocumentType {
    FINDING("cqlens.finding", FindingWindow.class),
    QUERY("cqlens.query", QueryWindow.class),
    TABLE("cqlens.table", TableWindow.class),
    SOURCE("cqlens.source", SourceWindow.class),
    TOPOLOGY("cqlens.topology", TopologyWindow.class),
    EVIDENCE("cqlens.evidence", EvidenceWindow.class),
    CHANGE("cqlens.change", ChangeWindow.class),
    MINUTE("cqlens.minute", MinuteWindow.class);

    /** The types in the weekly indices and their roll-ups. Minutes have daily indices of their own. */
    public static final Set<DocumentType> HOURLY = Set.copyOf(EnumSet.complementOf(EnumSet.of(MINUTE)));

    private static final Map<String, DocumentType> BY_DATASET =
            Maps.uniqueIndex(List.of(values()), type -> type.dataset);

    final String dataset;
    final Class<? extends Document> recordClass;

    DocumentType(String dataset, Class<? extends Document> recordClass) {
        this.dataset = dataset;
        this.recordClass = recordClass;
    }

    static DocumentType of(Document document) {
        return of(document.getClass());
    }

    static DocumentType of(Class<? extends Document> recordClass) {
        return Arrays.stream(values())
                .filter(type -> type.recordClass == recordClass)
                .findFirst()
                .orElseThrow();
    }

    static DocumentType ofDataset(String dataset) {
        return Objects.requireNonNull(BY_DATASET.get(dataset), dataset);
    }
}
