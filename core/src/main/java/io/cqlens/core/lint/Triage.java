package io.cqlens.core.lint;

import io.cqlens.core.cql.CqlException;
import io.cqlens.core.cql.Parser;
import io.cqlens.core.cql.Tokens;
import io.cqlens.core.lint.LintFile.Database;
import io.cqlens.core.lint.code.CodeStrings.Use;
import io.cqlens.core.schema.Schema;
import io.cqlens.core.schema.SchemaLoader;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a text is a whole statement for Cassandra. A false alarm stops someone's pull request, so a text is
 * judged only on evidence, and is otherwise listed with the reason.
 */
final class Triage {
    static final String OTHER_DATABASE = "it seems to be for another database";
    private static final String UNKNOWN_TABLE = "its table is not in the schema, so it may be for another database";

    private final KnownTables tables;

    Triage(KnownTables tables) {
        this.tables = tables;
    }

    /** Whether a program's string is worth neither a finding nor a mention, like "Select a file from the list". */
    boolean isProse(Sighting string) {
        Wording wording = string.wording();
        if (wording.opensAsStatement()) {
            boolean tidy = string.use() != Use.MESSAGE
                    && wording.tables().stream().anyMatch(tables::has)
                    && syntaxError(string) == null;
            return !(string.capitals() || wording.isPunctuated() || string.use() == Use.EXECUTED || tidy);
        }
        boolean filters = wording.has("allow filtering") && wording.endsAsStatement();
        return !switch (string.use()) {
            case MESSAGE -> false;
            case PART ->
                filters
                        || (string.capitals()
                                && (wording.opensWith("select")
                                        || wording.opensWith("insert into")
                                        || wording.opensWith("update")));
            case EXECUTED -> string.capitals() || wording.isPunctuated();
            case UNKNOWN ->
                string.capitals()
                        && (wording.endsAsStatement() || string.filled().replaced());
        };
    }

    /** Why a program's string is not judged, or null if it is. */
    @Nullable
    String doubtInCode(Sighting string, Database database) {
        Wording wording = string.wording();
        boolean executed = string.use() == Use.EXECUTED;
        if (string.use() == Use.MESSAGE) {
            return "it is logged, thrown or compared, and not run";
        }
        // A blank at the end is left for a clause that another file adds.
        if (string.use() == Use.PART
                || (!executed
                        && !wording.has("where")
                        && wording.opensWith("select")
                        && string.filled().text().endsWith(" ")
                        && !string.filled().text().contains("\n"))) {
            return "it is only a part of a statement that the program puts together";
        }
        boolean sure = wording.isSurelyCql();
        if (!sure && (database == Database.OTHER || (database == Database.UNKNOWN && wording.hasForeignSyntax()))) {
            return OTHER_DATABASE;
        }
        String open = openPart(string);
        if (open != null) {
            return open;
        }
        boolean known = !wording.tables().isEmpty() && wording.tables().stream().allMatch(tables::has);
        CqlException error = syntaxError(string);
        if (error != null) {
            boolean meant = executed
                    ? database == Database.CASSANDRA || sure || known
                    : string.capitals()
                            && wording.endsAsStatement()
                            && !wording.hasForeignSyntax()
                            && (known || database == Database.CASSANDRA);
            return meant
                    ? null
                    : "it does not parse, and may be a part of a statement or a message: " + error.getMessage();
        }
        if (!executed && !string.capitals() && !wording.isPunctuated()) {
            return "it may be a sentence";
        }
        if (wording.isDefinition()) {
            return sure || known || database == Database.CASSANDRA ? null : UNKNOWN_TABLE;
        }
        if (!known && string.filled().anyKeyspace()) {
            return "its keyspace is named only at run time, and the schema has no table of its name";
        }
        boolean ours = sure
                || (executed && database == Database.CASSANDRA)
                || wording.tables().stream().anyMatch(tables::hasKeyspaceOf);
        return known || ours ? doubtedTable(wording) : UNKNOWN_TABLE;
    }

    /** Why a script's statement is not judged, or null if it is. */
    @Nullable
    String doubtInScript(Sighting statement, Database database) {
        Wording wording = statement.wording();
        String open = openPart(statement);
        if (open != null) {
            return open;
        }
        if (database == Database.UNKNOWN) {
            boolean known = wording.tables().stream().anyMatch(tables::has);
            if (wording.opensWith("create table")) {
                if (!definesTable(statement)) {
                    return "it is no table that Cassandra would create, and nothing shows that the file is for Cassandra";
                }
            } else if (!known && (!wording.tables().isEmpty() || syntaxError(statement) != null)) {
                return UNKNOWN_TABLE;
            }
        }
        return wording.opensWith("create table") ? null : doubtedTable(wording);
    }

    private @Nullable String doubtedTable(Wording wording) {
        return wording.tables().stream().anyMatch(tables::isInDoubt)
                ? "its table may be one whose definition was not read in full"
                : null;
    }

    private static @Nullable String openPart(Sighting sighting) {
        StandIns.Filled filled = sighting.filled();
        return filled.unknown() == null && filled.replaced() && syntaxError(sighting) != null
                ? StandIns.A_CLAUSE
                : filled.unknown();
    }

    private static boolean definesTable(Sighting statement) {
        try {
            return new SchemaLoader(Schema.EMPTY)
                            .apply(Tokens.of(statement.filled().text()), "")
                    != null;
        } catch (CqlException e) {
            return false;
        }
    }

    static @Nullable CqlException syntaxError(Sighting sighting) {
        try {
            Tokens tokens = Tokens.of(sighting.filled().text());
            if (sighting.wording().isDefinition()) {
                new SchemaLoader(Schema.EMPTY).apply(tokens, "");
            } else {
                Parser.parse(tokens);
            }
            return null;
        } catch (CqlException e) {
            return e.reason().equals(CqlException.INVALID) ? null : e;
        }
    }
}
