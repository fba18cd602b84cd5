package io.cqlens.core.lint.code;

import static io.cqlens.core.lint.code.CodeLanguage.GO;
import static io.cqlens.core.lint.code.CodeLanguage.JAVA;
import static io.cqlens.core.lint.code.CodeLanguage.JAVASCRIPT;
import static io.cqlens.core.lint.code.CodeLanguage.KOTLIN;
import static io.cqlens.core.lint.code.CodeLanguage.PYTHON;
import static io.cqlens.core.lint.code.CodeLanguage.SCALA;

import io.cqlens.core.lint.code.CodeToken.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Cuts a program into tokens. It accepts any text and reads each character a bounded number of times. A one-line string
 * that is never closed ends with its line, so that an apostrophe in JSX or XML text spoils no more than that line.
 */
final class CodeLexer {
    /** Strings that interpolate strings are followed this deep, which bounds the stack. */
    private static final int DEEPEST = 24;

    private static final Set<String> PYTHON_PREFIXES =
            Set.of("r", "u", "b", "f", "t", "rb", "br", "rf", "fr", "rt", "tr");
    private static final Set<String> BEFORE_REGEX =
            Set.of("return", "typeof", "case", "in", "of", "void", "yield", "await", "else", "throw");
    private static final Set<String> SCALA_KEYWORDS = Set.of("case", "return", "else", "yield", "then");

    private enum Interpolation {
        NONE,
        /** Kotlin's and Scala's {@code $name} and <code>${expression}</code>. */
        DOLLAR,
        /** JavaScript's <code>${expression}</code>. */
        DOLLAR_BRACE,
        /** Python's <code>{expression}</code>. */
        BRACE
    }

    private final CharSequence text;
    private final CodeLanguage language;
    private final List<CodeToken> interpolated = new ArrayList<>();
    private final List<CodeStrings.Comment> comments = new ArrayList<>();
    private int position;
    private int depth;
    private int noRegexBefore;

    CodeLexer(CharSequence text, CodeLanguage language) {
        this.text = text;
        this.language = language;
    }

    /** The program's tokens, and after them those of the expressions inside its strings. */
    List<CodeToken> read() {
        List<CodeToken> tokens = tokens(false);
        tokens.add(CodeToken.EDGE);
        tokens.addAll(interpolated);
        return tokens;
    }

    List<CodeStrings.Comment> comments() {
        return comments;
    }

    /** Reads to the end of the text, or past the brace that closes an interpolation. */
    private List<CodeToken> tokens(boolean inString) {
        List<CodeToken> tokens = new ArrayList<>();
        CodeToken previous = CodeToken.EDGE;
        boolean opensLine = !inString;
        int braces = 0;
        while (position < text.length()) {
            char c = at(0);
            if (c <= ' ' || c == '\u00A0' || c == '\uFEFF') {
                opensLine |= isLineBreak(c);
                position++;
            } else if (c == '\\' && isLineBreak(at(1))) {
                position += at(1) == '\r' && at(2) == '\n' ? 3 : 2;
            } else if (!skipComment(c, inString)) {
                previous = token(c, previous, opensLine);
                opensLine = false;
                if (inString) {
                    braces += previous.is("{") ? 1 : previous.is("}") ? -1 : 0;
                    if (braces < 0) {
                        break;
                    }
                }
                tokens.add(previous);
            }
        }
        return tokens;
    }

    private boolean skipComment(char c, boolean inString) {
        int start = position;
        // In an f-string, # is part of a format such as {n:#x}.
        if (language == PYTHON ? c == '#' && !inString : c == '/' && at(1) == '/') {
            while (position < text.length() && !isLineBreak(at(0))) {
                position++;
            }
        } else if (language != PYTHON && c == '/' && at(1) == '*') {
            position += 2;
            for (int open = 1; open > 0 && position < text.length(); ) {
                int change = at(0) == '*' && at(1) == '/'
                        ? -1
                        : at(0) == '/' && at(1) == '*' && language.isKotlinOrScala() ? 1 : 0;
                open += change;
                position += change == 0 ? 1 : 2;
            }
        } else {
            return false;
        }
        comments.add(new CodeStrings.Comment(start, position));
        return true;
    }

    private CodeToken token(char c, CodeToken previous, boolean opensLine) {
        int start = position;
        String prefix = "";
        if (isWordPart(c)) {
            while (isWordPart(at(0))) {
                position++;
            }
            prefix = slice(start, position);
            if (!isStringPrefix(prefix)) {
                return new CodeToken(Kind.WORD, prefix, start, position, opensLine);
            }
        }
        if (opensString(at(0))) {
            String value = string(prefix.toLowerCase(Locale.ROOT));
            return new CodeToken(Kind.STRING, value, start, position, opensLine);
        }
        if ((c == '\'' && skipCharacter()) || (c == '`' && skipQuotedName()) || (c == '/' && skipRegex(previous))) {
            return new CodeToken(Kind.OTHER, "", start, position, opensLine);
        }
        boolean pair = (at(1) == '=' && "+=!<>:".indexOf(c) >= 0)
                || (at(1) == '>' && (c == '=' || c == '-'))
                || (c == '+' && at(1) == '+');
        position += pair ? 2 : 1;
        return new CodeToken(Kind.SYMBOL, slice(start, position), start, position, opensLine);
    }

    private boolean isStringPrefix(String word) {
        return language == PYTHON
                ? opensString(at(0)) && PYTHON_PREFIXES.contains(word.toLowerCase(Locale.ROOT))
                : language == SCALA && at(0) == '"' && !SCALA_KEYWORDS.contains(word);
    }

    private boolean opensString(char c) {
        return c == '"'
                || (c == '\'' && (language == PYTHON || language == JAVASCRIPT))
                || (c == '`' && (language == GO || language == JAVASCRIPT));
    }

