package io.cqlens.core.rules;

/** A fact that a rule cannot be judged without. */
public enum Need {
    SCHEMA("the table is not in the schema: pass --schema FILE (from cqlsh -e 'DESCRIBE SCHEMA') or --cassandra HOST"),
    CONSISTENCY("audit logs hold no consistency level"),
    PAGING("audit logs hold no page size"),
    /** The keys, TTL, limit or other values of a statement, which an audit log has only when they are literals. */
    VALUES("audit logs hold no bound values"),
    AUDIT("full query logs hold no prepares or clients"),
    TIME(
            "the logs give no times: they come from a binary log's order, or from a text audit log with the logger's own stamps"),
    FAILURES("full query logs hold no failures"),
    /** This and the next are lacking for a whole cluster, so a report tells it from the logs that were read. */
    NODE_LOG("the nodes' own logs were not read: pass system.log"),
    TABLE_STATS(
            "a node logs a large partition only as it writes one, and Cassandra 5.0 only if partition_size_warn_threshold is set: pass the output of nodetool tablestats, or --cassandra HOST"),
    RING("the ring is not known: pass --ring FILE or --cassandra HOST"),
    INVENTORY("there is no inventory: pass --inventory FILE");

    private final String reason;

    Need(String reason) {
        this.reason = reason;
    }

    /** Why a rule is not evaluated when this is missing. */
    public String reason() {
        return reason;
    }
}
