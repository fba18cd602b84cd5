package io.cqlens.core.schema;

import io.cqlens.core.cql.TokenCursor;
import java.util.ArrayList;
import java.util.List;

/** CREATE, ALTER and DROP TYPE. */
final class TypeDdl extends DdlParser {
    private final List<String> fields = new ArrayList<>();
    private final List<DataType> types = new ArrayList<>();

    TypeDdl(TokenCursor cursor, String keyspace, SchemaDraft definitions) {
        super(cursor, keyspace, definitions);
    }

    @Override
    void create(boolean ifNotExists) {
        TableName name = name();
        cursor.expect('(');
        do {
            if (cursor.atName(0)) {
                field();
            }
        } while (cursor.accept(','));
        cursor.expect(')');
        cursor.expectEnd();
        if (!ifNotExists || !definitions.types.containsKey(name)) {
            define(name);
        }
    }

    @Override
    void alter(boolean ifExists) {
        TableName name = name();
        DataType before = definitions.types.get(name);
        if (before != null) {
            fields.addAll(before.fields());
            types.addAll(before.arguments());
        }
        if (cursor.accept("add")) {
            outline.partsConditional = cursor.accept("if", "not", "exists");
            field();
        } else if (cursor.accept("rename")) {
            renames((from, to) -> fields.replaceAll(field -> field.equals(from) ? to : field));
        } else {
            cursor.expect("alter");
            int position = fields.indexOf(cursor.name());
            cursor.expect("type");
            outline.retypes = true;
            DataType type = DdlSyntax.type(cursor);
            if (position >= 0) {
                types.set(position, type);
            } else if (before != null) {
                throw undefined("field");
            }
        }
        cursor.expectEnd();
        if (before != null) {
            define(name);
        } else if (!ifExists) {
            throw undefined("type");
        }
    }

    @Override
    void drop() {
        definitions.types.remove(finalName());
    }

    private void field() {
        String field = cursor.name();
        DataType type = DdlSyntax.type(cursor);
        outline.declared.add(new Column(field, type, Column.Role.REGULAR, false));
        if (!fields.contains(field)) {
            fields.add(field);
            types.add(type);
        }
    }

    private void define(TableName name) {
        definitions.types.put(name, new DataType(name.table(), List.copyOf(types), List.copyOf(fields), false, 0));
    }
}
