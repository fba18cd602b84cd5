package io.cqlens.ingest.text;

import io.cqlens.ingest.entry.Bytes;
import io.cqlens.ingest.entry.Origin;

/**
 * The id that a file takes from its first record: a hash of the prefix and fields, which name the time, thread and
 * client and hold no value, of the record's number, and of its first line's length.
 *
 * <p>Checkpoints and the server's counts go by this id, so it must not change as more kinds of line are understood. It
 * is taken from the line as it stood, and the line's trailing blanks count only if a plain continuation follows.
 */
final class TextFileId {
    private final String facts;
    private final int wholeLength;
    private int length;
    private boolean settled;

    TextFileId(Line line, int operation, long record) {
        facts = Bytes.string(line.bytes(), line.from(), line.from() + operation) + record + "/";
        wholeLength = line.length();
        length = trimmed(line);
    }

    /** Takes note of a line after the record's first. */
    void follow(Line line, RecordText text) {
        if (settled || trimmed(line) == 0) {
            return;
        }
        settled = true;
        ForeignLine kind = ForeignLine.of(line);
        boolean ended = text.hasSemicolon() && text.quotesPair();
        if (kind == ForeignLine.FILLER
                || (kind == ForeignLine.CONTINUATION && !ended)
                || (!line.label().startsEvent() && text.isInsideLiteral())) {
            length = wholeLength;
        }
    }

    long id() {
        return Origin.idOf(facts + length);
    }

    private static int trimmed(Line line) {
        return Bytes.trimEnd(line.bytes(), line.from(), line.to()) - line.from();
    }
}
