package io.cqlens.ingest.text;

import com.google.common.hash.Hashing;
import io.cqlens.core.event.LogKind;
import io.cqlens.ingest.entry.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** What discovery asks of a file that may be a node's {@code system.log} or {@code debug.log}. */
public final class NodeLogs {
    /** Enough to get past a stack trace, or what a container's script prints before Cassandra starts. */
    private static final int FIRST_LINES = 1_000;

    private static final int BLOCK_BYTES = 64 << 10;
    private static final String AUDIT_MARK = "|operation:";
    private static final String PACKAGE = "org.apache.cassandra.";

    private NodeLogs() {}

    /** SYSTEM or DEBUG, or null if the file is neither. Its name decides where it can, and else its first lines do. */
    public static @Nullable LogKind kindOf(Path path) {
        String name = String.valueOf(path.getFileName()).toLowerCase(Locale.ROOT);
        LogKind named = name.contains("debug") ? LogKind.DEBUG : name.contains("system") ? LogKind.SYSTEM : null;
        LogKind found = null;
        boolean encoded = false;
        try (var lines = new NodeLogLines(path)) {
            for (var next = lines.next(true); next != null && lines.count() <= FIRST_LINES; next = lines.next(true)) {
                EventHead head = next.head();
                if (head != null && named != null) {
                    return named;
                }
                if (head != null
                        && !head.isAudit(next.line())
                        && (head.isInDefaultPattern() || head.level().isEmpty())) {
                    encoded |= head.level().isEmpty();
                    found = head.isDebug() || found == LogKind.DEBUG ? LogKind.DEBUG : LogKind.SYSTEM;
                }
            }
        } catch (IOException damaged) {
            // What came before the damage has been seen, and the reader reports the rest.
        }
        // Many programs log JSON, so only the names of the loggers tell Cassandra's.
        return encoded && !holds(path, PACKAGE, 0, BLOCK_BYTES) ? null : found;
    }

    /** Whether the file holds an audit record past so many bytes. It is far quicker than reading it as an audit log. */
    public static boolean holdsAuditRecords(Path path, long from) {
        return holds(path, AUDIT_MARK, Math.max(0, from - AUDIT_MARK.length()), Long.MAX_VALUE);
    }

    private static boolean holds(Path path, String mark, long from, long bytes) {
        try (var file = new TextFile(path)) {
            file.skipPlain(from);
            InputStream in = file.content();
            byte[] block = new byte[BLOCK_BYTES];
            int kept = 0;
            for (long left = bytes; left > 0; left -= BLOCK_BYTES) {
                int end = kept + in.readNBytes(block, kept, block.length - kept);
                if (Bytes.chars(block, 0, end).contains(mark)) {
                    return true;
                }
                if (end < block.length) {
                    break;
                }
                kept = mark.length();
                System.arraycopy(block, end - kept, block, 0, kept);
            }
            return false;
        } catch (IOException damaged) {
            // Reading it as an audit log finds what came before the damage.
            return true;
        }
    }

    /**
     * Shows a hash of each event that both of a node's logs would hold, for as long as the consumer wants more. Two
     * files with several in common are of one node. The hashes cover values, and must not be kept.
     *
     * @param clues receives what the events tell of the node, or null
     */
    public static void survey(Path path, @Nullable NodeClues clues, LongPredicate events) {
        survey(path, clues, events, Long.MAX_VALUE);
    }

    /** Gathers the clues of a file's first lines. */
    public static void surveyStart(Path path, NodeClues clues) {
        survey(path, clues, event -> true, FIRST_LINES);
    }

    private static void survey(Path path, @Nullable NodeClues clues, LongPredicate events, long maxLines) {
        try (var lines = new NodeLogLines(path)) {
            for (var next = lines.next(true); next != null && lines.count() <= maxLines; next = lines.next(true)) {
                EventHead head = next.head();
                Line line = next.line();
                if (head != null && clues != null) {
                    clues.see(head, line);
                }
                if (head != null && !head.isDebug() && !events.test(hash(head, line))) {
                    return;
                }
            }
        } catch (IOException damaged) {
            // The reader reports the file when its turn comes.
        }
    }

    private static long hash(EventHead head, Line line) {
        int from = line.from() + head.message();
        int length = Escapes.trim(line.bytes(), line.to()) - from;
        return head.stamp().local() * 31
                + Hashing.farmHashFingerprint64()
                        .hashBytes(line.bytes(), from, Math.max(0, length))
                        .asLong();
    }
}
