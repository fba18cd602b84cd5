package io.cqlens.core.lint;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Suppliers;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.SetMultimap;
import io.cqlens.core.cql.Parsed;
import io.cqlens.core.schema.Column;
import io.cqlens.core.schema.DdlOutline;
import io.cqlens.core.schema.DdlOutline.Subject;
import io.cqlens.core.schema.Schema;
import io.cqlens.core.schema.Table;
import io.cqlens.core.schema.TableName;
import io.cqlens.core.validity.ColumnNames;
import io.cqlens.core.validity.DefinitionCheck;
import io.cqlens.core.validity.KnownSchema;
import io.cqlens.core.validity.Refusal;
import io.cqlens.core.validity.Refusal.Ground;
import io.cqlens.core.validity.Typos;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs the migrations on a {@link KnownSchema}, and finds the statements that do not parse or that Cassandra would refuse.
 * It decides which state of the schema each is judged against, and when the files are too unclear for a verdict.
 */
final class InvalidStatements {
    /** @param table {@link TableName#NONE} if the statement names none that can be read */
    record Invalid(FoundStatement statement, TableName table, String message, String fix) {}

    private final Scripts scripts;
    private final List<ReadStatement> statements;
    private final KnownSchema known;
    private final List<Invalid> found = new ArrayList<>();

    /** The files that hold DDL on each name, without its keyspace. */
    private final SetMultimap<String, String> definingFiles = LinkedHashMultimap.create();

    private final Map<String, Integer> fileNumbers = new HashMap<>();
    private final Set<String> filesWithDdl = new HashSet<>();
    private final Map<TableName, String> creatingFiles = new HashMap<>();
    private final Set<String> keyspacesThatMayBeOlder = new HashSet<>();

    /** The tables of the given schema that the files create again, because they are the history that led to it. */
    private final Set<String> restated = new HashSet<>();

    private final Schema finalSchema;
    private final Supplier<List<KnownSchema>> beforeAndAfter;

    InvalidStatements(Scripts scripts, Schema finalSchema) {
        this.scripts = scripts;
        // What a down section finds depends on the migrations that were undone before it, so it need only parse.
        this.statements = scripts.statements().stream()
                .filter(one -> !one.down() || !one.parses())
                .map(ReadStatement::of)
                .toList();
        this.known = new KnownSchema(scripts.base());
        this.finalSchema = finalSchema;
        this.beforeAndAfter =
                Suppliers.memoize(() -> List.of(new KnownSchema(scripts.base()), new KnownSchema(finalSchema)));
    }

    /** @param migrating is shown each DDL statement of a migration, with the schema as it stands before it */
    List<Invalid> find(BiConsumer<ReadStatement, KnownSchema> migrating) {
        statements.forEach(this::survey);
        List<ReadStatement> queries = new ArrayList<>();
        for (ReadStatement statement : statements) {
            DdlOutline ddl = statement.ddl();
            if (statement.parsed() == null || (statement.inCode() && ddl == null)) {
                queries.add(statement);
            } else if (ddl != null && statement.inCode()) {
                defineInCode(statement, ddl);
            } else if (ddl != null) {
                migrating.accept(statement, known);
                migrate(statement, ddl);
            } else if (isOfMigration(statement)) {
                judge(statement, true);
            } else if (!isSeedThatFits(statement)) {
                queries.add(statement);
            }
        }
        scripts.changedInCode().forEach(known::doubt);
        for (ReadStatement query : queries) {
            if (query.parsed() == null) {
                judgeUnparsed(query);
            } else {
                judge(query, false);
            }
        }
        return found;
    }

    /** Notes where each name is defined, and doubts those whose definition cannot be followed. */
    private void survey(ReadStatement statement) {
        DdlOutline ddl = statement.ddl();
        boolean unread = statement.parsed() == null;
        fileNumbers.putIfAbsent(statement.file(), fileNumbers.size());
        if (statement.found().down()) {
            return;
        }
        if (ddl == null) {
            if (unread && !statement.inCode() && statement.tokens().isWord(0, "create")) {
                known.doubtAbsence();
            }
        } else if (unread || (statement.inCode() && !ddl.creates())) {
            if (!ddl.drops() && ddl.subject() != Subject.KEYSPACE) {
                known.doubt(ddl.name());
            }
        } else {
            definingFiles.put(ddl.name().table(), statement.file());
            definingFiles.put(ddl.indexName(), statement.file());

            filesWithDdl.add(statement.file());
        }
    }

    private boolean isOfMigration(ReadStatement statement) {
        return !statement.markers()
                && (filesWithDdl.contains(statement.file()) || RunningOrder.isVersioned(statement.file()));
    }

    /** A file of writes with literals may be a migration whatever its name, so it is enough that it fits where it stands. */
    private boolean isSeedThatFits(ReadStatement statement) {
        List<TableName> tables = tablesOf(statement);
        return !statement.markers()
                && !(statement.parsed() instanceof Parsed.Select)
                && tables.stream().allMatch(table -> known.definition(table) != null)
                && refusalOf(statement, known) == null;
    }

