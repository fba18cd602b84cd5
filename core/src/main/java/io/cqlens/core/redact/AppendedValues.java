package io.cqlens.core.redact;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cqlens.core.cql.CqlException;
import io.cqlens.core.cql.Term;
import io.cqlens.core.cql.TermParser;
import io.cqlens.core.cql.TokenCursor;
import io.cqlens.core.cql.TokenType;
import io.cqlens.core.cql.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads the bound values that ecAudit writes after a statement, as in {@code WHERE k = ?['a', 1]}. */
final class AppendedValues {
    private AppendedValues() {}

    /** The index of the bracket that opens the values, or the number of tokens if there are none. */
    static int start(Tokens tokens) {
        int count = tokens.count();
        if (count == 0 || !tokens.isSymbol(count - 1, ']')) {
            return count;
        }
        int open = 0;
        for (int i = count - 1; i > 0; i--) {
            open += tokens.isSymbol(i, ']') ? 1 : tokens.isSymbol(i, '[') ? -1 : 0;
            if (open == 0) {
                return canEndStatement(tokens, i - 1) ? i : count;
            }
        }
        return count;
    }

    /** Tells the values from a list literal that ends the statement, which follows an operator. */
    private static boolean canEndStatement(Tokens tokens, int index) {
        if (tokens.type(index) == TokenType.SYMBOL) {
            return "?)]};".indexOf(tokens.text()[tokens.start(index)]) >= 0;
        }
        int last = index > 0 && tokens.isWord(index, "key") ? index - 1 : index;
        boolean marker = last > 0 && tokens.isSymbol(last - 1, ':');
        return marker || !(tokens.isWord(last, "contains") || tokens.isWord(last, "of"));
    }

    static List<Value> read(Tokens tokens, int start) {
        List<Value> values = new ArrayList<>();
        int from = start + 1;
        int depth = 0;
        for (int i = from; i < tokens.count(); i++) {
            int symbol = tokens.type(i) == TokenType.SYMBOL ? tokens.text()[tokens.start(i)] : 0;
            if (i == tokens.count() - 1 || (symbol == ',' && depth == 0)) {
                values.add(value(tokens, from, i));
                from = i + 1;
            }
            depth += "([{".indexOf(symbol) >= 0 ? 1 : ")]}".indexOf(symbol) >= 0 ? -1 : 0;
        }
        return values;
    }

    private static Value value(Tokens tokens, int from, int to) {
        // A value that ecAudit is set to suppress reads <text> or <blob>.
        if (from == to || tokens.isSymbol(from, '<')) {
            return Value.Missing.UNKNOWN;
        }
        if (to - from == 1 && tokens.type(from).isLiteral()) {
            TokenType type = tokens.type(from);
            if (type == TokenType.NULL) {
                return Value.Missing.NULL_OR_UNSET;
            }
            boolean empty = (type.isString() || type == TokenType.BLOB) && tokens.end(from) - tokens.start(from) == 2;
            return empty ? new Value.Bound(new byte[0]) : new Value.Literal(tokens, from);
        }
        if (tokens.isSymbol(from, '(') || tokens.isSymbol(from, '[') || tokens.isSymbol(from, '{')) {
            try {
                Term term = new TermParser(new TokenCursor(tokens, from, to)).value();
                return new Bindings(tokens, null, Map.of(), null, null).valueOf(term);
            } catch (CqlException e) {
                return Value.Missing.UNKNOWN;
            }
        }
        // Dates, times and addresses may come without quotes.
        int start = tokens.start(from);
        return new Value.Text(new String(tokens.text(), start, tokens.end(to - 1) - start, UTF_8));
    }
}
