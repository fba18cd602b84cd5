package io.cqlens.bench.node;

import static java.util.Objects.requireNonNull;

import com.google.common.math.Quantiles;
import com.google.common.util.concurrent.Uninterruptibles;
import io.cqlens.analyzer.topics.Topics;
import io.cqlens.probe.ring.RingHeader;
import io.cqlens.testkit.CassandraNode;
import io.cqlens.testkit.KafkaBroker;
import io.cqlens.testkit.ProbeJar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;

/**
 * Measures what the probe costs a node. The effect is far smaller than a node's drift, so the settings take many short
 * turns, and each turn is compared with the one without any log in the same round. With {@code --agents} it also
 * takes turns with FQL, and counts the CPU of an agent that follows each.
 */
public final class ProbeBenchmark {
    private static final Duration WARM_UP = Duration.ofSeconds(20);
    private static final int STEADY_RATE = 2000;

    /** Longer than the probe takes to notice its switch, and an agent to read what is left. */
    private static final Duration SETTLING = Duration.ofMillis(700);

    private enum Setting {
        NEITHER,
        PROBE,
        FQL
    }

    private record Turn(double nodeMicros, double agentMicros, double p99Millis) {}

    private final CassandraNode node;
    private final Client client;
    private final Path offFile;
    private final Map<Setting, Process> agents = new EnumMap<>(Setting.class);
    private Setting current = Setting.PROBE;

    private ProbeBenchmark(CassandraNode node, Client client, Path ring) {
        this.node = node;
        this.client = client;
        offFile = ring.resolve(RingHeader.OFF_FILE);
    }

    public static void main(String[] arguments) throws Exception {
        Path ring = Files.createTempDirectory(Path.of("/dev/shm"), "cqlens-bench-");
        try (CassandraNode node =
                        CassandraNode.start(CassandraNode.Options.DEFAULT.withJvm(ProbeJar.option(ring.toString())));
                Client client = new Client(node)) {
            var benchmark = new ProbeBenchmark(node, client, ring);
            if (List.of(arguments).contains("--agents")) {
                benchmark.withAgents(ring);
            } else {
                benchmark.nodeAlone();
            }
            if (node.output().lines().anyMatch(line -> line.contains("WARN") && line.contains("cqlens probe"))) {
                throw new IllegalStateException("the probe failed:\n" + node.output());
            }
        } finally {
            PathUtils.deleteDirectory(ring);
        }
    }

    private void nodeAlone() throws IOException {
        Map<Setting, List<Turn>> turns =
                takeTurns(List.of(Setting.NEITHER, Setting.PROBE), 30, Duration.ofSeconds(2), Duration.ofSeconds(1));
        System.out.println("| Measure | Without | With the probe | Difference |\n|---|---|---|---|");
        compare("Node CPU a statement, flat out, in µs", turns, Turn::nodeMicros);
        compare("p99 at 2,000/s, in ms", turns, Turn::p99Millis);
    }

    private void withAgents(Path ring) throws Exception {
        try (KafkaBroker broker = KafkaBroker.start()) {
            try (Admin admin = Admin.create(new HashMap<>(broker.clientProperties()))) {
                admin.createTopics(List.of(new NewTopic(new Topics("cqlens").events(), 1, (short) 1)))
                        .all()
                        .get();
            }
            Path fql = Files.createDirectories(node.directory().resolve("fql"));
            agents.put(Setting.PROBE, agent(ring, broker));
            agents.put(Setting.FQL, agent(fql, broker));
            Map<Setting, List<Turn>> turns =
                    takeTurns(List.of(Setting.values()), 9, Duration.ofSeconds(4), Duration.ZERO);
            if (!agents.values().stream().allMatch(Process::isAlive)) {
                throw new IllegalStateException("an agent has stopped");
            }
            System.out.println("| µs of CPU added to a statement | Node | Agent | Together |\n|---|---|---|---|");
            for (Setting log : List.of(Setting.PROBE, Setting.FQL)) {
                System.out.printf(
                        "| %s | %s | %s | %s |%n",
                        log,
                        added(turns, log, Turn::nodeMicros),
                        added(turns, log, Turn::agentMicros),
                        added(turns, log, turn -> turn.nodeMicros + turn.agentMicros));
            }
        } finally {
            agents.values().forEach(agent -> agent.destroyForcibly().onExit().join());
        }
    }

