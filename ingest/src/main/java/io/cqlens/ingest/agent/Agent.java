package io.cqlens.ingest.agent;

import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Source;
import io.cqlens.core.message.ClusterSnapshot;
import io.cqlens.core.message.Gap;
import io.cqlens.core.redact.Secret;
import io.cqlens.core.slice.Timeline;
import io.cqlens.ingest.cluster.Cluster;
import io.cqlens.ingest.cluster.ClusterView;
import io.cqlens.ingest.discovery.Logs;
import io.cqlens.ingest.entry.Reasons;
import io.cqlens.ingest.log.Log;
import io.cqlens.ingest.log.Place;
import io.cqlens.ingest.state.StateFolder;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.Closeable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Summarises logs and sends the slices to Kafka. It runs on the thread that calls {@link #once} or {@link #follow}. When
 * neither Kafka nor the disk takes more it stops reading, so its memory is bounded and Cassandra never waits for it.
 */
public final class Agent implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(Agent.class);
    /** Each turn begins with cold processor caches, so fewer and longer turns cost the node less. */
    private static final long IDLE_MILLIS = 300;

    private static final long CLUSTER_MILLIS = 1_000;
    private static final long SNAPSHOT_MILLIS = 3_600_000;
    private static final long LAST_ACKNOWLEDGEMENT_MILLIS = 5_000;
    /** Searching for new logs may take this share of the time, or twice as much while one is awaited. */
    private static final int SEARCH_DUTY = 500;
    /** The least time between two searches while no log is awaited. */
    private static final long SEARCH_MILLIS = 5_000;

    /** Longer than a record is ever held back for the node's other log or for a failure. */
    private static final long BEHIND_MILLIS = 30_000;

    /** How far it is with what the logs held at its start, or when it last fell behind. */
    private enum Backlog {
        READING,
        SENDING,
        NONE
    }

    private final long started = System.nanoTime();
    private final ReentrantLock running = new ReentrantLock();
    private final Logs logs;
    private final StateFolder state;
    private final Cluster cluster;
    private final Checkpoint checkpoint;
    private final SentNames names;
    private final List<Log> firstLogs;
    private final AgentMetrics metrics;
    private final Outbox outbox;
    private final Feed.Shared shared;
    private final StatisticsFeed statistics;
    private final Map<Source, Feed> feeds =
            new TreeMap<>(Comparator.comparing(Source::node).thenComparing(Source::kind, LogKind.PREFERENCE));
    private final Map<String, Timeline> timelines = new HashMap<>();
    private final List<String> notes;
    private final RingMessages rings = new RingMessages();
    private @Nullable ClusterView announced;
    private long announceAt;
    private long clusterAt;
    private long searchAt;
    private boolean closed;
    private volatile @Nullable Thread thread;
    private volatile boolean stopping;
    private volatile Backlog backlog = Backlog.READING;

    /**
     * Locks the state folder and reads the schema and ring. The logs stay the caller's to close.
     *
     * @throws BadInputException if another agent has the folder, or a file or setting is wrong
     */
    public Agent(Logs logs, AgentSettings settings, Secret secret, MeterRegistry registry) {
        this.logs = logs;
        state = StateFolder.lock(settings.stateFolder());
        try {
            cluster = Cluster.follow(settings.cluster(), state.resolve("cluster"));
        } catch (RuntimeException e) {
            state.close();
            throw e;
        }

        notes = new ArrayList<>(cluster.takeNotes());
        checkpoint = new Checkpoint(state.resolve("checkpoint"), settings.topic(), logs.cluster());
        names = new SentNames(state.resolve("names"), checkpoint.unclaimed());
        checkpoint
                .unclaimed()
                .forEach(old -> timelineOf(old.source().node()).add(old.source().kind(), old.counted()));
        firstLogs = names.apply(logs.all(), notes::add);
        metrics = new AgentMetrics(registry);
        if (settings.cluster().cassandra() != null) {
            metrics.watchCluster(cluster::isConnected);
        }
        outbox = new Outbox(
                settings,
                new Spool(state.resolve("spool"), settings.topic()),
                metrics,
                () -> LockSupport.unpark(thread),
                this::reportDamagedSpool,
                now());
        boolean oneNode =
                logs.all().stream().map(log -> log.source().node()).distinct().count() <= 1;
        shared = new Feed.Shared(
                cluster,
                secret,
                outbox,
                checkpoint,
                state.resolve("fingerprints"),
                this::timelineOf,
                metrics,
                oneNode ? settings.ownAddresses() : List.of(),
                this::now);
        statistics = new StatisticsFeed(shared);
    }

    /** What the user should know of the schema, the ring and the nodes' names at the start, one line each. Later news goes to the log. */
    public List<String> notes() {
        return notes;
    }

    /** False while Kafka has taken nothing for some seconds. Any thread may ask. */
    public boolean isSending() {
        return !outbox.isStalled();
    }

    /** True from the start, and after any long lag, until Kafka has all that the logs hold. Any thread may ask. */
    public boolean isBehind() {
        return backlog != Backlog.NONE;
    }

    /**
     * Sends what the logs hold now, and returns when Kafka has acknowledged it all or {@link #close} is called.
     *
     * @throws UnreachableException if Kafka takes nothing for as long as the settings allow
     */
    public void once() {
        run(() -> {
            announce();
            for (Log log : firstLogs) {
                if (!stopping) {
                    sendWhole(log);
                }
            }
            statistics.sendOnce(firstLogs);
            while (!outbox.isEmpty() && !stopping) {
                awaitKafka();
            }
        });
    }

    /** Follows the logs until {@link #close} is called. It outlasts any outage of Kafka. */
    public void follow() {
        run(() -> {
            firstLogs.forEach(this::add);
            while (!stopping) {
                watchSurroundings();
                boolean busy = false;
                for (Feed feed : feeds.values()) {
                    busy |= step(feed);
                }
                trackBacklog(busy);
                deliver();
                if (!busy) {
                    pause();
                }
            }
        });
    }

    /** Stops, from any thread, and returns once what Kafka has acknowledged is in the checkpoint. */
    @Override
    public void close() {
        stopping = true;
        LockSupport.unpark(thread);
        running.lock();
        try {
            if (!closed) {
                closed = true;
                outbox.close();
                cluster.close();
                state.close();
            }
        } finally {
            running.unlock();
        }
    }

    private void run(Runnable work) {
        running.lock();
        try {
            if (!stopping) {
                thread = Thread.currentThread();
                outbox.pump(now());
                work.run();
                finish();
            }
        } finally {
            try {
                feeds.values().forEach(Feed::close);
                feeds.clear();
                checkpoint.save();
            } finally {
                running.unlock();
            }
        }
    }

    private void finish() {
        feeds.values().forEach(Feed::finish);
        deliver();
        long deadline = now() + LAST_ACKNOWLEDGEMENT_MILLIS;
        while (!outbox.isEmpty() && !outbox.isStalled() && now() < deadline) {
            pause();
            deliver();
        }
    }

    private void trackBacklog(boolean busy) {
        if (feeds.values().stream().anyMatch(feed -> feed.lagMillis() > BEHIND_MILLIS)) {
            backlog = Backlog.READING;
        } else if (backlog == Backlog.READING && !busy) {
            feeds.values().forEach(Feed::finish);
            backlog = Backlog.SENDING;
            outbox.then(() -> backlog = backlog == Backlog.SENDING ? Backlog.NONE : backlog);
        }
    }

    private void sendWhole(Log log) {
        try (var feed = new Feed(log, shared, false)) {
            boolean more = true;
            while (more && !stopping) {
                if (outbox.hasRoom()) {
                    more = feed.pump(List.of());
                    deliver();
                } else {
                    awaitKafka();
                }
            }
            feed.finish();
        }
    }

    private boolean step(Feed feed) {
        if (!outbox.hasRoom()) {
            feed.watch();
            return false;
        }
        boolean more = feed.pump(preferredTo(feed.source()));
        feed.reviseIfDue();
        feed.beatIfDue();
        return more;
    }

    private List<PairingDelay.Preferred> preferredTo(Source log) {
        List<PairingDelay.Preferred> preferred = new ArrayList<>();
        for (LogKind kind : List.of(LogKind.PROBE, LogKind.FQL)) {
            Feed feed = feeds.get(new Source(log.cluster(), log.node(), kind));
            if (feed != null && log.kind().holdsRequests() && LogKind.PREFERENCE.compare(kind, log.kind()) < 0) {
                preferred.add(feed.progress());
            }
        }
        boolean awaited = preferred.isEmpty() && log.kind() == LogKind.AUDIT && logs.startedWithEmptyPath();
        return awaited ? List.of(PairingDelay.Preferred.ABSENT) : preferred;
    }

    private void watchSurroundings() {
        if (now() >= clusterAt) {
            clusterAt = now() + CLUSTER_MILLIS;
            cluster.poll(now());
            cluster.takeNotes().forEach(LOG::warn);
            statistics.poll();
            announce();
        }
        if (now() >= searchAt) {
            long before = System.nanoTime();
            int told = logs.notes().size();
            List<Log> found = logs.searchAgain() ? names.apply(logs.all(), LOG::warn) : List.of();
            long cost = found.isEmpty() ? (System.nanoTime() - before) * SEARCH_DUTY / 1_000_000 : 0;
            boolean awaited = feeds.isEmpty() || logs.awaitsLog();
            searchAt = now() + (awaited ? Math.max(cost / 2, CLUSTER_MILLIS) : Math.max(cost, SEARCH_MILLIS));
            logs.notes().stream().skip(told).forEach(LOG::warn);
            found.forEach(this::add);
        }
    }

    /** Follows the places of a log that no feed reads yet. */
    private void add(Log log) {
        Set<Place> followed = feeds.values().stream()
                .filter(feed -> feed.source().kind() == log.source().kind())
                .flatMap(feed -> feed.places().stream())
                .collect(Collectors.toSet());
        List<Place> fresh =
                log.places().stream().filter(place -> !followed.contains(place)).toList();
        if (fresh.isEmpty()) {
            return;
        }
        Feed feed = feeds.get(log.source());
        if (feed != null) {
            feed.add(fresh);
            return;
        }
        LOG.info(
                "Following {} as the {} of node {}",
                log.name(),
                log.describeKind(),
                log.source().node());
        statistics.watch(log);
        feeds.put(log.source(), new Feed(log.in(fresh), shared, true));
    }

    private void announce() {
        ClusterView view = cluster.view();
        ClusterSnapshot snapshot = view.snapshot(logs.cluster(), System.currentTimeMillis());
        boolean changed = announced == null
                || !Objects.equals(announced.replicas(), view.replicas())
                || (announced.schemaId() != view.schemaId()
                        && !announced.schema().keyspaces().equals(view.schema().keyspaces()));
        if (snapshot != null && outbox.hasRoom() && (changed || now() >= announceAt)) {
            rings.encode(snapshot, now()).forEach(message -> outbox.add(snapshot.key(), message));
            announced = view;
            announceAt = now() + SNAPSHOT_MILLIS;
        }
    }

    private Timeline timelineOf(String node) {
        return timelines.computeIfAbsent(node, unseen -> new Timeline());
    }

    /** Which log's slices the file held cannot be told. */
    private void reportDamagedSpool() {
        long time = System.currentTimeMillis();
        for (Log log : firstLogs) {
            Gap gap = new Gap(log.source(), time, time, "spool", Reasons.DAMAGED_FILE);
            metrics.gap(gap);
            outbox.add(gap);
        }
    }

    private void awaitKafka() {
        deliver();
        if (!outbox.isEmpty()) {
            outbox.requireProgress(now());
            pause();
        }
    }

    private void deliver() {
        outbox.pump(now());
        if (!checkpoint.saveIfDue(now())) {
            metrics.checkpointFailed();
        }
    }

    private void pause() {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(IDLE_MILLIS));
        if (Thread.interrupted()) {
            stopping = true;
        }
    }

    private long now() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - started);
    }
}
