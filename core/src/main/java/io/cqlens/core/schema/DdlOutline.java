package io.cqlens.core.schema;

import io.cqlens.core.cql.CqlException;
import io.cqlens.core.cql.Tokens;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one DDL statement says, whether or not a schema would take it. The parsers fill it in as they read. */
public final class DdlOutline {
    public enum Subject {
        KEYSPACE,
        TABLE,
        VIEW,
        TYPE,
        INDEX
    }

    final List<TableName> names = new ArrayList<>();
    final List<Column> declared = new ArrayList<>();
    final List<String> dropped = new ArrayList<>();
    final Map<String, String> renamed = new LinkedHashMap<>();
    final List<String> used = new ArrayList<>();
    final List<String> partitionKey = new ArrayList<>();
    final List<String> clustering = new ArrayList<>();
    final List<String> ordered = new ArrayList<>();
    String indexName = "";
    boolean partsConditional;
    boolean secondKey;
    boolean retypes;

    private final String verb;
    private final String object;
    private final boolean conditional;

    DdlOutline(String verb, String object, boolean conditional) {
        this.verb = verb;
        this.object = object;
        this.conditional = conditional;
    }

    /**
     * Reads a statement as far as it parses.
     *
     * @return null unless it creates, alters or drops a {@link Subject} whose name can be read
     */
    public static @Nullable DdlOutline read(Tokens statement, String keyspace) {
        if (!statement.opensAsDdl()) {
            return null;
        }
        SchemaDraft empty = new SchemaDraft();
        try {
            empty.apply(statement, keyspace);
        } catch (CqlException ignored) {
            // An empty schema refuses most statements, but only after they have been read.
        }
        return empty.outline.names.isEmpty() ? null : empty.outline;
    }

    public boolean creates() {
        return verb.equals("create");
    }

    public boolean drops() {
        return verb.equals("drop");
    }

    public Subject subject() {
        return switch (object) {
            case "keyspace", "schema" -> Subject.KEYSPACE;
            case "materialized view" -> Subject.VIEW;
            case "type" -> Subject.TYPE;
            case "index", "custom index" -> Subject.INDEX;
            default -> Subject.TABLE;
        };
    }

    /** Whether IF EXISTS or IF NOT EXISTS stands before the subject's name. */
    public boolean conditional() {
        return conditional;
    }

    /** The same for the columns or fields that an ALTER names. */
    public boolean partsConditional() {
        return partsConditional;
    }

    /** The subject's name, with an empty table for a keyspace. For CREATE INDEX it is the indexed table. */
    public TableName name() {
        return names.get(0);
    }

    /** The table that a view selects from, or that CREATE TABLE LIKE copies. */
    public @Nullable TableName source() {
        return names.size() > 1 ? names.get(1) : null;
    }

    /** The name that CREATE INDEX gives, or empty. */
    public String indexName() {
        return indexName;
    }

    /** The columns or fields that it creates or adds, repeats included. None has a key's role yet. */
    public List<Column> declared() {
        return declared;
    }

    public List<String> dropped() {
        return dropped;
    }

    /** New names by old ones. */
    public Map<String, String> renamed() {
        return renamed;
    }

    /** The columns that an index covers or a view selects. */
    public List<String> used() {
        return used;
    }

    public List<String> partitionKey() {
        return partitionKey;
    }

    public List<String> clustering() {
        return clustering;
    }

    public List<String> primaryKey() {
        return Stream.concat(partitionKey.stream(), clustering.stream()).toList();
    }

    /** The columns of CLUSTERING ORDER BY. */
    public List<String> ordered() {
        return ordered;
    }

    public boolean hasSecondKey() {
        return secondKey;
    }

    /** Whether it changes the type of a column or field. */
    public boolean retypes() {
        return retypes;
    }
}
