package io.cqlens.core.production;

import com.google.common.collect.Iterables;
import io.cqlens.core.production.Removal.Kind;
import io.cqlens.core.schema.DdlOutline;
import io.cqlens.core.schema.DdlOutline.Subject;
import io.cqlens.core.schema.Table;
import io.cqlens.core.schema.TableName;
import io.cqlens.core.validity.KnownSchema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Follows a run of migrations, and keeps what they drop or rename and do not bring back. */
public final class Removals {
    private final List<Removal> lasting = new ArrayList<>();
    private final Map<String, List<Table>> tablesOfDroppedKeyspaces = new HashMap<>();

    /** @param before the schema as it stands before the statement */
    public void follow(int statement, DdlOutline ddl, KnownSchema before) {
        TableName name = ddl.name();
        if (ddl.drops()) {
            drop(statement, ddl, before);
            return;
        }
        if (ddl.creates() && ddl.subject() != Subject.TYPE) {
            create(ddl);
        }
        Kind part = ddl.subject() == Subject.TYPE ? Kind.FIELD : Kind.COLUMN;
        ddl.declared().forEach(added -> restore(part, name, added.name()));
        ddl.dropped().forEach(old -> remove(new Removal(statement, part, name, old, false, null)));
        ddl.renamed().forEach((old, next) -> {
            remove(new Removal(statement, part, name, old, true, null));
            restore(part, name, next);
        });
    }

    public boolean isEmpty() {
        return lasting.isEmpty();
    }

    List<Removal> lasting() {
        return lasting;
    }

    private void drop(int statement, DdlOutline ddl, KnownSchema before) {
        TableName name = ddl.name();
        switch (ddl.subject()) {
            case KEYSPACE -> {
                tablesOfDroppedKeyspaces.put(
                        name.keyspace(), before.tablesIn(name.keyspace()).toList());
                remove(new Removal(statement, Kind.KEYSPACE, name, "", false, null));
            }
            case TABLE, VIEW -> remove(table(statement, name, ddl.subject() == Subject.VIEW, before.definition(name)));
            case INDEX -> {
                Table table = before.tableOfIndex(name);
                TableName owner = table == null ? new TableName(name.keyspace(), "") : table.name();
                if (table != null) {
                    lasting.removeIf(earlier -> earlier.isIndexReplacedIn(table));
                }
                remove(new Removal(statement, Kind.INDEX, owner, name.table(), false, table));
            }
            case TYPE -> {
                // Cassandra keeps a type for as long as a table uses it.
            }
        }
    }

    /** What is made anew is back only as far as the new definition goes, so its drop is broken up into its parts. */
    private void create(DdlOutline ddl) {
        TableName name = ddl.name();
        switch (ddl.subject()) {
            case KEYSPACE ->
                restore(Kind.KEYSPACE, name, "")
                        .forEach(old -> tablesOfDroppedKeyspaces
                                .getOrDefault(name.keyspace(), List.of())
                                .forEach(table -> remove(table(old.statement(), table.name(), table.view(), table))));
            case TABLE, VIEW ->
                Iterables.concat(restore(Kind.TABLE, name, ""), restore(Kind.VIEW, name, ""))
                        .forEach(this::removeParts);
            case INDEX -> restore(Kind.INDEX, new TableName(name.keyspace(), ""), ddl.indexName());
            case TYPE -> {}
        }
    }

    private void removeParts(Removal old) {
        Table table = old.before();
        if (table != null) {
            table.columns()
                    .forEach(column -> remove(
                            new Removal(old.statement(), Kind.COLUMN, old.owner(), column.name(), false, table)));
            table.indexes()
                    .forEach(index ->
                            remove(new Removal(old.statement(), Kind.INDEX, old.owner(), index.name(), false, table)));
        }
    }

    private static Removal table(int statement, TableName name, boolean view, @Nullable Table before) {
        return new Removal(statement, view ? Kind.VIEW : Kind.TABLE, name, "", false, before);
    }

    /** A second drop of what is gone takes nothing away. */
    private void remove(Removal removal) {
        if (lasting.stream().noneMatch(earlier -> earlier.is(removal.kind(), removal.owner(), removal.part()))) {
            lasting.add(removal);
        }
    }

    private List<Removal> restore(Kind kind, TableName owner, String part) {
        List<Removal> undone = lasting.stream()
                .filter(removal -> removal.is(kind, owner, part))
                .toList();
        lasting.removeAll(undone);
        return undone;
    }
}
