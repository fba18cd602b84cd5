package io.cqlens.core.lint.code;

import static io.cqlens.core.lint.code.CodeOutline.NONE;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a file does with each name that it assigns to. Names are told apart by spelling and order, not by scope. */
final class Variables {
    private static final Set<String> CONSTANT_KEYWORDS = Set.of("final", "const", "val");
    private static final Pattern CAPITALS = Pattern.compile("_*+[A-Z][A-Z0-9_]*+");

    /** What happens to a value between its assignment and the next. */
    static final class Fate {
        /** The variable itself grows, as with {@code +=}. */
        boolean grows;

        /** Another string is made from it. */
        boolean reused;

        boolean executed;
        private boolean read;
    }

    private final CodeOutline code;
    private final Map<String, List<Integer>> assignments = new HashMap<>();
    private final Set<String> unsteady = new HashSet<>();
    private final Map<Integer, Fate> fates = new HashMap<>();

    Variables(CodeOutline code) {
        this.code = code;
        Map<Integer, Integer> operators = new HashMap<>();
        Map<String, Fate> current = new HashMap<>();
        for (int i = 0; i < code.size(); i++) {
            if ((code.at(i).is("=") || code.at(i).is(":=")) && code.target(i) != NONE) {
                String name = code.at(code.target(i)).text();
                assignments.computeIfAbsent(name, unused -> new ArrayList<>()).add(i);
                operators.put(code.target(i), i);
                current.computeIfAbsent(name, unused -> new Fate());
            }
        }
        Set<String> assigned = new HashSet<>();
        for (int i = 0; i < code.size(); i++) {
            CodeToken token = code.at(i);
            Fate fate = token.isWord() ? current.get(token.text()) : null;
            int operator = fate == null ? NONE : operators.getOrDefault(i, NONE);
            if (token.isString()) {
                noteInterpolation(token.text(), current);
            } else if (fate != null && operator == NONE) {
                noteUse(i, fate);
            } else if (fate != null) {
                // The branches of an if assign one after the other, and what follows happens to each of their values.
                boolean grows = isBuiltFromItself(i, operator);
                if (!assigned.add(token.text()) && (fate.read || grows)) {
                    fate.grows |= grows;
                    fate = new Fate();
                    current.put(token.text(), fate);
                }
                fates.put(operator, fate);
            }
        }
    }

    /** As in {@code q = q + x}, {@code q = f"{q} ..."} and {@code q = Sprintf("%s ...", q)}. */
    private boolean isBuiltFromItself(int name, int operator) {
        String spelling = code.at(name).text();
        for (int i = operator + 1; i < operator + 10 && !code.at(i).is(";"); i++) {
            CodeToken token = code.at(i);
            if (i > operator + 1 && token.opensLine()) {
                break;
            }
            if (token.is(spelling) || (token.isString() && token.text().startsWith(TextGap.of(spelling)))) {
                return true;
            }
        }
        return false;
    }

    private void noteInterpolation(String value, Map<String, Fate> current) {
        if (TextGap.isIn(value)) {
            Matcher gap = TextGap.PATTERN.matcher(value.stripLeading());
            Fate fate = gap.lookingAt() ? current.get(gap.group(1)) : null;
            if (fate != null) {
                fate.reused = true;
                fate.read = true;
            }
        }
    }

    private void noteUse(int index, Fate fate) {
        CodeToken next = code.at(index + 1);
        int opener = code.opener(index);
        Callee callee = Callee.of(code.callee(opener));
        Callee method = next.is(".") ? Callee.of(code.at(index + 2).text()) : Callee.OTHER;
        fate.read = true;
        fate.grows |=
                next.is("+=") || (method == Callee.BUILDS && !code.at(index + 2).is("concat"));
        if (callee != Callee.REPORTS && !code.at(index - 1).is("+")) {
            boolean formatArgument = callee == Callee.FORMATS && index != opener + 1;
            fate.reused |= next.is("+")
                    || formatArgument
                    || callee == Callee.BUILDS
                    || method == Callee.BUILDS
                    || method == Callee.REWRITES;
            fate.executed |= callee == Callee.EXECUTES && (next.is(",") || next.is(")"));
        }
        if (next.is("+=") || isParameter(index, opener)) {
            unsteady.add(code.at(index).text());
        }
    }

    /** Whether a name may be declared here a second time. A wrong yes only keeps a constant from being filled in. */
    private boolean isParameter(int index, int opener) {
        CodeToken next = code.at(index + 1);
        CodeToken after = code.at(code.closer(opener) + 1);
        boolean signature = code.at(opener).is("(")
                && (after.is("{") || after.is("=>") || after.is("->") || after.is(":") || after.is("throws"));
        return signature
                || next.is("=>")
                || next.is("->")
                || next.is(":")
                || next.is("in")
                || next.is("string")
                || code.at(index - 1).is("String");
    }

    Fate fate(int operator) {
        return fates.getOrDefault(operator, new Fate());
    }

    /** The operator that defines a name, if the name surely has that one value at the token where it is used. */
    int definition(String name, int use) {
        List<Integer> operators = assignments.get(name);
        if (operators == null || operators.size() > 1 || unsteady.contains(name)) {
            return NONE;
        }
        int operator = operators.get(0);
        int target = code.target(operator);
        int block = code.opener(operator);
        boolean goGroup = code.at(block).is("(") && code.at(block - 1).is("const");
        if (goGroup) {
            return operator;
        }
        if (code.at(target - 1).is(".") || code.at(block).is("(") || use < block || use > code.closer(block)) {
            return NONE;
        }
        boolean declared = code.at(operator).is(":=")
                || CONSTANT_KEYWORDS.contains(code.at(target - 1).text())
                || code.at(target - 2).is("final");
        return declared || CAPITALS.matcher(name).matches() ? operator : NONE;
    }
}
