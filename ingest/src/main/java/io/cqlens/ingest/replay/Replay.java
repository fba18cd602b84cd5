package io.cqlens.ingest.replay;

import io.cqlens.core.document.Document;
import io.cqlens.core.event.Event;
import io.cqlens.core.event.EventBatch;
import io.cqlens.core.event.Placement;
import io.cqlens.core.event.Segment;
import io.cqlens.core.judge.Analysis;
import io.cqlens.core.message.ClusterSnapshot;
import io.cqlens.core.message.Gap;
import io.cqlens.core.redact.KeyListener;
import io.cqlens.core.redact.Redactor;
import io.cqlens.core.redact.Request;
import io.cqlens.core.redact.Secret;
import io.cqlens.core.reveal.ReplayedLogs;
import io.cqlens.core.slice.SliceOrigin;
import io.cqlens.core.topology.ReplicaMap;
import io.cqlens.ingest.cluster.ClusterView;
import io.cqlens.ingest.cluster.NodeReading;
import io.cqlens.ingest.discovery.Logs;
import io.cqlens.ingest.log.Log;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads logs from start to end, and redacts each request as an agent would. */
public record Replay(Logs logs, ClusterView cluster, Secret secret, List<NodeReading> readings)
        implements ReplayedLogs {
    /** Small enough for a batch to stay in the processor's cache until it has been summarised. */
    private static final int OPERATIONS_PER_BATCH = 1024;

    @Override
    public String clusterName() {
        return logs.cluster();
    }

    @Override
    public @Nullable ReplicaMap replicas() {
        return cluster.replicas();
    }

    @Override
    public void run(@Nullable KeyListener keys, Predicate<Logged> visitor) {
        logs.read(new Pass(keys, visitor, gap -> {}));
        for (Logged reading : readAt(System.currentTimeMillis())) {
            if (!visitor.test(reading)) {
                return;
            }
        }
    }

    /** Reading runs on a thread of its own. */
    @Override
    public List<Document> analyse(Analysis analysis, Runnable progress) {
        try (var steps = new ReadAhead<Consumer<Analysis>>(this::feed)) {
            for (Consumer<Analysis> step = steps.next(); step != null; step = steps.next()) {
                step.accept(analysis);
                progress.run();
            }
        }
        return analysis.finish();
    }

    private void feed(Consumer<Consumer<Analysis>> steps) {
        var batches = new Batcher(steps);
        logs.read(new Pass(null, batches, gap -> steps.accept(analysis -> analysis.accept(gap.asRead()))));
        batches.flush();
        // Like the ring, the readings are dated by the logs, whose period they would otherwise stretch to today.
        long time = batches.latest == 0 ? System.currentTimeMillis() : batches.latest;
        for (Logged reading : readAt(time)) {
            var unused = batches.test(reading);
        }
        batches.flush();
        ClusterSnapshot snapshot = cluster.snapshot(logs.cluster(), time);
        if (snapshot != null) {
            steps.accept(analysis -> analysis.accept(snapshot));
        }
    }

    /** The nodes' readings, each under the name that its node's logs go by. */
    private List<Logged> readAt(long time) {
        return readings.stream()
                .filter(reading -> !reading.observations().isEmpty())
                .map(reading -> reading.asLogged(logs.cluster(), nodeAt(reading.address()), time, secret, cluster))
                .toList();
    }

    private String nodeAt(String address) {
        for (Log log : logs.all()) {
            Placement place = cluster.placement(log);
            if (place != null && place.address().equals(address)) {
                return log.source().node();
            }
        }
        return address;
    }

    private final class Pass implements Logs.Visitor {
        private final @Nullable KeyListener keys;
        private final Predicate<Logged> visitor;
        private final Consumer<Gap> gaps;
        private @Nullable SliceOrigin origin;
        private @Nullable Redactor redactor;

        Pass(@Nullable KeyListener keys, Predicate<Logged> visitor, Consumer<Gap> gaps) {
            this.keys = keys;
            this.visitor = visitor;
            this.gaps = gaps;
        }

        @Override
        public boolean request(Log log, Segment segment, Request request) {
            if (redactor == null || origin == null || !origin.source().equals(log.source())) {
                redactor = cluster.redactor(secret);
                if (keys != null) {
                    redactor.watchKeys(keys);
                }
                origin = new SliceOrigin(log.source(), segment, secret.id(), cluster.placement(log));
            } else if (!origin.segment().equals(segment)) {
                origin = new SliceOrigin(log.source(), segment, secret.id(), origin.placement());
            }
            return visitor.test(new Logged(origin, request, redactor.redact(request)));
        }

        @Override
        public void gap(Gap gap) {
            gaps.accept(gap);
        }
    }

    /** Gathers events, since handing each to the other thread would cost more than summarising it. */
    private static final class Batcher implements Predicate<Logged> {
        private final Consumer<Consumer<Analysis>> steps;
        private @Nullable SliceOrigin origin;
        private List<Event> events = new ArrayList<>();
        private int operations;
        private long latest;

        Batcher(Consumer<Consumer<Analysis>> steps) {
            this.steps = steps;
        }

        @Override
        public boolean test(Logged logged) {
            SliceOrigin before = origin;
            if (before != null && (operations >= OPERATIONS_PER_BATCH || !before.equals(logged.origin()))) {
                flush();
                if (!before.source().equals(logged.origin().source())) {
                    steps.accept(analysis -> analysis.end(before.source()));
                }
            }
            origin = logged.origin();
            operations += Math.max(1, logged.event().operations().size());
            return events.add(logged.event());
        }

        void flush() {
            if (origin != null && !events.isEmpty()) {
                latest = Math.max(
                        latest, events.get(events.size() - 1).envelope().time());
                var batch = new EventBatch(
                        origin.source(), origin.segment(), origin.secretId(), origin.placement(), events);
                steps.accept(analysis -> analysis.accept(batch));
                events = new ArrayList<>(OPERATIONS_PER_BATCH);
                operations = 0;
            }
        }
    }
}
