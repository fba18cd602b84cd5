package io.cqlens.core.lint;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import io.cqlens.core.cql.Script;
import io.cqlens.core.lint.code.CodeLanguage;
import io.cqlens.core.lint.code.CodeStrings;
import io.cqlens.core.lint.code.CodeStrings.Use;
import io.cqlens.core.lint.migration.Changelog;
import io.cqlens.core.lint.migration.MigrationMarkers;
import io.cqlens.core.lint.migration.MigrationOrder;
import io.cqlens.core.lint.migration.MigrationPart;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one file holds, as far as it tells by itself. Files can be read in parallel, and none keeps its whole text. */
public final class LintFile {
    private static final Pattern CQL = Pattern.compile("(?i).*\\.cql(\\.(tmpl|tpl|template|j2|in))?");
    private static final Pattern TEST = Pattern.compile("test_.*|.*(?:[._](?:test|spec)|Tests?|IT|Spec|Suite)\\.\\w+");
    private static final List<String> CASSANDRA = List.of("cassandra", "datastax", "gocql", "scylla");
    private static final List<String> OTHER_DATABASES = List.of(
            "postgres",
            "mysql",
            "mariadb",
            "sqlite",
            "oracle",
            "mssql",
            "sqlserver",
            "clickhouse",
            "snowflake",
            "bigquery",
            "neo4j");
    private static final List<String> OTHER_DRIVERS = List.of(
            "java.sql.",
            "jdbc",
            "r2dbc",
            ".jpa.",
            ".persistence.query",
            ".persistence.entity",
            "hibernate.",
            "ibatis",
            "androidx.room",
            "spark.sql",
            "doobie",
            "slick.",
            "psycopg",
            "asyncpg",
            "sqlalchemy",
            "django.db",
            "pyodbc",
            "database/sql",
            "sqlx",
            "jackc/pgx",
            "gorm.io",
            "'pg'",
            "\"pg\"",
            "knex",
            "sequelize",
            "typeorm",
            "prisma");

    private static final Mentions OF_CASSANDRA = new Mentions(CASSANDRA);
    private static final Mentions OF_OTHERS = new Mentions(
            Stream.concat(OTHER_DRIVERS.stream(), OTHER_DATABASES.stream()).toList());

    /** Which database a file is for, by its name, its syntax or the drivers that it mentions. */
    enum Database {
        CASSANDRA,
        OTHER,
        UNKNOWN
    }

    final String name;
    final boolean isCode;
    final List<Sighting> sightings = new ArrayList<>();
    final List<NotChecked> notChecked = new ArrayList<>();

    /** Tables that it changes in ways that were not read. */
    final List<String> changedTables = new ArrayList<>();

    List<String> errors = List.of();
    Database database = Database.UNKNOWN;
    MigrationOrder order = MigrationOrder.AS_GIVEN;

    private LintFile(String name, boolean isCode) {
        this.name = name;
        this.isCode = isCode;
    }

    /** Whether the search of a folder should read a file of this name. */
    public static boolean isWanted(String name) {
        return CodeLanguage.of(name) != null
                || isSql(name)
                || Changelog.hasItsExtension(name)
                || CQL.matcher(name).matches();
    }

    private static boolean isSql(String name) {
        return Ascii.toLowerCase(name).endsWith(".sql");
    }

    /** A file of no known kind is read as CQL. */
    public static LintFile read(String name, String text) {
        CodeLanguage language = CodeLanguage.of(name);
        LintFile file = new LintFile(name, language != null);
        if (language != null) {
            file.readCode(text, language);
        } else if (Changelog.hasItsExtension(name)) {
            file.readChangelog(text);
        } else {
            String base = name.substring(file.folder().length());
            file.order = MigrationOrder.of(base, text);
            file.readScript(text, MigrationMarkers.parts(base, text));
        }
        return file;
    }

    /** Stands for a file that was found and left unread. */
    public static LintFile skipped(String name, String reason) {
        LintFile file = new LintFile(name, false);
        file.notChecked.add(new NotChecked(new TextSpan(name, 1, 1, 1, 1), reason));
        return file;
    }

    /** By the names that each language's tools give to tests. */
    boolean isTest() {
        return TEST.matcher(name.substring(folder().length())).matches();
    }

    /** With its closing separator. */
    String folder() {
        return name.substring(0, Math.max(name.lastIndexOf('/'), name.lastIndexOf('\\')) + 1);
    }

