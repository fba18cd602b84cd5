package io.cqlens.core.cql;

import java.util.List;
import java.util.Locale;

/** Parses one statement. It takes what Cassandra 3.11 to 6.0 take, and leaves checks of meaning to them. */
public final class Parser {
    /** The openings that tell a statement's kind by themselves. */
    private static final List<String> KINDS = List.of(
            "use",
            "truncate",
            "grant",
            "revoke",
            "list",
            "describe",
            "desc",
            "comment on",
            "security label",
            // ScyllaDB's
            "prune materialized",
            "attach service_level",
            "attach service",
            "detach service_level",
            "detach service");

    private static final List<String> DEFINING_VERBS = List.of("create", "alter", "drop", "add");

    /** What a defining verb can be followed by. */
    public static final List<String> OBJECTS = List.of(
            "keyspace",
            "schema",
            "table",
            "columnfamily",
            "materialized view",
            "type",
            "index",
            "custom index",
            "function",
            "aggregate",
            "trigger",
            "role",
            "user",
            "identity",
            // ScyllaDB's
            "service_level",
            "service level");

    private final TokenCursor cursor;
    private final TermParser terms;

    public Parser(TokenCursor cursor) {
        this.cursor = cursor;
        this.terms = new TermParser(cursor);
    }

    /** Parses tokens that hold one statement and nothing else. */
    public static Parsed parse(Tokens tokens) {
        TokenCursor cursor = new TokenCursor(tokens);
        Parsed parsed = new Parser(cursor).statement();
        cursor.expectEnd();
        return parsed;
    }

    /**
     * Parses up to the semicolon that ends the statement, or the end of the tokens.
     *
     * @throws CqlException if it is not understood
     */
    public Parsed statement() {
        Parsed parsed;
        if (cursor.at(0, "select")) {
            parsed = new SelectParser(cursor, terms).select();
        } else if (cursor.at(0, "insert") || cursor.at(0, "update") || cursor.at(0, "delete")) {
            parsed = new MutationParser(cursor, terms).mutation();
        } else if (cursor.accept("begin", "transaction")) {
            parsed = transaction();
        } else if (cursor.at(0, "begin")) {
            parsed = new MutationParser(cursor, terms).batch();
        } else {
            parsed = other();
        }
        if (!cursor.atStatementEnd()) {
            throw cursor.expected("the end of the statement");
        }
        return parsed;
    }

    /** The number of bind markers in what has been parsed. */
    public int markers() {
        return terms.markers();
    }

    /** Whether a statement can open with these two words, given in lower case. */
    static boolean opensStatement(String word, String next) {
        return KINDS.contains(word)
                || KINDS.contains(word + " " + next)
                || DEFINING_VERBS.contains(word)
                || List.of("select", "insert", "update", "delete", "begin").contains(word);
    }

    /**
     * The statements inside a transaction are not parsed. Rules see each read or write as a separate request, so they
     * would wrongly report the transaction's read and its dependent write as a race.
     */
    private Parsed transaction() {
        while (!cursor.accept("commit", "transaction")) {
            cursor.advance();
        }
        return new Parsed.Other("BEGIN TRANSACTION ... COMMIT TRANSACTION");
    }

    private Parsed other() {
        String kind = cursor.acceptOneOf(KINDS);
        if (kind.isEmpty()) {
            String verb = cursor.acceptOneOf(DEFINING_VERBS);
            cursor.accept("or", "replace");
            cursor.accept("generated");
            String object = cursor.acceptOneOf(OBJECTS);
            if (verb.isEmpty() || object.isEmpty()) {
                throw cursor.error(CqlException.UNKNOWN_STATEMENT, "this is not a CQL statement");
            }
            kind = verb + " " + object;
        }
        while (!cursor.atStatementEnd()) {
            cursor.advance();
        }
        return new Parsed.Other(kind.toUpperCase(Locale.ROOT));
    }
}
