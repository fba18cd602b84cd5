package io.cqlens.core.schema;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.cqlens.core.cql.CqlException;
import io.cqlens.core.cql.Tokens;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The keyspaces and tables of a cluster. It is immutable. */
public final class Schema {
    public static final Schema EMPTY = new Schema(new SchemaDraft());

    private final SchemaDraft definitions;
    private final Map<TableName, Table> tables = new LinkedHashMap<>();
    private final ListMultimap<TableName, Table> views = ArrayListMultimap.create();
    private final Set<String> declared = new HashSet<>();

    /** Takes over the definitions, which must not change afterwards. */
    Schema(SchemaDraft definitions) {
        this.definitions = definitions;
        for (Table table : definitions.tables.values()) {
            tables.put(table.name(), definitions.resolve(table, table.name()));
            declared.add(table.name().keyspace());
        }
        tables.values().stream()
                .filter(Table::view)
                .forEach(view -> views.put(new TableName(view.name().keyspace(), view.base()), view));
        declared.addAll(definitions.keyspaces.keySet());
        for (TableName function : definitions.functions) {
            declared.add(function.keyspace());
            declared.add(function.table());
        }
    }

    /** A table or view. One that was defined without a keyspace, as migration scripts do, is found in any. */
    public @Nullable Table table(TableName name) {
        Table table = tables.get(name);
        if (table != null || !name.holdsUserData()) {
            return table;
        }
        Table unqualified = definitions.tables.get(new TableName("", name.table()));
        return unqualified == null ? null : definitions.resolve(unqualified, name);
    }

    public List<Table> viewsOf(TableName base) {
        return List.copyOf(views.get(base));
    }

    /** The tables of this name in any keyspace. */
    public List<Table> tablesNamed(String name) {
        return tables.values().stream()
                .filter(table -> table.name().table().equals(name))
                .toList();
    }

    /** Tables and views, in the order of their definition. */
    public Collection<Table> tables() {
        return Collections.unmodifiableCollection(tables.values());
    }

    public List<Keyspace> keyspaces() {
        return List.copyOf(definitions.keyspaces.values());
    }

    /** Whether a function has this name, or a keyspace that is defined or holds something. */
    public boolean declares(String name) {
        return declared.contains(name);
    }

    SchemaDraft copyDefinitions() {
        return definitions.copy();
    }

    /**
     * The schema after a statement, or this one if that is of a kind that defines nothing.
     *
     * @param keyspace the connection's keyspace, or empty
     * @throws CqlException if it is not understood, or changes something that is not defined
     */
    public Schema after(Tokens statement, String keyspace) {
        if (!statement.opensAsDdl()) {
            return this;
        }
        SchemaDraft changed = definitions.copy();
        return changed.apply(statement, keyspace) ? new Schema(changed) : this;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Schema schema
                        && tables.equals(schema.tables)
                        && declared.equals(schema.declared)
                        && definitions.keyspaces.equals(schema.definitions.keyspaces));
    }

    @Override
    public int hashCode() {
        return tables.hashCode();
    }
}
