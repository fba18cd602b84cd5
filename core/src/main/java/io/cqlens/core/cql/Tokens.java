package io.cqlens.core.cql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Locale;

/** The tokens of one statement, by index. One instance can be filled again and again, which keeps lexing cheap. */
public final class Tokens {
    private static final TokenType[] TYPES = TokenType.values();
    private static final int END = TokenType.END.ordinal();

    private byte[] text = new byte[0];
    private byte[] types = new byte[0];
    private int[] bounds = new int[0];
    private int count;

    public static Tokens of(String cql) {
        return of(cql.getBytes(UTF_8));
    }

    public static Tokens of(byte[] utf8) {
        return new Tokens().read(utf8);
    }

    /**
     * Replaces the content with the tokens of a text, which is not copied.
     *
     * @throws CqlException if the text is past the {@link ParserLimits}
     */
    public Tokens read(byte[] source) {
        if (source.length > ParserLimits.STATEMENT_BYTES) {
            throw tooLarge((ParserLimits.STATEMENT_BYTES >> 20) + " MiB");
        }
        text = source;
        Lexer lexer = new Lexer(source, 0, source.length);
        for (count = 0; ; count++) {
            if (count > ParserLimits.TOKENS) {
                throw tooLarge(ParserLimits.TOKENS + " tokens");
            }
            if (count == types.length) {
                types = Arrays.copyOf(types, Math.max(32, count * 2));
                bounds = Arrays.copyOf(bounds, types.length * 2);
            }
            TokenType type = lexer.next();
            types[count] = (byte) type.ordinal();
            bounds[2 * count] = lexer.start();
            bounds[2 * count + 1] = lexer.end();
            if (type == TokenType.END) {
                return this;
            }
        }
    }

    private static CqlException tooLarge(String limit) {
        return new CqlException(CqlException.TOO_LARGE, "the statement is longer than " + limit, 0);
    }

    /** A copy that shares nothing with this instance or with the array that it read. */
    public Tokens copy() {
        Tokens copy = new Tokens();
        copy.text = text.clone();
        copy.types = Arrays.copyOf(types, count + 1);
        copy.bounds = Arrays.copyOf(bounds, 2 * count + 2);
        copy.count = count;
        return copy;
    }

    /** The number of tokens. The one at this index is {@link TokenType#END}. */
    public int count() {
        return count;
    }

    public byte[] text() {
        return text;
    }

    public TokenType type(int index) {
        return TYPES[types[index]];
    }

    public int start(int index) {
        return bounds[2 * index];
    }

    public int end(int index) {
        return bounds[2 * index + 1];
    }

    public boolean isSymbol(int index, char symbol) {
        return type(index) == TokenType.SYMBOL && text[start(index)] == symbol;
    }

    /** Whether a token is this keyword, given in lower case. */
    public boolean isWord(int index, String word) {
        return type(index) == TokenType.WORD && Lexer.spells(text, start(index), end(index), word);
    }

    /** Whether the first word is CREATE, ALTER or DROP. */
    public boolean opensAsDdl() {
        return isWord(0, "create") || isWord(0, "alter") || isWord(0, "drop");
    }

    /** What a token stands for: a word in lower case, a string or quoted name without its quoting, else its text. */
    public String content(int index) {
        int start = start(index);
        int length = end(index) - start;
        return switch (type(index)) {
            case WORD -> new String(text, start, length, UTF_8).toLowerCase(Locale.ROOT);
            case QUOTED_NAME -> new String(text, start + 1, length - 2, UTF_8).replace("\"\"", "\"");
            case STRING, ESCAPED_STRING ->
                text[start] == '$'
                        ? new String(text, start + 2, length - 4, UTF_8)
                        : new String(text, start + 1, length - 2, UTF_8).replace("''", "'");
            default -> new String(text, start, length, UTF_8);
        };
    }

    /**
     * Writes the first {@code end} tokens with a quote for each literal and a blank for each comment. Texts with equal
     * skeletons have the same syntax tree, token indexes included.
     *
     * @return the skeleton's length, or -1 if it does not fit or a token is unterminated
     */
    public int skeleton(int end, byte[] into) {
        if (end == 0 || type(end - 1) == TokenType.UNTERMINATED) {
            return -1;
        }
        int length = 0;
        int from = start(0);
        for (int i = 0; i < end; i++) {
            boolean literal = types[i] > END;
            // Tokens that are at most one blank apart are copied in one run.
            if (literal || i == end - 1 || start(i + 1) - end(i) > 1) {
                int run = (literal ? start(i) : end(i)) - from;
                if (run >= into.length - length) {
                    return -1;
                }
                System.arraycopy(text, from, into, length, run);
                length += run;
                into[length++] = (byte) (literal ? '\'' : ' ');
                from = start(i + 1);
            }
        }
        return length;
    }

    /** The value of a token of up to 18 digits, such as a TTL or a limit, without making a string of it. Else -1. */
    public long smallNumber(int token) {
        long number = end(token) - start(token) <= 18 ? 0 : -1;
        for (int i = start(token); i < end(token) && number >= 0; i++) {
            int digit = text()[i] - '0';
            number = digit >= 0 && digit <= 9 ? 10 * number + digit : -1;
        }
        return number;
    }
}
