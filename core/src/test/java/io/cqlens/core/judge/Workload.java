package io.cqlens.core.judge;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Multimaps;
import io.cqlens.core.document.ChangeWindow;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.NotEvaluated;
import io.cqlens.core.document.QueryWindow;
import io.cqlens.core.document.TableWindow;
import io.cqlens.core.document.Timing;
import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.Event;
import io.cqlens.core.event.EventBatch;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Observation;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.event.Segment;
import io.cqlens.core.event.Source;
import io.cqlens.core.event.TableStats;
import io.cqlens.core.redact.Redactor;
import io.cqlens.core.redact.Request;
import io.cqlens.core.redact.Secret;
import io.cqlens.core.rules.RuleBook;
import io.cqlens.core.rules.RuleOverride;
import io.cqlens.core.rules.RuleTester;
import io.cqlens.core.rules.Sent;
import io.cqlens.core.rules.all.Rules;
import io.cqlens.core.schema.Schema;
import io.cqlens.core.schema.TableName;
import io.cqlens.core.topology.Node;
import io.cqlens.core.topology.ReplicaMap;
import io.cqlens.core.topology.Ring;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Logs of several nodes, made by the real redactor, and what the pipeline finds in them. */
public final class Workload {
    public static final long START = Sent.NOW;
    public static final long SECOND = 1000;
    public static final long MINUTE = 60 * SECOND;
    public static final long HOUR = 60 * MINUTE;

    private final Schema schema;
    private final Map<Source, List<Event>> logs = new LinkedHashMap<>();
    private final Redactor redactor;
    private final Secret secret;
    private long fileMillis;
    private ReplicaMap ring;
    private List<RuleOverride> overrides = List.of();
    private String node = "n0";
    private long time = START;

    public Workload(String ddl) {
        this(ddl, RuleTester.SECRET);
    }

    public Workload(String ddl, Secret secret) {
        this.secret = secret;
        schema = ddl.isEmpty() ? Schema.EMPTY : RuleTester.load(ddl);
        redactor = new Redactor(secret, schema);
    }

    public Workload rollingEveryMinute() {
        fileMillis = MINUTE;
        return this;
    }

    /** A ring of nodes n0, n1 and so on, in the datacenter east, with evenly spaced tokens. */
    public Workload ring(int nodes) {
        List<Node> members = IntStream.range(0, nodes)
                .mapToObj(i -> new Node(
                        "n" + i,
                        "",
                        "east",
                        "r" + i % 3,
                        Node.Status.UP,
                        Node.Membership.NORMAL,
                        List.of(Long.MIN_VALUE + 1 + Long.divideUnsigned(-1L, nodes) * i)))
                .toList();
        ring = new ReplicaMap(new Ring(Ring.MURMUR3, members));
        redactor.useReplicas(ring);
        return this;
    }

    public Workload overriding(RuleOverride override) {
        overrides = List.of(override);
        return this;
    }

    public Workload on(int number) {
        node = "n" + number;
        return this;
    }

    public Workload after(long millis) {
        time += millis;
        return this;
    }

    public Workload send(String cql, Object... values) {
        return send(Sent.fql(cql, values));
    }

    /** Logs a request on the current node, and moves on by a millisecond. */
    public Workload send(Sent request) {
        return log(node, request);
    }

    /** Logs a request on one of its key's replicas, as a token-aware client would. */
    public Workload route(Sent request, int choice) {
        List<String> replicas =
                redactor.redact(request.request(0)).operations().get(0).keys().replicas();
        return log(replicas.get(choice % replicas.size()), request);
    }

    public Workload repeat(int times, IntFunction<Sent> request) {
        IntStream.range(0, times).forEach(i -> send(request.apply(i)));
        return this;
    }

    /** Calls a step so many times, for traffic that needs more than one request or node at a time. */
    public Workload each(int times, java.util.function.ObjIntConsumer<Workload> step) {
        IntStream.range(0, times).forEach(i -> step.accept(this, i));
        return this;
    }

    /** Logs a request that began at a given time after the start, wherever that puts it in the log. */
    public Workload sendAt(long millis, Sent request) {
        time = START + millis;
        return send(request);
    }

    /** The current node writes a message to both its system.log and its debug.log. */
    public Workload warn(String message) {
        return write(LogKind.SYSTEM, message).write(LogKind.DEBUG, message);
    }