    /** False for a lone quote, which in Scala opens a symbol or a quoted block. */
    private boolean skipCharacter() {
        // The longest is Go's escape of a code point, with eight digits.
        int last = at(1) == '\\' ? 11 : Character.isHighSurrogate(at(1)) ? 3 : 2;
        for (int ahead = at(1) == '\\' ? 3 : 2; ahead <= last; ahead++) {
            if (at(ahead) == '\'') {
                position += ahead + 1;
                return true;
            }
        }
        return false;
    }

    /** Kotlin and Scala allow any text between backticks as a name, and tests use that for sentences. */
    private boolean skipQuotedName() {
        do {
            position++;
        } while (position < text.length() && at(0) != '`' && !isLineBreak(at(0)));
        position += at(0) == '`' ? 1 : 0;
        return true;
    }

    /** A slash opens a regular expression where no operand precedes it, except in JSX's closing tags. */
    private boolean skipRegex(CodeToken previous) {
        if (language != JAVASCRIPT
                || position < noRegexBefore
                || previous.is("<")
                || previous.is("++")
                || (previous.endsOperand() && !(previous.isWord() && BEFORE_REGEX.contains(previous.text())))) {
            return false;
        }
        boolean inClass = false;
        int ahead = 1;
        for (; position + ahead < text.length() && !isLineBreak(at(ahead)); ahead++) {
            char c = at(ahead);
            if (c == '/' && !inClass) {
                position += ahead + 1;
                return true;
            }
            inClass = c == '[' || (inClass && c != ']');
            ahead += c == '\\' ? 1 : 0;
        }
        noRegexBefore = position + ahead;
        return false;
    }

    private String string(String prefix) {
        char quote = at(0);
        boolean triple = language != GO && language != JAVASCRIPT && at(1) == quote && at(2) == quote;
        boolean raw = (language == GO && quote == '`') || (triple && language.isKotlinOrScala());
        Interpolation interpolation = interpolation(prefix, quote);
        StringBuilder value = new StringBuilder();
        position += triple ? 3 : 1;
        while (position < text.length()) {
            char c = at(0);
            // In Kotlin and Scala, the last three of a run of quotes close the string.
            if (c == quote && (!triple || (at(1) == quote && at(2) == quote && !(raw && at(3) == quote)))) {
                position += triple ? 3 : 1;
                break;
            }
            if (isLineBreak(c) && !triple && quote != '`') {
                break;
            }
            if (c == '\\' && !raw) {
                escape(value, language == PYTHON && prefix.contains("r"));
            } else if (!interpolate(interpolation, value)) {
                value.append(c == '\u00A0' ? ' ' : c);
                position++;
            }
        }
        return value.toString();
    }

    private Interpolation interpolation(String prefix, char quote) {
        if (language == KOTLIN || (language == SCALA && !prefix.isEmpty())) {
            return Interpolation.DOLLAR;
        }
        if (language == PYTHON && (prefix.contains("f") || prefix.contains("t"))) {
            return Interpolation.BRACE;
        }
        return language == JAVASCRIPT && quote == '`' ? Interpolation.DOLLAR_BRACE : Interpolation.NONE;
    }

    private void escape(StringBuilder value, boolean raw) {
        char c = at(1);
        int length = c == '\r' && at(2) == '\n' ? 3 : 2;
        int digits = c == 'u' ? 4 : c == 'x' ? 2 : 0;
        int code = 0;
        for (int i = 0; i < digits && code >= 0; i++) {
            int digit = Character.digit(at(2 + i), 16);
            code = digit < 0 ? -1 : code * 16 + digit;
        }
        if (raw) {
            value.append('\\').append(c);
        } else if (digits > 0 && code >= 0) {
            value.append((char) code);
            length += digits;
        } else if (!isLineBreak(c)) {
            value.append(c == 'n' || c == 'r' ? '\n' : c == 't' || (c == 's' && language == JAVA) ? ' ' : c);
        }
        position = Math.min(text.length(), position + length);
    }

    private boolean interpolate(Interpolation style, StringBuilder value) {
        char c = at(0);
        if (style == Interpolation.NONE || depth == DEEPEST) {
            return false;
        }
        boolean doubled = style == Interpolation.BRACE ? c == '{' || c == '}' : c == '$' && language == SCALA;
        if (doubled && at(1) == c) {
            value.append(c);
            position += 2;
        } else if (style == Interpolation.BRACE ? c == '{' : c == '$' && at(1) == '{') {
            position += c == '{' ? 1 : 2;
            depth++;
            List<CodeToken> inner = tokens(true);
            depth--;
            value.append(
                    inner.size() == 1 && inner.get(0).isWord()
                            ? TextGap.of(inner.get(0).text())
                            : TextGap.NAMELESS);
            if (inner.stream().anyMatch(CodeToken::isString)) {
                interpolated.addAll(inner);
                interpolated.add(CodeToken.EDGE);
            }
        } else if (style == Interpolation.DOLLAR && c == '$' && (Character.isLetter(at(1)) || at(1) == '_')) {
            int start = ++position;
            while (isWordPart(at(0)) && at(0) != '$') {
                position++;
            }
            value.append(TextGap.of(slice(start, position)));
        } else {
            return false;
        }
        return true;
    }

    private String slice(int from, int to) {
        return text.subSequence(from, to).toString();
    }

    private char at(int ahead) {
        return position + ahead < text.length() ? text.charAt(position + ahead) : 0;
    }

    private static boolean isWordPart(char c) {
        return (c >= 'a' && c <= 'z') || c == '_' || c == '$' || Character.isLetterOrDigit(c);
    }

    private static boolean isLineBreak(char c) {
        return c == '\n' || c == '\r';
    }
}
