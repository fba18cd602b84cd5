package io.cqlens.ingest.text;

import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.redact.NodeMessages;
import io.cqlens.core.redact.Request;
import io.cqlens.ingest.archive.ExpansionLimit;
import io.cqlens.ingest.entry.Bytes;
import io.cqlens.ingest.entry.EntryCursor;
import io.cqlens.ingest.entry.LogEntry;
import io.cqlens.ingest.entry.Origin;
import io.cqlens.ingest.entry.Reasons;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the events of one file of {@code system.log} or {@code debug.log}, less any audit records. An event's number is
 * that of its first line. Its time is what the node's clock showed, read as if it were UTC, because one file may not
 * tell the zone.
 */
public final class NodeLogCursor implements EntryCursor {
    /** Cassandra lists 50 slow reads in an event, and cuts none of them short. */
    static final int MAX_EVENT_CHARS = 1 << 20;

    /** An event that has not ended after this many lines that look like new events was cut short, and they are new. */
    private static final int MAX_DOUBTED_HEADS = 16;

    /**
     * A line that outlives the reader's buffer.
     *
     * @param text all of it but a collector's prefix
     * @param message null unless it begins an event that may be evidence
     */
    private record Kept(
            long number,
            @Nullable EventHead head,
            boolean audit,
            String text,
            @Nullable String message) {}

    private final NodeLogLines lines;
    private final LogKind kind;
    private final ArrayDeque<LogEntry> ready = new ArrayDeque<>();
    private final StringBuilder message = new StringBuilder();

    /** The lines from one that looks like a new event, but may be part of a value that the open event quotes. */
    private final List<Kept> doubted = new ArrayList<>();

    private int messageBeforeDoubt;
    private long openNumber;
    private long openTime;
    private long lastNumber;
    private Prefix prefix = new Prefix("");
    private @Nullable Origin origin;
    private boolean failed;

    public NodeLogCursor(Path path, LogKind kind) throws IOException {
        lines = new NodeLogLines(path);
        this.kind = kind;
    }

    @Override
    public @Nullable LogEntry next(Tail tail) {
        while (ready.isEmpty() && !failed) {
            try {
                NodeLogLines.Logged logged = lines.next(tail.compareTo(Tail.SNAPSHOT) >= 0);
                if (logged == null) {
                    if (tail != Tail.OPEN) {
                        endAll();
                    }
                    break;
                }
                boolean first = origin == null;
                read(logged.line(), logged.head());
                if (first && origin != null && ready.isEmpty() && openNumber == 0) {
                    // A file of audit records is known by its first, without a search for another event.
                    ready.add(LogEntry.ignored(lastNumber, origin.time()));
                }
            } catch (IOException e) {
                fail(e);
            }
        }
        return ready.poll();
    }

    private void fail(IOException e) {
        failed = true;
        endAll();
        if (!replaced()) {
            ready.add(LogEntry.skipped(
                    lines.count() + 1,
                    e instanceof ExpansionLimit.Exceeded ? Reasons.EXPANSION_LIMIT : Reasons.DAMAGED_FILE));
        }
    }

    private void read(Line line, @Nullable EventHead head) {
        if (head == null) {
            if (openNumber > 0) {
                accept(new Kept(0, null, false, text(line, prefix.lengthIn(line)), null));
            }
            return;
        }
        // A line in pieces may be finished after one that began later.
        lastNumber = Math.max(line.number(), lastNumber + 1);
        if (origin == null) {
            // Both of a node's logs begin with the same line, and they are two files.
            origin = new Origin(
                    Origin.idOf(kind + head.text() + lastNumber),
                    kind,
                    head.stamp().local(),
                    "");
        }
        boolean audit = head.isAudit(line);
        String first = audit ? null : text(line, head.message());
        boolean evidence = first != null && NodeMessages.mayBeEvidence(first);
        if (evidence) {
            prefix = new Prefix(line.head(head.start()));
        }
        accept(new Kept(
                lastNumber, head, audit, openNumber > 0 ? text(line, head.start()) : "", evidence ? first : null));
    }

    private void accept(Kept line) {
        EventHead head = line.head();
        if (head == null && doubted.isEmpty()) {
            append(line.text());
        } else if (openNumber > 0 && NodeMessages.isUnfinished(message.toString())) {
            doubt(line);
        } else if (head != null) {
            endEvent();
            begin(line, head);
        }
    }

    private void begin(Kept line, EventHead head) {
        if (line.message() != null) {
            openNumber = line.number();
            openTime = head.stamp().local();
            message.append(line.message());
        } else if (!line.audit()) {
            ready.add(LogEntry.ignored(line.number(), head.stamp().local()));
        }
    }

    private void doubt(Kept line) {
        messageBeforeDoubt = doubted.isEmpty() ? message.length() : messageBeforeDoubt;
        doubted.add(line);
        append(line.text());
        // A stored value is older than the event that quotes it. Later evidence could else pass for this event's end.
        boolean successor = line.message() != null
                && line.head() != null
                && line.head().stamp().local() > openTime;
        if (!successor && !NodeMessages.isUnfinished(message.toString())) {
            doubted.clear();
        } else if (successor
                || message.length() >= MAX_EVENT_CHARS
                || doubted.size() > 16 * MAX_DOUBTED_HEADS
                || doubted.stream().filter(kept -> kept.head() != null).count() > MAX_DOUBTED_HEADS) {
            giveUp();
        }
    }

    /** Ends the open event before the doubted lines, and reads them as what they look like. */
    private void giveUp() {
        List<Kept> after = List.copyOf(doubted);
        doubted.clear();
        message.setLength(messageBeforeDoubt);
        endEvent();
        after.forEach(this::accept);
    }

    private void append(String text) {
        if (openNumber > 0 && message.length() < MAX_EVENT_CHARS) {
            message.append('\n').append(text, 0, Math.min(text.length(), MAX_EVENT_CHARS - message.length()));
        }
    }

    private void endAll() {
        while (!doubted.isEmpty()) {
            giveUp();
        }
        endEvent();
    }

    private void endEvent() {
        if (openNumber > 0) {
            ready.add(LogEntry.of(Request.ofMessage(
                    Envelope.of(openNumber, openTime, Outcome.IGNORED, "", null),
                    message.toString().stripTrailing())));
        }
        openNumber = 0;
        message.setLength(0);
    }

    private static String text(Line line, int offset) {
        int from = line.from() + offset;
        int to = Math.min(line.to(), from + MAX_EVENT_CHARS);
        return Bytes.string(line.bytes(), from, to > from && line.bytes()[to - 1] == '\r' ? to - 1 : to);
    }

    @Override
    public @Nullable Origin origin() {
        return origin;
    }

    @Override
    public long position() {
        return lines.file().position();
    }

    @Override
    public long size() throws IOException {
        return lines.file().size();
    }

    @Override
    public boolean replaced() {
        return lines.file().replaced();
    }

    @Override
    public void close() throws IOException {
        lines.close();
    }
}
