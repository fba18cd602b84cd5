package io.cqlens.core.lint.code;

import static io.cqlens.core.lint.code.CodeOutline.NONE;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The strings of one program that open as a statement does. Offsets count the file's characters.
 *
 * @param strings in the order in which they stand
 */
public record CodeStrings(List<Candidate> strings, List<Comment> comments) {
    private static final List<String> VERBS =
            List.of("select", "insert", "update", "delete", "begin", "create", "alter", "drop", "truncate");
    private static final String FILTERING = "ALLOW FILTERING";
    private static final Pattern LEADING_COMMENTS =
            Pattern.compile("(?s)(?:\\s++|(?:--|//)[^\\n\\r]*+|/\\*.*?(?:\\*/|\\z)){0,40}+");
    private static final Pattern CLAUSE = Pattern.compile("(?i)\\s*+(where|and|limit|order by|using|allow)\\b");

    /** A string is followed out through this many brackets, as in {@code q = format(dedent("..."), x)}. */
    private static final int WRAPPERS = 4;

    /** What the program does with a string. */
    public enum Use {
        /** It is passed to something like {@code execute} or {@code @Query}. */
        EXECUTED,
        /** It is part of a longer string. */
        PART,
        /** It is logged, thrown or compared. */
        MESSAGE,
        UNKNOWN
    }

    /** @param text from its first word on, with a {@link TextGap} for each part that is known only at run time */
    public record Candidate(int start, int end, String text, Use use) {}

    public record Comment(int start, int end) {}

    public static CodeStrings in(CharSequence text, CodeLanguage language) {
        CodeLexer lexer = new CodeLexer(text, language);
        CodeOutline code = new CodeOutline(lexer.read(), language);
        Variables variables = new Variables(code);
        Concatenations expressions = new Concatenations(code, variables, text.length());
        List<Candidate> found = new ArrayList<>();
        for (int i = 0; i < code.size(); i++) {
            if (expressions.isOperand(i) || !startsExpression(code, variables, i)) {
                continue;
            }
            Concatenations.Value value = expressions.valueAt(i);
            String statement = withoutLeadingComments(value.text());
            boolean opens = opensStatement(statement, 0);
            if ((!opens && !statement.contains(FILTERING)) || isDocstring(code, i, value.end())) {
                continue;
            }
            if (Callee.of(code.callee(code.opener(i))) == Callee.FORMATS
                    && code.at(value.end()).is(",")) {
                statement = expressions.formatted(statement, value.end() + 1);
            }
            Use use = use(code, variables, i, value);
            int start = code.at(i).start();
            int end = Math.max(code.at(i).end(), code.at(value.end() - 1).end());
            found.add(new Candidate(start, end, statement, opens || use == Use.MESSAGE ? use : Use.PART));
        }
        found.sort(Comparator.comparingInt(Candidate::start));
        return new CodeStrings(found, lexer.comments());
    }

    /** A quick test that spares most files the lexer: does a statement follow any quote, or is cqlens addressed? */
    public static boolean mayBeIn(String text) {
        for (int i = 0, length = text.length(); i < length; i++) {
            char c = text.charAt(i);
            boolean found = switch (c) {
                case '"', '\'', '`' -> opensText(text, i + 1);
                case 'W' -> text.startsWith(FILTERING, i - "ALLO".length());
                case 'q' -> text.startsWith("cqlens:", i - 1);
                default -> false;
            };
            if (found) {
                return true;
            }
        }
        return false;
    }

