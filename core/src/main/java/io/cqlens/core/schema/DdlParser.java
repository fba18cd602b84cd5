package io.cqlens.core.schema;

import io.cqlens.core.cql.CqlException;
import io.cqlens.core.cql.TokenCursor;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Reads the DDL for one kind of thing. Each method reads to the statement's end before it changes anything. */
abstract class DdlParser {
    final TokenCursor cursor;
    final SchemaDraft definitions;
    final DdlOutline outline;
    private final String keyspace;

    /** @param keyspace the current one, or empty */
    DdlParser(TokenCursor cursor, String keyspace, SchemaDraft definitions) {
        this.cursor = cursor;
        this.keyspace = keyspace;
        this.definitions = definitions;
        this.outline = definitions.outline;
    }

    abstract void create(boolean ifNotExists);

    abstract void alter(boolean ifExists);

    abstract void drop();

    /** Reads the name of a table, type or index. */
    TableName name() {
        TableName name = TableName.of(cursor.qualifiedName(), keyspace);
        outline.names.add(name);
        return name;
    }

    /** The same for a name that ends the statement. */
    TableName finalName() {
        TableName name = name();
        cursor.expectEnd();
        return name;
    }

    /** Reads the pairs of names after RENAME. */
    void renames(BiConsumer<String, String> rename) {
        outline.partsConditional = cursor.accept("if", "exists");
        do {
            String from = cursor.name();
            cursor.expect("to");
            String to = cursor.name();
            outline.renamed.put(from, to);
            rename.accept(from, to);
        } while (cursor.accept("and"));
    }

    /** What a statement found under a name that must be defined. */
    static <T> T defined(@Nullable T found, String what) {
        if (found == null) {
            throw undefined(what);
        }
        return found;
    }

    static CqlException undefined(String what) {
        return invalid("the " + what + " that it names is not defined before it");
    }

    static CqlException invalid(String message) {
        return new CqlException(CqlException.INVALID, message, 0);
    }
}
