package io.cqlens.core.lint.code;

import static io.cqlens.core.lint.code.CodeOutline.NONE;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Works out the value of a string expression: literals, the file's constants, {@code +} and formatting. */
final class Concatenations {
    private static final int DEEPEST = 16;
    private static final int MOST_ARGUMENTS = 64;
    private static final Pattern MARGIN = Pattern.compile("(?m)^[ \\t]*+\\|");
    private static final Pattern SLOT = Pattern.compile("%%|%[sdv]|\\{}");
    private static final Pattern NUMBERED_SLOT = Pattern.compile("%[^sdvn%]");

    /**
     * @param text with a {@link TextGap} for each part that is not known
     * @param end the index of the token after the expression
     * @param rewritten whether a method such as {@code replace} makes another string of it
     */
    record Value(String text, int end, boolean rewritten) {}

    private final CodeOutline code;
    private final Variables variables;
    private final BitSet operands = new BitSet();
    private final Map<Integer, String> constants = new HashMap<>();
    private int depth;

    /** Constants that hold each other twice double in length at each step, so their expansion has a budget. */
    private long budget;

    Concatenations(CodeOutline code, Variables variables, int fileLength) {
        this.code = code;
        this.variables = variables;
        this.budget = 8L * fileLength + 65_536;
    }

    /** Whether a token has been read as a later operand of an expression, and so starts none. */
    boolean isOperand(int index) {
        return operands.get(index);
    }

    Value valueAt(int start) {
        StringBuilder text = new StringBuilder();
        boolean rewritten = false;
        for (int next = start; ; ) {
            Value operand = operand(next);
            text.append(operand.text());
            rewritten |= operand.rewritten();
            if (!code.at(operand.end()).is("+")) {
                return new Value(text.toString(), operand.end(), rewritten);
            }
            next = operand.end() + 1;
            operands.set(next);
        }
    }

    private Value operand(int start) {
        CodeToken first = code.at(start);
        if (first.isString()) {
            StringBuilder text = new StringBuilder(withConstants(first.text(), start));
            int next = start + 1;
            while (code.language == CodeLanguage.PYTHON
                    && code.at(next).isString()
                    && (!code.at(next).opensLine() || code.opener(next) != NONE)) {
                operands.set(next);
                text.append(withConstants(code.at(next).text(), next));
                next++;
            }
            return afterMethods(text.toString(), next);
        }
        if (first.is("(") && code.at(start + 1).isString() && depth < DEEPEST && !operands.get(start + 1)) {
            depth++;
            Value inner = valueAt(start + 1);
            depth--;
            if (inner.end() == code.closer(start) && !inner.rewritten()) {
                operands.set(start + 1);
                return afterMethods(inner.text(), inner.end() + 1);
            }
        }
        int end = endOfOperand(start);
        return new Value(
                end == start + 1 && first.isWord() ? constant(first.text(), start) : TextGap.NAMELESS, end, false);
    }

    /** Passes something like {@code row.ids[0].toString()}. */
    private int endOfOperand(int start) {
        int next = code.at(start).is("new") ? start + 1 : start;
        if (!code.at(next).opens() && code.at(next).kind() == CodeToken.Kind.SYMBOL) {
            return next;
        }
        next = code.at(next).opens() ? code.closer(next) + 1 : next + 1;
        while (true) {
            CodeToken token = code.at(next);
            if (token.is(".") && code.at(next + 1).isWord()) {
                next += 2;
            } else if ((token.is("(") || token.is("[")) && !token.opensLine()) {
                next = code.closer(next) + 1;
            } else {
                return next;
            }
        }
    }

    /** Applies the calls, and Python's {@code %}, that follow a string. */
    private Value afterMethods(String literal, int from) {
        String text = literal;
        int next = from;
        for (int calls = 0; code.at(next).is(".") && code.at(next + 1).isWord(); calls++) {
            String method = code.at(next + 1).text();
            boolean called = code.at(next + 2).is("(");
            Callee callee = Callee.of(method);
            boolean onBlanks = called
                    && code.at(next + 3).isString()
                    && code.at(next + 3).text().isBlank();
            if (calls == DEEPEST || callee == Callee.BUILDS || (callee == Callee.REWRITES && !onBlanks)) {
                return new Value(text, next, true);
            }
            if (method.endsWith("Margin")) {
                text = MARGIN.matcher(text).replaceAll("");
            } else if (callee == Callee.FORMATS && called) {
                text = formatted(text, next + 3);
            }
            next = called ? code.closer(next + 2) + 1 : next + 2;
        }
        if (code.language == CodeLanguage.PYTHON && code.at(next).is("%")) {
            boolean tuple = code.at(next + 1).is("(");
            return new Value(formatted(text, next + (tuple ? 2 : 1)), endOfOperand(next + 1), false);
        }
        return new Value(text, next, false);
    }

    /** Puts those arguments of a format that are constants in their places, where places are taken in order. */
    String formatted(String format, int firstArgument) {
        if (NUMBERED_SLOT.matcher(format.replace("%%", "")).find()) {
            return format;
        }
        List<String> arguments = new ArrayList<>();
        for (int next = firstArgument; arguments.size() < MOST_ARGUMENTS; ) {
            CodeToken token = code.at(next);
            int end = endOfOperand(next);
            if (!code.at(end).is(",") && !code.at(end).is(")") && !code.at(end).opensLine()) {
                break;
            }
            boolean single = end == next + 1;
            arguments.add(
                    single && token.isString()
                            ? token.text()
                            : single && token.isWord() ? constant(token.text(), next) : TextGap.NAMELESS);
            if (!code.at(end).is(",")) {
                break;
            }
            next = end + 1;
        }
        Iterator<String> values = arguments.iterator();
        // Python's % and str.format each know only their own kind of place.
        boolean braces = format.contains("{}") && !format.contains("%s");
        return SLOT.matcher(format)
                .replaceAll(slot -> Matcher.quoteReplacement(
                        slot.group().equals("%%") || slot.group().equals("{}") != braces || !values.hasNext()
                                ? slot.group()
                                : values.next()));
    }

    private String withConstants(String value, int use) {
        return TextGap.isIn(value)
                ? TextGap.PATTERN
                        .matcher(value)
                        .replaceAll(gap -> Matcher.quoteReplacement(constant(gap.group(1), use)))
                : value;
    }

    /** The text of a constant, or a gap. */
    private String constant(String name, int use) {
        int operator = variables.definition(name, use);
        if (operator == NONE || depth == DEEPEST) {
            return TextGap.of(name);
        }
        String text = constants.get(operator);
        if (text == null) {
            // A constant that is defined by itself finds this.
            constants.put(operator, TextGap.NAMELESS);
            depth++;
            Value value = valueAt(operator + 1);
            depth--;
            CodeToken after = code.at(value.end());
            boolean whole = after.is(";") || after.closes() || (after.opensLine() && !after.is("?") && !after.is("."));
            text = whole && !value.rewritten() ? value.text() : TextGap.NAMELESS;
            constants.put(operator, text);
        }
        budget -= text.length();
        return budget < 0 ? TextGap.NAMELESS : text;
    }
}
