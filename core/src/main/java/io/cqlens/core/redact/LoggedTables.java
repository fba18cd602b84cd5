package io.cqlens.core.redact;

import io.cqlens.core.schema.Table;
import io.cqlens.core.schema.TableName;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides which of the table names in a node's messages may leave the node. */
record LoggedTables(Catalog catalog) {
    /** The groups are the keyspace, the table and, for the hidden table of a secondary index, the index. */
    static final Pattern NAME = Pattern.compile("\"?+(\\w{1,255}+)\"?+[./]\"?+(\\w{1,255}+)(\\.\\w{1,255}+)?\"?+");

    /**
     * @param name {@link TableName#NONE} if it may not be shown
     * @param definition null if the schema lacks it, or the message is about one of its indexes
     */
    record Named(TableName name, @Nullable Table definition) {
        static final Named NOTHING = new Named(TableName.NONE, null);
    }

    /**
     * @param name a match of {@link #NAME}
     * @param beforeValues whether no customer value comes before it in the message, so that the node surely wrote it
     */
    Named find(MatchResult name, boolean beforeValues) {
        Named found = find(new TableName(name.group(1), name.group(2)), beforeValues);
        return name.group(3) == null ? found : new Named(found.name(), null);
    }

    Named find(TableName name, boolean beforeValues) {
        if (TableName.isSystemKeyspace(name.keyspace())) {
            // Such evidence is left out, for which the keyspace is enough.
            return new Named(new TableName(name.keyspace(), ""), null);
        }
        Table table = catalog.find(name);
        if (table != null && (beforeValues || catalog.vouchesFor(table, Set.of()))) {
            return new Named(table.name(), table);
        }
        return beforeValues && !catalog.declares(name.keyspace()) ? new Named(name, null) : Named.NOTHING;
    }
}
