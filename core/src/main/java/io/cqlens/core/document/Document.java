package io.cqlens.core.document;

/** A stored result. A later document with the same id replaces the earlier one whole. Times are epoch milliseconds. */
public sealed interface Document
        permits FindingWindow,
                QueryWindow,
                TableWindow,
                SourceWindow,
                TopologyWindow,
                MinuteWindow,
                EvidenceWindow,
                ChangeWindow {
    Window window();

    /** What the document is about, unique within its type and window. */
    String subject();

    default String id() {
        return Ids.of(window().cluster(), subject()) + "-" + window().start() / Window.MILLIS + "-"
                + window().generation();
    }
}