    private void migrate(ReadStatement statement, DdlOutline ddl) {
        TableName name = ddl.name();
        DefinitionCheck check = new DefinitionCheck(known, ddl);
        if (check.createsWhatExists() && isCreatedElsewhere(statement, ddl)) {
            return;
        }
        try {
            check.check();
        } catch (Refusal refusal) {
            if (isSureOfDdl(statement, ddl, refusal)) {
                add(statement, name, refusal);
                if (!ddl.creates() || ddl.subject() == Subject.INDEX || refusal.ground() == Ground.NAME_TAKEN) {
                    return;
                }
            }
            // The statements that build on this one would only repeat its fault.
            known.doubt(name);
        }
        if (check.createsWhatExists() && ddl.conditional()) {
            return;
        }
        if (ddl.subject() == Subject.KEYSPACE
                && ddl.creates()
                && statement.found().problem() != null
                && !statement.found().standIns()) {
            found.add(
                    new Invalid(
                            statement.found(),
                            name,
                            "Cassandra would refuse it: " + statement.found().problem(),
                            "Write WITH replication = {'class': 'NetworkTopologyStrategy', ...} with a number for each datacenter"));
        }
        Table indexed = ddl.drops() && ddl.subject() == Subject.INDEX ? known.tableOfIndex(name) : null;
        known.apply(statement.tokens(), statement.found().keyspace(), ddl);
        if (ddl.creates()) {
            creatingFiles.put(created(ddl), statement.file());
            if (ddl.subject() == Subject.KEYSPACE && ddl.conditional()) {
                keyspacesThatMayBeOlder.add(name.keyspace());
            }
        } else if (ddl.drops() && mayBeCleanUp(statement, name)) {
            known.doubt(indexed == null ? name : indexed.name());
        }
    }

    /** A file without a version that drops what it did not create is more often a test's than a step of the schema. */
    private boolean mayBeCleanUp(ReadStatement drop, TableName name) {
        String creator = creatingFiles.get(name);
        return !RunningOrder.isVersioned(drop.file())
                && (creator == null ? !scripts.base().declares(name.keyspace()) : !creator.equals(drop.file()));
    }

    private static TableName created(DdlOutline ddl) {
        return ddl.subject() == Subject.INDEX ? new TableName(ddl.name().keyspace(), ddl.indexName()) : ddl.name();
    }

    /** Whether what exists comes from a schema or a file that need not run before this one. It is then in doubt. */
    private boolean isCreatedElsewhere(ReadStatement statement, DdlOutline ddl) {
        String creator = creatingFiles.get(created(ddl));
        boolean elsewhere =
                creator == null ? restatesBase(statement, ddl) : !RunningOrder.isSure(creator, statement.file());
        if (elsewhere && ddl.subject() != Subject.KEYSPACE) {
            known.doubt(ddl.name());
        }
        return elsewhere;
    }

    /** Whether the given schema has the thing because this statement has run already. */
    private boolean restatesBase(ReadStatement statement, DdlOutline ddl) {
        if (ddl.subject() != Subject.TABLE && ddl.subject() != Subject.VIEW) {
            return true;
        }
        Table before = scripts.base().table(ddl.name());
        Table after = finalSchema.table(ddl.name());
        boolean same = before != null
                && (after == null
                        || (before.describeKey().equals(after.describeKey())
                                && ddl.declared().stream()
                                        .map(Column::name)
                                        .allMatch(column ->
                                                after.column(column) == null || before.column(column) != null)));
        if (same && restated.add(ddl.name().table()) && !ddl.conditional()) {
            scripts.leaveUnchecked(
                    statement.found(), "the given schema has this table, so its migrations are taken to have run");
        }
        return same;
    }

    private boolean isSureOfDdl(ReadStatement statement, DdlOutline ddl, Refusal refusal) {
        TableName name = ddl.name();
        boolean absent = refusal.ground() == Ground.UNKNOWN_OBJECT;
        if (absent
                && !refusal.hasGuess()
                && keyspacesThatMayBeOlder.contains(name.keyspace())
                && !isEverCreated(name)) {
            // CREATE KEYSPACE IF NOT EXISTS also heads migrations that build on a keyspace which is there.
            known.doubt(new TableName(name.keyspace(), ""));
            return false;
        }
        List<String> names = new ArrayList<>(List.of(name.table()));
        if (absent) {
            Optional.ofNullable(ddl.source()).ifPresent(source -> names.add(source.table()));
            ddl.declared().forEach(column -> column.type().involved().forEach(names::add));
        }
        boolean ownFault = ddl.creates() && ddl.subject() == Subject.TABLE && !absent;
        return !mayBeStandIn(statement, refusal)
                && (ownFault
                        || (!mayRunFirst(statement, names) && (restated.isEmpty() || creatingFiles.containsKey(name))));
    }

