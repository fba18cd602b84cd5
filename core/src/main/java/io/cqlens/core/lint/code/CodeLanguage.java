package io.cqlens.core.lint.code;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The languages whose strings are searched. TypeScript writes strings and comments as JavaScript does. */
public enum CodeLanguage {
    JAVA,
    KOTLIN,
    SCALA,
    PYTHON,
    GO,
    JAVASCRIPT;

    /** The language that a file's extension stands for, if any. */
    public static @Nullable CodeLanguage of(String file) {
        return switch (file.substring(file.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)) {
            case "java" -> JAVA;
            case "kt", "kts" -> KOTLIN;
            case "scala", "sc" -> SCALA;
            case "py" -> PYTHON;
            case "go" -> GO;
            case "js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts" -> JAVASCRIPT;
            default -> null;
        };
    }

    boolean isKotlinOrScala() {
        return this == KOTLIN || this == SCALA;
    }
}
