package io.cqlens.core.lint.code;

/**
 * A token of a program.
 *
 * @param text for a string, its value, with each interpolation written as a {@link TextGap}
 * @param opensLine whether it is the first token of its line
 */
record CodeToken(Kind kind, String text, int start, int end, boolean opensLine) {
    /** Stands before the first token and after the last. */
    static final CodeToken EDGE = new CodeToken(Kind.SYMBOL, ";", 0, 0, true);

    enum Kind {
        /** A name, a keyword or a number. */
        WORD,
        STRING,
        SYMBOL,
        /** A character or a regular expression. */
        OTHER
    }

    boolean is(String wordOrSymbol) {
        return kind != Kind.STRING && text.length() == wordOrSymbol.length() && text.equals(wordOrSymbol);
    }

    boolean isWord() {
        return kind == Kind.WORD;
    }

    boolean isString() {
        return kind == Kind.STRING;
    }

    boolean opens() {
        return isOneOf('(', '[', '{');
    }

    boolean closes() {
        return isOneOf(')', ']', '}');
    }

    private boolean isOneOf(char round, char square, char curly) {
        char c = kind == Kind.SYMBOL ? text.charAt(0) : 0;
        return c == round || c == square || c == curly;
    }

    boolean endsOperand() {
        return kind != Kind.SYMBOL || closes();
    }
}
