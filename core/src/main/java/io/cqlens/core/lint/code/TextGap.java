package io.cqlens.core.lint.code;

import java.util.regex.Pattern;

/**
 * How a part of a statement that is known only at run time is written into its text. A gap is made of the characters
 * of a name, so that the CQL lexer reads {@code events_${year}} as one word.
 */
public final class TextGap {
    private static final String OPEN = "cqlensgap0";
    private static final String CLOSE = "0cqlensend";
    private static final int LONGEST_NAME = 80;

    /** Its one group is the name. */
    public static final Pattern PATTERN = Pattern.compile(OPEN + "(\\w{0," + LONGEST_NAME + "}?)" + CLOSE);

    /** A gap that stands for more than a variable. */
    public static final String NAMELESS = OPEN + CLOSE;

    private static final Pattern NAME = Pattern.compile("\\w{1," + LONGEST_NAME + "}");

    private TextGap() {}

    public static String of(String expression) {
        return NAME.matcher(expression).matches() ? OPEN + expression + CLOSE : NAMELESS;
    }

    public static boolean isIn(String text) {
        return text.contains(OPEN);
    }
}
