package io.cqlens.core.judge;

import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.event.BatchType;
import io.cqlens.core.event.Clues;
import io.cqlens.core.event.Consistency;
import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.Event;
import io.cqlens.core.event.EventBatch;
import io.cqlens.core.event.Keys;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Operation;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.event.Placement;
import io.cqlens.core.event.Segment;
import io.cqlens.core.event.Source;
import io.cqlens.core.rules.RuleBook;
import io.cqlens.core.rules.Sent;
import io.cqlens.core.rules.all.Rules;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The skew rules' detection and false-alarm rates, which docs/accuracy.md gives. With -Druns=1000 it prints that page's table. */
@Tag("slow")
class SkewSimulationTest {
    private static final int RUNS = Integer.getInteger("runs", 100);
    private static final int REPLICAS = 3;
    private static final Set<String> SKEW_RULES = Set.of(
            "hot-partition", "low-cardinality-partition-key", "time-bucket-hotspot", "unbounded-partition-growth");
    private static final RuleBook RULES = new RuleBook(
            Rules.ALL.stream().filter(rule -> SKEW_RULES.contains(rule.id())).toList(), List.of());
    private static final Event INSERT = new Workload("""
                    CREATE KEYSPACE k WITH replication = {'class': 'NetworkTopologyStrategy', 'east': 3};
                    CREATE TABLE k.t (id int, c int, v int, PRIMARY KEY (id, c))""")
            .send("INSERT INTO k.t (id, c, v) VALUES (?, ?, ?)", 1, 1, 1)
            .batches()
            .get(0)
            .events()
            .get(0);

    /**
     * Two minutes of inserts of new rows, each sent to a replica of its key.
     *
     * @param nodes the size of the ring, or 0 for three nodes whose ring is not known
     * @param logged how many of the nodes' logs are analysed
     * @param key draws a key's number
     */
    private record Scenario(String name, int nodes, int logged, int writes, ToIntFunction<SplittableRandom> key) {}

    @Test
    void raisesNoFalseAlarm() {
        assertThat(alarms(new Scenario("Uniform over 10,000 keys, no ring", 0, 3, 2000, uniform(10_000))))
                .isZero();
        assertThat(alarms(new Scenario("Uniform over 20 keys, no ring", 0, 3, 1000, uniform(20))))
                .isZero();
        assertThat(alarms(new Scenario("Uniform over 256 shards, 60 nodes", 60, 60, 2000, uniform(256))))
                .isZero();
        assertThat(alarms(new Scenario("Low traffic: 900 writes to 3 keys", 0, 3, 900, uniform(3))))
                .isZero();
        assertThat(alarms(new Scenario("Zipf, exponent 0.8 (top key 3.7%), no ring", 0, 3, 2000, zipf(0.8))))
                .isZero();
        assertThat(alarms(new Scenario(
                        "One token-aware node of 60, uniform over 1,000 keys", 60, 1, 72_000, uniform(1000))))
                .isZero();
    }

    @Test
    void findsEveryKeyAtTwiceTheThreshold() {
        assertThat(alarms(new Scenario("A key at twice the threshold (20%), no ring", 0, 3, 2000, planted(0.2))))
                .isEqualTo(RUNS);
        assertThat(alarms(new Scenario("A key at twice the threshold (33%), 12 nodes", 12, 12, 1000, planted(1 / 3.0))))
                .isEqualTo(RUNS);
        assertThat(alarms(
                        new Scenario("A key at twice the threshold (5.3%), 60 nodes", 60, 60, 5000, planted(1 / 19.0))))
                .isEqualTo(RUNS);
        assertThat(alarms(new Scenario("Zipf, exponent 1.2 (top key 21%), no ring", 0, 3, 2000, zipf(1.2))))
                .isEqualTo(RUNS);
        assertThat(alarms(new Scenario("Uniform over 8 keys, no ring", 0, 3, 1000, uniform(8))))
                .isEqualTo(RUNS);
    }

    @Test
    void seldomFiresAtTheThresholdItself() {
        assertThat(alarms(new Scenario("A key at the threshold (10%), no ring", 0, 3, 2000, planted(0.1))))
                .isLessThanOrEqualTo(RUNS / 100);
        assertThat(alarms(new Scenario("A key at 1.3 times the threshold (13%), no ring", 0, 3, 2000, planted(0.13))))
                .isBetween(RUNS / 4, RUNS);
    }

    private static int alarms(Scenario scenario) {
        int alarms = (int) IntStream.range(0, RUNS)
                .parallel()
                .filter(seed -> fires(scenario, new SplittableRandom(seed)))
                .count();
        System.out.printf(Locale.ROOT, "| %s | %,d | %,d |%n", scenario.name(), scenario.writes(), alarms);
        return alarms;
    }

    private static boolean fires(Scenario scenario, SplittableRandom random) {
        int nodes = scenario.nodes() == 0 ? REPLICAS : scenario.nodes();
        long salt = random.nextLong();
        long start = Sent.NOW + random.nextLong(Workload.HOUR);
        List<List<Event>> logs = Stream.<List<Event>>generate(ArrayList::new)
                .limit(scenario.logged())
                .toList();
        for (int i = 0; i < scenario.writes(); i++) {
            long key = new SplittableRandom(salt + scenario.key().applyAsInt(random)).nextLong();
            int coordinator = (Math.floorMod(key >> 8, nodes) + random.nextInt(REPLICAS)) % nodes;
            if (coordinator < scenario.logged()) {
                logs.get(coordinator)
                        .add(insert(
                                i + 1, start + 2 * Workload.MINUTE * i / scenario.writes(), key, random.nextLong()));
            }
        }
        Analysis analysis = new Analysis(RULES, cluster -> null);
        for (int node = 0; node < logs.size(); node++) {
            Placement placement = scenario.nodes() == 0 ? null : new Placement("n" + node, "east", nodes);
            analysis.accept(new EventBatch(
                    new Source("test", "n" + node, LogKind.FQL), new Segment(1, "log"), 1, placement, logs.get(node)));
        }
        return !Workload.only(FindingWindow.class, analysis.finish()).isEmpty();
    }

    private static Event insert(long record, long time, long key, long row) {
        Operation model = INSERT.operations().get(0);
        Envelope envelope = new Envelope(
                record,
                1,
                time,
                Outcome.EXECUTED,
                "",
                BatchType.NONE,
                Consistency.LOCAL_QUORUM,
                5000,
                false,
                null,
                Envelope.NOT_TIMED,
                null);
        Keys keys = new Keys(new long[] {key}, 1, 1, row, List.of());
        return new Event(
                envelope,
                INSERT.shape(),
                List.of(new Operation(model.statement(), model.table(), keys, 0, model.write(), Clues.NONE)),
                0);
    }

    private static ToIntFunction<SplittableRandom> uniform(int keys) {
        return random -> random.nextInt(keys);
    }

    private static ToIntFunction<SplittableRandom> planted(double share) {
        return random -> random.nextDouble() < share ? -1 : random.nextInt(10_000);
    }

    /** Over 10,000 keys. */
    private static ToIntFunction<SplittableRandom> zipf(double exponent) {
        double[] cumulative = IntStream.rangeClosed(1, 10_000)
                .mapToDouble(rank -> Math.pow(rank, -exponent))
                .toArray();
        Arrays.parallelPrefix(cumulative, Double::sum);
        return random -> Arrays.binarySearch(cumulative, random.nextDouble(cumulative[cumulative.length - 1]));
    }
}
