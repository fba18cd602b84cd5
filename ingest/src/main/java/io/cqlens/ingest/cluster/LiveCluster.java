package io.cqlens.ingest.cluster;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.DriverException;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.loadbalancing.NodeDistance;
import com.datastax.oss.driver.api.core.metadata.Metadata;
import com.datastax.oss.driver.api.core.metadata.schema.KeyspaceMetadata;
import com.datastax.oss.driver.internal.core.metadata.DefaultNode;
import io.cqlens.core.topology.Node;
import io.cqlens.core.topology.Ring;
import java.io.Closeable;
import java.net.InetSocketAddress;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The schema and ring as the driver sees them. The driver follows changes, and reconnects by itself. */
final class LiveCluster implements Closeable {
    /** Its replication matters only where clients log in. */
    static final String ROLES_KEYSPACE = "system_auth";

    private final CqlSession session;
    private final String partitioner;
    private final String name;
    private final boolean oneContactPoint;
    private @Nullable Metadata described;
    private List<Node.Status> statuses = List.of();

    LiveCluster(CassandraSettings settings) {
        session = CassandraSessions.open(settings);
        oneContactPoint = settings.contactPoints().size() == 1;
        try {
            Row local = session.execute("SELECT partitioner FROM system.local WHERE key = 'local'")
                    .one();
            String className = local == null ? "" : Objects.requireNonNullElse(local.getString(0), "");
            partitioner = className.substring(className.lastIndexOf('.') + 1);
            name = session.getMetadata().getClusterName().orElse("");
            if (session.getMetadata().getKeyspaces().isEmpty()) {
                // The driver carries on without a schema that it failed to read. This makes such a failure show.
                session.refreshSchema();
            }
        } catch (DriverException e) {
            session.close();
            throw CassandraSessions.failure(settings, e);
        }
    }

    /** The cluster's description, or null if nothing has changed since the last call. */
    @Nullable
    @SuppressWarnings(
            "ReferenceEquality") // The driver replaces its metadata on every change but that of a node's state.
    ClusterDescription changes() {
        Metadata metadata = session.getMetadata();
        List<Node.Status> statusesNow = metadata.getNodes().values().stream()
                .map(node -> statusOf((DefaultNode) node))
                .toList();
        if (metadata == described && statusesNow.equals(statuses)) {
            return null;
        }
        described = metadata;
        statuses = statusesNow;
        String script = metadata.getKeyspaces().values().stream()
                .filter(keyspace -> !holdsRoles(keyspace) || Login.wasNeededBy(session))
                .map(keyspace -> holdsRoles(keyspace) ? keyspace.describe(true) : keyspace.describeWithChildren(true))
                .sorted()
                .collect(Collectors.joining("\n"));
        List<Node> nodes = metadata.getNodes().values().stream()
                .map(node -> toNode((DefaultNode) node))
                .sorted(Comparator.comparing(Node::address))
                .toList();
        return new ClusterDescription(script, new Ring(partitioner, nodes));
    }

    private static boolean holdsRoles(KeyspaceMetadata keyspace) {
        return keyspace.getName().asInternal().equals(ROLES_KEYSPACE);
    }

    /** Reads the schema now, ahead of the cluster's announcement of a change. */
    void refresh() {
        try {
            session.refreshSchema();
        } catch (DriverException unreachable) {
            // The last schema stays in use.
        }
    }

    /** Asks those of the connected nodes whose address in the ring is wanted, and waits for their answers. */
    List<NodeReading> readings(Predicate<String> wanted) {
        return session.getMetadata().getNodes().values().stream()
                .map(DefaultNode.class::cast)
                .filter(node -> node.getDistance() == NodeDistance.LOCAL && wanted.test(addressOf(node)))
                .sorted(Comparator.comparing(LiveCluster::addressOf))
                .map(node -> VirtualTables.read(session, node, addressOf(node)))
                .toList();
    }

    boolean isConnected() {
        return session.getMetadata().getNodes().values().stream().anyMatch(node -> node.getOpenConnections() > 0);
    }

    /** The {@code cluster_name} of its nodes. */
    String name() {
        return name;
    }

    /**
     * The ring's address for the node that answers on this machine, or empty if the contact point is not one such node.
     * It need not be an address of this machine: behind NAT or a Kubernetes NodePort, a node broadcasts its host's.
     */
    String localAddress() {
        return session.getMetadata().getNodes().values().stream()
                .filter(node -> oneContactPoint && node.getDistance() == NodeDistance.LOCAL)
                .filter(node ->
                        ThisMachine.has(((InetSocketAddress) node.getEndPoint().resolve()).getAddress()))
                .map(node -> addressOf((DefaultNode) node))
                .findFirst()
                .orElse("");
    }

    private Node toNode(DefaultNode node) {
        List<Long> tokens = partitioner.equals(Ring.MURMUR3)
                ? node.getRawTokens().stream().map(Long::valueOf).sorted().toList()
                : List.of();
        return new Node(
                addressOf(node),
                Objects.toString(node.getHostId(), ""),
                Objects.toString(node.getDatacenter(), ""),
                Objects.toString(node.getRack(), ""),
                statusOf(node),
                Node.Membership.NORMAL,
                tokens);
    }

    private static String addressOf(DefaultNode node) {
        return node.getBroadcastAddress()
                .orElseGet(() -> (InetSocketAddress) node.getEndPoint().resolve())
                .getAddress()
                .getHostAddress();
    }

    /** The driver learns of a node that it does not connect to only when gossip says that its status has changed. */
    private static Node.Status statusOf(DefaultNode node) {
        if (node.getOpenConnections() > 0) {
            return Node.Status.UP;
        }
        return switch (node.getState()) {
            case UP -> Node.Status.UP;
            case DOWN -> Node.Status.DOWN;
            case UNKNOWN, FORCED_DOWN -> Node.Status.UNKNOWN;
        };
    }

    @Override
    public void close() {
        session.close();
    }
}