    /** Whether a verb or a CQL comment comes after the blanks, margins and escapes at the start of a string. */
    private static boolean opensText(String text, int from) {
        for (int i = from; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '-' || c == '/') {
                return text.startsWith("-- ", i) || text.startsWith("/* ", i) || text.startsWith("// ", i);
            }
            if (!isPadding(c) && !(text.charAt(i - 1) == '\\' && (c == 'n' || c == 'r' || c == 't'))) {
                return Character.isLetter(c) && opensStatement(text, i);
            }
        }
        return false;
    }

    private static boolean isPadding(char c) {
        return c <= ' ' || c == '|' || c == '\\' || c == '\u00A0';
    }

    private static boolean opensStatement(String text, int from) {
        for (String verb : VERBS) {
            int end = from + verb.length();
            if (end <= text.length()
                    && (text.charAt(from) | 0x20) == verb.charAt(0)
                    && text.regionMatches(true, from, verb, 0, verb.length())) {
                return end == text.length() || !Character.isLetterOrDigit(text.charAt(end));
            }
        }
        return false;
    }

    private static String withoutLeadingComments(String text) {
        var comments = LEADING_COMMENTS.matcher(text);
        return comments.lookingAt() ? text.substring(comments.end()) : text;
    }

    private static boolean startsExpression(CodeOutline code, Variables variables, int index) {
        CodeToken token = code.at(index);
        if (token.is("(")) {
            // Python wraps a long string in parentheses, and then formats it or adds to it.
            CodeToken after = code.at(code.closer(index) + 1);
            return code.at(index + 1).isString()
                    && (!code.at(index - 1).endsOperand() || code.at(index - 1).is("return"))
                    && (after.is("+") || after.is("%") || after.is("."));
        }
        return token.isString()
                || (token.isWord()
                        && code.at(index + 1).is("+")
                        && !code.at(index - 1).is(".")
                        && variables.definition(token.text(), index) != NONE);
    }

    private static boolean isDocstring(CodeOutline code, int start, int end) {
        return code.language == CodeLanguage.PYTHON
                && code.at(start).opensLine()
                && code.opener(start) == NONE
                && end == start + 1;
    }

    private static Use use(CodeOutline code, Variables variables, int start, Concatenations.Value value) {
        CodeToken before = code.at(start - 1);
        CodeToken after = code.at(value.end());
        if (before.is("==") || before.is("!=") || before.is("case") || after.is("==") || after.is("!=")) {
            return Use.MESSAGE;
        }
        CodeToken sibling = code.at(value.end() + 1);
        boolean part = value.rewritten()
                || before.is("+")
                || (after.is(",")
                        && sibling.isString()
                        && CLAUSE.matcher(sibling.text()).lookingAt());
        int inner = start;
        for (int level = 0; level < WRAPPERS; level++) {
            int opener = code.opener(inner);
            String name = code.callee(opener);
            Callee callee = Callee.of(name);
            int operator = code.assignment(inner);
            if (callee == Callee.REPORTS) {
                return Use.MESSAGE;
            }
            if (callee == Callee.EXECUTES) {
                // Only the first argument is the statement. The later ones are values.
                boolean first =
                        !code.at(start - 1).is(",") || code.at(start - 3).is("(");
                return part ? Use.PART : first ? Use.EXECUTED : Use.UNKNOWN;
            }
            if (operator != NONE) {
                Variables.Fate fate = variables.fate(operator);
                part |= code.at(operator).is("+=") || fate.grows || (fate.reused && !fate.executed);
                return part ? Use.PART : fate.executed ? Use.EXECUTED : Use.UNKNOWN;
            }
            int closer = code.closer(opener);
            Callee next =
                    code.at(closer + 1).is(".") ? Callee.of(code.at(closer + 2).text()) : Callee.OTHER;
            boolean block = code.at(opener).is("{") && !code.at(opener - 1).is("string");
            if (opener == NONE || block) {
                break;
            }
            part |= callee == Callee.BUILDS || callee == Callee.REWRITES || next == Callee.BUILDS;
            if (callee == Callee.OTHER && !name.isEmpty() && !name.endsWith("Of")) {
                break;
            }
            part |= code.at(closer + 1).is("+") || next == Callee.REWRITES;
            inner = opener;
        }
        return part ? Use.PART : Use.UNKNOWN;
    }
}
