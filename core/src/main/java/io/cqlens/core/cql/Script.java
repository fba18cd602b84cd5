package io.cqlens.core.cql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a file of CQL into statements, leaving out the commands, prompts and banners of cqlsh. */
public final class Script {
    /**
     * One statement, or a run of lines that is none.
     *
     * @param line where it starts, from 1
     * @param text UTF-8, without the closing semicolon
     * @param start the offset of its first character in the script
     */
    public record Piece(int line, byte[] text, int start) {
        public Tokens tokens() {
            return Tokens.of(text);
        }

        /** The line on which this piece's error lies. */
        public int lineOf(CqlException error) {
            return line + lineBreaks(text, 0, error.offset());
        }
    }

    private static final int LONGEST_NOISE = 200;
    private static final Pattern PROMPT = Pattern.compile("([\\w.-]+@)?cqlsh(:\\w+)?>");
    private static final Pattern CONTINUATION = Pattern.compile("(?m)^[ \\t]*+\\.\\.\\.");
    private static final Pattern NEXT_DEFINITION = Pattern.compile("(?i);[ \\t]*+\\R\\s*+create\\s");
    private static final Pattern NOISE = Pattern.compile(
            "(?i)(capture|clear|cls|consistency|copy|exit|expand|help|login|paging|quit|serial|show|source|tracing"
                    + "|connected to|use help for|\\[cqlsh|warning|recommendation|password)\\b"
                    + "|desc(ribe)?\\b[\\w .\"]*[\\r\\n]");

    private final byte[] text;
    private final List<Piece> pieces = new ArrayList<>();
    private int counted;
    private int line = 1;
    private int characters;

    private Script(byte[] text) {
        this.text = text;
    }

    public static List<Piece> split(String script) {
        Script splitter =
                new Script(withoutContinuationPrompts(withoutMarks(script)).getBytes(UTF_8));
        for (int position = 0; position < splitter.text.length; ) {
            position = splitter.next(position);
        }
        return splitter.pieces;
    }

    /** Files that were joined have a byte-order mark each, and text from a web page has no-break spaces. */
    private static String withoutMarks(String script) {
        return script.replace('\uFEFF', ' ').replace('\u00A0', ' ');
    }

    private static String withoutContinuationPrompts(String script) {
        return script.contains("cqlsh")
                ? CONTINUATION
                        .matcher(script)
                        .replaceAll(prompt -> " ".repeat(prompt.group().length()))
                : script;
    }

    /** Reads whatever comes next, and returns where it ends. */
    private int next(int from) {
        Lexer lexer = new Lexer(text, from, text.length);
        TokenType type = lexer.next();
        int start = lexer.start();
        if (type == TokenType.END || text[start] == ';') {
            return lexer.end();
        }
        String head = new String(text, start, Math.min(LONGEST_NOISE, text.length - start), UTF_8);
        Matcher prompt = PROMPT.matcher(head);
        if (prompt.lookingAt()) {
            return start + prompt.end();
        }
        if (NOISE.matcher(head).lookingAt()) {
            return lineEnd(start);
        }
        int end = opensStatement(lexer, type) ? statementEnd(lexer) : afterUnreadable(lexer, type);
        line += lineBreaks(text, counted, start);
        characters += new String(text, counted, start - counted, UTF_8).length();
        counted = start;
        pieces.add(new Piece(line, Arrays.copyOfRange(text, start, end), characters));
        return end;
    }

    private int statementEnd(Lexer lexer) {
        boolean inBatch = lexer.wordIs("begin");
        boolean defines = lexer.wordIs("create") || lexer.wordIs("alter");
        boolean grants = lexer.wordIs("grant") || lexer.wordIs("revoke") || lexer.wordIs("list");
        while (true) {
            int previousEnd = lexer.end();
            boolean afterCommit = lexer.wordIs("commit");
            TokenType type = lexer.next();
            if (type == TokenType.UNTERMINATED || (defines && swallowsDefinition(lexer))) {
                return afterUnreadable(lexer, type);
            }
            // CREATE is reserved, so it shows where a semicolon is missing.
            if (type == TokenType.END
                    || (!grants && lexer.wordIs("create") && lineBreaks(text, previousEnd, lexer.start()) > 0)
                    || (!inBatch && text[lexer.start()] == ';')) {
                return previousEnd;
            }
            inBatch &= !lexer.wordIs("apply") && !(afterCommit && lexer.wordIs("transaction"));
        }
    }

    /** A quote that lacks its partner pairs up with one in a later statement, and would turn the rest inside out. */
    private boolean swallowsDefinition(Lexer lexer) {
        int length = lexer.end() - lexer.start();
        return length > 1
                && (text[lexer.start()] == '\'' || text[lexer.start()] == '"')
                && NEXT_DEFINITION
                        .matcher(new String(text, lexer.start(), length, UTF_8))
                        .find();
    }

    /** A comment that never closes takes the rest of the file, or each later one would be searched to the end again. */
    private int afterUnreadable(Lexer lexer, TokenType type) {
        return type == TokenType.UNTERMINATED && text[lexer.start()] == '/'
                ? text.length
                : nextOpeningLine(lexer.start());
    }

    /** Where to go on after text that cannot be lexed as CQL: the next line that opens a statement or a comment. */
    private int nextOpeningLine(int from) {
        int position = lineEnd(from);
        while (position < text.length) {
            int end = lineEnd(position + 1);
            Lexer lexer = new Lexer(text, position, end);
            TokenType type = lexer.next();
            if (opensStatement(lexer, type) || (type == TokenType.UNTERMINATED && text[lexer.start()] == '/')) {
                break;
            }
            position = end;
        }
        return position;
    }

    private boolean opensStatement(Lexer lexer, TokenType type) {
        if (type != TokenType.WORD) {
            return false;
        }
        Lexer next = new Lexer(text, lexer.end(), text.length);
        return Parser.opensStatement(word(lexer), next.next() == TokenType.WORD ? word(next) : "");
    }

    private String word(Lexer lexer) {
        return new String(text, lexer.start(), lexer.end() - lexer.start(), UTF_8).toLowerCase(Locale.ROOT);
    }

    private int lineEnd(int from) {
        int position = from;
        while (position < text.length && text[position] != '\n' && text[position] != '\r') {
            position++;
        }
        return position;
    }

    private static int lineBreaks(byte[] text, int from, int to) {
        int breaks = 0;
        for (int i = from; i < to; i++) {
            boolean loneReturn = text[i] == '\r' && (i + 1 == text.length || text[i + 1] != '\n');
            breaks += text[i] == '\n' || loneReturn ? 1 : 0;
        }
        return breaks;
    }
}
