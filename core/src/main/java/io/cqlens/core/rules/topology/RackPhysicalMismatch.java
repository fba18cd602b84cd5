package io.cqlens.core.rules.topology;

import io.cqlens.core.document.Severity;
import io.cqlens.core.rules.Need;
import io.cqlens.core.rules.RuleDefinition;
import io.cqlens.core.rules.RuleTrait;
import io.cqlens.core.rules.topology.ClusterLayout.Weakness;
import io.cqlens.core.schema.Keyspace;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Cassandra spreads copies over rack labels, which protects nothing where two racks share hardware. */
final class RackPhysicalMismatch implements TopologyRule {
    static final RuleDefinition DEFINITION = new RuleDefinition(
            "rack-physical-mismatch",
            Severity.CRITICAL,
            Set.of(Need.RING, Need.SCHEMA, Need.INVENTORY),
            set -> new RackPhysicalMismatch(),
            RuleTrait.ABOUT_RACKS);

    private static final int MAX_MOVES = 10;

    @Override
    public boolean needsPlacement() {
        return true;
    }

    @Override
    public @Nullable KeyspaceViolation check(Keyspace keyspace, ClusterLayout layout) {
        List<Weakness> weaknesses = layout.weaknesses(keyspace);
        if (weaknesses.isEmpty()) {
            return null;
        }
        Weakness worst = weaknesses.get(0);
        List<String> others = weaknesses.stream()
                .map(RackPhysicalMismatch::name)
                .distinct()
                .skip(1)
                .toList();
        String moves = weaknesses.stream()
                .limit(MAX_MOVES)
                .map(weakness -> TopologyPhrases.addresses(weakness.loss().toMove()) + " off " + name(weakness))
                .collect(Collectors.joining("; "));
        return new KeyspaceViolation(
                Severity.CRITICAL,
                TopologyPhrases.confidence(worst.group()),
                "If " + name(worst) + " fails, " + TopologyPhrases.loss(keyspace, worst.group(), worst.loss())
                        + (others.isEmpty() ? "" : ". Quorum is also lost with " + TopologyPhrases.list(others)),
                "Move " + moves + (weaknesses.size() > MAX_MOVES ? "; and likewise for the other domains" : "")
                        + ". Pin nodes of different racks apart with anti-affinity. Never change a live node's rack"
                        + " label: that changes what it owns.");
    }

    private static String name(Weakness weakness) {
        return weakness.kind() + " " + weakness.loss().domain();
    }
}
