package io.cqlens.core.lint;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import io.cqlens.core.cql.CqlException;
import io.cqlens.core.cql.QualifiedName;
import io.cqlens.core.cql.Script;
import io.cqlens.core.cql.Tokens;
import io.cqlens.core.document.Position;
import io.cqlens.core.document.SourceWindow;
import io.cqlens.core.document.Window;
import io.cqlens.core.error.BadInputException;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.lint.LintFile.Database;
import io.cqlens.core.lint.migration.MigrationOrder;
import io.cqlens.core.production.ProductionUse;
import io.cqlens.core.schema.Schema;
import io.cqlens.core.schema.SchemaLoader;
import io.cqlens.core.schema.TableName;
import io.cqlens.core.text.Numbers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The statements of all files, and the schema that they add up to. */
public final class Scripts {
    private static final int ERRORS_SHOWN = 5;

    private final Window window;
    private final Schema base;
    private final String firstKeyspace;
    private final SchemaLoader loader;
    private final KnownTables tables;
    private final Triage triage;
    private final List<FoundStatement> statements = new ArrayList<>();
    private final List<NotChecked> notChecked = new ArrayList<>();
    private final Map<TextSpan, List<MarkedLine>> excerpts = new HashMap<>();
    private final Map<TableName, Position> definitions = new HashMap<>();

    /** Where each table that only a program creates is first created, and with which words. */
    private record Creation(LintFile file, String words) {}

    private final Map<String, Creation> createdInCode = new HashMap<>();

    private final Set<TableName> changedInCode = new HashSet<>();
    private final boolean hasCode;

    /**
     * @param files in the order given, which holds unless a migration tool has another
     * @param firstKeyspace the one in use in each file until it says USE, or empty
     * @throws BadInputException if a comment that silences a rule is wrong
     */
    public Scripts(Window window, Schema base, List<LintFile> files, String firstKeyspace) {
        List<String> errors =
                files.stream().flatMap(file -> file.errors.stream()).distinct().toList();
        if (!errors.isEmpty()) {
            throw new BadInputException(Numbers.some(errors, ERRORS_SHOWN));
        }
        this.window = window;
        this.base = base;
        this.firstKeyspace = firstKeyspace;
        loader = new SchemaLoader(base);
        tables = new KnownTables(base);
        triage = new Triage(tables);
        List<LintFile> code = files.stream()
                .filter(file -> file.isCode)
                .sorted(Comparator.comparing(LintFile::isTest))
                .toList();
        hasCode = !code.isEmpty();
        addScripts(files.stream().filter(file -> !file.isCode).toList());
        // Programs create their tables before they query them, whichever file comes first.
        Predicate<Wording> createsFirst =
                wording -> wording.opensWith("create") && !wording.has("on") && !wording.has("view");
        code.forEach(file -> addStrings(file, createsFirst));
        code.forEach(file -> addStrings(file, wording -> wording.isDefinition() && !createsFirst.test(wording)));
        code.forEach(file -> addStrings(file, wording -> !wording.isDefinition()));
    }

    private void addScripts(List<LintFile> files) {
        SetMultimap<String, Database> byFolder = HashMultimap.create();
        files.stream()
                .filter(file -> file.database != Database.UNKNOWN)
                .forEach(file -> byFolder.put(file.folder(), file.database));
        for (LintFile file : MigrationOrder.sorted(files, file -> file.order)) {
            // A migration tool runs all files of a folder against one database.
            Set<Database> neighbours = byFolder.get(file.folder());
            Database database = file.database == Database.UNKNOWN && neighbours.size() == 1
                    ? neighbours.iterator().next()
                    : file.database;
            if (database == Database.OTHER && !file.sightings.isEmpty()) {
                notChecked.add(
                        new NotChecked(file.sightings.get(0).span(), "the file seems to be for another database"));
            } else {
                notChecked.addAll(file.notChecked);
                file.changedTables.forEach(tables::doubt);
                addScript(file, database);
            }
        }
    }

    private void addScript(LintFile file, Database database) {
        String keyspace = firstKeyspace;
        SchemaLoader undone = null;
        for (Sighting statement : file.sightings) {
            String doubt = triage.doubtInScript(statement, database);
            if (doubt != null) {
                skip(statement, doubt, !statement.down() && database == Database.CASSANDRA);
            } else if (statement.wording().opensWith("use")
                    && statement.filled().anyKeyspace()) {
                keyspace = firstKeyspace;
            } else if (statement.down()) {
                undone = undone == null ? new SchemaLoader(loader.schema()) : undone;
                add(statement, file, keyspace, undone);
            } else {
                keyspace = add(statement, file, keyspace, loader);
            }
        }
    }

