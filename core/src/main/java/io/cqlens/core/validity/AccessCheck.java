package io.cqlens.core.validity;

import io.cqlens.core.cql.Identifiers;
import io.cqlens.core.cql.Parsed;
import io.cqlens.core.cql.QualifiedName;
import io.cqlens.core.cql.Term;
import io.cqlens.core.cql.TokenCursor;
import io.cqlens.core.cql.Tokens;
import io.cqlens.core.schema.DataType;
import io.cqlens.core.schema.Table;
import io.cqlens.core.schema.TableName;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Refuses the reads, writes and batches that Cassandra refuses, as far as a schema is sure of their tables. */
public final class AccessCheck {
    private final KnownSchema schema;
    private final Tokens tokens;
    private final String keyspace;

    /** @param keyspace the one in use, or empty */
    public AccessCheck(KnownSchema schema, Tokens tokens, String keyspace) {
        this.schema = schema;
        this.tokens = tokens;
        this.keyspace = keyspace;
    }

    /** The one read or write of a statement, or the members of its batch. */
    public static List<Parsed.Access> accesses(Parsed statement) {
        if (statement instanceof Parsed.Batch batch) {
            return List.copyOf(batch.members());
        }
        return statement instanceof Parsed.Access access ? List.of(access) : List.of();
    }

    /** The tables that the statement reads, writes or truncates. */
    public List<TableName> tables(Parsed statement) {
        TokenCursor cursor = new TokenCursor(tokens);
        if (cursor.accept("truncate")) {
            cursor.acceptOneOf(List.of("table", "columnfamily"));
            return cursor.atQualifiedName() ? List.of(name(cursor.qualifiedName())) : List.of();
        }
        return accesses(statement).stream()
                .map(access -> name(access.table()))
                .distinct()
                .toList();
    }

    /** @throws Refusal with the first cause that it finds */
    public void check(Parsed statement) {
        tables(statement).forEach(schema::require);
        accesses(statement).forEach(this::checkAccess);
        if (statement instanceof Parsed.Batch batch) {
            checkBatch(batch);
        }
    }

    private void checkAccess(Parsed.Access access) {
        Table table = schema.sure(name(access.table()));
        Set<String> columns = ColumnNames.of(access);
        // DataStax Enterprise adds this column, and serves it from a search index that no CQL schema shows.
        if (table == null || columns.contains("solr_query")) {
            return;
        }
        columns.forEach(column -> Refusal.column(table, column));
        ColumnNames.fields(access).forEach(field -> checkField(field, table));
        if (access instanceof Parsed.Select select) {
            new ReadCheck(select, table).check();
        } else if (access instanceof Parsed.Mutation write) {
            new WriteCheck(write, table).check();
        }
        LiteralTypes.check(access, table, tokens);
    }

    private void checkField(Term.Field field, Table table) {
        if (field.owner() instanceof Term.ColumnName column) {
            DataType type = schema.type(new TableName(
                    table.name().keyspace(), table.typeOf(column.name()).name()));
            if (type != null && !type.fields().contains(field.name())) {
                throw Refusal.unknown(
                        Refusal.Ground.UNKNOWN_COLUMN,
                        "The type " + type.name() + " has no field " + Identifiers.quote(field.name()),
                        field.name(),
                        type.fields(),
                        "Add the field in a migration");
            }
        }
    }

    private void checkBatch(Parsed.Batch batch) {
        Set<Boolean> counters = new HashSet<>();
        Set<String> tables = new TreeSet<>();
        boolean conditional = false;
        boolean ownTimestamps = false;
        for (Parsed.Mutation member : batch.members()) {
            Table table = schema.sure(name(member.table()));
            if (table != null) {
                counters.add(table.holdsCounters());
            }
            tables.add(member.table().name());
            conditional |= member.condition().isPresent();
            ownTimestamps |= member.using().timestamp() != null;
        }
        String apart = "Put the counters in a BEGIN COUNTER BATCH of their own";
        Refusal.when(counters.size() > 1, apart, "A batch cannot mix counters with other writes");
        Refusal.when(
                counters.contains(true) && !batch.counter() && !batch.unlogged(),
                apart,
                "A logged batch cannot change counters");
        Refusal.when(
                counters.contains(false) && batch.counter(),
                "Remove COUNTER",
                "A counter batch can change only counters");
        Refusal.when(
                conditional && tables.size() > 1,
                "Send the conditional write first, and the others once it is applied",
                "A batch with a condition cannot span tables, and this one writes %s",
                String.join(" and ", tables));
        Refusal.when(
                batch.using().timestamp() != null && (conditional || ownTimestamps),
                "Remove the batch's USING TIMESTAMP",
                "A batch cannot have a timestamp if a member has a condition or a timestamp of its own");
    }

    private TableName name(QualifiedName name) {
        return TableName.of(name, keyspace);
    }
}
