package io.cqlens.bench.node;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.google.common.base.CharMatcher;
import com.google.common.util.concurrent.RateLimiter;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.FormatMethod;
import com.google.errorprone.annotations.FormatString;
import io.cqlens.bench.load.LogWriter;
import io.cqlens.bench.load.Traffic;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.Window;
import io.cqlens.sinks.elasticsearch.DocumentType;
import io.cqlens.sinks.elasticsearch.SearchSettings;
import io.cqlens.sinks.elasticsearch.SearchStore;
import io.cqlens.testkit.CassandraNode;
import io.cqlens.testkit.Cqlens;
import io.cqlens.testkit.KafkaBroker;
import io.cqlens.testkit.SearchServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.io.file.PathUtils;

/** Measures the agent beside a loaded node, and how long a statement takes to become a searchable finding. */
public final class AgentBenchmark {
    private static final Duration WARM_UP = Duration.ofMinutes(2);
    /** Long enough for one file to roll and one slice to be sent. */
    private static final Duration STRETCH = Duration.ofMinutes(1);

    private static final long SHORTEST_IDLE_MILLIS = 20_000;
    private static final int OLD_FILES = 5_000;
    private static final int STEADY_RATE = 2000;
    private static final int BAD_QUERIES = 100;

    private final CassandraNode node;
    private final Client client;
    private final SearchStore store;

    private AgentBenchmark(CassandraNode node, Client client, SearchStore store) {
        this.node = node;
        this.client = client;
        this.store = store;
    }

    public static void main(String[] arguments) throws IOException {
        Path work = Files.createTempDirectory("cqlens-bench-");
        List<Process> started = new ArrayList<>();
        try (KafkaBroker broker = KafkaBroker.start();
                SearchServer search = SearchServer.elasticsearch8();
                CassandraNode node = CassandraNode.start(CassandraNode.Options.DEFAULT);
                Client client = new Client(node);
                SearchStore store = new SearchStore(SearchSettings.of(search.url()))) {
            Path log = node.enableFullQueryLog("MINUTELY");
            started.add(start(
                    work,
                    "server",
                    "--kafka",
                    broker.bootstrapServers(),
                    "--elasticsearch",
                    search.url(),
                    "--port",
                    0));
            started.add(
                    start(work, "agent", log, "--kafka", broker.bootstrapServers(), "--cassandra", node.hostAndPort()));
            Path crowded = work.resolve("crowded");
            LogWriter.fql(crowded, new Traffic(100_000, 0), OLD_FILES, Duration.ofMinutes(OLD_FILES));
            started.add(start(work, "agent", crowded, "--kafka", broker.bootstrapServers(), "--cluster", "crowded"));
            AgentBenchmark benchmark = new AgentBenchmark(node, client, store);
            System.out.println("| Measure | Result |\n|---|---|");
            benchmark.cpu(started.get(1));
            idle(started.get(1), started.get(2));
            benchmark.latency();
        } finally {
            started.forEach(process -> process.destroyForcibly().onExit().join());
            PathUtils.deleteDirectory(work);
        }
    }

    private void cpu(Process agent) {
        client.load(WARM_UP, Double.MAX_VALUE);
        for (double rate : new double[] {Double.MAX_VALUE, STEADY_RATE}) {
            Duration agentBefore = cpuTime(agent);
            Duration nodeBefore = node.cpuTime();
            Client.Result result = client.load(STRETCH, rate);
            double agentMillis = (double) cpuTime(agent).minus(agentBefore).toMillis();
            long nodeMillis = node.cpuTime().minus(nodeBefore).toMillis();
            row(
                    "Agent CPU, as a share of the node's",
                    "%.1f%% at %,.0f statements/s (%.1f µs and %.0f µs a statement)",
                    100 * agentMillis / nodeMillis,
                    result.perSecond(),
                    agentMillis * 1000 / result.statements(),
                    nodeMillis * 1000.0 / result.statements());
        }
    }

