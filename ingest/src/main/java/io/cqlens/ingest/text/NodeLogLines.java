package io.cqlens.ingest.text;

import io.cqlens.ingest.entry.Bytes;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The lines of a node's own log without their wrappings, and which of them begin an event. */
final class NodeLogLines implements Closeable {
    /** @param head null if the line begins no event */
    record Logged(Line line, @Nullable EventHead head) {}

    /** About as far as a line holds the logger's words, and no value. */
    private static final int WORDING_BYTES = 140;

    private static final int ESCAPE = 0x1B;
    private static final byte[] NO_BREAK_SPACE = Bytes.of("\u00c2\u00a0");
    private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]*+[mK]");

    private final TextFile file;
    private final Lines lines;
    private final Unwrapper unwrapper = new Unwrapper();

    /** In a log whose events begin their lines, a head further into a line is only quoted there. */
    private boolean prefixed = true;

    private boolean begun;

    NodeLogLines(Path path) throws IOException {
        file = new TextFile(path);
        lines = new Lines(file.content());
    }

    /** The next line, or null. With {@code last}, what stands after the final line feed is a line too. */
    @Nullable
    Logged next(boolean last) throws IOException {
        for (Line physical = lines.next(last); physical != null; physical = lines.next(last)) {
            Line line = unwrapper.unwrap(physical, () -> begun);
            if (line != null && !line.isTooLong()) {
                line = plain(line);
                EventHead head = EventHead.of(line, prefixed);
                if (head != null) {
                    // The first line may have been cut anywhere, so a prefix there proves nothing.
                    prefixed &= head.start() > 0;
                    begun = true;
                    unwrapper.foundRecord();
                }
                return new Logged(line, head);
            }
        }
        return null;
    }

    /** A line from a terminal can hold colour codes, and one from a web page no-break spaces. */
    private static Line plain(Line line) {
        int wording = Math.min(line.to(), line.from() + WORDING_BYTES);
        if (Bytes.indexOf(line.bytes(), line.from(), wording, ESCAPE) < 0
                && Bytes.indexOf(line.bytes(), line.from(), wording, NO_BREAK_SPACE) < 0) {
            return line;
        }
        byte[] bytes =
                Bytes.of(COLOUR.matcher(line.head(line.length())).replaceAll("").replace("\u00c2\u00a0", " "));
        return new Line(bytes, 0, bytes.length, line.number(), line.label(), line.shortened());
    }

    /** How many of the file's lines have been read. */
    long count() {
        return lines.count();
    }

    TextFile file() {
        return file;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