    private boolean isEverCreated(TableName name) {
        return creatingFiles.containsKey(name) || finalSchema.table(name) != null;
    }

    /** Whether a file that changes one of these names was read later, but could run before this statement. */
    private boolean mayRunFirst(ReadStatement statement, List<String> names) {
        return names.stream()
                .filter(name -> !name.isEmpty())
                .flatMap(name -> definingFiles.get(name).stream())
                .anyMatch(file -> fileNumbers.getOrDefault(file, 0) > fileNumbers.getOrDefault(statement.file(), 0)
                        && !RunningOrder.isSure(file, statement.file()));
    }

    /** A placeholder may stand for a value, a type, or another keyspace than the one that is assumed. */
    private static boolean mayBeStandIn(ReadStatement statement, Refusal refusal) {
        return statement.found().standIns()
                && !refusal.hasGuess()
                && switch (refusal.ground()) {
                    case VALUE, NAME_TAKEN -> true;
                    case UNKNOWN_OBJECT -> !statement.inCode();
                    case UNKNOWN_COLUMN -> statement.ddl() != null;
                    case OTHER -> false;
                };
    }

    /** Finds only what is wrong with it on any cluster, since nothing tells when it runs. */
    private void defineInCode(ReadStatement statement, DdlOutline ddl) {
        try {
            new DefinitionCheck(new KnownSchema(Schema.EMPTY), ddl).check();
            if (ddl.creates()) {
                known.apply(statement.tokens(), statement.found().keyspace(), ddl);
            }
        } catch (Refusal refusal) {
            known.doubt(ddl.name());
            if (!mayBeStandIn(statement, refusal)) {
                add(statement, ddl.name(), refusal);
            }
        }
    }

    /** @param midway whether later migrations are still to be applied */
    private void judge(ReadStatement statement, boolean midway) {
        List<TableName> tables = tablesOf(statement);
        Refusal refusal = refusalOf(statement, known);
        if (refusal == null
                && !midway
                && tables.stream().anyMatch(table -> restated.contains(table.table()))
                && refusalOf(statement, beforeAndAfter.get().get(0)) != null) {
            refusal = refusalOf(statement, beforeAndAfter.get().get(1));
        }
        if (refusal == null || (midway && mayRunFirst(statement, Lists.transform(tables, TableName::table)))) {
            return;
        }
        if (mayBeStandIn(statement, refusal)) {
            if (refusal.ground() != Ground.VALUE) {
                scripts.leaveUnchecked(
                        statement.found(), "the schema lacks its table, whose name may depend on a placeholder");
            }
        } else if (statement.inCode() && fitsNamesake(statement)) {
            scripts.leaveUnchecked(
                    statement.found(), "its columns are unlike the table's, so it may be for another database");
        } else {
            add(statement, tables.isEmpty() ? TableName.NONE : tables.get(0), refusal);
        }
    }

    private void judgeUnparsed(ReadStatement statement) {
        Respelling respelt = Respelling.of(statement.tokens());
        DdlOutline ddl = statement.ddl();
        List<TableName> tables = ddl != null
                ? List.of(ddl.name())
                : respelt == null ? List.of() : statement.accessCheck(known).tables(respelt.parsed());
        found.add(new Invalid(
                statement.found(),
                tables.isEmpty() ? TableName.NONE : resolved(tables.get(0)),
                "It does not parse: " + requireNonNullElse(statement.found().problem(), "this is not a CQL statement"),
                respelt == null
                        ? "Correct the statement. No other rule can check it until it parses"
                        : "Did you mean " + respelt.keyword() + "?"));
    }

    /** Whether it names several columns that are nothing like the table's, as a query on its namesake in another database does. */
    private boolean fitsNamesake(ReadStatement statement) {
        if (!(statement.parsed() instanceof Parsed.Access access)
                || !access.table().keyspace().isEmpty()) {
            return false;
        }
        Table table = known.definition(tablesOf(statement).get(0));
        List<String> columns = table == null ? List.of() : table.columnNames();
        return table != null
                && ColumnNames.of(access).stream()
                                .filter(column -> !columns.contains(column) && Typos.nearest(column, columns) == null)
                                .count()
                        > 1;
    }

    private List<TableName> tablesOf(ReadStatement statement) {
        return statement.accessCheck(known).tables(requireNonNull(statement.parsed()));
    }

    private static @Nullable Refusal refusalOf(ReadStatement statement, KnownSchema against) {
        try {
            statement.accessCheck(against).check(requireNonNull(statement.parsed()));
            return null;
        } catch (Refusal refusal) {
            return refusal;
        }
    }

    private void add(ReadStatement statement, TableName table, Refusal refusal) {
        found.add(new Invalid(statement.found(), resolved(table), refusal.message(), refusal.fix()));
    }

    private TableName resolved(TableName name) {
        Table table = name.keyspace().isEmpty() ? known.definition(name) : null;
        return table == null ? name : table.name();
    }
}
