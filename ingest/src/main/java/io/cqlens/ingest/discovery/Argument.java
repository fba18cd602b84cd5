package io.cqlens.ingest.discovery;

import io.cqlens.core.error.BadInputException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A LOG argument.
 *
 * @param node the name in {@code NODE=PATH}, or null
 */
record Argument(@Nullable String node, String path) {
    static final String STANDARD_INPUT = "-";

    static Argument parse(String text) {
        int equals = text.indexOf('=');
        boolean named = equals > 0 && text.lastIndexOf('/', equals) < 0 && !Files.exists(toPath(text));
        Argument argument =
                named ? new Argument(text.substring(0, equals), text.substring(equals + 1)) : new Argument(null, text);
        if (argument.path.isBlank()) {
            throw new BadInputException("'" + text + "' names no path; give a log as PATH or NODE=PATH");
        }
        return argument;
    }

    /** A shell leaves the tilde in {@code NODE=~/fql} as it is. */
    Path file() {
        return toPath(path.startsWith("~/") ? System.getProperty("user.home") + path.substring(1) : path);
    }

    Path absolutePath() {
        return file().toAbsolutePath().normalize();
    }

    private static Path toPath(String text) {
        try {
            return Path.of(text);
        } catch (InvalidPathException e) {
            throw new BadInputException(text + ": not a valid path", e);
        }
    }
}
