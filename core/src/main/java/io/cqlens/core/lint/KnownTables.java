package io.cqlens.core.lint;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import io.cqlens.core.cql.QualifiedName;
import io.cqlens.core.schema.Schema;
import io.cqlens.core.schema.TableName;
import java.util.HashSet;
import java.util.Set;

/** The names of the tables that the schema and the files have defined so far, dropped ones included. */
final class KnownTables {
    private final SetMultimap<String, String> keyspacesByTable = HashMultimap.create();
    private final Set<String> keyspaces = new HashSet<>();
    private final Set<String> unsure = new HashSet<>();
    private boolean namesAreOpen;

    KnownTables(Schema base) {
        base.tables().forEach(table -> add(table.name()));
    }

    void add(TableName table) {
        keyspacesByTable.put(table.table(), table.keyspace());
        keyspaces.add(table.keyspace());
    }

    /** Notes that a table is defined or changed by a statement that was not read in full. */
    void doubt(String table) {
        unsure.add(table);
    }

    /** Notes that a table has a placeholder in its name, so that any unknown name may be that table's. */
    void openNames() {
        namesAreOpen = true;
    }

    boolean isInDoubt(QualifiedName table) {
        return unsure.contains(table.name()) || (namesAreOpen && !has(table));
    }

    boolean has(QualifiedName table) {
        Set<String> holders = keyspacesByTable.get(table.name());
        return TableName.isSystemKeyspace(table.keyspace())
                || (table.keyspace().isEmpty()
                        ? !holders.isEmpty()
                        : holders.contains(table.keyspace()) || holders.contains(""));
    }

    boolean hasKeyspaceOf(QualifiedName table) {
        return !table.keyspace().isEmpty() && keyspaces.contains(table.keyspace());
    }

    /** The preferred keyspace, unless the table is in exactly one other. */
    String keyspaceOf(String table, String preferred) {
        Set<String> holders = keyspacesByTable.get(table);
        return holders.size() == 1 && !holders.contains("") ? holders.iterator().next() : preferred;
    }
}
