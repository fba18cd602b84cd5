package io.cqlens.core.schema;

import io.cqlens.core.cql.QualifiedName;
import io.cqlens.core.stored.Stored;
import java.util.Set;

/** A table's name as Cassandra stores it, without quotes. The keyspace is empty where the log does not give it. */
@Stored("keyspace table")
public record TableName(String keyspace, String table) {
    /** Stands for requests that name no table, such as USE. */
    public static final TableName NONE = new TableName("", "");

    /** Whole names, because users may give their own keyspaces names such as system_events or dse_orders. */
    public static final Set<String> SYSTEM_KEYSPACES = Set.of(
            "system",
            "system_auth",
            "system_cluster_metadata",
            "system_distributed",
            "system_metrics",
            "system_schema",
            "system_traces",
            "system_views",
            "system_virtual_schema",
            "system_accord",
            "system_accord_debug",
            // DataStax Enterprise's
            "dse_analytics",
            "dse_insights",
            "dse_insights_local",
            "dse_leases",
            "dse_perf",
            "dse_security",
            "dse_system",
            "dse_system_local",
            "system_backups",
            "solr_admin",
            "OpsCenter",
            // ScyllaDB's
            "system_auth_v2",
            "system_distributed_everywhere",
            "system_replicated_keys");

    /** The name as a statement writes it, so without a keyspace if it gives none. */
    public static TableName of(QualifiedName written) {
        return of(written, "");
    }

    /** @param inUse the keyspace for a name that gives none */
    public static TableName of(QualifiedName written, String inUse) {
        return new TableName(written.keyspaceOr(inUse), written.name());
    }

    public static boolean isSystemKeyspace(String keyspace) {
        return SYSTEM_KEYSPACES.contains(keyspace);
    }

    /** Whether it is in this keyspace, or either keyspace is not known. */
    public boolean mayBeIn(String other) {
        return keyspace.equals(other) || keyspace.isEmpty() || other.isEmpty();
    }

    /** Whether the two can be one table, where a keyspace that is not known stands for any. */
    public boolean mayBe(TableName other) {
        return table.equals(other.table) && mayBeIn(other.keyspace);
    }

    public boolean holdsUserData() {
        return !table.isEmpty() && !isSystemKeyspace(keyspace);
    }

    @Override
    public String toString() {
        return keyspace.isEmpty() || table.isEmpty() ? keyspace + table : keyspace + "." + table;
    }
}