    /** Ends as a minute begins, which is the worst time for a key to turn hot. */
    private static void idle(Process agent, Process crowded) {
        Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(3));
        long minute = STRETCH.toMillis();
        long millis = SHORTEST_IDLE_MILLIS + minute - (System.currentTimeMillis() + SHORTEST_IDLE_MILLIS) % minute;
        Duration agentBefore = cpuTime(agent);
        Duration crowdedBefore = cpuTime(crowded);
        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(millis));
        row(
                "Agent CPU when idle, as a share of one core",
                "%.2f%%, and %.2f%% with %,d files in the folder (over %d s)",
                100.0 * cpuTime(agent).minus(agentBefore).toMillis() / millis,
                100.0 * cpuTime(crowded).minus(crowdedBefore).toMillis() / millis,
                OLD_FILES,
                millis / 1000);
    }

    /** The hot key's traffic goes on throughout, so that the log is never quiet and no slice is sent early. */
    private void latency() {
        long start = System.nanoTime();
        client.execute("CREATE TABLE " + Traffic.KEYSPACE + ".fresh (id int PRIMARY KEY)", ConsistencyLevel.LOCAL_ONE);
        AtomicBoolean found = new AtomicBoolean();
        CompletableFuture<Void> heating = CompletableFuture.runAsync(() -> {
            RateLimiter pace = RateLimiter.create(500);
            while (!found.get()) {
                pace.acquire();
                client.execute(
                        "SELECT id FROM " + Traffic.KEYSPACE + ".fresh WHERE id = 1", ConsistencyLevel.LOCAL_ONE);
            }
        });
        newBadQueries();
        while (!found.get() && !heating.isDone()) {
            found.set(!search("hot-partition", "fresh").isEmpty());
        }
        heating.join();
        row("A key turning hot to a searchable finding", "%.0f s", (System.nanoTime() - start) / 1e9);
    }

    /** Each query has a shape of its own, which is told by how often it selects one column. */
    private void newBadQueries() {
        Map<Integer, Long> sent = new ConcurrentHashMap<>();
        CompletableFuture<Void> sending = CompletableFuture.runAsync(() -> {
            for (int i = 0; i < BAD_QUERIES; i++) {
                sent.put(i, System.nanoTime());
                client.execute(
                        "SELECT " + "name, ".repeat(i) + "mail FROM " + Traffic.KEYSPACE + ".t1 WHERE id = 'x'",
                        ConsistencyLevel.ALL);
                Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(170));
            }
        });
        Map<Integer, Double> seconds = new HashMap<>();
        while (seconds.size() < BAD_QUERIES && !sending.isCompletedExceptionally()) {
            for (FindingWindow finding : search("consistency-all", "t1")) {
                int number = CharMatcher.is(',').countIn(requireNonNull(finding.query()));
                seconds.putIfAbsent(number, (System.nanoTime() - requireNonNull(sent.get(number))) / 1e9);
            }
        }
        sending.join();
        List<Double> sorted = seconds.values().stream().sorted().toList();
        row(
                "A new bad query to a searchable finding",
                "median %.1f s, slowest %.1f s",
                sorted.get(BAD_QUERIES / 2),
                sorted.get(BAD_QUERIES - 1));
    }

    /** Searches as a dashboard does, with no forced refresh. */
    private List<FindingWindow> search(String rule, String table) {
        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(100));
        List<FindingWindow> found = new ArrayList<>();
        long now = System.currentTimeMillis();
        store.read(now - 2 * Window.MILLIS, now + Window.MILLIS, List.of(), Set.of(DocumentType.FINDING), document -> {
            if (document instanceof FindingWindow finding
                    && finding.rule().equals(rule)
                    && finding.table().table().equals(table)) {
                found.add(finding);
            }
        });
        return found;
    }

    /** Through the launcher, so that the JVM's options are those that users get. */
    static Process start(Path work, String command, Object... options) throws IOException {
        List<String> line = new ArrayList<>(List.of(
                Path.of(System.getProperty("cqlens.root"), "cqlens").toString(),
                command,
                "--data-dir",
                Files.createTempDirectory(work, command).toString(),
                "--metrics-port",
                "0"));
        Arrays.stream(options).map(Object::toString).forEach(line::add);
        ProcessBuilder builder = new ProcessBuilder(line).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().put("CQLENS_SECRET", Cqlens.SECRET);
        return builder.start();
    }

    private static Duration cpuTime(Process process) {
        return process.info().totalCpuDuration().orElseThrow();
    }

    @FormatMethod
    private static void row(String measure, @FormatString String format, Object... figures) {
        System.out.println("| " + measure + " | " + String.format(Locale.ROOT, format, figures) + " |");
    }
}