    private void addStrings(LintFile file, Predicate<Wording> wanted) {
        for (Sighting string : file.sightings) {
            if (!wanted.test(string.wording()) || triage.isProse(string)) {
                continue;
            }
            String doubt = triage.doubtInCode(string, file.database);
            if (doubt == null && string.wording().isDefinition()) {
                doubt = doubtAboutDefinition(string, file);
            } else if (doubt == null
                    && creations(string).anyMatch(made -> made.file().isTest() && made.file() != file)) {
                doubt = "only a test in another file creates its table";
            }
            if (doubt == null) {
                add(string, file, firstKeyspace, loader);
            } else {
                skipInCode(string, doubt, file);
            }
        }
    }

    private void skipInCode(Sighting string, String reason, LintFile file) {
        Wording wording = string.wording();
        boolean ours = file.database != Database.OTHER;
        if (ours && wording.isDefinition() && !wording.opensWith("drop") && !wording.opensWith("create table")) {
            wording.tables().forEach(table -> changedInCode.add(new TableName("", table.name())));
        }
        // What scripts define stands whatever a program does to it, and what a program defines whatever its tests do.
        boolean stands = wording.tables().stream()
                        .anyMatch(table -> tables.has(table) && !createdInCode.containsKey(table.name()))
                || creations(string)
                        .anyMatch(made -> made.words().equals(wording.words())
                                || (file.isTest() && !made.file().isTest()));
        skip(string, reason, ours && !stands);
    }

    private Stream<Creation> creations(Sighting string) {
        return string.wording().tables().stream()
                .map(table -> createdInCode.get(table.name()))
                .filter(Objects::nonNull);
    }

    /** Nothing tells when a program's DDL runs, or whether it does, so it may only add what no other file defines. */
    private @Nullable String doubtAboutDefinition(Sighting string, LintFile file) {
        Wording wording = string.wording();
        if (Triage.syntaxError(string) != null) {
            return null;
        }
        List<QualifiedName> named = wording.tables();
        boolean table = wording.opensWith("create table");
        boolean adds = wording.opensWith("create")
                && (table
                        ? named.stream().noneMatch(tables::has)
                        : named.stream()
                                .skip(wording.has("view") ? 1 : 0)
                                .allMatch(one -> createdInCode.containsKey(one.name())));
        if (!adds || wording.opensWith("create keyspace")) {
            return "nothing tells when the program makes this change to the schema";
        }
        if (table) {
            named.forEach(one -> createdInCode.put(one.name(), new Creation(file, wording.words())));
        }
        return null;
    }

    private void skip(Sighting sighting, String reason, boolean changesSchema) {
        notChecked.add(new NotChecked(sighting.span(), reason));
        if (changesSchema
                && sighting.wording().isDefinition()
                && !sighting.wording().opensWith("drop")) {
            sighting.wording().tables().forEach(table -> tables.doubt(table.name()));
            if (sighting.filled().looseName() && sighting.wording().opensWith("create")) {
                tables.openNames();
            }
        }
    }

    /** Returns the keyspace in use after the statement. */
    private String add(Sighting sighting, LintFile file, String inUse, SchemaLoader target) {
        StandIns.Filled filled = sighting.filled();
        String keyspace = keyspaceOf(sighting, inUse);
        Script.Piece piece =
                new Script.Piece(sighting.span().line(), filled.text().getBytes(UTF_8), 0);
        String after = inUse;
        String problem = null;
        boolean parses = true;
        try {
            Tokens tokens = piece.tokens();
            after = SchemaLoader.keyspaceAfter(tokens, inUse);
            TableName defined = target.apply(tokens, keyspace);
            if (defined != null && !sighting.down()) {
                define(defined, sighting);
            }
        } catch (CqlException e) {
            parses = e.reason().equals(CqlException.INVALID);
            // A program's escapes and concatenations put the lines of a string out of step with those of its file.
            problem = file.isCode
                    ? e.getMessage()
                    : SchemaLoader.problem(piece, e).message();
            // Whether a down section fits the schema depends on the migrations that were undone before it.
            problem = parses && sighting.down() ? null : problem;
        }
        excerpts.put(sighting.span(), sighting.excerpt());
        statements.add(new FoundStatement(
                sighting.span(),
                sighting.wording().opensWith("use") ? after : keyspace,
                piece.text(),
                sighting.wording(),
                file.isCode,
                sighting.down(),
                filled.replaced(),
                List.copyOf(sighting.silenced()),
                problem,
                parses));
        return after;
    }

