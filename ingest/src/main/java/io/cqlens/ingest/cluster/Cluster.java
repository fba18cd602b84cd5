package io.cqlens.ingest.cluster;

import io.cqlens.core.error.BadInputException;
import io.cqlens.core.error.UnreachableException;
import io.cqlens.core.schema.Schema;
import io.cqlens.core.schema.SchemaLoader;
import io.cqlens.core.topology.ReplicaMap;
import io.cqlens.core.topology.Ring;
import io.cqlens.ingest.entry.Origin;
import io.cqlens.ingest.state.StateFile;
import java.io.Closeable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A cluster's schema and ring, read once or kept up to date. */
public final class Cluster implements Closeable {
    private static final long RECONNECT_MILLIS = 10_000;
    /** What the configuration calls a cluster that it gives no name. */
    private static final String UNNAMED = "default";

    private final @Nullable CassandraSettings cassandra;
    private final ClusterFiles files;
    private final List<String> notes = new ArrayList<>();
    private List<String> stamp;
    private @Nullable StateFile<ClusterDescription> lastKnown;
    private @Nullable ClusterDescription fromCluster;
    private volatile @Nullable LiveCluster live;
    private @Nullable CompletableFuture<LiveCluster> connecting;
    private long reconnectAt;
    private String lastRefusal = "";
    private String ownName = "";
    private String localAddress = "";
    private boolean unnamed;
    private List<NodeReading> readings = List.of();
    private ClusterView view = new ClusterView(Schema.EMPTY, 0, null, "");

    private Cluster(ClusterSettings settings) {
        cassandra = settings.cassandra();
        unnamed = settings.nameIsUnset();
        files = new ClusterFiles(settings);
        stamp = files.stamp();
        readFiles();
    }

    /**
     * Reads it once. Nothing stays open.
     *
     * @throws BadInputException if a file or setting is wrong
     * @throws UnreachableException if the cluster does not answer
     */
    public static Cluster read(ClusterSettings settings) {
        return read(settings, false);
    }

    /** The same, and also asks each contact point for its {@link #readings}. */
    public static Cluster readWithStatistics(ClusterSettings settings) {
        return read(settings, true);
    }

    private static Cluster read(ClusterSettings settings, boolean statistics) {
        var cluster = new Cluster(settings);
        if (settings.cassandra() != null) {
            try (var live = new LiveCluster(settings.cassandra())) {
                cluster.learnFrom(live);
                cluster.readings = live.readings(address -> statistics);
                cluster.readings.stream()
                        .map(NodeReading::problem)
                        .filter(problem -> !problem.isEmpty())
                        .distinct()
                        .forEach(cluster.notes::add);
            }
        }
        return cluster;
    }

    /**
     * Reads it and keeps what the cluster says in a file. If the cluster does not answer, that file stands in, or else
     * the schema and ring files, until {@link #poll} gets through.
     */
    public static Cluster follow(ClusterSettings settings, Path file) {
        var cluster = new Cluster(settings);
        if (settings.cassandra() != null) {
            cluster.lastKnown = new StateFile<>(file, ClusterDescription.class);
            try {
                cluster.live = new LiveCluster(settings.cassandra());
                cluster.learnFrom(cluster.live);
            } catch (UnreachableException e) {
                ClusterDescription last = cluster.lastKnown.read();
                cluster.learn(last == null ? null : last.withoutStatuses());
                cluster.notes.add(e.getMessage() + ". Going on with "
                        + (last != null ? "the last schema that it gave" : "the schema files, if any,")
                        + " until it answers");
            }
        }
        return cluster;
    }

    /** The same instance until something changes. */
    public ClusterView view() {
        return view;
    }

    /** What {@link #readWithStatistics} read. */
    public List<NodeReading> readings() {
        return readings;
    }

    /**
     * Asks the contact points that have these addresses in the ring for their virtual tables, on another thread. Null while
     * the cluster is not being followed.
     */
    public @Nullable CompletableFuture<List<NodeReading>> ask(Set<String> addresses) {
        LiveCluster cluster = live;
        return cluster == null || !cluster.isConnected()
                ? null
                : CompletableFuture.supplyAsync(() -> cluster.readings(addresses::contains));
    }