    public Workload write(LogKind log, String message) {
        return observe(log, envelope -> Request.ofMessage(envelope, message));
    }

    /** The current node gives a table's statistics. */
    public Workload measure(TableName table, long bytes, long largestPartition) {
        var reading = new Observation.OfTable(table, new TableStats(bytes, -1, largestPartition, -1, -1, -1));
        return observe(LogKind.STATS, envelope -> Request.ofReadings(envelope, List.of(reading)));
    }

    private Workload observe(LogKind kind, Function<Envelope, Request> record) {
        List<Event> log = logs.computeIfAbsent(new Source(RuleTester.CLUSTER, node, kind), source -> new ArrayList<>());
        log.add(redactor.redact(record.apply(Sent.noRequest(log.size() + 1, time))));
        return this;
    }

    public List<ChangeWindow> changes() {
        return only(ChangeWindow.class, documents()).stream()
                .sorted(Comparator.comparingLong(ChangeWindow::at))
                .toList();
    }

    /** The time of the one query that has some text in it, over all hours. */
    public Timing timeOf(String partOfQuery) {
        List<QueryWindow> hours = only(QueryWindow.class, documents()).stream()
                .filter(query -> query.query().contains(partOfQuery))
                .toList();
        assertThat(hours.stream().map(QueryWindow::shape).distinct()).hasSize(1);
        return hours.stream().map(QueryWindow::time).reduce(Timing.NONE, Timing::plus);
    }

    /** Drops the logs of all other nodes. */
    public Workload keepOnly(int number) {
        logs.keySet().removeIf(source -> !source.node().equals("n" + number));
        return this;
    }

    private Workload log(String coordinator, Sent request) {
        List<Event> log = logs.computeIfAbsent(
                new Source(RuleTester.CLUSTER, coordinator, request.kind()), source -> new ArrayList<>());
        Event event = redactor.redact(request.time(time++).request(log.size() + 1));
        assertThat(event.envelope().outcome()).isNotEqualTo(Outcome.UNPARSED);
        log.add(event);
        return this;
    }

    public RuleBook rules() {
        return new RuleBook(Rules.ALL, overrides);
    }

    /** Each file as one batch, with FQL before audit logs. */
    public List<EventBatch> batches() {
        List<EventBatch> batches = new ArrayList<>();
        logs.entrySet().stream()
                .sorted(Comparator.comparing(log -> log.getKey().kind()))
                .forEach(log -> {
                    Source source = log.getKey();
                    Multimaps.index(
                                    log.getValue(),
                                    event -> fileMillis == 0
                                            ? 0L
                                            : event.envelope().time() / fileMillis)
                            .asMap()
                            .forEach((file, events) -> batches.add(new EventBatch(
                                    source,
                                    new Segment(file, "log" + file),
                                    secret.id(),
                                    ring == null ? null : ring.placement(source.node()),
                                    List.copyOf(events))));
                });
        return batches;
    }

    public List<Document> documents() {
        Analysis analysis = new Analysis(rules(), cluster -> null);
        batches().forEach(analysis::accept);
        return analysis.finish();
    }

    public static <T> List<T> only(Class<T> type, Collection<Document> documents) {
        return documents.stream().filter(type::isInstance).map(type::cast).toList();
    }

    /** The rules that fire, each once. */
    public Set<String> fired() {
        return only(FindingWindow.class, documents()).stream()
                .map(FindingWindow::rule)
                .collect(Collectors.toSet());
    }

    /** One rule's findings, hour by hour. */
    public List<FindingWindow> findings(String rule) {
        return only(FindingWindow.class, documents()).stream()
                .filter(finding -> finding.rule().equals(rule))
                .sorted(Comparator.comparingLong(finding -> finding.window().start()))
                .toList();
    }

    public FindingWindow finding(String rule) {
        List<FindingWindow> findings = findings(rule);
        assertThat(findings).hasSize(1);
        return findings.get(0);
    }

    public long count(String rule) {
        return findings(rule).stream().mapToLong(FindingWindow::count).sum();
    }

    public List<String> notEvaluated() {
        return only(TableWindow.class, documents()).stream()
                .flatMap(table -> table.notEvaluated().stream())
                .map(NotEvaluated::rule)
                .toList();
    }
}
