package io.cqlens.core.schema;

import io.cqlens.core.cql.CqlException;
import io.cqlens.core.cql.Parser;
import io.cqlens.core.cql.Script;
import io.cqlens.core.cql.TokenCursor;
import io.cqlens.core.cql.Tokens;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a schema from the output of DESCRIBE, or from migration scripts in the order in which they run. */
public final class SchemaLoader {
    /** A statement that was left out. The message quotes none of it. */
    public record LeftOut(int line, String message) {}

    public record Loaded(Schema schema, List<LeftOut> problems) {}

    private final SchemaDraft definitions;

    /** For a caller that goes through scripts itself, adding to a schema. */
    public SchemaLoader(Schema base) {
        this.definitions = base.copyDefinitions();
    }

    public static Loaded load(String script) {
        SchemaLoader loader = new SchemaLoader(Schema.EMPTY);
        List<LeftOut> problems = new ArrayList<>();
        String keyspace = "";
        for (Script.Piece piece : Script.split(script)) {
            try {
                Tokens tokens = piece.tokens();
                keyspace = keyspaceAfter(tokens, keyspace);
                loader.apply(tokens, keyspace);
            } catch (CqlException e) {
                problems.add(problem(piece, e));
            }
        }
        return new Loaded(loader.schema(), List.copyOf(problems));
    }

    /**
     * Takes a statement of any kind.
     *
     * @return the table or view that it created or altered, if any
     * @throws CqlException if it is not understood or is invalid, in which case it has changed nothing
     */
    public @Nullable TableName apply(Tokens statement, String keyspace) {
        definitions.lastDefined = null;
        if (!definitions.apply(statement, keyspace)) {
            Parser.parse(statement);
        }
        return definitions.lastDefined;
    }

    /** The tables and views so far, at no cost. Their user types have a name and no fields. */
    public Map<TableName, Table> tables() {
        return Collections.unmodifiableMap(definitions.tables);
    }

    /** The user types so far. */
    public Map<TableName, DataType> types() {
        return Collections.unmodifiableMap(definitions.types);
    }

    public Set<String> keyspaces() {
        return Collections.unmodifiableSet(definitions.keyspaces.keySet());
    }

    /** Whether Cassandra may know this table with other columns or other rules than its definition here gives. */
    public boolean isApproximate(TableName table) {
        return definitions.approximate.contains(table);
    }

    public Schema schema() {
        return new Schema(definitions.copy());
    }

    /** The current keyspace after a statement of a script, which only USE changes. */
    public static String keyspaceAfter(Tokens statement, String before) {
        TokenCursor cursor = new TokenCursor(statement);
        if (!cursor.accept("use")) {
            return before;
        }
        String keyspace = cursor.name();
        cursor.expectEnd();
        return keyspace;
    }

    /** Names a statement by its first line, and the error by its own where that is another. */
    public static LeftOut problem(Script.Piece piece, CqlException error) {
        int line = piece.lineOf(error);
        return new LeftOut(piece.line(), error.getMessage() + (line == piece.line() ? "" : " on line " + line));
    }
}