    private Process agent(Path log, KafkaBroker broker) throws IOException {
        return AgentBenchmark.start(
                node.directory(),
                "agent",
                log,
                "--kafka",
                broker.bootstrapServers(),
                "--cassandra",
                node.hostAndPort());
    }

    private Map<Setting, List<Turn>> takeTurns(List<Setting> settings, int rounds, Duration flatOut, Duration steady)
            throws IOException {
        for (Setting setting : settings) {
            switchTo(setting);
            client.load(WARM_UP, Double.MAX_VALUE);
        }
        Map<Setting, List<Turn>> turns = new EnumMap<>(Setting.class);
        for (int turn = 0; turn < rounds * settings.size(); turn++) {
            Setting setting = settings.get((turn + turn / settings.size()) % settings.size());
            switchTo(setting);
            turns.computeIfAbsent(setting, unseen -> new ArrayList<>()).add(measure(flatOut, steady));
        }
        return turns;
    }

    private Turn measure(Duration flatOut, Duration steady) {
        Duration nodeBefore = node.cpuTime();
        Duration agentBefore = agentCpu();
        long statements = client.load(flatOut, Double.MAX_VALUE).statements();
        Duration nodeCpu = node.cpuTime().minus(nodeBefore);
        if (agents.containsKey(current)) {
            Uninterruptibles.sleepUninterruptibly(SETTLING);
        }
        return new Turn(
                nodeCpu.toNanos() / 1000.0 / statements,
                agentCpu().minus(agentBefore).toNanos() / 1000.0 / statements,
                steady.isZero() ? 0 : client.load(steady, STEADY_RATE).p99Millis());
    }

    private Duration agentCpu() {
        Process agent = agents.get(current);
        return agent == null ? Duration.ZERO : agent.info().totalCpuDuration().orElseThrow();
    }

    private void switchTo(Setting next) throws IOException {
        if (next != current) {
            switch (current) {
                case PROBE -> Files.createFile(offFile);
                case FQL -> node.nodetool("disablefullquerylog");
                case NEITHER -> {}
            }
            switch (next) {
                case PROBE -> Files.delete(offFile);
                case FQL -> node.enableFullQueryLog("MINUTELY");
                case NEITHER -> {}
            }
            current = next;
        }
        Uninterruptibles.sleepUninterruptibly(SETTLING);
    }

    private static void compare(String measure, Map<Setting, List<Turn>> turns, ToDoubleFunction<Turn> figure) {
        System.out.printf(
                Locale.ROOT,
                "| %s | %.1f | %.1f | %s |%n",
                measure,
                Quantiles.median().compute(figures(turns, Setting.NEITHER, figure)),
                Quantiles.median().compute(figures(turns, Setting.PROBE, figure)),
                added(turns, Setting.PROBE, figure));
    }

    /** The median of the rounds' differences, and the range in which the true median lies with about 95% certainty. */
    private static String added(Map<Setting, List<Turn>> turns, Setting log, ToDoubleFunction<Turn> figure) {
        double[] without = figures(turns, Setting.NEITHER, figure);
        double[] with = figures(turns, log, figure);
        double[] differences = IntStream.range(0, with.length)
                .mapToDouble(i -> with[i] - without[i])
                .sorted()
                .toArray();
        int outside = Math.max(0, (int) Math.round(with.length / 2.0 - Math.sqrt(with.length)) - 1);
        return String.format(
                Locale.ROOT,
                "%+.2f (%+.2f to %+.2f)",
                Quantiles.median().compute(differences),
                differences[outside],
                differences[with.length - 1 - outside]);
    }

    private static double[] figures(Map<Setting, List<Turn>> turns, Setting setting, ToDoubleFunction<Turn> figure) {
        return requireNonNull(turns.get(setting)).stream().mapToDouble(figure).toArray();
    }
}
