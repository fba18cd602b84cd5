package io.cqlens.core.schema;

import io.cqlens.core.cql.TokenCursor;
import io.cqlens.core.schema.Index.IndexKind;
import io.cqlens.core.schema.Index.Target;
import java.util.List;
import java.util.Locale;

/** CREATE and DROP INDEX. */
final class IndexDdl extends DdlParser {
    private record Indexed(String column, Target target) {}

    IndexDdl(TokenCursor cursor, String keyspace, SchemaDraft definitions) {
        super(cursor, keyspace, definitions);
    }

    @Override
    void create(boolean ifNotExists) {
        String given = cursor.at(0, "on") ? "" : name().table();
        outline.indexName = given;
        outline.names.clear();
        cursor.expect("on");
        TableName tableName = name();
        cursor.expect('(');
        if (cursor.at(0, '(')) {
            // ScyllaDB's local index repeats the partition key before the column that it indexes.
            cursor.names();
            cursor.expect(',');
        }
        List<Indexed> targets = cursor.listUntil(')', this::target);
        targets.forEach(target -> outline.used.add(target.column()));
        IndexKind kind = cursor.accept("using") ? kind(DdlSyntax.scalar(cursor)) : IndexKind.LEGACY;
        if (cursor.accept("with")) {
            do {
                cursor.name();
                cursor.expect('=');
                DdlSyntax.optionValue(cursor);
            } while (cursor.accept("and"));
        }
        cursor.expectEnd();
        TableDraft draft = new TableDraft(defined(definitions.tables.get(tableName), "table"));
        for (Indexed target : targets.isEmpty() ? List.of(new Indexed("", Target.VALUES)) : targets) {
            String name = given.isEmpty() ? defaultName(tableName, target) : given;
            Index index = new Index(name, target.column(), kind, target.target());
            if (!draft.indexes.contains(index)) {
                draft.indexes.add(index);
            }
        }
        definitions.tables.put(tableName, draft.build(tableName, null));
    }

    @Override
    void alter(boolean ifExists) {
        throw cursor.expected("CREATE INDEX or DROP INDEX");
    }

    @Override
    void drop() {
        TableName index = finalName();
        definitions.tables.replaceAll((name, table) -> {
            TableDraft draft = new TableDraft(table);
            boolean dropped = name.keyspace().equals(index.keyspace())
                    && draft.indexes.removeIf(candidate -> candidate.name().equals(index.table()));
            return dropped ? draft.build(name, null) : table;
        });
    }

    private Indexed target() {
        for (Target target : Target.values()) {
            if (cursor.at(1, '(') && cursor.accept(target.name().toLowerCase(Locale.ROOT))) {
                return new Indexed(cursor.names().get(0), target);
            }
        }
        return new Indexed(cursor.name(), Target.VALUES);
    }

    private static String defaultName(TableName table, Indexed target) {
        String column = target.column().isEmpty() ? "" : "_" + target.column();
        return (table.table() + column + "_idx").replaceAll("\\W", "");
    }

    private static IndexKind kind(String className) {
        return switch (DdlSyntax.withoutPackage(className).toLowerCase(Locale.ROOT)) {
            case "sai", "storageattachedindex" -> IndexKind.SAI;
            case "sasiindex" -> IndexKind.SASI;
            case "legacy_local_table" -> IndexKind.LEGACY;
            default -> IndexKind.CUSTOM;
        };
    }
}
