package io.cqlens.core.document;

import io.cqlens.core.stored.Stored;

/** What can change. */
@Stored("NEW_QUERY RATE LATENCY FAILURES HOT_KEY SCHEMA")
public enum ChangeKind {
    NEW_QUERY("new-query"),
    RATE("rate"),
    LATENCY("latency"),
    FAILURES("failures"),
    HOT_KEY("hot-key"),
    SCHEMA("schema");

    private final String id;

    ChangeKind(String id) {
        this.id = id;
    }

    /** Its name in reports. */
    public String id() {
        return id;
    }
}