    private void readCode(String text, CodeLanguage language) {
        if (!CodeStrings.mayBeIn(text)) {
            return;
        }
        boolean hasComments = text.contains(SilenceComments.SIGN);
        CodeStrings code = CodeStrings.in(text, language);
        if (!hasComments && code.strings().isEmpty()) {
            return;
        }
        TextLines lines = new TextLines(name, text);
        SilenceComments comments = new SilenceComments(text, lines);
        int searched = 0;
        for (CodeStrings.Candidate string : code.strings()) {
            // A program that sets up a schema often keeps a whole script in one string.
            List<String> statements = string.text().indexOf(';') < 0
                    ? List.of(string.text())
                    : Script.split(string.text()).stream().map(LintFile::textOf).toList();
            for (String statement : statements) {
                add(lines, string.start(), string.end(), StandIns.inCode(statement), false, string.use());
            }
            if (hasComments && string.end() > searched) {
                comments.read(Math.max(searched, string.start()), string.end());
                searched = string.end();
            }
        }
        if (hasComments) {
            code.comments().forEach(comment -> comments.read(comment.start(), comment.end()));
        }
        comments.attachTo(sightings, true);
        errors = comments.errors();
        boolean other = OF_OTHERS.areIn(text);
        boolean cassandra = OF_CASSANDRA.areIn(text);
        database = cassandra == other ? Database.UNKNOWN : cassandra ? Database.CASSANDRA : Database.OTHER;
    }

    private void readChangelog(String text) {
        Changelog changelog = Changelog.in(name, text);
        if (changelog.parts().isEmpty() && changelog.others().isEmpty()) {
            return;
        }
        TextLines lines = readScript(text, changelog.parts());
        for (Changelog.OtherChange change : changelog.others()) {
            notChecked.add(new NotChecked(
                    lines.span(change.start(), change.end()),
                    "Liquibase generates this change's statement; only sql blocks are read"));
            changedTables.add(change.table());
        }
    }

    private TextLines readScript(String text, List<MigrationPart> parts) {
        TextLines lines = new TextLines(name, text);
        for (MigrationPart part : parts) {
            for (Script.Piece piece : Script.split(part.text())) {
                String statement = textOf(piece).stripTrailing();
                int start = part.start() + piece.start();
                add(lines, start, start + statement.length(), StandIns.inScript(statement), part.down(), Use.EXECUTED);
            }
        }
        SilenceComments comments = new SilenceComments(text, lines);
        comments.read(0, text.length());
        comments.attachTo(sightings, false);
        errors = comments.errors();
        database = databaseOfScript();
        return lines;
    }

    private Database databaseOfScript() {
        if (!isSql(name) && !Changelog.hasItsExtension(name)) {
            // Neo4j's Cypher is kept in .cql files too.
            boolean cypher = sightings.stream()
                    .map(Sighting::wording)
                    .anyMatch(words -> words.opensWith("match (")
                            || words.opensWith("merge (")
                            || words.opensWith("create (")
                            || words.opensWith("create constraint"));
            return cypher ? Database.OTHER : Database.CASSANDRA;
        }
        long cql = sightings.stream().filter(one -> one.wording().isSurelyCql()).count();
        long other = sightings.stream()
                .filter(one -> one.wording().hasForeignSyntax())
                .count();
        if (cql > 0 && cql >= other) {
            return Database.CASSANDRA;
        }
        Database named = namedByPath();
        return named != null ? named : other > 0 ? Database.OTHER : Database.UNKNOWN;
    }

    /** Only the file's name and its nearest folders count, since a whole repository may be named after a database. */
    private @Nullable Database namedByPath() {
        String[] parts = Ascii.toLowerCase(name).split("[/\\\\]", -1);
        for (int i = parts.length - 1; i >= Math.max(0, parts.length - 2); i--) {
            if (OTHER_DATABASES.stream().anyMatch(parts[i]::contains)) {
                return Database.OTHER;
            }
            if (CASSANDRA.contains(parts[i]) || parts[i].equals("cql")) {
                return Database.CASSANDRA;
            }
        }
        return null;
    }

    private void add(TextLines lines, int start, int end, StandIns.Filled filled, boolean down, Use use) {
        String text = filled.text();
        boolean capitals = text.length() > 1 && Ascii.isUpperCase(text.charAt(1));
        sightings.add(new Sighting(
                lines.span(start, end),
                lines.excerpt(start, end),
                filled,
                Wording.of(text),
                down,
                use,
                capitals,
                new ArrayList<>()));
    }

    private static String textOf(Script.Piece piece) {
        return new String(piece.text(), UTF_8);
    }
}
