package io.cqlens.core.topology;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import com.google.common.collect.MapMaker;
import io.cqlens.core.event.Placement;
import io.cqlens.core.schema.Keyspace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Replica placement over a ring, as SimpleStrategy and NetworkTopologyStrategy do it. It is thread-safe. */
public final class ReplicaMap {
    private static final Pattern EMBEDDED_IPV4 =
            Pattern.compile("(?<!\\d)(\\d{1,3})[._-](\\d{1,3})[._-](\\d{1,3})[._-](\\d{1,3})(?![._-]?\\d)");

    private record GroupKey(String datacenter, int factor, boolean rackAware) {}

    private record ReplicationId(Keyspace.Strategy strategy, Map<String, Integer> factors) {}

    private final Ring ring;

    /** The nodes that hold data, by address. */
    private final List<Node> owners;

    private final Map<String, List<Node>> byDatacenter;
    private final long[] tokens;
    private final Map<GroupKey, ReplicaGroup> groups = new ConcurrentHashMap<>();
    private final Map<ReplicationId, AtomicReferenceArray<List<String>>> byRange = new ConcurrentHashMap<>();
    /** The same arrays by keyspace instance, which spares each statement the hashing of a map. */
    private final Map<Keyspace, AtomicReferenceArray<List<String>>> byKeyspace =
            new MapMaker().weakKeys().makeMap();

    private final Interner<List<String>> replicaSets = Interners.newStrongInterner();

    public ReplicaMap(Ring ring) {
        this.ring = ring;
        boolean hasTokens =
                ring.nodes().stream().anyMatch(node -> !node.tokens().isEmpty());
        // A joining node's tokens are pending: it serves no read and counts towards no quorum yet.
        owners = ring.nodes().stream()
                .filter(node -> node.state() != Node.Membership.JOINING)
                .filter(node -> !hasTokens || !node.tokens().isEmpty())
                .sorted(Comparator.comparing(Node::address))
                .toList();
        byDatacenter =
                owners.stream().collect(Collectors.groupingBy(Node::datacenter, TreeMap::new, Collectors.toList()));
        tokens = owners.stream()
                .flatMap(node -> node.tokens().stream())
                .mapToLong(Long::longValue)
                .sorted()
                .toArray();
    }

    public Ring ring() {
        return ring;
    }

    /** Whether keys can be placed, which takes the tokens of a Murmur3 ring. */
    public boolean hasTokens() {
        return tokens.length > 0;
    }

    /** The datacenters that hold data, by name. */
    public Set<String> datacenters() {
        return byDatacenter.keySet();
    }

    /** The sorted addresses of a token's replicas, one instance for equal lists; empty if they cannot be told. */
    public List<String> replicas(Keyspace keyspace, long token) {
        if (!hasTokens()) {
            return List.of();
        }
        AtomicReferenceArray<List<String>> known = byKeyspace.get(keyspace);
        if (known == null) {
            known = byRange.computeIfAbsent(
                    new ReplicationId(keyspace.strategy(), keyspace.replication()),
                    added -> new AtomicReferenceArray<>(tokens.length));
            byKeyspace.put(keyspace, known);
        }
        int found = Arrays.binarySearch(tokens, token);
        int range = (found >= 0 ? found : -found - 1) % tokens.length;
        List<String> replicas = known.get(range);
        if (replicas == null) {
            List<String> addresses = new ArrayList<>();
            groups(keyspace).forEach(group -> group.addReplicas(token, addresses));
            addresses.sort(null);
            replicas = replicaSets.intern(List.copyOf(addresses));
            known.set(range, replicas);
        }
        return replicas;
    }

    /** The groups of nodes that hold a keyspace; none for a strategy that is not Cassandra's own. */
    public List<ReplicaGroup> groups(Keyspace keyspace) {
        List<ReplicaGroup> held = new ArrayList<>();
        if (keyspace.strategy() == Keyspace.Strategy.SIMPLE) {
            addGroup(held, new GroupKey(onlyDatacenter(), keyspace.totalReplicas(), false), owners);
        } else if (keyspace.strategy() == Keyspace.Strategy.NETWORK_TOPOLOGY) {
            byDatacenter.forEach(
                    (name, nodes) -> addGroup(held, new GroupKey(name, keyspace.replicasIn(name), true), nodes));
        }
        return held;
    }

    /** Finds a node by its address, host name or host id, or by an address within a name such as ip-10-0-2-38. */
    public Placement placement(String nodeName) {
        Node node = find(NodeNames.canonical(nodeName));
        Matcher embedded = EMBEDDED_IPV4.matcher(nodeName);
        if (node == null && embedded.find()) {
            node = find(embedded.group().replaceAll("[_-]", "."));
        }
        String datacenter = node == null ? onlyDatacenter() : node.datacenter();
        return new Placement(
                node == null ? "" : node.address(),
                datacenter,
                byDatacenter.getOrDefault(datacenter, owners).size());
    }

    private @Nullable Node find(String name) {
        List<Node> found = ring.nodes().stream()
                .filter(node -> {
                    String address = NodeNames.canonical(node.address());
                    return address.equals(name)
                            || NodeNames.sameHost(address, name)
                            || (!name.isEmpty() && name.equalsIgnoreCase(node.hostId()));
                })
                .toList();
        return found.size() == 1 ? found.get(0) : null;
    }

    private void addGroup(List<ReplicaGroup> held, GroupKey key, List<Node> nodes) {
        if (key.factor() > 0 && !nodes.isEmpty()) {
            held.add(groups.computeIfAbsent(
                    key, added -> new ReplicaGroup(key.datacenter(), nodes, key.factor(), key.rackAware())));
        }
    }

    private String onlyDatacenter() {
        return byDatacenter.size() == 1 ? datacenters().iterator().next() : "";
    }
}
