package io.cqlens.core.rules.topology;

import io.cqlens.core.schema.Keyspace;
import io.cqlens.core.topology.Inventory;
import io.cqlens.core.topology.Node;
import io.cqlens.core.topology.ReplicaGroup;
import io.cqlens.core.topology.ReplicaGroup.Loss;
import io.cqlens.core.topology.ReplicaMap;
import io.cqlens.core.topology.Ring;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A cluster's ring joined with its hardware. Keyspaces that replicate alike share one simulation. */
final class ClusterLayout {
    /** A physical domain whose loss breaks quorum in a group of replicas. */
    record Weakness(ReplicaGroup group, String kind, Loss loss) {}

    private final ReplicaMap replicas;
    private final @Nullable Inventory inventory;
    private final IdentityHashMap<Node, Map<String, String>> domains = new IdentityHashMap<>();
    private final Map<ReplicaGroup, List<Weakness>> weaknesses = new HashMap<>();
    private final Map<ReplicaGroup, List<Loss>> rackLosses = new HashMap<>();
    private final Map<ReplicaGroup, double[]> ownership = new HashMap<>();

    ClusterLayout(Ring ring, @Nullable Inventory inventory) {
        this.replicas = new ReplicaMap(ring);
        this.inventory = inventory;
        for (Node node : ring.nodes()) {
            Map<String, String> known = inventory == null ? null : inventory.domainsOf(node);
            if (known != null) {
                domains.put(node, known);
            }
        }
    }

    ReplicaMap replicas() {
        return replicas;
    }

    /** All nodes of the ring, whether or not they hold data. */
    List<Node> nodes() {
        return replicas.ring().nodes();
    }

    /** The number of nodes in each datacenter, in order of name. */
    Map<String, Integer> datacenterSizes() {
        Map<String, Integer> sizes = new TreeMap<>();
        nodes().forEach(node -> sizes.merge(node.datacenter(), 1, Integer::sum));
        return sizes;
    }

    /** A node's domains by kind, or null if the inventory lacks it. */
    @Nullable
    Map<String, String> domainsOf(Node node) {
        return domains.get(node);
    }

    /** Worst first. */
    List<Weakness> weaknesses(Keyspace keyspace) {
        return replicas.groups(keyspace).stream()
                .flatMap(group -> weaknesses.computeIfAbsent(group, this::simulate).stream())
                .sorted(Comparator.comparingDouble(weakness -> -weakness.loss().quorumLost()))
                .toList();
    }

    List<Loss> rackLosses(ReplicaGroup group) {
        return rackLosses.computeIfAbsent(group, added -> group.losses(Node::rack));
    }

    double[] ownership(ReplicaGroup group) {
        return ownership.computeIfAbsent(group, ReplicaGroup::ownership);
    }

    private List<Weakness> simulate(ReplicaGroup group) {
        // Where any one node's loss breaks quorum, as below RF 3, no placement of machines would help.
        if (inventory == null || group.spareCopies() < 1) {
            return List.of();
        }
        List<Weakness> found = new ArrayList<>();
        for (String kind : inventory.kinds()) {
            for (Loss loss :
                    group.losses(node -> domains.getOrDefault(node, Map.of()).get(kind))) {
                if (!loss.domain().isEmpty()
                        && !inventory.redundant().contains(new Inventory.Domain(kind, loss.domain()))) {
                    found.add(new Weakness(group, kind, loss));
                }
            }
        }
        return found;
    }
}
