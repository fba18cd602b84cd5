package io.cqlens.core.validity;

import io.cqlens.core.cql.CqlException;
import io.cqlens.core.cql.Identifiers;
import io.cqlens.core.cql.Tokens;
import io.cqlens.core.schema.DataType;
import io.cqlens.core.schema.DdlOutline;
import io.cqlens.core.schema.DdlOutline.Subject;
import io.cqlens.core.schema.Schema;
import io.cqlens.core.schema.SchemaLoader;
import io.cqlens.core.schema.Table;
import io.cqlens.core.schema.TableName;
import io.cqlens.core.validity.Refusal.Ground;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A schema as migrations build it, together with how much of it is sure. Only what is sure can refuse a statement. */
public final class KnownSchema {
    private final SchemaLoader loader;

    /** The keyspaces whose every table is known, because their CREATE or DROP was seen. */
    private final Set<String> whole;

    private final Set<TableName> dropped = new HashSet<>();

    /** Names of tables and types, without a keyspace, since the doubt may be which keyspace a statement meant. */
    private final Set<String> doubted = new HashSet<>();

    /** The tables that may have fewer indexes on the server than here. */
    private final Set<TableName> maybeAbsentIndexes = new HashSet<>();

    private boolean gaps;

    public KnownSchema(Schema base) {
        loader = new SchemaLoader(base);
        whole = new HashSet<>(loader.keyspaces());
    }

    /** From now on nothing is refused for what this table or type has or lacks, or for its absence. */
    public void doubt(TableName name) {
        if (name.table().isEmpty()) {
            whole.remove(name.keyspace());
        } else {
            doubted.add(name.table());
        }
    }

    /** Says that something was defined whose name is not known, so that no name is sure to be absent. */
    public void doubtAbsence() {
        gaps = true;
    }

    /** Applies DDL that {@link DefinitionCheck} did not refuse. */
    public void apply(Tokens statement, String keyspace, DdlOutline ddl) {
        TableName name = ddl.name();
        if (ddl.subject() == Subject.INDEX) {
            doubtIndexes(ddl);
        }
        boolean namesTable = ddl.subject() == Subject.TABLE || ddl.subject() == Subject.VIEW;
        Table meant = definition(name);
        // The loader tells a name with a keyspace from one without, though here both may mean one table.
        if (namesTable
                && meant != null
                && !meant.name().equals(name)
                && (!ddl.creates() || meant.name().keyspace().isEmpty())) {
            doubt(name);
        }
        try {
            loader.apply(statement, keyspace);
        } catch (CqlException e) {
            doubt(name);
            return;
        }
        if (ddl.subject() == Subject.KEYSPACE && (ddl.creates() || ddl.drops())) {
            whole.add(name.keyspace());
        }
        if (ddl.drops() && (namesTable || ddl.subject() == Subject.KEYSPACE)) {
            dropped.add(name);
        }
    }

    /** Notes where the server's indexes could come out otherwise than the ones here. */
    private void doubtIndexes(DdlOutline ddl) {
        Table table = ddl.drops() ? tableOfIndex(ddl.name()) : definition(ddl.name());
        if (table == null) {
            return;
        }
        if (ddl.drops()) {
            // The server numbers unnamed indexes of one column, which share a name here.
            long namesakes = table.indexes().stream()
                    .filter(index -> index.name().equals(ddl.name().table()))
                    .count();
            if (namesakes > 1 || !table.name().keyspace().equals(ddl.name().keyspace())) {
                doubt(table.name());
            }
            return;
        }
        // With IF NOT EXISTS the server also skips an index that equals one of another name.
        boolean mayRepeat =
                table.indexes().stream().anyMatch(index -> ddl.used().contains(index.column()));
        if (ddl.conditional() && mayRepeat) {
            maybeAbsentIndexes.add(table.name());
        }
    }

    /** What a name stands for, sure or not. A name without a keyspace, on either side, matches if only one table has it. */
    public @Nullable Table definition(TableName name) {
        return find(loader.tables(), name);
    }

    /**
     * The table that a statement names, or null if its definition is not sure.
     *
     * @throws Refusal if it is sure not to exist
     */
    @Nullable
    Table require(TableName name) {
        Table table = sure(name);
        if (table == null && definition(name) == null && isSurelyAbsent(name) && hasHadTables(name.keyspace())) {
            if (dropped.contains(name)) {
                throw new Refusal(
                        Ground.UNKNOWN_OBJECT,
                        "A migration has dropped " + name,
                        "Remove the statement, or keep the table");
            }
            throw Refusal.unknown(
                    Ground.UNKNOWN_OBJECT,
                    "The keyspace " + name.keyspace() + " has no table " + Identifiers.quote(name.table()),
                    name.table(),
                    tablesIn(name.keyspace()).map(other -> other.name().table()).toList(),
                    "Create the table in an earlier migration, or give lint the file that does");
        }
        return table;
    }

    /** A keyspace that the files create and leave empty gets its tables from elsewhere, such as an object mapper. */
    private boolean hasHadTables(String keyspace) {
        return tablesIn(keyspace).findAny().isPresent()
                || dropped.stream().anyMatch(name -> name.keyspace().equals(keyspace));
    }

    @Nullable
    Table sure(TableName name) {
        Table table = name.holdsUserData() && !doubted.contains(name.table()) ? definition(name) : null;
        return table == null || loader.isApproximate(table.name()) ? null : table;
    }

    /** A user type, or null if it is not defined or not sure. */
    public @Nullable DataType type(TableName name) {
        return doubted.contains(name.table()) ? null : find(loader.types(), name);
    }

    /** For a name that no table or type has. */
    boolean isSurelyAbsent(TableName name) {
        return name.holdsUserData()
                && !doubted.contains(name.table())
                && !gaps
                && (whole.contains(name.keyspace()) || dropped.contains(name));
    }

    boolean isDoubted(TableName name) {
        return doubted.contains(name.table());
    }

    boolean isSureOfIndexes(TableName table) {
        return !maybeAbsentIndexes.contains(table);
    }

    boolean hasDoubts() {
        return !doubted.isEmpty();
    }

    /** Whether a table or a type has exactly this keyspace and name. */
    boolean isTaken(Subject subject, TableName name) {
        return switch (subject) {
            case KEYSPACE -> loader.keyspaces().contains(name.keyspace());
            case TYPE -> loader.types().containsKey(name);
            default -> loader.tables().containsKey(name);
        };
    }

    /** The tables that are in the keyspace, or may be. */
    public Stream<Table> tablesIn(String keyspace) {
        return loader.tables().values().stream().filter(table -> table.name().mayBeIn(keyspace));
    }

    List<String> typeNames() {
        return loader.types().keySet().stream().map(TableName::table).toList();
    }

    public @Nullable Table tableOfIndex(TableName index) {
        return tablesIn(index.keyspace())
                .filter(table -> table.indexes().stream()
                        .anyMatch(candidate -> candidate.name().equals(index.table())))
                .findFirst()
                .orElse(null);
    }

    private static <T> @Nullable T find(Map<TableName, T> defined, TableName name) {
        T found = defined.getOrDefault(name, defined.get(new TableName("", name.table())));
        if (found != null || !name.keyspace().isEmpty()) {
            return found;
        }
        List<TableName> namesakes =
                defined.keySet().stream().filter(name::mayBe).toList();
        return namesakes.size() == 1 ? defined.get(namesakes.get(0)) : null;
    }
}
