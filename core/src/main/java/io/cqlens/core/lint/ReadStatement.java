package io.cqlens.core.lint;

import io.cqlens.core.cql.CqlException;
import io.cqlens.core.cql.Parsed;
import io.cqlens.core.cql.Parser;
import io.cqlens.core.cql.TokenCursor;
import io.cqlens.core.cql.Tokens;
import io.cqlens.core.schema.DdlOutline;
import io.cqlens.core.validity.AccessCheck;
import io.cqlens.core.validity.KnownSchema;
import org.jspecify.annotations.Nullable;

/**
 * A found statement, read once for the judges that go through all of them.
 *
 * @param parsed null if it does not parse
 * @param ddl null unless it defines or drops something whose name can be read
 * @param markers whether it has a bind marker, which no statement of a migration can have
 */
record ReadStatement(
        FoundStatement found,
        Tokens tokens,
        @Nullable Parsed parsed,
        @Nullable DdlOutline ddl,
        boolean markers) {
    static ReadStatement of(FoundStatement found) {
        Tokens tokens = Tokens.of("");
        try {
            tokens = Tokens.of(found.text());
            if (found.parses()) {
                Parser parser = new Parser(new TokenCursor(tokens));
                return new ReadStatement(
                        found,
                        tokens,
                        parser.statement(),
                        DdlOutline.read(tokens, found.keyspace()),
                        parser.markers() > 0);
            }
        } catch (CqlException ignored) {
            // The statement's own problem says why.
        }
        return new ReadStatement(found, tokens, null, DdlOutline.read(tokens, found.keyspace()), false);
    }

    String file() {
        return found.span().file();
    }

    boolean inCode() {
        return found.inCode();
    }

    AccessCheck accessCheck(KnownSchema known) {
        return new AccessCheck(known, tokens, found.keyspace());
    }
}
