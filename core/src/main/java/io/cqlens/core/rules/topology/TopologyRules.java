package io.cqlens.core.rules.topology;

import static java.util.stream.Collectors.toSet;

import io.cqlens.core.rules.RuleDefinition;
import java.util.List;
import java.util.Set;

/** The rules about racks, hardware and replication. */
public final class TopologyRules {
    public static final List<RuleDefinition> ALL = List.of(
            RackPhysicalMismatch.DEFINITION,
            RackCountBelowRf.DEFINITION,
            RackImbalance.DEFINITION,
            SimpleStrategy.DEFINITION,
            ReplicationUnsafe.DEFINITION);

    private static final Set<String> IDS = ALL.stream().map(RuleDefinition::id).collect(toSet());

    private TopologyRules() {}

    public static boolean includes(String rule) {
        return IDS.contains(rule);
    }
}
