package io.cqlens.core.summary;

import io.cqlens.core.document.Ids;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.schema.Keyspace;
import io.cqlens.core.schema.Table;
import io.cqlens.core.stored.Stored;
import org.jspecify.annotations.Nullable;

/**
 * Requests whose keys can be compared: those of one datacenter and one kind of log, under one pseudonym secret. An audit
 * log lacks bound keys, and would drown a minute of FQL in requests that could have gone anywhere.
 */
@Stored("datacenter log secretId nodes")
public record Scope(String datacenter, LogKind log, long secretId, int nodes) {
    /** The same while nodes join and leave. */
    public String id() {
        return datacenter + "/" + log + "/" + Ids.hex(secretId);
    }

    Scope plus(Scope other) {
        return nodes >= other.nodes ? this : other;
    }

    /** How many of its nodes hold each partition of a table, or 0 if that is not known. */
    public int replicasOf(@Nullable Table table) {
        Keyspace keyspace = table == null ? null : table.keyspace();
        return keyspace == null ? 0 : datacenter.isEmpty() ? keyspace.totalReplicas() : keyspace.replicasIn(datacenter);
    }
}
