package io.cqlens.core.validity;

import com.google.common.collect.Iterables;
import io.cqlens.core.cql.Identifiers;
import io.cqlens.core.rules.advice.CqlText;
import io.cqlens.core.schema.Column;
import io.cqlens.core.schema.DataType;
import io.cqlens.core.schema.DdlOutline;
import io.cqlens.core.schema.DdlOutline.Subject;
import io.cqlens.core.schema.Index;
import io.cqlens.core.schema.Table;
import io.cqlens.core.schema.TableName;
import io.cqlens.core.validity.Refusal.Ground;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Refuses the DDL that Cassandra refuses, as far as a schema is sure of what exists. */
public final class DefinitionCheck {
    /** The server numbers an unnamed index whose usual name is taken. */
    private static final Pattern NUMBERED_INDEX = Pattern.compile(".*_idx_\\d+");

    private final KnownSchema schema;
    private final DdlOutline ddl;
    private final TableName name;
    private final ColumnCheck columns;

    public DefinitionCheck(KnownSchema schema, DdlOutline ddl) {
        this.schema = schema;
        this.ddl = ddl;
        this.name = ddl.name();
        this.columns = new ColumnCheck(schema, ddl);
    }

    /** Whether it creates something whose name is taken, which with IF NOT EXISTS changes nothing. */
    public boolean createsWhatExists() {
        if (!ddl.creates()) {
            return false;
        }
        if (ddl.subject() != Subject.INDEX) {
            return schema.isTaken(ddl.subject(), name);
        }
        Table indexed = schema.tableOfIndex(new TableName(name.keyspace(), ddl.indexName()));
        return indexed != null
                && indexed.name().keyspace().equals(name.keyspace())
                && !schema.isDoubted(indexed.name())
                && schema.isSureOfIndexes(indexed.name());
    }

    /** @throws Refusal with the first cause that it finds */
    public void check() {
        if (createsWhatExists()) {
            if (!ddl.conditional() && !schema.isDoubted(name)) {
                throw new Refusal(
                        Ground.NAME_TAKEN,
                        "The " + noun() + " " + (ddl.subject() == Subject.INDEX ? ddl.indexName() : name)
                                + " exists already",
                        "Change it with ALTER, choose another name, or add IF NOT EXISTS");
            }
            return;
        }
        switch (ddl.subject()) {
            case TABLE, VIEW -> checkTable();
            case TYPE -> checkType();
            case INDEX -> checkIndex();
            case KEYSPACE -> {
                // Its options depend on the cluster, and the keyspaces that the files do not define may exist.
            }
        }
    }

    private void checkTable() {
        if (ddl.creates()) {
            TableName source = ddl.source();
            Table base = source == null ? null : schema.require(source);
            if (source == null) {
                columns.checkNewTable();
            } else if (base != null && ddl.subject() == Subject.VIEW) {
                columns.checkNewView(base);
            }
            return;
        }
        Table table = ddl.conditional() ? schema.sure(name) : schema.require(name);
        if (table == null) {
            return;
        }
        if (table.view() != (ddl.subject() == Subject.VIEW)) {
            Refusal.when(
                    !ddl.conditional(),
                    table.view() ? "Write MATERIALIZED VIEW" : "Write TABLE",
                    "%s is no %s",
                    name,
                    noun());
            schema.doubt(name);
        } else if (ddl.drops()) {
            viewsOf(table).findFirst().ifPresent(view -> {
                throw Refusal.of("Drop the view first", "The view %s selects from %s", view.name(), name);
            });
        } else {
            checkAlteration(table);
        }
    }

    private void checkAlteration(Table table) {
        checkParts(table.columnNames(), "column");
        columns.checkOtherColumns(
                ddl.declared().stream()
                        .filter(added -> table.column(added.name()) == null)
                        .toList(),
                table.holdsCounters()
                        || (table.columns().size() == table.primaryKey().size() && addsCounter()),
                !table.clustering().isEmpty());
        for (String dropped : ddl.dropped()) {
            Refusal.when(
                    table.primaryKey().contains(dropped),
                    "Copy the data to a table with the new key",
                    "%s is in the primary key, so it cannot be dropped",
                    dropped);

            table.indexes().stream()
                    .filter(index -> index.column().equals(dropped))
                    .forEach(index -> Refusal.when(
                            schema.isSureOfIndexes(table.name()),
                            "Drop the index first",
                            "The index %s is on %s",
                            index.name(),
                            dropped));
            viewsOf(table)
                    .filter(view -> view.column(dropped) != null)
                    .findFirst()
                    .ifPresent(view -> {
                        throw Refusal.of("Drop the view first", "The view %s holds %s", view.name(), dropped);
                    });
        }
        for (String renamed : ddl.renamed().keySet()) {
            Refusal.when(
                    table.column(renamed) != null
                            && !table.primaryKey().contains(renamed)
                            && ddl.renamed().size() == 1,
                    "Add a new column, copy the values, and drop the old one",
                    "%s is not in the primary key, so it cannot be renamed",
                    renamed);
        }
    }

