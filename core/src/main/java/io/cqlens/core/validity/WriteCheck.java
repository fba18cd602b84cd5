package io.cqlens.core.validity;

import io.cqlens.core.cql.ColumnChange;
import io.cqlens.core.cql.ColumnChange.Form;
import io.cqlens.core.cql.Parsed;
import io.cqlens.core.cql.Parsed.Verb;
import io.cqlens.core.cql.Relation;
import io.cqlens.core.cql.Term;
import io.cqlens.core.rules.advice.CqlText;
import io.cqlens.core.schema.Column;
import io.cqlens.core.schema.Column.Role;
import io.cqlens.core.schema.DataType;
import io.cqlens.core.schema.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Refuses the INSERTs, UPDATEs and DELETEs that Cassandra refuses on a given table. */
final class WriteCheck {
    private final Parsed.Mutation write;
    private final Table table;
    private final boolean conditional;

    WriteCheck(Parsed.Mutation write, Table table) {
        this.write = write;
        this.table = table;
        this.conditional = write.condition().isPresent();
    }

    void check() {
        Refusal.when(
                table.view(),
                "Write to " + table.base(),
                "%s is a materialized view, which cannot be written",
                table.name());
        if (table.holdsCounters()) {
            String fix = "Change a counter with a plain UPDATE, as in SET n = n + 1";
            Refusal.when(write.verb() == Verb.INSERT, fix, "%s holds counters, which cannot be inserted", table.name());
            Refusal.when(conditional, fix, "%s holds counters, whose writes cannot have a condition", table.name());
            Refusal.when(
                    write.using().ttl() != null || write.using().timestamp() != null,
                    fix,
                    "%s holds counters, whose writes cannot have a TTL or a timestamp",
                    table.name());
        }
        Refusal.when(
                conditional && write.using().timestamp() != null,
                "Remove USING TIMESTAMP",
                "A conditional write cannot set its own timestamp");
        if (write.verb() != Verb.INSERT) {
            write.changes().forEach(this::checkChange);
            for (Relation condition : write.condition().relations()) {
                String name = condition.columns().get(0);
                Refusal.when(
                        table.primaryKey().contains(name),
                        "Use IF EXISTS to ask for the row",
                        "IF cannot test the primary key column %s",
                        name);
            }
            checkWhere(new WhereClause(table, write.where()));
        } else if (write.json() == null) {
            checkInsert();
        }
    }

    private void checkInsert() {
        Set<String> given = new HashSet<>();
        for (ColumnChange change : write.changes()) {
            Refusal.when(!given.add(change.column()), "Name it once", "The INSERT names %s twice", change.column());
        }
        boolean partitionOnly = onlyStatic() && Collections.disjoint(given, table.clustering());
        List<String> missing = new ArrayList<>(partitionOnly ? table.partitionKey() : table.primaryKey());
        missing.removeAll(given);
        Refusal.when(
                !missing.isEmpty(),
                "Give a value for every column of " + table.describeKey(),
                "The INSERT lacks %s of the primary key",
                CqlText.names(missing));
    }

    private void checkChange(ColumnChange change) {
        Column column = Refusal.column(table, change.column());
        String name = column.name();
        DataType type = column.type();
        Refusal.when(
                column.role().isKey(),
                "A key cannot change: delete the row, and insert it under the new key",
                "%s is in the primary key, so it cannot be %s",
                name,
                change.form() == Form.DELETE ? "deleted by itself" : "SET");
        boolean counter = type.isCounter();
        Refusal.when(
                counter && change.form() == Form.SET,
                "Write " + name + " = " + name + " + ?",
                "%s is a counter, which can only be raised or lowered",
                name);
        boolean inPart = change.target() instanceof Term.Part;
        boolean relative = change.form() != Form.SET && change.form() != Form.DELETE;
        Refusal.when(
                type.frozen() && (inPart || relative),
                "Write the whole value",
                "%s is frozen, so it cannot be changed in part",
                name);
        // From version 4.1 a conditional write can add to a number, since it reads the row.
        Refusal.when(
                relative && !conditional && !counter && LiteralTypes.isNative(type),
                "Write the new value, or keep the count in a table of counters",
                "%s is neither a counter nor a collection, so it cannot be added to or taken from",
                name);
        Refusal.when(
                change.form() == Form.PREPEND
                        && (counter || (type.isCollection() && !type.name().equals("list"))),
                "Write " + name + " = " + name + " + ?",
                "%s is no list, so nothing can be put before it",
                name);
    }

    private void checkWhere(WhereClause where) {
        if (where.isUnusual()) {
            return;
        }
        String fix = "Give the primary key " + table.describeKey()
                + " with = or IN, and read the keys first if they are not known";
        Verb verb = write.verb();
        Refusal.when(where.isOnToken() && !where.pinsPartition(), fix, "%s cannot restrict token()", verb);
        List<Relation> others = where.onOtherColumns();
        if (!others.isEmpty()) {
            throw Refusal.of(
                    fix + ". IF can test other columns",
                    "The WHERE clause of %s takes only primary key columns, and %s is none",
                    verb,
                    others.get(0).columns().get(0));
        }
        where.checkRepeats();
        Refusal.when(
                !where.pinsPartition(),
                fix,
                "The %s lacks = or IN on %s of the partition key",
                verb,
                CqlText.names(where.unpinned(table.partitionKey())));
        if (onlyStatic()) {
            Refusal.when(
                    !where.on(Role.CLUSTERING).isEmpty(),
                    "Give the partition key alone",
                    "The %s changes only static columns, so it cannot restrict clustering columns",
                    verb);
            return;
        }
        List<String> open = where.unpinned(table.clustering());
        boolean needsRow = verb == Verb.UPDATE
                || conditional
                || touches(write.changes().stream().map(ColumnChange::column), Role.REGULAR);
        Refusal.when(
                needsRow && !open.isEmpty(),
                fix,
                "The %s lacks = or IN on %s of the primary key",
                verb,
                CqlText.names(open));
        String pastPrefix = where.clusteringPastPrefix();
        if (pastPrefix != null) {
            throw new Refusal(
                    Refusal.Ground.OTHER, "A DELETE cannot filter, and " + where.describeGap(pastPrefix), fix);
        }
        for (Relation relation : write.where()) {
            boolean several = relation.comparison() == Relation.Comparison.IN
                    && relation.right().children().size() > 1;
            Refusal.when(
                    conditional && several,
                    "Send one statement for each row",
                    "A conditional write cannot name several rows with IN");
        }
    }

    /** Whether it is about the partition's static columns and no row. */
    private boolean onlyStatic() {
        Set<String> named = ColumnNames.of(write);
        return !write.changes().isEmpty()
                && touches(named.stream(), Role.STATIC)
                && !touches(named.stream(), Role.REGULAR);
    }

    private boolean touches(Stream<String> columns, Role role) {
        return columns.anyMatch(name -> Refusal.column(table, name).role() == role);
    }
}
