package io.cqlens.core.lint.code;

import java.util.List;

/** A program's tokens, with the brackets and the assignment that each one lies in. */
final class CodeOutline {
    static final int NONE = -1;

    final CodeLanguage language;
    private final List<CodeToken> tokens;
    private final int[] openers;
    private final int[] closers;
    private final int[] assignments;

    CodeOutline(List<CodeToken> tokens, CodeLanguage language) {
        this.tokens = tokens;
        this.language = language;
        openers = new int[tokens.size()];
        closers = new int[tokens.size()];
        assignments = new int[tokens.size()];
        int open = NONE;
        int assignment = NONE;
        for (int i = 0; i < tokens.size(); i++) {
            CodeToken token = tokens.get(i);
            if (token.closes() && open != NONE) {
                closers[open] = i;
                assignment = assignments[open];
                open = openers[open];
            } else if (token.is(";") || token.is(",") || startsStatement(i)) {
                assignment = NONE;
            }
            openers[i] = open;
            assignments[i] = assignment;
            if (token.opens()) {
                closers[i] = tokens.size();
                open = i;
                assignment = NONE;
            } else if (token.is("=") || token.is(":=") || token.is("+=")) {
                assignment = i;
            }
        }
    }

    private boolean startsStatement(int index) {
        return at(index).opensLine()
                && at(index).isWord()
                && !at(index).is("else")
                && at(index - 1).endsOperand();
    }

    int size() {
        return tokens.size();
    }

    CodeToken at(int index) {
        return index >= 0 && index < tokens.size() ? tokens.get(index) : CodeToken.EDGE;
    }

    /** The innermost bracket that is open at a token. */
    int opener(int index) {
        return index == NONE ? NONE : openers[index];
    }

    /** The partner of an opening bracket, or the end of the program. */
    int closer(int opener) {
        return opener == NONE ? tokens.size() : closers[opener];
    }

    /** The operator of the assignment on whose right-hand side a token stands, within the same brackets. */
    int assignment(int index) {
        return assignments[index];
    }

    /** The name that an assignment's operator gives a value to. It may be followed by a type. */
    int target(int operator) {
        int last = at(operator - 1).is("?") ? operator - 2 : operator - 1;
        if (at(last - 1).is(":") && !at(last).opensLine() && language != CodeLanguage.JAVA) {
            last -= 2;
        } else if (language == CodeLanguage.GO && at(last).is("string")) {
            last--;
        }
        return at(last).isWord() ? last : NONE;
    }

    /** The name of the function or annotation whose arguments a bracket opens, or empty. */
    String callee(int opener) {
        if (!at(opener).is("(") || !at(opener - 1).isWord() || at(opener).opensLine()) {
            return "";
        }
        return at(opener - 1).is("return") ? "" : at(opener - 1).text();
    }
}