    /** The {@code cluster_name} of its nodes, or empty until one has answered. */
    public String ownName() {
        return ownName;
    }

    /** What the user has not been told yet, one line each, such as the schema statements that were left out. */
    public List<String> takeNotes() {
        if (unnamed && !ownName.isEmpty() && !ownName.equals(UNNAMED)) {
            unnamed = false;
            notes.add("The cluster's name is " + ownName.replaceAll("\\p{Cc}", " ") + ", but cqlens knows it as "
                    + UNNAMED + ", and all clusters left at that name are judged as one. Set `cluster` or --cluster"
                    + " on all its nodes; what is already stored stays under the old name");
        }
        List<String> taken = List.copyOf(notes);
        notes.clear();
        return taken;
    }

    /** Whether the cluster is being followed just now. */
    public boolean isConnected() {
        return live != null && live.isConnected();
    }

    /** Takes in any changes, without waiting for the network. The time is in milliseconds since any fixed moment. */
    public void poll(long now) {
        pollFiles();
        CassandraSettings settings = cassandra;
        if (settings != null && live == null) {
            reconnect(settings, now);
        }
        if (live != null) {
            learnFrom(live);
        }
    }

    /** Asks the cluster for its schema and waits for the answer. False if there is no cluster to ask. */
    public boolean refresh() {
        LiveCluster cluster = live;
        if (cluster == null || !cluster.isConnected()) {
            return false;
        }
        cluster.refresh();
        learnFrom(cluster);
        return true;
    }

    private void readFiles() {
        ClusterFiles.Contents contents = files.read();
        notes.addAll(contents.notes());
        if (fromCluster == null) {
            show(contents.description(), contents.schema());
        }
    }

    private void pollFiles() {
        try {
            List<String> now = files.stamp();
            if (!now.equals(stamp)) {
                stamp = now;
                readFiles();
            }
        } catch (BadInputException e) {
            // A file that is being rewritten is empty for a moment. It is read again when it next changes.
            String note = e.getMessage() + ". Going on with what it held before";
            if (!note.equals(lastRefusal)) {
                notes.add(note);
            }
            lastRefusal = note;
        }
    }

    private void reconnect(CassandraSettings settings, long now) {
        if (connecting == null && now >= reconnectAt) {
            connecting = CompletableFuture.supplyAsync(() -> new LiveCluster(settings));
        } else if (connecting != null && connecting.isDone()) {
            live = connecting.isCompletedExceptionally() ? null : connecting.join();
            connecting = null;
            reconnectAt = now + RECONNECT_MILLIS;
        }
    }

    private void learnFrom(LiveCluster cluster) {
        ClusterDescription changed = cluster.changes();
        if (changed != null) {
            ownName = cluster.name();
            localAddress = cluster.localAddress();
            learn(changed);
        }
    }

    private void learn(@Nullable ClusterDescription description) {
        if (description == null || description.equals(fromCluster)) {
            return;
        }
        Schema schema = view.schema();
        if (fromCluster == null || !fromCluster.script().equals(description.script())) {
            SchemaLoader.Loaded loaded = SchemaLoader.load(description.script());
            loaded.problems().forEach(problem -> notes.add("Left out of the cluster's schema: " + problem.message()));
            schema = loaded.schema();
        }
        fromCluster = description;
        show(description, schema);
        if (lastKnown != null) {
            lastKnown.write(description);
        }
    }

    private void show(ClusterDescription description, Schema schema) {
        Ring ring = description.ring();
        ReplicaMap replicas = ring == null ? null : ring.equals(view.ring()) ? view.replicas() : new ReplicaMap(ring);
        view = new ClusterView(schema, Origin.idOf(description.script()), replicas, localAddress);
    }

    @Override
    public void close() {
        if (connecting != null) {
            var unused = connecting.thenAccept(LiveCluster::close);
        }
        if (live != null) {
            live.close();
        }
    }
}
