package io.cqlens.core.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.core.document.Document;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.event.Event;
import io.cqlens.core.event.EventBatch;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Placement;
import io.cqlens.core.event.Segment;
import io.cqlens.core.event.Source;
import io.cqlens.core.judge.Analysis;
import io.cqlens.core.message.ClusterSnapshot;
import io.cqlens.core.redact.Redactor;
import io.cqlens.core.rules.all.Rules;
import io.cqlens.core.schema.Schema;
import io.cqlens.core.topology.Inventory;
import io.cqlens.core.topology.ReplicaMap;
import io.cqlens.core.topology.Ring;
import io.cqlens.core.topology.RingParser;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Plays the code blocks of a rule's doc through the whole analysis. {@code docs/rules/README.md} gives the notation. */
public final class DocExample {
    private static final Pattern BLOCK = Pattern.compile("```(\\w+)\n(.*?)```", Pattern.DOTALL);
    private static final Pattern DDL = Pattern.compile("\\s*(CREATE|ALTER|DROP) .*", Pattern.DOTALL);

    private final StringBuilder ddl = new StringBuilder();
    private Ring ring;
    private Inventory inventory;

    /** The rules that a section's example breaks. Schema, ring and inventory carry over to the next section. */
    Set<String> play(String section) {
        return findings(analyse(section)).stream()
                .map(FindingWindow::rule)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    public static List<FindingWindow> findings(List<Document> documents) {
        return documents.stream()
                .filter(FindingWindow.class::isInstance)
                .map(FindingWindow.class::cast)
                .filter(finding -> !finding.retracted())
                .toList();
    }

    /** The schema statements of the sections so far. */
    public String ddl() {
        return ddl.toString();
    }

    public List<Document> analyse(String section) {
        DocTraffic traffic = new DocTraffic();
        assertThat(BLOCK.matcher(section).results()).as("code blocks").isNotEmpty();
        BLOCK.matcher(section).results().forEach(block -> read(block.group(1), block.group(2), traffic));
        Schema schema = RuleTester.load(ddl.toString());
        Analysis analysis = new Analysis(new RuleBook(Rules.ALL, List.of()), cluster -> inventory);
        Redactor redactor = new Redactor(RuleTester.SECRET, schema);
        Placement placement = null;
        if (ring != null) {
            ReplicaMap replicas = new ReplicaMap(ring);
            redactor.useReplicas(replicas);
            placement = replicas.placement(ring.nodes().get(0).address());
            analysis.accept(new ClusterSnapshot(RuleTester.CLUSTER, Sent.NOW, ring, List.copyOf(schema.keyspaces())));
        }
        if (!traffic.requests().isEmpty()) {
            EventBatch log = RuleTester.redact(redactor, placement, traffic.requests());
            (traffic.tokenAware() ? logsOfReplicas(log) : List.of(log)).forEach(analysis::accept);
        }
        analysis.accept(new EventBatch(
                new Source(RuleTester.CLUSTER, "node2", LogKind.SYSTEM),
                new Segment(2, "system.log"),
                RuleTester.SECRET.id(),
                null,
                traffic.messages.stream().map(redactor::redact).toList()));
        return analysis.finish();
    }

    private List<EventBatch> logsOfReplicas(EventBatch log) {
        ReplicaMap replicas = new ReplicaMap(ring);
        Map<String, List<Event>> byNode = log.events().stream()
                .collect(Collectors.groupingBy(
                        event -> event.operations().get(0).keys().replicas().get(0)));
        return byNode.entrySet().stream()
                .map(node -> new EventBatch(
                        new Source(RuleTester.CLUSTER, node.getKey(), LogKind.FQL),
                        log.segment(),
                        log.secretId(),
                        replicas.placement(node.getKey()),
                        node.getValue()))
                .toList();
    }

    private void read(String language, String code, DocTraffic traffic) {
        switch (language) {
            case "text" -> ring = code.contains(" Normal ") ? RingParser.ring(code) : RingParser.status(code);
            case "log" -> code.lines().forEach(traffic::log);
            case "csv" -> inventory = Inventory.parse(code);
            case "cql" -> {
                for (String paragraph : code.split("\n\n")) {
                    if (!paragraph.contains("client: ")
                            && DDL.matcher(paragraph.replaceAll("(?m)^--.*", ""))
                                    .matches()) {
                        ddl.append(paragraph).append('\n');
                    } else {
                        traffic.send(paragraph);
                    }
                }
            }
            default -> throw new IllegalArgumentException("an example cannot be in " + language);
        }
    }
}
