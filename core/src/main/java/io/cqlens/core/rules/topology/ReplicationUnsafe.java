package io.cqlens.core.rules.topology;

import static java.util.Objects.requireNonNull;

import io.cqlens.core.document.Confidence;
import io.cqlens.core.document.Severity;
import io.cqlens.core.event.Consistency;
import io.cqlens.core.event.Placement;
import io.cqlens.core.event.RequestFacts;
import io.cqlens.core.event.Statement;
import io.cqlens.core.event.StatementFacts;
import io.cqlens.core.rules.Need;
import io.cqlens.core.rules.RuleDefinition;
import io.cqlens.core.rules.StatementRule;
import io.cqlens.core.rules.Violation;
import io.cqlens.core.schema.Keyspace;
import io.cqlens.core.schema.Table;
import io.cqlens.core.text.Numbers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Replication that is broken already, or breaks when one node is lost. RF 2 is unsafe only if clients use a quorum,
 * which only the traffic shows.
 */
record ReplicationUnsafe(@Nullable Placement placement) implements TopologyRule, StatementRule {
    static final RuleDefinition DEFINITION = new RuleDefinition(
            "replication-unsafe",
            Severity.HIGH,
            Set.of(Need.RING, Need.SCHEMA, Need.CONSISTENCY),
            set -> new ReplicationUnsafe(null));

    static final String ROLES_KEYSPACE = "system_auth";

    private static final int SAFE_FACTOR = 3;
    private static final String THEN_REPAIR = ", then run nodetool repair --full on every node:\n";

    @Override
    public @Nullable KeyspaceViolation check(Keyspace keyspace, ClusterLayout layout) {
        Map<String, Integer> sizes = layout.datacenterSizes();
        Map<String, Integer> factors = new TreeMap<>(keyspace.replication());
        boolean simple = keyspace.strategy() == Keyspace.Strategy.SIMPLE;
        if (!simple && factors.remove("") != null) {
            sizes.keySet().forEach(datacenter -> factors.put(datacenter, keyspace.replicasIn(datacenter)));
        }
        factors.values().removeIf(factor -> factor == 0);
        List<String> faults = new ArrayList<>();
        factors.forEach((datacenter, factor) -> {
            int nodes = simple ? layout.nodes().size() : sizes.getOrDefault(datacenter, 0);
            if (nodes == 0) {
                faults.add("names datacenter " + datacenter + ", but the ring has only "
                        + TopologyPhrases.list(List.copyOf(sizes.keySet())));
            } else if (factor > nodes) {
                faults.add("asks for " + factor + " copies on " + Numbers.count(nodes, "node")
                        + (simple ? "" : " in datacenter " + datacenter));
            }
        });
        int total = factors.values().stream().mapToInt(Integer::intValue).sum();
        if (total <= 1) {
            faults.add(total == 0 ? "keeps no copy of its data" : "keeps a single copy of its data");
        }
        boolean roles = keyspace.name().equals(ROLES_KEYSPACE);
        if (faults.isEmpty() || (roles && layout.nodes().size() == 1)) {
            return null;
        }
        return new KeyspaceViolation(
                Severity.HIGH,
                roles ? Confidence.SUSPECTED : Confidence.CONFIRMED,
                "Keyspace " + keyspace.name() + " " + String.join(", and ", faults)
                        + (roles ? ". If clients log in, one node that is down can lock them out" : ""),
                fix(keyspace, factors, sizes));
    }

    /** Suggests no replicas for a datacenter that the keyspace leaves out, unless its name seems to be mistyped. */
    private static String fix(Keyspace keyspace, Map<String, Integer> factors, Map<String, Integer> sizes) {
        Predicate<String> named = datacenter -> factors.keySet().stream().anyMatch(datacenter::equalsIgnoreCase);
        boolean namesNone = sizes.keySet().stream().noneMatch(named);
        Map<String, Integer> safe = new TreeMap<>();
        List<String> growth = new ArrayList<>();
        sizes.forEach((datacenter, nodes) -> {
            if (namesNone || named.test(datacenter)) {
                int factor = Math.max(SAFE_FACTOR, Math.min(nodes, factors.getOrDefault(datacenter, 0)));
                safe.put(datacenter, factor);
                if (nodes < factor) {
                    growth.add(Numbers.count(factor - nodes, "node") + " to " + datacenter);
                }
            }
        });
        return (growth.isEmpty() ? "Set" : "Add " + TopologyPhrases.list(growth) + ", set") + " the replication"
                + THEN_REPAIR + TopologyPhrases.alterKeyspace(keyspace.name(), safe);
    }

    @Override
    public boolean appliesTo(Statement statement, @Nullable Table table) {
        Keyspace keyspace = table == null ? null : table.keyspace();
        return keyspace != null
                && (keyspace.totalReplicas() == 2 || keyspace.replication().containsValue(2));
    }

    @Override
    public StatementRule on(@Nullable Placement node) {
        return new ReplicationUnsafe(node);
    }

    @Override
    public boolean wholeRequest() {
        return true;
    }

    @Override
    public @Nullable Violation check(RequestFacts request, StatementFacts facts) {
        Keyspace keyspace = requireNonNull(requireNonNull(facts.table()).keyspace());
        Consistency level = request.consistency();
        if (placement == null || level == null || !isQuorumOfTwo(level, keyspace, placement)) {
            return null;
        }
        Map<String, Integer> safe = new HashMap<>(keyspace.replication());
        safe.replaceAll((datacenter, factor) -> factor == 0 ? 0 : Math.max(factor, SAFE_FACTOR));
        return new Violation(
                Severity.HIGH,
                level.ordinal(),
                "Runs at " + level + " with RF 2, where a quorum is both copies: one node down fails it",
                "Raise the replication factor to 3" + THEN_REPAIR
                        + TopologyPhrases.alterKeyspace(keyspace.name(), safe));
    }

    @Override
    public @Nullable Need missing(RequestFacts request, StatementFacts facts) {
        Consistency level = request.consistency();
        if (level == null) {
            return Need.CONSISTENCY;
        }
        return switch (level) {
            case QUORUM, SERIAL, EACH_QUORUM -> placement == null ? Need.RING : null;
            case LOCAL_QUORUM, LOCAL_SERIAL ->
                placement == null || placement.datacenter().isEmpty() ? Need.RING : null;
            default -> null;
        };
    }

    private static boolean isQuorumOfTwo(Consistency level, Keyspace keyspace, Placement placement) {
        return switch (level) {
            case QUORUM, SERIAL -> keyspace.totalReplicas() == 2;
            case LOCAL_QUORUM, LOCAL_SERIAL -> keyspace.replicasIn(placement.datacenter()) == 2;
            case EACH_QUORUM -> keyspace.replication().containsValue(2);
            default -> false;
        };
    }
}
