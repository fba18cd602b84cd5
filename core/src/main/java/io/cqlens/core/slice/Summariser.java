package io.cqlens.core.slice;

import io.cqlens.core.document.Window;
import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.Event;
import io.cqlens.core.event.EventBatch;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.message.Slice;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Cuts one log's events into slices and summarises each. The agent, {@code analyze} and {@code reveal} all use it. */
public final class Summariser {
    private static final int REMEMBERED_GROUPS = 50_000;

    private final LogKind kind;
    private final Timeline timeline;
    private final Consumer<Slice> out;
    private final SampleBounds bounds = new SampleBounds();
    /** The keys of the groups sent in the current hour. */
    private final Set<Long> sentGroups = new HashSet<>();

    private @Nullable SliceCounter open;
    private long hour;
    private long minute;
    private boolean grown;

    /** @param timeline shared with the summarisers of the node's other logs */
    public Summariser(LogKind kind, Timeline timeline, Consumer<Slice> out) {
        this.kind = kind;
        this.timeline = timeline;
        this.out = out;
    }

    /** Takes the log's next event. If that ends the open slice, the slice goes out first. */
    public void add(SliceOrigin origin, Event event) {
        Envelope envelope = event.envelope();
        boolean dated = SliceCounter.isDated(envelope);
        SliceCounter slice = open;
        if (slice == null || !slice.takes(origin.segment(), envelope)) {
            close();
            slice = new SliceCounter(origin, envelope.record(), dated ? envelope.time() : minute, sentGroups::add);
            open = slice;
            minute = slice.minute();
            if (Window.startOf(minute) != hour || sentGroups.size() > REMEMBERED_GROUPS) {
                hour = Window.startOf(minute);
                sentGroups.clear();
            }
        }
        boolean request = envelope.outcome() != Outcome.IGNORED && envelope.outcome() != Outcome.SKIPPED;
        slice.add(
                event,
                dated && request ? timeline.admit(kind, envelope.time(), envelope.succeeded()) : Admission.COUNTED);
        grown = true;
    }

    public void add(EventBatch batch) {
        SliceOrigin origin = SliceOrigin.of(batch);
        for (Event event : batch.events()) {
            add(origin, event);
        }
    }

    /** The number of the open slice's first record, or 0 if none is open. */
    public long openSince() {
        return open == null ? 0 : open.first();
    }

    /** Whether the open slice holds events that no revision has. */
    public boolean hasGrown() {
        return grown;
    }

    public boolean hasNewGroups() {
        return open != null && open.hasNewGroups();
    }

    /** Sends a revision of the open slice, if there is one. */
    public void send(Slice.Stage stage) {
        SliceCounter slice = open;
        if (slice != null) {
            boolean closing = stage == Slice.Stage.CLOSED;
            grown &= stage == Slice.Stage.NEW_GROUPS;
            open = closing ? null : slice;
            out.accept(bounds.thin(slice.revision(stage, timeline.claim(kind, closing))));
        }
    }

    public void close() {
        send(Slice.Stage.CLOSED);
    }
}