    /** A table of key columns alone may be a table of counters whose last one was dropped. */
    private boolean addsCounter() {
        return ddl.declared().stream().anyMatch(column -> column.type().isCounter());
    }

    /** What ALTER does alike to a table's columns and a type's fields. */
    private void checkParts(List<String> existing, String part) {
        Refusal.when(
                ddl.retypes(),
                "Add a " + part + " of the new type under another name",
                "The type of a %s cannot be changed",
                part);
        columns.checkDeclared();
        if (ddl.partsConditional()) {
            return;
        }
        for (Column added : ddl.declared()) {
            Refusal.when(
                    existing.contains(added.name()),
                    "Remove the statement, or choose another name",
                    "%s has a %s %s already",
                    name,
                    part,
                    added.name());
        }
        for (String old : Iterables.concat(ddl.dropped(), ddl.renamed().keySet())) {
            if (!existing.contains(old) && !ddl.renamed().containsValue(old)) {
                throw Refusal.unknown(
                        Ground.UNKNOWN_COLUMN,
                        name + " has no " + part + " " + Identifiers.quote(old),
                        old,
                        existing,
                        "Remove the statement");
            }
        }
        for (String next : ddl.renamed().values()) {
            Refusal.when(
                    existing.contains(next) && !ddl.renamed().containsKey(next),
                    "Choose another name",
                    "%s has a %s %s already",
                    name,
                    part,
                    next);
        }
    }

    private void checkType() {
        DataType type = schema.type(name);
        if (ddl.creates()) {
            columns.checkDeclared();
        } else if (type == null) {
            if (!ddl.conditional() && schema.isSurelyAbsent(name)) {
                throw missing(schema.typeNames());
            }
        } else if (ddl.drops()) {
            neighbours()
                    .filter(table -> table.columns().stream()
                            .anyMatch(column -> column.type().involved().anyMatch(name.table()::equals)))
                    .findFirst()
                    .ifPresent(table -> {
                        throw Refusal.of(
                                "Drop what uses it first", "%s still uses the type %s", table.name(), name.table());
                    });
        } else {
            checkParts(type.fields(), "field");
        }
    }

    private void checkIndex() {
        if (ddl.drops()) {
            if (!ddl.conditional()
                    && schema.tableOfIndex(name) == null
                    && schema.isSurelyAbsent(name)
                    && !schema.hasDoubts()
                    && !NUMBERED_INDEX.matcher(name.table()).matches()) {
                throw missing(neighbours()
                        .flatMap(table -> table.indexes().stream())
                        .map(Index::name)
                        .toList());
            }
            return;
        }
        Table table = schema.require(name);
        if (table != null) {
            ddl.used().forEach(column -> Refusal.column(table, column));
            String fix = "Keep a table whose key fits the query";
            Refusal.when(
                    table.view() || table.holdsCounters(),
                    fix,
                    "%s cannot have an index, since it %s",
                    name,
                    table.view() ? "is a view" : "holds counters");
            Refusal.when(
                    ddl.used().size() == 1 && ddl.used().equals(table.partitionKey()),
                    "Remove the index: the key serves such queries",
                    "%s is the whole partition key, so it cannot have an index",
                    CqlText.names(ddl.used()));
        }
    }

    private Refusal missing(List<String> known) {
        return Refusal.unknown(
                Ground.UNKNOWN_OBJECT,
                "The " + noun() + " " + name + " does not exist",
                name.table(),
                known,
                "Create it first, or add IF EXISTS");
    }

    private Stream<Table> viewsOf(Table table) {
        return neighbours().filter(view -> view.base().equals(table.name().table()));
    }

    /** The tables that are sure to be in the statement's keyspace. */
    private Stream<Table> neighbours() {
        return schema.tablesIn(name.keyspace())
                .filter(table -> table.name().keyspace().equals(name.keyspace()) && !schema.isDoubted(table.name()));
    }

    private String noun() {
        return ddl.subject().name().toLowerCase(Locale.ROOT);
    }
}
