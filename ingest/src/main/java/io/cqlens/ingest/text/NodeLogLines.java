package io.cqlens.ingest.text;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The lines of a node's own log without their wrappings, and which of them begin an event. */
final class NodeLogLines implements Closeable {
    /** @param head null if the line begins no event */
    record Logged(Line line, @Nullable EventHead head) {}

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
