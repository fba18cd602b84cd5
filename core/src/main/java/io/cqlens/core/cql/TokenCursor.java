package io.cqlens.core.cql;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** A parser's place in a range of tokens. Keywords are given to it in lower case. */
public final class TokenCursor {
    private final Tokens tokens;
    private final int end;
    private int index;
    private int depth;

    public TokenCursor(Tokens tokens) {
        this(tokens, 0, tokens.count());
    }

    public TokenCursor(Tokens tokens, int from, int end) {
        this.tokens = tokens;
        this.index = from;
        this.end = end;
    }

    public int index() {
        return index;
    }

    public TokenType type(int ahead) {
        return index + ahead < end ? tokens.type(index + ahead) : TokenType.END;
    }

    /** Passes the current token and returns its index. */
    public int advance() {
        if (type(0) == TokenType.END || type(0) == TokenType.UNTERMINATED) {
            throw expected("more text");
        }
        return index++;
    }

    /** Passes the current token and returns what it stands for. */
    public String content() {
        return tokens.content(advance());
    }

    public boolean at(int ahead, char symbol) {
        return index + ahead < end && tokens.isSymbol(index + ahead, symbol);
    }

    public boolean at(int ahead, String keyword) {
        return index + ahead < end && tokens.isWord(index + ahead, keyword);
    }

    public boolean accept(char symbol) {
        boolean found = at(0, symbol);
        index += found ? 1 : 0;
        return found;
    }

    /** Passes the keywords if all of them come next. */
    public boolean accept(String... keywords) {
        for (int i = 0; i < keywords.length; i++) {
            if (!at(i, keywords[i])) {
                return false;
            }
        }
        index += keywords.length;
        return true;
    }

    public void expect(char symbol) {
        if (!accept(symbol)) {
            throw expected("'" + symbol + "'");
        }
    }

    public void expect(String... keywords) {
        if (!accept(keywords)) {
            throw expected(String.join(" ", keywords).toUpperCase(Locale.ROOT));
        }
    }

    public boolean atStatementEnd() {
        return index >= end || at(0, ';');
    }

    /** Checks that nothing but semicolons is left. */
    public void expectEnd() {
        while (at(0, ';')) {
            index++;
        }
        if (index < end) {
            throw expected("the end of the statement");
        }
    }

    public boolean atName(int ahead) {
        return type(ahead) == TokenType.QUOTED_NAME
                || (type(ahead) == TokenType.WORD && !Identifiers.isReserved(tokens.content(index + ahead)));
    }

    public String name() {
        if (!atName(0)) {
            throw expected("a name");
        }
        return content();
    }

    /** Whether {@link #qualifiedName} would succeed. */
    public boolean atQualifiedName() {
        return atName(0) && (!at(1, '.') || atName(2));
    }

    public QualifiedName qualifiedName() {
        String first = name();
        return accept('.') ? new QualifiedName(first, name()) : new QualifiedName("", first);
    }

    /** One or more names in parentheses. */
    public List<String> names() {
        expect('(');
        List<String> names = list(this::name);
        expect(')');
        return names;
    }

    /** One or more items, separated by commas. */
    public <T> List<T> list(Supplier<T> item) {
        List<T> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (accept(','));
        return items;
    }

    /** Items separated by commas, perhaps none, and the symbol that closes them. */
    public <T> List<T> listUntil(char closer, Supplier<T> item) {
        List<T> items = at(0, closer) ? List.of() : list(item);
        expect(closer);
        return items;
    }

    /** Passes the first of the phrases that comes next, and returns it. Empty if none does. */
    public String acceptOneOf(List<String> phrases) {
        for (String phrase : phrases) {
            if (accept(phrase.split(" "))) {
                return phrase;
            }
        }
        return "";
    }

    /** Goes one level deeper, within {@link ParserLimits#NESTING}. */
    public void descend() {
        if (++depth > ParserLimits.NESTING) {
            throw error(CqlException.TOO_DEEP, "nested more than " + ParserLimits.NESTING + " levels deep");
        }
    }

    public void ascend(int levels) {
        depth -= levels;
    }

    public CqlException expected(String what) {
        return type(0) == TokenType.UNTERMINATED
                ? error(CqlException.UNTERMINATED, "a string, quoted name or comment is never closed")
                : error(CqlException.SYNTAX, "expected " + what);
    }

    public CqlException error(String reason, String message) {
        return new CqlException(reason, message, tokens.start(Math.min(index, end)));
    }
}
