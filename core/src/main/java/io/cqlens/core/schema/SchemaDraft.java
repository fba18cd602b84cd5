package io.cqlens.core.schema;

import io.cqlens.core.cql.Parser;
import io.cqlens.core.cql.ParserLimits;
import io.cqlens.core.cql.TokenCursor;
import io.cqlens.core.cql.Tokens;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A schema in the making. Its tables name their user types and keyspace, which may be defined or altered later. */
final class SchemaDraft {
    /** User types that hold each other could otherwise expand without bound. */
    private static final int MAX_FIELDS_OF_A_TABLE = 10_000;

    final Map<String, Keyspace> keyspaces = new LinkedHashMap<>();
    final Map<TableName, Table> tables = new LinkedHashMap<>();
    final Map<TableName, DataType> types = new HashMap<>();

    /** The names of user-defined functions and aggregates. */
    final Set<TableName> functions = new HashSet<>();

    /** Tables that Cassandra treats otherwise than their definition here says: compact ones, and views of an altered table. */
    final Set<TableName> approximate = new HashSet<>();

    /** What the last statement said, as far as it was read. */
    DdlOutline outline = new DdlOutline("", "", false);

    /** The table that was last created or altered. */
    @Nullable
    TableName lastDefined;

    SchemaDraft copy() {
        SchemaDraft copy = new SchemaDraft();
        copy.keyspaces.putAll(keyspaces);
        copy.tables.putAll(tables);
        copy.types.putAll(types);
        copy.functions.addAll(functions);
        copy.approximate.addAll(approximate);
        return copy;
    }

    /**
     * Applies a statement. False if it is of a kind that defines no keyspace, table, view, type, index or function.
     *
     * @param keyspace the current one, or empty
     */
    boolean apply(Tokens statement, String keyspace) {
        var cursor = new TokenCursor(statement);
        String verb = cursor.acceptOneOf(List.of("create", "alter", "drop"));
        cursor.accept("or", "replace");
        String object = verb.isEmpty() ? "" : cursor.acceptOneOf(Parser.OBJECTS);
        boolean creates = verb.equals("create");
        boolean conditional = creates ? cursor.accept("if", "not", "exists") : cursor.accept("if", "exists");
        outline = new DdlOutline(verb, object, conditional);
        DdlParser parser = switch (object) {
            case "keyspace", "schema" -> new KeyspaceDdl(cursor, keyspace, this);
            case "table", "columnfamily" -> new TableDdl(cursor, keyspace, this, false);
            case "materialized view" -> new TableDdl(cursor, keyspace, this, true);
            case "type" -> new TypeDdl(cursor, keyspace, this);
            case "index", "custom index" -> new IndexDdl(cursor, keyspace, this);
            default -> null;
        };
        if (parser == null) {
            return creates
                    && (object.equals("function") || object.equals("aggregate"))
                    && addFunction(cursor, keyspace);
        }
        switch (verb) {
            case "create" -> parser.create(conditional);
            case "alter" -> parser.alter(conditional);
            default -> parser.drop();
        }
        return true;
    }

    /** Only its name is kept. A reserved word such as TOKEN may be one too, and needs no keeping. */
    private boolean addFunction(TokenCursor cursor, String keyspace) {
        return cursor.atQualifiedName() && functions.add(TableName.of(cursor.qualifiedName(), keyspace));
    }

    void dropKeyspace(String name) {
        keyspaces.remove(name);
        tables.keySet().removeIf(table -> table.keyspace().equals(name));
        functions.removeIf(function -> function.keyspace().equals(name));
        types.keySet().removeIf(type -> type.keyspace().equals(name));
    }

    /** The table under the given name, with its keyspace and the fields of its user types filled in. */
    Table resolve(Table table, TableName name) {
        TypeExpansion expansion = new TypeExpansion(table.name().keyspace());
        TableDraft draft = new TableDraft(table);
        draft.columns.replaceAll((columnName, column) ->
                new Column(columnName, expansion.expand(column.type(), 0), column.role(), column.descending()));
        return draft.build(name, keyspaces.get(name.keyspace()));
    }

    private final class TypeExpansion {
        private final String keyspace;
        private int fields;

        TypeExpansion(String keyspace) {
            this.keyspace = keyspace;
        }

        DataType expand(DataType type, int depth) {
            DataType defined = type;
            if (type.arguments().isEmpty() && depth < ParserLimits.NESTING && fields < MAX_FIELDS_OF_A_TABLE) {
                defined = types.getOrDefault(new TableName(keyspace, type.name()), type);
            }
            fields += defined.arguments().size();
            List<DataType> arguments = new ArrayList<>();
            for (DataType argument : defined.arguments()) {
                arguments.add(expand(argument, depth + 1));
            }
            return new DataType(
                    type.name(), List.copyOf(arguments), defined.fields(), type.frozen(), type.dimensions());
        }
    }
}
