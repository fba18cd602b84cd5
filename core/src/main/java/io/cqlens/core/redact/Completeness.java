package io.cqlens.core.redact;

import io.cqlens.core.cql.CqlException;
import io.cqlens.core.cql.Parsed;
import io.cqlens.core.cql.Parser;
import io.cqlens.core.cql.TokenCursor;
import io.cqlens.core.cql.Tokens;
import io.cqlens.core.schema.Schema;
import io.cqlens.core.schema.SchemaLoader;

/** How far a text is a statement. A reader of text logs asks this to tell which lines belong to a record. */
public enum Completeness {
    WHOLE,
    /** Whole, but a SELECT that stops at its table, as one does whose WHERE clause was cut off. */
    ENDS_AT_TABLE,
    /** The beginning of a statement. */
    UNFINISHED,
    /** Nothing that follows can make it a statement that is understood. */
    BROKEN;

    public static Completeness of(Request.Cql query) {
        int textEnd = Integer.MAX_VALUE;
        try {
            Tokens tokens = Tokens.of(query.text());
            int end = query.valuesAppended() ? AppendedValues.start(tokens) : tokens.count();
            textEnd = tokens.start(end);
            // The parser reads only the opening words of USE and DDL.
            Schema.EMPTY.after(tokens, SchemaLoader.keyspaceAfter(tokens, ""));
            TokenCursor cursor = new TokenCursor(tokens, 0, end);
            Parsed parsed = new Parser(cursor).statement();
            cursor.expectEnd();
            return parsed instanceof Parsed.Select && endsAtTable(tokens) ? ENDS_AT_TABLE : WHOLE;
        } catch (CqlException e) {
            if (e.reason().equals(CqlException.INVALID)) {
                return WHOLE;
            }
            return e.reason().equals(CqlException.UNTERMINATED) || e.offset() >= textEnd ? UNFINISHED : BROKEN;
        }
    }

    public boolean isWhole() {
        return this == WHOLE || this == ENDS_AT_TABLE;
    }

    private static boolean endsAtTable(Tokens select) {
        int last = select.count() - 1;
        return select.isWord(select.isSymbol(last - 1, '.') ? last - 3 : last - 1, "from");
    }
}
