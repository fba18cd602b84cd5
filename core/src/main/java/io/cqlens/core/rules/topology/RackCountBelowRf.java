package io.cqlens.core.rules.topology;

import io.cqlens.core.document.Severity;
import io.cqlens.core.rules.Need;
import io.cqlens.core.rules.RuleDefinition;
import io.cqlens.core.rules.RuleTrait;
import io.cqlens.core.schema.Keyspace;
import io.cqlens.core.topology.ReplicaGroup;
import io.cqlens.core.topology.ReplicaGroup.Loss;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** With fewer racks than copies, some rack holds several copies of a range. */
final class RackCountBelowRf implements TopologyRule {
    static final RuleDefinition DEFINITION = new RuleDefinition(
            "rack-count-below-rf",
            Severity.HIGH,
            Set.of(Need.RING, Need.SCHEMA),
            set -> new RackCountBelowRf(),
            RuleTrait.ABOUT_RACKS);

    @Override
    public boolean needsPlacement() {
        return true;
    }

    @Override
    public @Nullable KeyspaceViolation check(Keyspace keyspace, ClusterLayout layout) {
        List<ReplicaGroup> weak = layout.replicas().groups(keyspace).stream()
                .filter(group -> group.rackCount() > 1 && group.rackCount() < group.factor())
                .filter(group -> !layout.rackLosses(group).isEmpty())
                .toList();
        if (weak.isEmpty()) {
            return null;
        }
        List<String> faults = new ArrayList<>();
        List<String> replacements = new ArrayList<>();
        for (ReplicaGroup group : weak) {
            Loss worst = layout.rackLosses(group).get(0);
            faults.add(group.rackCount() + " racks hold " + group.factor() + " copies: if rack " + worst.domain()
                    + " fails, " + TopologyPhrases.loss(keyspace, group, worst));
            replacements.add(group.datacenter() + " with a new datacenter of at least " + group.factor() + " racks");
        }
        return new KeyspaceViolation(
                Severity.HIGH,
                TopologyPhrases.confidence(weak.get(0)),
                String.join(". ", faults),
                "Replace " + String.join(", and ", replacements) + ": add it to the keyspace, run nodetool rebuild,"
                        + " and move the clients. A rack added in place would take a full copy from its first node on.");
    }
}
