package io.cqlens.core.schema;

import io.cqlens.core.cql.TokenCursor;
import io.cqlens.core.schema.Column.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** CREATE, ALTER and DROP of a table or materialized view. */
final class TableDdl extends DdlParser {
    private final boolean view;
    private final List<String> partitionKey = outline.partitionKey;
    private final List<String> clustering = outline.clustering;
    private TableDraft draft;
    private boolean compact;

    TableDdl(TokenCursor cursor, String keyspace, SchemaDraft definitions, boolean view) {
        super(cursor, keyspace, definitions);
        this.view = view;
        this.draft = new TableDraft(view);
    }

    @Override
    void create(boolean ifNotExists) {
        TableName name = name();
        if (!view && cursor.accept("like")) {
            copy(name);
        } else {
            definition(name);
        }
        cursor.expectEnd();
        if (!ifNotExists || !definitions.tables.containsKey(name)) {
            define(name);
        }
    }

    /** A copy has the original's columns and options, and its indexes only if it asks for them. */
    private void copy(TableName name) {
        Table original = defined(definitions.tables.get(name()), "table");
        draft = new TableDraft(original);
        draft.indexes.clear();
        if (!cursor.accept("with")) {
            return;
        }
        do {
            if (cursor.accept("indexes")) {
                for (Index index : original.indexes()) {
                    String indexName = name.table() + "_" + index.column() + "_idx";
                    draft.indexes.add(new Index(indexName, index.column(), index.kind(), index.target()));
                }
            } else if (!cursor.accept("comments") && !cursor.accept("security", "labels")) {
                option();
            }
        } while (cursor.accept("and"));
    }

    private void definition(TableName name) {
        if (view) {
            viewDefinition(name);
        } else {
            tableDefinition();
        }
        if (partitionKey.isEmpty()) {
            throw invalid("the table has no PRIMARY KEY");
        }
        addToKey(partitionKey, Role.PARTITION_KEY);
        addToKey(clustering, Role.CLUSTERING);
        if (cursor.accept("with")) {
            options();
        }
    }

    @Override
    void alter(boolean ifExists) {
        TableName name = name();
        Table before = definitions.tables.get(name);
        draft = before == null ? draft : new TableDraft(before);
        if (cursor.accept("with")) {
            options();
        } else if (cursor.accept("add")) {
            outline.partsConditional = cursor.accept("if", "not", "exists");
            oneOrMore(this::column);
        } else if (cursor.accept("rename")) {
            renames(draft::rename);
        } else if (cursor.accept("alter")) {
            alterColumn();
        } else if (!cursor.accept("drop", "compact", "storage")) {
            dropColumns();
        }
        cursor.expectEnd();
        if (before != null) {
            define(name);
            approximateViewsOf(name);
        } else if (!ifExists) {
            throw undefined("table");
        }
    }

    /** Cassandra carries an added or renamed column over to the table's views. */
    private void approximateViewsOf(TableName base) {
        if (!outline.declared.isEmpty() || !outline.renamed.isEmpty()) {
            definitions.tables.values().stream()
                    .filter(table -> table.base().equals(base.table()))
                    .forEach(table -> definitions.approximate.add(table.name()));
        }
    }

    @Override
    void drop() {
        definitions.tables.remove(finalName());
    }

    private void define(TableName name) {
        definitions.tables.put(name, draft.build(name, null));
        definitions.lastDefined = name;
        if (compact) {
            definitions.approximate.add(name);
        }
    }

    private void tableDefinition() {
        cursor.expect('(');
        do {
            if (cursor.at(0, "primary")) {
                primaryKey();
            } else if (!cursor.at(0, ')') && !cursor.at(0, ',')) {
                String name = column();
                if (cursor.accept("primary", "key")) {
                    expectNoKeyYet();
                    partitionKey.add(name);
                }
            }
        } while (cursor.accept(','));
        cursor.expect(')');
    }

    private void viewDefinition(TableName name) {
        cursor.expect("as", "select");
        List<String> selected = new ArrayList<>();
        boolean all = cursor.accept('*');
        if (!all) {
            oneOrMore(() -> selected.add(cursor.name()));
        }
        cursor.expect("from");
        TableName baseName = TableName.of(cursor.qualifiedName(), name.keyspace());
        outline.names.add(baseName);
        outline.used.addAll(selected);
        Table base = definitions.tables.get(baseName);
        while (!cursor.at(0, "primary") && !cursor.atStatementEnd()) {
            cursor.advance();
        }
        primaryKey();

        selected.addAll(partitionKey);
        selected.addAll(clustering);
        draft.base = defined(base, "table").name().table();
        for (Column column : defined(base, "table").columns()) {
            if (all || selected.contains(column.name())) {
                draft.put(new Column(column.name(), column.type(), Role.REGULAR, false));
            }
        }
    }

