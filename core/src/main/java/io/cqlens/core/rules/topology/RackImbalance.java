package io.cqlens.core.rules.topology;

import io.cqlens.core.document.Severity;
import io.cqlens.core.rules.Need;
import io.cqlens.core.rules.RuleDefinition;
import io.cqlens.core.rules.RuleTrait;
import io.cqlens.core.schema.Keyspace;
import io.cqlens.core.text.Numbers;
import io.cqlens.core.topology.Node;
import io.cqlens.core.topology.ReplicaGroup;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Copies are spread by rack, so the nodes of a smaller rack each hold more. */
record RackImbalance(double maxExcess) implements TopologyRule {
    static final RuleDefinition DEFINITION = new RuleDefinition(
            "rack-imbalance",
            Severity.MEDIUM,
            Set.of(Need.RING, Need.SCHEMA),
            set -> new RackImbalance(set.get("max_excess", 0.2)),
            RuleTrait.ABOUT_RACKS);

    @Override
    public boolean needsPlacement() {
        return true;
    }

    @Override
    public @Nullable KeyspaceViolation check(Keyspace keyspace, ClusterLayout layout) {
        KeyspaceViolation worst = null;
        // Exactly at the threshold, rounding must not decide.
        double worstExcess = maxExcess + 1e-9;
        for (ReplicaGroup group : layout.replicas().groups(keyspace)) {
            Map<String, Long> sizes = group.nodes().stream()
                    .collect(Collectors.groupingBy(Node::rack, TreeMap::new, Collectors.counting()));
            if (!racksDecideOwnership(group) || Set.copyOf(sizes.values()).size() == 1 || isChanging(group, layout)) {
                continue;
            }
            double[] owned = layout.ownership(group);
            double mean = (double) group.factor() / owned.length;
            for (int node = 0; node < owned.length; node++) {
                double excess = owned[node] / mean - 1;
                if (excess > worstExcess) {
                    worstExcess = excess;
                    worst = violation(keyspace, group, group.nodes().get(node), excess, sizes);
                }
            }
        }
        return worst;
    }

    private static boolean racksDecideOwnership(ReplicaGroup group) {
        return group.rackCount() > 1
                && group.factor() > 1
                && group.factor() < group.nodes().size();
    }

    private static boolean isChanging(ReplicaGroup group, ClusterLayout layout) {
        return layout.nodes().stream()
                .anyMatch(
                        node -> node.datacenter().equals(group.datacenter()) && node.state() != Node.Membership.NORMAL);
    }

    private static KeyspaceViolation violation(
            Keyspace keyspace, ReplicaGroup group, Node node, double excess, Map<String, Long> sizes) {
        long largest = Collections.max(sizes.values());
        List<String> additions = sizes.entrySet().stream()
                .filter(rack -> rack.getValue() < largest)
                .map(rack -> Numbers.count(largest - rack.getValue(), "node") + " to " + rack.getKey())
                .toList();
        List<String> racks = sizes.entrySet().stream()
                .map(rack -> rack.getKey() + " has " + rack.getValue())
                .toList();
        return new KeyspaceViolation(
                Severity.MEDIUM,
                TopologyPhrases.confidence(group),
                "Node " + node.address() + " in rack " + node.rack() + " owns " + (group.exact() ? "" : "an estimated ")
                        + Math.round(excess * 100) + "% more of keyspace " + keyspace.name() + " than the mean of"
                        + " datacenter " + group.datacenter() + ", whose racks differ in size: "
                        + TopologyPhrases.list(racks),
                "Even out the racks: add " + TopologyPhrases.list(additions)
                        + ", or decommission nodes of the larger racks.");
    }
}
