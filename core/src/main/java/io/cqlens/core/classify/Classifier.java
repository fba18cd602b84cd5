package io.cqlens.core.classify;

import io.cqlens.core.message.ClusterSnapshot;
import io.cqlens.core.message.Gap;
import io.cqlens.core.message.Heartbeat;
import io.cqlens.core.message.Message;
import io.cqlens.core.message.RingOutline;
import io.cqlens.core.message.RingPiece;
import io.cqlens.core.message.Slice;
import io.cqlens.core.message.Update;
import io.cqlens.core.rules.RuleBook;
import io.cqlens.core.slice.SampleBounds;
import io.cqlens.core.state.StateStore;
import io.cqlens.core.state.Tick;
import java.time.Duration;
import java.util.HexFormat;
import java.util.function.Consumer;

/**
 * The analyzer's first stage. It drops the slices that it has seen, runs the statement rules on the others, and turns
 * them into updates for the judge.
 *
 * <p>Each node's messages must come in the order in which its agent sent them, but may repeat. Times passed in are the
 * wall clock, and decide only when results go out and state expires.
 */
public final class Classifier {
    /** The reason for the gap that a slice leaves if some of its records had been counted in another. */
    public static final String PARTLY_COUNTED = "partly-counted";

    private final ClassifierState state;
    private final RepeatFilter repeats;
    private final OtherLog otherLog;
    private final SourceSums sources;
    private final SliceUpdates updates;
    private final RingAssembler rings;
    private final SampleBounds bounds = new SampleBounds();

    /** Repeats are recognised for the retention period after a log file was last sent. */
    public Classifier(RuleBook rules, StateStore store, Duration retention) {
        state = new ClassifierState(store, retention);
        repeats = new RepeatFilter(state, retention);
        otherLog = new OtherLog(state);
        sources = new SourceSums(state);
        updates = new SliceUpdates(rules);
        rings = new RingAssembler(state);
    }

    public RepeatFilter repeats(long now) {
        state.setTime(now);
        return repeats;
    }

    public OtherLog otherLog(long now) {
        state.setTime(now);
        return otherLog;
    }

    public SliceUpdates updates() {
        return updates;
    }

    public void accept(Message message, long now, Consumer<Update> out) {
        state.setTime(now);
        if (message instanceof Slice slice) {
            accept(slice, out);
        } else if (message instanceof Heartbeat heartbeat) {
            sources.add(heartbeat.asRead());
        } else if (message instanceof Gap gap) {
            accept(gap);
        } else if (message instanceof ClusterSnapshot snapshot) {
            out.accept(new Update.RingUpdate(snapshot));
        } else if (message instanceof RingPiece piece) {
            rings.add(piece);
        } else if (message instanceof RingOutline outline) {
            rings.add(outline);
        }
    }

    public void tick(Tick tick, Consumer<Update> out) {
        state.setTime(tick.now());
        sources.tick(tick, out);
        rings.tick(tick, out);
        state.expire(tick);
    }

    /** An agent that was killed can take for lost what it had sent already. Only the rest is. */
    private void accept(Gap gap) {
        if (gap.records() == 0) {
            sources.add(gap);
            return;
        }
        long counted = repeats.countedUpTo(gap.source(), gap.id());
        if (gap.last() > counted) {
            repeats.markCounted(gap.source(), gap.id(), gap.last());
            sources.add(gap.from(counted + 1).asRead());
        }
    }

    private void accept(Slice sent, Consumer<Update> out) {
        boolean whole = sent.stage() != Slice.Stage.NEW_GROUPS;
        long known = whole ? 0 : repeats.announcedUpTo(sent);
        RepeatFilter.Novelty answer = repeats.admit(sent);
        if (answer == RepeatFilter.Novelty.PARTLY_COUNTED) {
            long id = HexFormat.fromHexDigitsToLong(sent.id());
            sources.add(new Gap(sent.source(), id, sent.minute(), sent.segment().file(), PARTLY_COUNTED));
        } else if (answer == RepeatFilter.Novelty.NEW) {
            Slice slice = bounds.thin(otherLog.admit(sent));
            if (whole) {
                sources.add(slice);
            }
            // After a restart, an agent announces groups again that an earlier revision already holds.
            updates.send(
                    slice,
                    slice.groups().stream()
                            .filter(group -> group.firstRecord() > known)
                            .toList(),
                    out);
        }
    }
}