    private String column() {
        String name = cursor.name();
        DataType type = DdlSyntax.type(cursor);
        Role role = cursor.accept("static") ? Role.STATIC : Role.REGULAR;
        DdlSyntax.acceptNotNull(cursor);
        DdlSyntax.skipMask(cursor);
        DdlSyntax.skipConstraints(cursor);
        Column column = new Column(name, type, role, false);
        outline.declared.add(column);
        draft.columns.putIfAbsent(name, column);
        return name;
    }

    private void primaryKey() {
        cursor.expect("primary", "key");
        expectNoKeyYet();
        cursor.expect('(');
        partitionKey.addAll(cursor.at(0, '(') ? cursor.names() : List.of(cursor.name()));
        while (cursor.accept(',')) {
            clustering.add(cursor.name());
        }
        cursor.expect(')');
    }

    private void expectNoKeyYet() {
        outline.secondKey = !partitionKey.isEmpty();
        if (outline.secondKey) {
            throw invalid("the table has more than one PRIMARY KEY");
        }
    }

    private void addToKey(List<String> names, Role role) {
        for (String name : names) {
            // Key columns stand in key order, so each moves to the end in its turn.
            Column column = defined(draft.columns.remove(name), "key column");
            draft.put(new Column(name, column.type(), role, false));
        }
    }

    private void alterColumn() {
        cursor.accept("if", "exists");
        String name = cursor.name();
        if (cursor.accept("type")) {
            outline.retypes = true;
            DataType type = DdlSyntax.type(cursor);
            draft.columns.computeIfPresent(name, (key, old) -> new Column(key, type, old.role(), old.descending()));
        } else if (!cursor.accept("drop", "masked") && !cursor.accept("drop", "check")) {
            DdlSyntax.skipMask(cursor);
            DdlSyntax.skipConstraints(cursor);
        }
    }

    private void dropColumns() {
        cursor.expect("drop");
        outline.partsConditional = cursor.accept("if", "exists");
        oneOrMore(() -> {
            String name = cursor.name();
            outline.dropped.add(name);
            Column dropped = draft.columns.remove(name);
            if (dropped != null && dropped.role().isKey()) {
                throw invalid("a key column cannot be dropped");
            }
        });
        if (cursor.accept("using", "timestamp")) {
            DdlSyntax.scalar(cursor);
        }
    }

    /** Items separated by commas, in parentheses or not. */
    private void oneOrMore(Runnable item) {
        boolean parenthesized = cursor.accept('(');
        do {
            item.run();
        } while (cursor.accept(','));
        if (parenthesized) {
            cursor.expect(')');
        }
    }

    private void options() {
        do {
            if (cursor.accept("clustering", "order", "by")) {
                oneOrMore(this::clusteringOrder);
            } else if (cursor.accept("compact", "storage")) {
                compact = true;
            } else {
                option();
            }
        } while (cursor.accept("and"));
    }

    private void clusteringOrder() {
        String name = cursor.name();
        outline.ordered.add(name);
        boolean descending = !cursor.accept("asc") && cursor.accept("desc");
        draft.columns.computeIfPresent(name, (key, old) -> new Column(key, old.type(), old.role(), descending));
    }

    private void option() {
        String name = cursor.name();
        cursor.expect('=');
        Map<String, String> value = DdlSyntax.optionValue(cursor);
        switch (name) {
            case "default_time_to_live" -> draft.defaultTtl = DdlSyntax.wholeNumber(cursor, value.getOrDefault("", ""));
            case "gc_grace_seconds" -> draft.gcGraceSeconds = DdlSyntax.wholeNumber(cursor, value.getOrDefault("", ""));
            case "compaction" -> compaction(value);
            default -> {
                // Options vary by version, and no rule reads the others.
            }
        }
    }

    private void compaction(Map<String, String> options) {
        draft.compaction = DdlSyntax.withoutPackage(options.getOrDefault("class", ""));
        long unit = switch (options.getOrDefault("compaction_window_unit", "").toUpperCase(Locale.ROOT)) {
            case "MINUTES" -> 60;
            case "HOURS" -> 3_600;
            default -> 86_400;
        };
        draft.windowSeconds = draft.compaction.equals("TimeWindowCompactionStrategy")
                ? unit * DdlSyntax.wholeNumber(cursor, options.getOrDefault("compaction_window_size", "1"))
                : 0;
    }
}
