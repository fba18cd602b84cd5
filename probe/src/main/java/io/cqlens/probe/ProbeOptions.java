package io.cqlens.probe;

import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What follows the jar's name in {@code -javaagent:cqlens-probe.jar=DIR,mib=128}. */
final class ProbeOptions {
    static final String USAGE = "expected -javaagent:cqlens-probe.jar=DIR or =DIR,mib=SIZE, with a SIZE from 1 to 1024";

    private static final Pattern FORM = Pattern.compile("([^,]+)(?:,mib=(\\d{1,4}))?");
    private static final int DEFAULT_MIB = 128;
    private static final int MAX_MIB = 1024;

    final Path directory;
    final int bytes;

    private ProbeOptions(Path directory, int bytes) {
        this.directory = directory;
        this.bytes = bytes;
    }

    /** Null if the text does not fit {@link #USAGE}. */
    static @Nullable ProbeOptions parse(@Nullable String text) {
        Matcher parts = FORM.matcher(text == null ? "" : text);
        if (!parts.matches()) {
            return null;
        }
        int mib = parts.group(2) == null ? DEFAULT_MIB : Integer.parseInt(parts.group(2));
        return mib < 1 || mib > MAX_MIB
                ? null
                : new ProbeOptions(Paths.get(parts.group(1)).toAbsolutePath(), mib << 20);
    }
}
