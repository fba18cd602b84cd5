package io.cqlens.analyzer.migration;

import static java.util.Objects.requireNonNull;

import io.cqlens.core.classify.Classifier;
import io.cqlens.core.classify.OtherLog;
import io.cqlens.core.document.Ids;
import io.cqlens.core.document.SourceWindow;
import io.cqlens.core.document.Window;
import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.Event;
import io.cqlens.core.event.EventBatch;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Segment;
import io.cqlens.core.event.Source;
import io.cqlens.core.message.Message;
import io.cqlens.core.message.Slice;
import io.cqlens.core.message.Update;
import io.cqlens.core.slice.Admission;
import io.cqlens.core.slice.SliceCounter;
import io.cqlens.core.slice.SliceOrigin;
import io.cqlens.core.slice.Summariser;
import io.cqlens.core.slice.Timeline;
import io.cqlens.core.state.Id;
import io.cqlens.core.state.State;
import io.cqlens.core.state.StateStore;
import io.cqlens.core.state.StateTable;
import io.cqlens.core.state.Tick;
import io.cqlens.core.stored.Stored;
import io.cqlens.core.summary.TimeRange;
import io.cqlens.core.wire.Input;
import io.cqlens.core.wire.MalformedException;
import io.cqlens.core.wire.MessageCodec;
import io.cqlens.core.wire.RecordCodec;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Takes the event batches of version 1 agents, and the state that version 1 kept for them.
 *
 * <p>A batch is summarised as closed slices. How far a file was counted, and which log counted when, are taken over the
 * first time that a message needs them, since a large fleet has too many to convert in one transaction.
 */
public final class Version1Events {
    private static final int BATCH = 0;
    private static final int RECORD = 1;

    /** The admissions by their stored numbers. The others are a repeated event and an undated one. */
    private static final Map<Integer, Admission> ADMISSIONS = Map.of(1, Admission.COUNTED, 2, Admission.PAIRED);

    @Stored("record")
    record Mark(long record) {}

    @Stored("kind from to")
    record Span(LogKind kind, long from, long to) {}

    @Stored("spans")
    record Spans(List<Span> spans) {}

    /** An open slice is the held batches from {@code first} up to {@code next}, from the event {@code offset} on. */
    @Stored("first offset next")
    record Cursor(long first, int offset, long next) {}

    @Stored("message admissions")
    record Held(byte[] message, byte[] admissions) {}

    @Stored("id")
    record Log(String id) {}

    private final Classifier classifier;
    private final StateStore store;
    private final State state;

    public Version1Events(Classifier classifier, StateStore store) {
        this.classifier = classifier;
        this.store = store;
        state = new State(store, "expire");
    }

    /** An {@link EventBatch} or a {@link Message}. */
    public static Object decode(byte[] value) {
        Input in = new Input(MessageCodec.content(value), 0);
        return switch (in.octet()) {
            case BATCH -> new Version1Batches(in).read();
            case RECORD -> RecordCodec.decode(in.blob(), Message.class);
            default -> throw new MalformedException("an unknown kind of message");
        };
    }

    public void accept(EventBatch batch, long now, Consumer<Update> out) {
        Source source = batch.source();
        takeOverMark(source, batch.segment(), now);
        long counted =
                classifier.repeats(now).countedUpTo(source, batch.segment().id());
        List<Event> fresh = batch.events().stream()
                .filter(event -> event.envelope().record() > counted)
                .toList();
        Timeline timeline = new Timeline();
        fresh.stream()
                .flatMap(event -> Stream.of(-Timeline.SLACK_MILLIS, Timeline.SLACK_MILLIS)
                        .map(slack -> Window.startOf(event.envelope().time() + slack)))
                .distinct()
                .forEach(hour -> {
                    takeOverSpans(source, hour, now);
                    OtherLog.CountedTimes claims = classifier.otherLog(now).claims(source, hour);
                    timeline.add(LogKind.FQL, claims.of(LogKind.FQL));
                    timeline.add(LogKind.AUDIT, claims.of(LogKind.AUDIT));
                });
        var summariser = new Summariser(source.kind(), timeline, slice -> classifier.accept(slice, now, out));
        summariser.add(new EventBatch(source, batch.segment(), batch.secretId(), batch.placement(), fresh));
        summariser.close();
    }

    /** Takes over what the classifier must know before it sees a message. */
    public void prepareFor(Message message, long now) {
        if (message instanceof Slice slice) {
            takeOverMark(slice.source(), slice.segment(), now);
            takeOverSpans(slice.source(), Window.startOf(slice.minute()), now);
        }
    }

    /** Closes the slices that version 1 left open, and sends the counts that it had yet to report. */
    public void tick(Tick tick, Consumer<Update> out) {
        Tick all = new Tick(tick.now(), true, tick.hasTime());
        state.agenda("publish", Log.class).run(all, log -> closeSlice(log, out));
        state.agenda("idle", Log.class).run(all, log -> closeSlice(log, out));
        state.agenda("report", Id.class).run(all, key -> {
            SourceWindow read = store.get(key.id(), SourceWindow.class);
            if (read != null) {
                out.accept(new Update.SourceUpdate(read));
            }
        });
    }

    private void takeOverMark(Source source, Segment segment, long now) {
        String key = "mark/" + Ids.of(source.cluster(), source.node(), source.kind()) + "/" + Ids.hex(segment.id());
        Mark mark = store.get(key, Mark.class);
        if (mark != null) {
            classifier.repeats(now).markCounted(source, segment.id(), mark.record());
            store.delete(key);
        }
    }

    private void takeOverSpans(Source source, long hour, long now) {
        String key = "timeline/" + Ids.of(source.cluster(), source.node()) + "/" + StateTable.sortable(hour);
        Spans known = store.get(key, Spans.class);
        if (known != null) {
            for (Span span : known.spans()) {
                long slack = span.kind() == LogKind.FQL ? Timeline.SLACK_MILLIS : 0;
                classifier
                        .otherLog(now)
                        .claim(
                                new Source(source.cluster(), source.node(), span.kind()),
                                hour,
                                List.of(new TimeRange(span.from() + slack, span.to() - slack + 1)));
            }
            store.delete(key);
        }
    }

    /** Its events have been counted and checked against the statement rules. Only the tables' summaries are left. */
    private void closeSlice(Log log, Consumer<Update> out) {
        Cursor cursor = requireNonNull(store.get("cursor/" + log.id(), Cursor.class));
        SliceCounter counter = null;
        for (long number = cursor.first(); number < cursor.next(); number++) {
            String key = "held/" + log.id() + "/" + StateTable.sortable(number);
            Held held = requireNonNull(store.get(key, Held.class));
            EventBatch batch = (EventBatch) decode(held.message());
            for (int i = number == cursor.first() ? cursor.offset() : 0; i < held.admissions().length; i++) {
                Event event = batch.events().get(i);
                Admission admission = ADMISSIONS.get((int) held.admissions()[i]);
                if (admission != null && event.shape() != null) {
                    Envelope first = event.envelope();
                    // It begins where the old slice did, so it has the same id and replaces the judge's copy of that.
                    counter = counter != null
                            ? counter
                            : new SliceCounter(SliceOrigin.of(batch), first.record(), first.time(), group -> false);
                    counter.add(event, admission);
                }
            }
            store.delete(key);
        }
        store.delete("cursor/" + log.id());
        if (counter != null) {
            classifier.updates().send(counter.revision(Slice.Stage.CLOSED, List.of()), List.of(), out);
        }
    }
}
