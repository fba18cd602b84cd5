package io.cqlens.core.rules.topology;

import io.cqlens.core.document.Callers;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.Ids;
import io.cqlens.core.document.NotEvaluated;
import io.cqlens.core.document.Timing;
import io.cqlens.core.document.TopologyWindow;
import io.cqlens.core.document.TopologyWindow.DomainLoss;
import io.cqlens.core.document.TopologyWindow.Member;
import io.cqlens.core.document.Window;
import io.cqlens.core.message.ClusterSnapshot;
import io.cqlens.core.rules.ActiveRule;
import io.cqlens.core.rules.RuleBook;
import io.cqlens.core.rules.topology.TopologyRule.KeyspaceViolation;
import io.cqlens.core.schema.Keyspace;
import io.cqlens.core.schema.TableName;
import io.cqlens.core.topology.Inventory;
import io.cqlens.core.topology.Node;
import io.cqlens.core.topology.ReplicaGroup;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Runs the topology rules over every user keyspace of a cluster. */
public final class TopologyAnalysis {
    private final ClusterSnapshot snapshot;
    private final Window window;
    private final ClusterLayout layout;
    private final BlindSpots blindSpots;
    private final List<Document> documents = new ArrayList<>();
    private final List<DomainLoss> losses = new ArrayList<>();
    private final Set<NotEvaluated> notEvaluated = new LinkedHashSet<>();

    private TopologyAnalysis(ClusterSnapshot snapshot, @Nullable Inventory inventory) {
        this.snapshot = snapshot;
        window = new Window(snapshot.cluster(), Window.startOf(snapshot.time()), 0);
        layout = new ClusterLayout(snapshot.ring(), inventory);
        blindSpots = new BlindSpots(layout, inventory);
    }

    /** A {@link FindingWindow} for each rule and keyspace at fault, then one {@link TopologyWindow}. */
    public static List<Document> analyze(ClusterSnapshot snapshot, @Nullable Inventory inventory, RuleBook book) {
        return new TopologyAnalysis(snapshot, inventory).run(book);
    }

    private List<Document> run(RuleBook book) {
        List<Keyspace> keyspaces = snapshot.keyspaces().stream()
                .filter(keyspace -> !TableName.isSystemKeyspace(keyspace.name()))
                .sorted(Comparator.comparing(Keyspace::name))
                .toList();
        if (keyspaces.isEmpty()) {
            for (ActiveRule<TopologyRule> rule : book.rules(TopologyRule.class, snapshot.cluster(), TableName.NONE)) {
                notEvaluated.add(new NotEvaluated(rule.id(), BlindSpots.NO_KEYSPACE));
            }
        }
        for (Keyspace keyspace : keyspaces) {
            TableName name = new TableName(keyspace.name(), "");
            book.rules(TopologyRule.class, snapshot.cluster(), name).forEach(rule -> check(rule, keyspace, name));
        }
        snapshot.keyspaces().stream()
                .filter(keyspace -> keyspace.name().equals(ReplicationUnsafe.ROLES_KEYSPACE))
                .forEach(roles -> checkRoles(roles, book));
        documents.add(new TopologyWindow(
                window,
                members(),
                List.copyOf(losses),
                List.copyOf(notEvaluated),
                keyspaces.stream().map(Keyspace::name).toList(),
                List.of()));
        return List.copyOf(documents);
    }

    /** The one system keyspace whose replication an operator must set. */
    private void checkRoles(Keyspace roles, RuleBook book) {
        TableName name = new TableName(roles.name(), "");
        book.rules(TopologyRule.class, snapshot.cluster(), name).stream()
                .filter(rule -> rule.rule() instanceof ReplicationUnsafe)
                .forEach(rule -> check(rule, roles, name));
    }

    private void check(ActiveRule<TopologyRule> active, Keyspace keyspace, TableName name) {
        TopologyRule rule = active.rule();
        String obstacle = blindSpots.obstacle(rule, keyspace);
        if (obstacle != null) {
            notEvaluated.add(new NotEvaluated(active.id(), obstacle));
            return;
        }
        KeyspaceViolation violation = rule.check(keyspace, layout);
        if (violation != null) {
            documents.add(finding(active, name, violation));
        }
        if (rule instanceof RackPhysicalMismatch) {
            blindSpots.ofHardware().forEach(reason -> notEvaluated.add(new NotEvaluated(active.id(), reason)));
            layout.weaknesses(keyspace).forEach(weakness -> losses.add(loss(keyspace, weakness)));
        }
    }

    private FindingWindow finding(ActiveRule<TopologyRule> rule, TableName name, KeyspaceViolation violation) {
        return new FindingWindow(
                window,
                Ids.finding(snapshot.cluster(), rule.id(), name, ""),
                rule.id(),
                rule.severity(violation.severity()),
                violation.confidence(),
                name,
                "",
                List.of(),
                null,
                0,
                0,
                0,
                snapshot.time(),
                snapshot.time(),
                null,
                violation.message(),
                violation.fix(),
                List.of(),
                Callers.NONE,
                false,
                false,
                "",
                Timing.NONE);
    }

    private static DomainLoss loss(Keyspace keyspace, ClusterLayout.Weakness weakness) {
        ReplicaGroup.Loss loss = weakness.loss();
        return new DomainLoss(
                keyspace.name(),
                weakness.group().datacenter(),
                weakness.kind(),
                loss.domain(),
                rounded(loss.quorumLost()),
                rounded(loss.allCopiesLost()),
                loss.nodes().stream().map(Node::address).toList());
    }

    /** Drops the error of adding up ranges, so that the whole ring is exactly 1. */
    private static double rounded(double share) {
        return Math.round(share * 1e9) / 1e9;
    }

    private List<Member> members() {
        List<Member> members = new ArrayList<>();
        for (Node node : snapshot.ring().nodes()) {
            Map<String, String> domains = new TreeMap<>(Objects.requireNonNullElse(layout.domainsOf(node), Map.of()));
            domains.values().removeIf(String::isEmpty);
            String status = node.status().name().toLowerCase(Locale.ROOT);
            members.add(new Member(node.address(), node.datacenter(), node.rack(), status, domains));
        }
        members.sort(Comparator.comparing(Member::datacenter)
                .thenComparing(Member::rack)
                .thenComparing(Member::address));
        return List.copyOf(members);
    }
}
