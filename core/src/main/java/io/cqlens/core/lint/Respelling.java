package io.cqlens.core.lint;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cqlens.core.cql.CqlException;
import io.cqlens.core.cql.Parsed;
import io.cqlens.core.cql.Parser;
import io.cqlens.core.cql.TokenType;
import io.cqlens.core.cql.Tokens;
import io.cqlens.core.validity.Typos;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A statement that does not parse as it stands, and does once one word is spelt as this keyword. */
record Respelling(String keyword, Parsed parsed) {
    private static final List<String> KEYWORDS = List.of(
            "select",
            "from",
            "where",
            "and",
            "insert",
            "into",
            "values",
            "update",
            "set",
            "delete",
            "limit",
            "order",
            "allow",
            "filtering",
            "using",
            "timestamp",
            "exists",
            "contains",
            "apply",
            "batch");

    /** Each word is tried in turn, so the work grows with the square of the length. */
    private static final int MOST_TOKENS = 400;

    static @Nullable Respelling of(Tokens tokens) {
        for (int i = 0; i < tokens.count() && tokens.count() <= MOST_TOKENS; i++) {
            String word = tokens.type(i) == TokenType.WORD ? tokens.content(i) : "";
            for (String keyword : KEYWORDS) {
                Parsed parsed =
                        !KEYWORDS.contains(word) && Typos.isSlip(word, keyword) ? parseWith(tokens, i, keyword) : null;
                if (parsed instanceof Parsed.Access || parsed instanceof Parsed.Batch) {
                    return new Respelling(keyword.toUpperCase(Locale.ROOT), parsed);
                }
            }
        }
        return null;
    }

    private static @Nullable Parsed parseWith(Tokens tokens, int index, String keyword) {
        byte[] text = tokens.text();
        try {
            return Parser.parse(Tokens.of(new String(text, 0, tokens.start(index), UTF_8)
                    + keyword
                    + new String(text, tokens.end(index), text.length - tokens.end(index), UTF_8)));
        } catch (CqlException e) {
            return null;
        }
    }
}
