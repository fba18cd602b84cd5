package io.cqlens.report.model;

import static io.cqlens.core.event.LogKind.AUDIT;
import static io.cqlens.core.event.LogKind.FQL;
import static io.cqlens.core.event.LogKind.PROBE;
import static io.cqlens.report.fixture.SimulatedLogs.time;
import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.core.document.Document;
import io.cqlens.report.fixture.Samples;
import io.cqlens.report.fixture.SimulatedLogs;
import io.cqlens.report.model.NodeCoverage.Meanwhile;
import io.cqlens.report.model.NodeCoverage.Outage;
import io.cqlens.report.model.NodeCoverage.Unlogged;
import io.cqlens.report.ownership.Ownership;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NodeCoverageTest {
    private static final int DAY = 24 * 60;
    private static final int SEEDS = 40;
    private static final IntToDoubleFunction BUSY = until(Integer.MAX_VALUE);

    @Test
    void namesANodeThatStoppedWhileItsPeersGoOn() {
        var logs = new SimulatedLogs(1, 190).fql("db1", BUSY).fql("db2", BUSY).fql("db3", until(60));

        assertThat(outages(logs))
                .containsExactly(new Outage("prod", "db3", FQL, time(60), time(189), true, Meanwhile.PEERS));
        assertThat(logs.report().caveats()).singleElement().satisfies(caveat -> {
            assertThat(caveat.leads()).isTrue();
            assertThat(caveat.text())
                    .startsWith("The full query log has stopped on db3 (2 hours, since 2026-12-30 11:00:00 UTC)")
                    .contains("nodetool enablefullquerylog");
        });
    }

    @Test
    void noticesWithinSixMinutesAndInLogsThatAreReadOnce() {
        assertThat(nodes(new SimulatedLogs(1, 10).fql("db1", BUSY).fql("db2", until(4))))
                .containsExactly("db2");
        assertThat(nodes(new SimulatedLogs(1, 9).log("db1", "", FQL, 0, BUSY).log("db2", "", FQL, 0, until(4))))
                .containsExactly("db2");
    }

    @Test
    void namesEachOutageOfANodeThatResumed() {
        var logs = new SimulatedLogs(1, DAY)
                .fql("db1", BUSY)
                .fql("db2", minute -> minute / 100 == 2 || minute / 100 == 9 ? 0 : 600);

        assertThat(outages(logs))
                .containsExactly(
                        new Outage("prod", "db2", FQL, time(200), time(300), false, Meanwhile.PEERS),
                        new Outage("prod", "db2", FQL, time(900), time(1000), false, Meanwhile.PEERS));
    }

    @Test
    void namesEveryNodeAfterARollingRestart() {
        var logs = new SimulatedLogs(1, 180)
                .fql("db1", until(60))
                .fql("db2", until(70))
                .fql("db3", until(80));

        assertThat(nodes(logs)).containsExactly("db1", "db2", "db3");
    }

    @Test
    void aWholeClusterThatStoppedIsNamedWhetherOrNotItSampled() {
        var steady = new SimulatedLogs(1, 80).fql("db1", until(60)).fql("db2", until(60));
        var sampled =
                new SimulatedLogs(1, DAY + 240).fql("db1", minute -> minute < DAY ? timer(0).applyAsDouble(minute) : 0);

        assertThat(outages(steady)).extracting(Outage::meanwhile).containsExactly(Meanwhile.NOTHING, Meanwhile.NOTHING);
        assertThat(nodes(sampled)).containsExactly("db1");
    }

    @Test
    void namesAFullQueryLogThatStoppedWhileTheAuditLogGoesOn() {
        var logs = new SimulatedLogs(1, 90).fql("db1", until(60)).log("db1", "", AUDIT, 90, BUSY);

        assertThat(outages(logs))
                .containsExactly(new Outage("prod", "db1", FQL, time(60), time(89), true, Meanwhile.OTHER_LOG));
    }

    @Test
    void aMoveToTheProbeIsNoOutage() {
        var logs = new SimulatedLogs(1, 200)
                .fql("db1", until(60))
                .log("db1", "", AUDIT, 200, until(60))
                .log("db1", "", PROBE, 200, minute -> minute < 63 ? 0 : 600)
                .fql("db2", BUSY);

        assertThat(outages(logs)).isEmpty();
    }

    @Test
    void anOutageEndsWhereTheNodesProbeBegins() {
        var logs = new SimulatedLogs(1, 200)
                .fql("db1", until(60))
                .log("db1", "", PROBE, 200, minute -> minute < 120 ? 0 : 600)
                .log("db2", "", PROBE, 200, BUSY);

        assertThat(outages(logs))
                .filteredOn(outage -> outage.kind() == FQL)
                .containsExactly(new Outage("prod", "db1", FQL, time(60), time(120), false, Meanwhile.PEERS));
    }

    @Test
    void namesAFullQueryLogThatWasOffFromTheStart() {
        var logs = new SimulatedLogs(1, DAY)
                .fql("db1", BUSY)
                .fql("db2", minute -> minute < 600 ? 0 : 600)
                .fql("db3", until(0))
                .log("db3", "", AUDIT, DAY, BUSY);

        assertThat(nodes(logs)).containsExactly("db3", "db2");
    }

    @Test
    void saysSinceWhenAlsoIfThatIsBeforeThePeriod() {
        List<Document> documents =
                new SimulatedLogs(1, 180).fql("db1", BUSY).fql("db2", until(30)).documents();
        List<Period> hours = IntStream.range(0, 3)
                .mapToObj(n -> new Period(time(60 * n), time(60 * n + 60)))
                .toList();

        Report report = new ReportBuilder(Ownership.NONE, Samples.RULES)
                .compare(
                        "",
                        hours,
                        (period, detail, sink) -> documents.stream()
                                .filter(document -> document.window().start() == period.from())
                                .forEach(sink));

        assertThat(report.nodeCoverage().outages()).extracting(Outage::from).containsExactly(time(30));
    }

    @Test
    void aDeadAgentANewNodeAndARetiredNodeAreNoOutage() {
        var logs = new SimulatedLogs(1, DAY)
                .log("db1", "10.0.0.1", FQL, DAY, BUSY)
                .log("dead-agent", "10.0.0.2", FQL, 100, until(100))
                .log("new", "10.0.0.3", FQL, 0, minute -> minute < 600 ? 0 : 600)
                .log("retired", "10.0.0.9", FQL, 0, until(600))
                .ring("10.0.0.1", "10.0.0.2", "10.0.0.3");

        assertThat(logs.report().caveats()).isEmpty();
    }

    @Test
    void namesTheRingsNodesThatGaveNoLog() {
        var logs = new SimulatedLogs(1, 10)
                .log("db1.example.org", "10.0.0.1", FQL, 0, BUSY)
                .log("10.0.0.2", "", FQL, 0, BUSY)
                .ring("10.0.0.1", "10.0.0.2", "10.0.0.3");

        assertThat(NodeCoverage.of(logs.documents()).unlogged())
                .containsExactly(new Unlogged("prod", 1, List.of("10.0.0.3"), List.of()));
    }

    @Test
    void blamesNoNodeThatAnUnmatchedLogMayBelongTo() {
        var all = new SimulatedLogs(1, 10).fql("db1", BUSY).fql("db2", BUSY).ring("10.0.0.1", "10.0.0.2");
        var half = new SimulatedLogs(1, 10).fql("db1", BUSY).ring("10.0.0.1", "10.0.0.2");

        assertThat(all.report().caveats()).isEmpty();
        assertThat(half.report().caveats().get(0).text())
                .startsWith("No log came from at least 1 node among 10.0.0.1, 10.0.0.2");
    }

    @Test
    void samplingByTimerRaisesNoAlarmAtAnyMoment() {
        for (int seed = 0; seed < 5 * SEEDS; seed++) {
            var random = new Random(seed);
            int minutes = 1 + random.nextInt(seed % 2 == 0 ? 200 : 3 * DAY);
            var logs = new SimulatedLogs(seed, minutes);
            for (int node = 0; node < 6; node++) {
                logs.fql("db" + node, timer(random.nextDouble() * 3));
                logs.log("db" + node, "", AUDIT, minutes, BUSY);
            }
            assertThat(outages(logs)).as("seed %d", seed).isEmpty();
        }
    }

    @Test
    void nodesThatTakeTurnsOrSampleBesideASteadyPeerRaiseNoAlarm() {
        for (int minutes = 1; minutes < 400; minutes += 7) {
            var logs = new SimulatedLogs(1, minutes)
                    .fql("a", timer(0))
                    .fql("b", timer(20))
                    .fql("c", timer(40));
            assertThat(outages(logs)).as("minute %d", minutes).isEmpty();
            if (minutes > 60) {
                assertThat(outages(logs.fql("steady", BUSY)))
                        .as("minute %d", minutes)
                        .isEmpty();
            }
        }
    }

    @Test
    void aNodeThatMissesOneOfItsPeersSamplesIsNamed() {
        for (int seed = 0; seed < SEEDS; seed++) {
            var random = new Random(seed);
            var logs = new SimulatedLogs(seed, DAY);
            int missed = 2 + random.nextInt(22);
            for (int node = 0; node < 3; node++) {
                IntToDoubleFunction timer = timer(random.nextDouble() * 3);
                int off = node == 0 ? missed : -1;
                logs.fql("db" + node, minute -> minute / 60 == off ? 0 : timer.applyAsDouble(minute));
            }
            assertThat(nodes(logs)).as("seed %d", seed).containsExactly("db0");
        }
    }

    @Test
    void quietNodesRaiseNoAlarmBesideBusyOnesOrAlone() {
        for (int seed = 0; seed < SEEDS; seed++) {
            var logs = new SimulatedLogs(seed, 1 + new Random(seed).nextInt(seed % 4 < 2 ? 300 : 7 * DAY));
            for (double rate : new double[] {0.001, 0.01, 0.1, 0.3, 1, 3, 6}) {
                logs.fql("at " + rate, minute -> rate);
            }
            var bursts = new Random(seed);
            logs.fql("bursts", minute -> bursts.nextDouble() < 0.3 ? 5000 : 0);
            logs.fql("cron", minute -> minute % 20 < 2 ? 5000 : 0);
            if (seed % 2 == 0) {
                logs.fql("busy", BUSY);
            }
            assertThat(outages(logs)).as("seed %d", seed).isEmpty();
        }
    }

    @Test
    void aClusterThatFallsQuietEveryNightRaisesNoAlarm() {
        for (int seed = 0; seed < SEEDS; seed++) {
            var random = new Random(seed);
            double night = random.nextInt(4) * 0.3;
            int closing = 500 + random.nextInt(60);
            var logs = new SimulatedLogs(seed, 2 * DAY + random.nextInt(5 * DAY));
            for (int node = 0; node < 6; node++) {
                logs.fql("db" + node, minute -> minute % DAY < closing ? 600 : night);
            }
            assertThat(outages(logs)).as("seed %d", seed).isEmpty();
        }
    }

    @Test
    void aQuietNodeThatStopsForGoodIsNamedInTheEnd() {
        var logs = new SimulatedLogs(1, 2 * DAY).fql("db1", BUSY).fql("db2", minute -> minute < DAY ? 0.2 : 0);

        assertThat(nodes(logs)).containsExactly("db2");
    }

    private static IntToDoubleFunction until(int end) {
        return minute -> minute < end ? 600 : 0;
    }

    /** Five minutes an hour, from a moment that need not be the start of a minute. */
    private static IntToDoubleFunction timer(double start) {
        return minute -> 600 * Math.max(0, Math.min(minute % 60 + 1, start + 5) - Math.max(minute % 60, start));
    }

    private static List<Outage> outages(SimulatedLogs logs) {
        return NodeCoverage.of(logs.documents()).outages();
    }

    private static List<String> nodes(SimulatedLogs logs) {
        return outages(logs).stream().map(Outage::node).toList();
    }
}
