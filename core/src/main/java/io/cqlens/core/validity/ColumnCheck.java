package io.cqlens.core.validity;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.cqlens.core.cql.Identifiers;
import io.cqlens.core.rules.advice.CqlText;
import io.cqlens.core.schema.Column;
import io.cqlens.core.schema.Column.Role;
import io.cqlens.core.schema.DataType;
import io.cqlens.core.schema.DdlOutline;
import io.cqlens.core.schema.Table;
import io.cqlens.core.schema.TableName;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Refuses the columns and keys that Cassandra refuses in a new table, view or type, or as an addition to one. */
final class ColumnCheck {
    private static final Set<String> COMPOUND = Set.of("list", "set", "map", "tuple", "vector", "custom");

    private final KnownSchema schema;
    private final DdlOutline ddl;

    ColumnCheck(KnownSchema schema, DdlOutline ddl) {
        this.schema = schema;
        this.ddl = ddl;
    }

    void checkDeclared() {
        Set<String> names = new HashSet<>();
        for (Column column : ddl.declared()) {
            Refusal.when(
                    !names.add(column.name()) && !ddl.partsConditional(),
                    "Keep one of them",
                    "%s is declared twice",
                    column.name());
            checkType(column.name(), column.type(), ddl.subject() == DdlOutline.Subject.TYPE);
        }
    }

    /** @param frozen whether it stands in something that is frozen, or may come to */
    private void checkType(String column, DataType type, boolean frozen) {
        TableName name = new TableName(ddl.name().keyspace(), type.name());
        if (!LiteralTypes.isNative(type)
                && !COMPOUND.contains(type.name())
                && schema.type(name) == null
                && schema.isSurelyAbsent(name)) {
            throw Refusal.unknown(
                    Refusal.Ground.UNKNOWN_OBJECT,
                    "The type " + type.name() + " of " + column + " does not exist",
                    type.name(),
                    Sets.union(LiteralTypes.NATIVE, Set.copyOf(schema.typeNames())),
                    "Use one of Cassandra's types, or create the type first");
        }
        for (DataType inner : type.arguments()) {
            Refusal.when(
                    type.isCollection() && !frozen && !type.frozen() && isUnfrozen(inner),
                    "Write the inner type as frozen<...>",
                    "%s holds a collection or user type that is not frozen inside a collection",
                    column);
            checkType(column, inner, frozen || type.frozen() || !type.isCollection());
        }
    }

    private boolean isUnfrozen(DataType type) {
        return !type.frozen()
                && (type.isCollection()
                        || (!LiteralTypes.isNative(type)
                                && schema.type(new TableName(ddl.name().keyspace(), type.name())) != null));
    }

    void checkNewTable() {
        Refusal.when(
                ddl.hasSecondKey(),
                "Keep one, such as PRIMARY KEY ((partition), clustering)",
                "%s has more than one PRIMARY KEY",
                ddl.name());
        Refusal.when(
                ddl.partitionKey().isEmpty(),
                "Add PRIMARY KEY ((partition), clustering)",
                "%s has no PRIMARY KEY",
                ddl.name());
        checkDeclared();
        Map<String, Column> columns = new LinkedHashMap<>(Maps.uniqueIndex(ddl.declared(), Column::name));
        checkKey(columns.keySet());
        for (String name : ddl.primaryKey()) {
            Column column = requireNonNull(columns.remove(name));
            Refusal.when(
                    column.role() == Role.STATIC,
                    "Remove STATIC",
                    "%s is static, so it cannot be in the primary key",
                    name);
            Refusal.when(
                    isUnfrozen(column.type()),
                    "Write its type as frozen<...>",
                    "%s is not frozen, so it cannot be in the primary key",
                    name);
            Refusal.when(
                    column.type().isCounter() || column.type().name().equals("duration"),
                    "Use bigint",
                    "%s is a %s, so it cannot be in the primary key",
                    name,
                    column.type().name());
        }
        checkOtherColumns(
                columns.values(),
                columns.values().stream().anyMatch(column -> column.type().isCounter()),
                !ddl.clustering().isEmpty());
    }

    /** Checks columns outside the key against the kind of table that they are in. */
    void checkOtherColumns(Collection<Column> columns, boolean counters, boolean clustered) {
        for (Column column : columns) {
            Refusal.when(
                    column.type().isCounter() != counters,
                    "Keep the counters in a table of their own",
                    "%s would hold counters beside other columns, such as %s",
                    ddl.name(),
                    column.name());
            Refusal.when(
                    column.role() == Role.STATIC && !clustered,
                    "Remove STATIC",
                    "%s is static in a table without clustering columns",
                    column.name());
        }
    }

    void checkNewView(Table base) {
        Refusal.when(base.view(), "Select from " + base.base(), "A view cannot select from the view %s", base.name());
        Refusal.when(
                base.holdsCounters(),
                "Keep a second table of counters",
                "A view cannot select from %s, which holds counters",
                base.name());
        ddl.used().forEach(name -> Refusal.column(base, name));
        checkKey(base.columnNames());
        String fix = "Key the view by all of " + base.describeKey() + ", and at most one other column";
        List<String> lacking = base.primaryKey().stream()
                .filter(name -> !ddl.primaryKey().contains(name))
                .toList();
        Refusal.when(!lacking.isEmpty(), fix, "The view's primary key lacks %s of its table's", CqlText.names(lacking));
        Refusal.when(
                ddl.primaryKey().size() > base.primaryKey().size() + 1,
                fix,
                "The view's primary key has more than one column that its table's lacks");
    }

    private void checkKey(Collection<String> columns) {
        Set<String> seen = new HashSet<>();
        for (String name : ddl.primaryKey()) {
            if (!columns.contains(name)) {
                throw Refusal.unknown(
                        Refusal.Ground.UNKNOWN_COLUMN,
                        "The PRIMARY KEY names " + Identifiers.quote(name) + ", which is no column",
                        name,
                        columns,
                        "Declare the column");
            }
            Refusal.when(!seen.add(name), "Name it once", "The PRIMARY KEY names %s twice", name);
        }
        List<String> ordered = ddl.ordered().stream().distinct().toList();
        Refusal.when(
                !ordered.isEmpty() && Collections.indexOfSubList(ddl.clustering(), ordered) != 0,
                ddl.clustering().isEmpty()
                        ? "Remove CLUSTERING ORDER, or add a clustering column to the key"
                        : "Order by " + CqlText.names(ddl.clustering()),
                "CLUSTERING ORDER names %s, and must follow the clustering columns from the left",
                CqlText.names(ordered));
    }
}
