package io.cqlens.core.redact;

import com.google.common.base.CharMatcher;
import java.util.regex.Pattern;

/** What a reader of {@code system.log} and {@code debug.log} needs to know to cut them into messages. */
public final class NodeMessages {
    /** A tombstone warning quotes 512 characters at most, so a longer text holds the end of the warning. */
    private static final int LONGEST_WARNING = 700;

    /** The text after a message's last value is a path or a guardrail's advice at its longest. */
    private static final int LONGEST_ENDING = 2_000;

    private static final Pattern FRAME = Pattern.compile("\\s++(?:at \\S|\\.\\.\\. \\d)");

    private static final Pattern LIMIT = Pattern.compile(" LIMIT \\d++\\z");

    private static final Pattern LITERAL =
            Pattern.compile("(?:[')\\]}]| (?:ASC|DESC|true|false|[-+.:xTZ\\p{XDigit}]++))\\z");

    private NodeMessages() {}

    /**
     * Whether a message that begins with this line is worth keeping.
     *
     * @param firstLine without the logger's prefix
     */
    public static boolean mayBeEvidence(String firstLine) {
        return MessageKind.of(firstLine) != null;
    }

    /**
     * Whether a message has stopped inside a customer's value, so that the next line belongs to it even if it looks like
     * a new event. A damaged message never finishes, so the caller needs a limit of its own.
     *
     * @param message its lines so far, without the logger's prefix
     */
    public static boolean isUnfinished(String message) {
        MessageKind kind = MessageKind.of(message);
        if (kind == null) {
            return false;
        }
        String text = message.stripTrailing();
        String last = text.substring(Math.max(text.lastIndexOf('\n') + 1, text.length() - LONGEST_ENDING));
        boolean inTrace = FRAME.matcher(last).lookingAt();
        return switch (kind) {
            case TOMBSTONE_WARNING ->
                text.length() < LONGEST_WARNING && !last.endsWith("(see tombstone_warn_threshold)");
            case TOMBSTONE_ABORT -> !inTrace && !last.endsWith(")); query aborted");
            case SLOW_READS, TIMED_OUT_READS -> ReadList.isUnfinished(text);
            case REPLICA_REPORT -> !last.endsWith("_threshold)");
            case FILTERING_PROTECTION -> !last.endsWith("_threshold' in cassandra.yaml.)");
            case LARGE_PARTITION -> !last.contains(") to sstable ");
            case PARTITION_TOMBSTONES -> !last.contains(" in sstable ");
            case SIZE_GUARDRAIL, TOMBSTONE_GUARDRAIL, COLLECTION_GUARDRAIL -> !last.contains(", this exceeds the ");
            // The text of any exception may hold a value, and its stack trace follows it.
            case EXCEPTION -> !inTrace && text.indexOf('\n') >= 0 && !last.endsWith("query aborted");
            // This one has no ending. Its filters come first unquoted and then quoted, so it ends in a whole literal.
            case LARGE_RESULT ->
                !LIMIT.matcher(last).find()
                        && (CharMatcher.is('\'').countIn(text) % 2 == 1
                                || (text.contains(" WHERE ")
                                        && !LITERAL.matcher(last).find()));
            default -> false;
        };
    }
}