    private String keyspaceOf(Sighting sighting, String inUse) {
        List<QualifiedName> named = sighting.wording().tables();
        boolean open = sighting.filled().anyKeyspace();
        String keyspace = open ? firstKeyspace : inUse;
        return (open || keyspace.isEmpty())
                        && !named.isEmpty()
                        && !sighting.wording().opensWith("create table")
                ? tables.keyspaceOf(named.get(named.size() - 1).name(), keyspace)
                : keyspace;
    }

    private void define(TableName table, Sighting sighting) {
        tables.add(table);
        if (sighting.wording().opensWith("create") || !definitions.containsKey(table)) {
            definitions.put(table, sighting.span().position());
        }
        if (sighting.filled().looseColumns()) {
            tables.doubt(table.table());
        }
        if (sighting.filled().looseName()) {
            tables.openNames();
        }
    }

    /**
     * Refuses scripts that hold nothing like CQL, which must not pass for clean. Programs need hold none, since a hook
     * is given whatever files have changed.
     *
     * @param input what was given, to name in the refusal
     */
    public void requireCql(String input) {
        if (hasCode || !notChecked.isEmpty() || statements.stream().anyMatch(Scripts::opensAsCql)) {
            return;
        }
        throw new BadInputException(statements.stream()
                .map(first -> first.span().file() + ":" + first.span().line() + ": " + first.problem()
                        + ", and no statement parses")
                .findFirst()
                .orElse(input + " holds no CQL statement"));
    }

    private static boolean opensAsCql(FoundStatement statement) {
        Wording wording = statement.wording();
        return statement.parses()
                || wording.opensAsStatement()
                || wording.opensWith("select")
                || wording.isPunctuated();
    }

    /** Every statement, those that do not parse and those of down sections included. Scripts are in running order. */
    List<FoundStatement> statements() {
        return statements;
    }

    /** The statements that parse, without those of down sections. Each call makes the list anew. */
    List<FoundStatement> entries() {
        return statements.stream()
                .filter(found -> found.parses() && !found.down())
                .toList();
    }

    /** What looks like CQL and is not judged, by file and line. Every output format lists it. */
    public List<NotChecked> notChecked() {
        return notChecked.stream()
                .distinct()
                .sorted(Comparator.comparing((NotChecked one) -> one.span().file())
                        .thenComparingInt(one -> one.span().line()))
                .toList();
    }

    /** Lists a statement as not checked, for a judge that finds that it cannot be sure of it. */
    void leaveUnchecked(FoundStatement statement, String reason) {
        notChecked.add(new NotChecked(statement.span(), reason));
    }

    /** Ask for it after the linter has run, which may leave more statements unchecked. */
    LintListing listing(Map<String, ProductionUse> production) {
        return new LintListing(statements, excerpts, notChecked(), production);
    }

    /** The tables that a program may add a column or an index to, in a statement that is not checked. */
    Set<TableName> changedInCode() {
        return changedInCode;
    }

    /** The schema before any of the files. */
    Schema base() {
        return base;
    }

    /** What was read from each file that holds a statement. */
    List<SourceWindow> files() {
        return Multimaps.asMap(Multimaps.index(statements, one -> one.span().file())).values().stream()
                .map(this::counts)
                .toList();
    }

    private SourceWindow counts(List<FoundStatement> ofFile) {
        String file = ofFile.get(0).span().file();
        List<SourceWindow.Problem> problems = new ArrayList<>();
        for (FoundStatement one : ofFile) {
            if (one.problem() != null) {
                problems.add(
                        new SourceWindow.Problem(one.problem(), file, one.span().line()));
            }
        }
        int count = ofFile.size();
        long unparsed = ofFile.stream().filter(one -> !one.parses()).count();
        return new SourceWindow(
                window,
                file,
                LogKind.AUDIT,
                count,
                count,
                0,
                unparsed,
                0,
                0,
                0,
                0,
                0,
                0,
                0,
                0,
                0,
                Map.of(),
                problems,
                List.of(),
                "",
                List.of());
    }

    /** Where each table is created, or else first altered. */
    Map<TableName, Position> definitions() {
        return definitions;
    }

    Schema schema() {
        return loader.schema();
    }
}
