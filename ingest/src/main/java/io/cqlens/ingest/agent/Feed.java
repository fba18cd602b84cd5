package io.cqlens.ingest.agent;

import io.cqlens.core.document.Ids;
import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.Event;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.event.Segment;
import io.cqlens.core.event.Source;
import io.cqlens.core.message.Gap;
import io.cqlens.core.message.Heartbeat;
import io.cqlens.core.message.Slice;
import io.cqlens.core.redact.Request;
import io.cqlens.core.redact.Secret;
import io.cqlens.core.slice.SliceOrigin;
import io.cqlens.core.slice.Summariser;
import io.cqlens.core.slice.Timeline;
import io.cqlens.core.summary.TimeRange;
import io.cqlens.ingest.cluster.Cluster;
import io.cqlens.ingest.cluster.ClusterView;
import io.cqlens.ingest.log.Bookmark;
import io.cqlens.ingest.log.Log;
import io.cqlens.ingest.log.Place;
import io.cqlens.ingest.log.RequestReader;
import java.io.Closeable;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One log on its way to the outbox: it is read, redacted and summarised, and the checkpoint follows. */
final class Feed implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(Feed.class);
    private static final int REQUESTS_PER_TURN = 4096;
    private static final long CHECKPOINT_MILLIS = 500;
    private static final long HEARTBEAT_MILLIS = 60_000;

    /**
     * What all of an agent's feeds share.
     *
     * @param timelines by node
     * @param clock counts milliseconds since any fixed moment
     */
    record Shared(
            Cluster cluster,
            Secret secret,
            Outbox outbox,
            Checkpoint checkpoint,
            Path fingerprints,
            Function<String, Timeline> timelines,
            AgentMetrics metrics,
            List<String> ownAddresses,
            LongSupplier clock) {}

    private final Log log;
    private final Shared shared;
    private final RequestReader reader;
    private final Redaction redaction;
    private final Timeline timeline;
    private final Summariser summariser;
    private final RevisionTimer revisions;
    private final PairingDelay delay = new PairingDelay();

    private List<Place> places;
    private List<TimeRange> counted;
    private @Nullable ClusterView placedIn;
    private SliceOrigin origin;
    private Checkpoint.@Nullable LogPosition lastPosition;
    private Checkpoint.@Nullable Sent open;
    private long readUpTo;
    private long checkpointAt = Long.MIN_VALUE;
    private long heartbeatAt = Long.MIN_VALUE;
    private long reportedLag;
    private volatile long behindSince;
    private volatile boolean keepsNoFiles;

    Feed(Log log, Shared shared, boolean following) {
        this.log = log;
        this.shared = shared;
        Source source = log.source();
        Checkpoint.LogPosition start = shared.checkpoint.claim(log);
        revisions = new RevisionTimer(source.kind());
        places = log.places();
        counted = start.counted();
        open = start.source().equals(source) ? start.open() : null;
        origin = new SliceOrigin(source, new Segment(0, ""), shared.secret.id(), null);
        Path fingerprints = shared.fingerprints.resolve(
                Ids.of(source.cluster(), source.node()) + (source.kind().holdsRequests() ? "" : "-" + source.kind()));
        reader = RequestReader.of(log, start.bookmarkFor(log), fingerprints, following, shared.clock);
        redaction = new Redaction(shared.cluster, shared.secret, start, shared.clock);
        timeline = shared.timelines.apply(source.node());
        timeline.add(source.kind(), counted);
        summariser = new Summariser(source.kind(), timeline, this::send);
        shared.metrics.watchLog(source, this::lagMillis, () -> keepsNoFiles);
    }

    Source source() {
        return log.source();
    }

    List<Place> places() {
        return places;
    }

    /** Also reads the log's files in further places. */
    void add(List<Place> more) {
        places = Stream.concat(places.stream(), more.stream()).toList();
        reader.lookIn(places);
    }

    /** For the same node's other logs to go by. */
    PairingDelay.Preferred progress() {
        return new PairingDelay.Preferred(readUpTo, reader.atEnd());
    }

    /**
     * Reads for a moment, and tells whether more can be read at once.
     *
     * @param preferred the logs that this one's records wait for
     */
    boolean pump(List<PairingDelay.Preferred> preferred) {
        ClusterView view = redaction.update();
        if (placedIn == null || !Objects.equals(view.replicas(), placedIn.replicas())) {
            placedIn = view;
            origin = new SliceOrigin(
                    log.source(), origin.segment(), origin.secretId(), view.placement(log, shared.ownAddresses));
        }
        long wallClock = System.currentTimeMillis();
        long records = 0;
        int requests = 0;
        Request request = reader.peek();
        while (request != null
                && requests < REQUESTS_PER_TURN
                && shared.outbox.hasRoom()
                && mayGo(request.envelope().time(), preferred, wallClock)) {
            summarise(request);
            records += request.envelope().records();
            requests++;
            reader.advance();
            if (request.envelope().startsSlice()) {
                // The slice before a gap has just gone out, and the server must hear of the gap before the next.
                reportGaps();
            }
            request = reader.peek();
        }
        behindSince = reader.atEnd() ? 0 : reader.lastTime();
        if (requests > 0) {
            shared.metrics.read(log.source(), records);
            revisions.grew(shared.clock.getAsLong());
        }
        if (shared.clock.getAsLong() >= checkpointAt) {
            checkpoint();
        }
        return requests == REQUESTS_PER_TURN || (request == null ? !reader.atEnd() : !shared.outbox.hasRoom());
    }

    private boolean mayGo(long time, List<PairingDelay.Preferred> preferred, long wallClock) {
        for (int i = 0; i < preferred.size(); i++) {
            if (!delay.admits(time, preferred.get(i), wallClock)) {
                return false;
            }
        }
        return true;
    }

    /** Sends what the open slice holds so far, if that is due. It is not worth keeping for a Kafka that is away. */
    void reviseIfDue() {
        Slice.Stage due = revisions.due(summariser, shared.clock.getAsLong());
        if (due != null && shared.outbox.isFlowing()) {
            summariser.send(due);
        }
    }

    /** Keeps an eye on the files while there is no room to read them. */
    void watch() {
        reader.watch();
        behindSince = reader.lastTime();
    }

    void beatIfDue() {
        long now = shared.clock.getAsLong();
        // Catching up is reported at once, or the reports would go on warning of a lag that is over.
        if (now >= heartbeatAt || (reportedLag > HEARTBEAT_MILLIS && lagMillis() == 0)) {
            heartbeatAt = now + HEARTBEAT_MILLIS;
            reportedLag = lagMillis();
            shared.outbox.add(new Heartbeat(log.source(), shared.secret.id(), System.currentTimeMillis(), reportedLag));
        }
    }

    /** Sends all that was read. The slice stays open, so that a later run can go on with it. */
    void finish() {
        if (summariser.hasGrown()) {
            summariser.send(Slice.Stage.OPEN);
        }
        checkpoint();
    }

    private void summarise(Request request) {
        if (!origin.segment().equals(reader.segment())) {
            origin = new SliceOrigin(log.source(), reader.segment(), origin.secretId(), origin.placement());
        }
        Event event = redaction.redact(request);
        Envelope envelope = event.envelope();
        if (envelope.outcome() == Outcome.SKIPPED || envelope.outcome() == Outcome.UNPARSED) {
            shared.metrics.problem(log.source(), envelope);
        }
        readUpTo = envelope.time();
        summariser.add(origin, event);
        if (!event.observations().isEmpty()) {
            revisions.observed(shared.clock.getAsLong());
        }
    }

    private void send(Slice slice) {
        revisions.sent(slice.stage(), shared.outbox.add(slice), shared.clock.getAsLong());
        if (slice.stage() != Slice.Stage.NEW_GROUPS) {
            counted = timeline.counted(log.source().kind());
            open = slice.stage() == Slice.Stage.OPEN
                    ? new Checkpoint.Sent(slice.segment().id(), slice.last())
                    : null;
        }
    }

    private void reportGaps() {
        for (Gap gap : reader.takeGaps()) {
            if (gap.records() == 0) {
                LOG.warn("{}: {} was not read to its end ({})", log.name(), gap.file(), gap.reason());
            } else {
                LOG.warn(
                        "{}: records {} to {} could not be read ({})",
                        log.name(),
                        gap.first(),
                        gap.last(),
                        gap.reason());
            }
            shared.metrics.gap(gap);
            shared.outbox.add(gap);
        }
    }

    /** Reports what was lost, and has the checkpoint move to the start of the open slice once all before it is safe. */
    private void checkpoint() {
        reportGaps();
        if (reader.keepsNoFiles() && !keepsNoFiles) {
            LOG.warn(
                    "{}: each file is deleted as soon as it rolls, so any stop of the agent or of Kafka loses records."
                            + " Either the node's count of the log's size has leaked, or its limit is less than one"
                            + " file; `cqlens doctor` tells what to change",
                    log.name());
        }
        keepsNoFiles = reader.keepsNoFiles();

        checkpointAt = shared.clock.getAsLong() + CHECKPOINT_MILLIS;
        Bookmark bookmark = reader.bookmark();
        if (summariser.openSince() > 0) {
            bookmark = bookmark.rewound(origin.segment().id(), summariser.openSince() - 1, !summariser.hasGrown());
        }
        Checkpoint.LogPosition position = redaction.position(log, bookmark, counted, open);
        if (!position.equals(lastPosition)) {
            lastPosition = position;
            shared.outbox.then(() -> shared.checkpoint.acknowledge(position));
        }
    }

    long lagMillis() {
        long since = behindSince;
        return since == 0 ? 0 : Math.max(0, System.currentTimeMillis() - since);
    }

    @Override
    public void close() {
        reader.close();
    }
}
