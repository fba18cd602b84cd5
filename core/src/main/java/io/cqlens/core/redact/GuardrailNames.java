package io.cqlens.core.redact;

import java.util.Set;

/** The guardrails of Cassandra 4.1 and 5.0. A name that is not listed here does not leave the node. */
final class GuardrailNames {
    private static final Set<String> NAMES = Set.of(("allow_filtering alter_table collection_size column_value_size"
                    + " columns_per_table compact_tables drop_keyspace_enabled drop_truncate_table_enabled fields_per_udt group_by"
                    + " in_select_cartesian_product intersect_filtering_query items_per_collection keyspaces local_data_disk_usage"
                    + " materialized_views_per_table maximum_replication_factor maximum_timestamp minimum_replication_factor"
                    + " minimum_timestamp non_partition_restricted_index_query_enabled page_size partition_keys_in_select"
                    + " read_before_write_list_operations read_consistency_levels replica_disk_usage sai_frozen_term_size"
                    + " sai_sstable_indexes_per_query sai_string_term_size sai_vector_term_size secondary_indexes"
                    + " secondary_indexes_per_table simplestrategy table_properties tables uncompressed_tables_enabled"
                    + " user_timestamps vector_dimensions vector_type_enabled write_consistency_levels zero_ttl_on_twcs")
            .split(" "));

    private GuardrailNames() {}

    /** The name if it is known, else empty. */
    static String known(String name) {
        return NAMES.contains(name) ? name : "";
    }
}
