package io.cqlens.core.rules.topology;

import io.cqlens.core.document.Confidence;
import io.cqlens.core.document.Severity;
import io.cqlens.core.rules.Need;
import io.cqlens.core.rules.RuleDefinition;
import io.cqlens.core.schema.Keyspace;
import io.cqlens.core.topology.Node;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** SimpleStrategy puts copies on the next nodes of the ring, whatever their rack or datacenter. */
final class SimpleStrategy implements TopologyRule {
    static final RuleDefinition DEFINITION = new RuleDefinition(
            "simple-strategy", Severity.HIGH, Set.of(Need.RING, Need.SCHEMA), set -> new SimpleStrategy());

    @Override
    public @Nullable KeyspaceViolation check(Keyspace keyspace, ClusterLayout layout) {
        List<Node> nodes = layout.nodes();
        if (keyspace.strategy() != Keyspace.Strategy.SIMPLE || nodes.size() < 2) {
            return null;
        }
        Map<String, Integer> factors = layout.datacenterSizes();
        factors.replaceAll((datacenter, count) -> Math.min(count, Math.max(3, keyspace.totalReplicas())));
        long racks = nodes.stream().map(Node::rack).distinct().count();
        boolean spread = factors.size() > 1 || racks > 1;
        String ignored = factors.size() > 1 ? factors.size() + " datacenters" : racks + " racks";
        return new KeyspaceViolation(
                spread ? Severity.HIGH : Severity.LOW,
                Confidence.CONFIRMED,
                "Keyspace " + keyspace.name() + " uses SimpleStrategy, which "
                        + (spread
                                ? "ignores the cluster's " + ignored
                                : "will ignore any rack or datacenter added later"),
                "Change the strategy, then run nodetool repair --full on every node. Copies move, so reads can miss"
                        + " data until the repair ends:\n" + TopologyPhrases.alterKeyspace(keyspace.name(), factors));
    }
}
