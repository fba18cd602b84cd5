package io.cqlens.core.judge;

import static io.cqlens.core.judge.Workload.HOUR;
import static io.cqlens.core.judge.Workload.MINUTE;
import static io.cqlens.core.judge.Workload.SECOND;
import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.QueryWindow;
import io.cqlens.core.document.Severity;
import io.cqlens.core.document.SourceWindow;
import io.cqlens.core.event.Client;
import io.cqlens.core.event.Clues;
import io.cqlens.core.event.Consistency;
import io.cqlens.core.event.Event;
import io.cqlens.core.event.EventBatch;
import io.cqlens.core.event.Keys;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Operation;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.event.Segment;
import io.cqlens.core.event.Source;
import io.cqlens.core.message.Gap;
import io.cqlens.core.message.Slice;
import io.cqlens.core.rules.RuleOverride;
import io.cqlens.core.rules.Sent;
import io.cqlens.core.summary.Channel;
import io.cqlens.core.summary.KeyMinute;
import io.cqlens.core.wire.RecordCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JudgeTest {
    private static final String SCHEMA = "CREATE TABLE k.t (id int PRIMARY KEY, v int)";
    private static final String READ = "SELECT v FROM k.t WHERE id = ?";
    private static final String SCAN = "SELECT id FROM k.t WHERE v = ? ALLOW FILTERING";
    private static final String FILTERING = "filtering-without-partition-key";
    private static final long DAY = 24 * HOUR;

    private final Workload workload = new Workload(SCHEMA);
    private final Pipeline pipeline = new Pipeline(workload.rules());

    @Test
    void publishesOneBadQueryFollowedBySilence() {
        pipeline.read(workload.send(SCAN, 1).batches().get(0)).send(Slice.Stage.NEW_GROUPS);
        pipeline.pass(0);

        assertThat(pipeline.findings())
                .singleElement()
                .extracting(FindingWindow::rule, FindingWindow::count)
                .containsExactly(FILTERING, 1L);
    }

    @Test
    void publishesAHotKeyWithinNinetySecondsOfABusyLog() {
        EventBatch log = workload.each(6000, (load, i) -> load.after(19).send(READ, i % 2 * i))
                .batches()
                .get(0);
        int seconds = 0;
        while (pipeline.findings().isEmpty()) {
            pipeline.read(Pipeline.part(log, seconds * 50, seconds * 50 + 50));
            pipeline.pass(SECOND);
            seconds++;
        }

        assertThat(seconds).isLessThan(90);
    }

    @Test
    void retractsAFindingThatALateNodeDilutes() {
        workload.on(0).repeat(1200, i -> Sent.fql(READ, i % 2 * i)).on(1).repeat(20_000, i -> Sent.fql(READ, i + 1));
        assertThat(pipeline.send(workload.batches().get(0)).drain().findings())
                .map(FindingWindow::rule)
                .containsExactly("hot-partition");

        pipeline.pass(5 * HOUR).send(workload.batches().get(1)).drain();

        assertThat(Workload.only(FindingWindow.class, pipeline.all()))
                .singleElement()
                .matches(FindingWindow::retracted);
    }

    @Test
    void countsDataPastTheHorizonInFurtherDocuments() {
        workload.on(0)
                .repeat(3, i -> Sent.fql(SCAN, i))
                .on(1)
                .repeat(4, i -> Sent.fql(SCAN, i))
                .on(2)
                .repeat(5, i -> Sent.fql(SCAN, i));
        List<EventBatch> logs = workload.batches();

        pipeline.send(logs.get(0)).drain().pass(2 * DAY).pass(9 * DAY);
        pipeline.send(logs.get(1)).drain().pass(2 * DAY).pass(9 * DAY).pass(9 * DAY);
        pipeline.send(logs.get(2)).drain();

        assertThat(pipeline.findings()).map(FindingWindow::count).containsExactly(3L, 4L, 5L);
        assertThat(Workload.only(QueryWindow.class, pipeline.documents()))
                .map(QueryWindow::executions)
                .containsExactly(3L, 4L, 5L);
    }

    @Test
    void stateStopsGrowingOnceRetentionIsReached() {
        EventBatch log = workload.ring(3)
                .each(
                        50 * 4,
                        (load, i) -> load.after(6 * HOUR - 2).send(SCAN, i).send(READ, i))
                .batches()
                .get(0);
        List<Integer> entries = new ArrayList<>();
        for (int step = 0; step < 50 * 4; step++) {
            pipeline.send(Pipeline.part(log, 2 * step, 2 * step + 2)).drain().pass(6 * HOUR);
            entries.add(pipeline.classifierStore.entries.size() + pipeline.judgeStore.entries.size());
        }

        assertThat(entries.get(49 * 4)).isEqualTo(entries.get(35 * 4)).isGreaterThan(entries.get(10 * 4));
        pipeline.pass(2 * DAY).drain().pass(40 * DAY).pass(40 * DAY);
        assertThat(pipeline.classifierStore.entries).isEmpty();
        assertThat(pipeline.judgeStore.entries.keySet())
                .allMatch(key -> key.startsWith("past/") || key.startsWith("pending/"))
                .hasSize(2);
    }

    @Test
    void countsTrafficOnceWhereBothLogsCoverItAndTakesRolesFromAudit() {
        workload.repeat(5, i -> Sent.audit(SCAN)).after(60 * SECOND);
        workload.each(10, (load, i) -> load.send(SCAN, i).send(Sent.audit(SCAN)))
                .after(60 * SECOND)
                .repeat(2, i -> Sent.audit(SCAN));

        FindingWindow finding = workload.finding(FILTERING);

        assertThat(finding.count()).isEqualTo(17);
        assertThat(finding.callers().roles()).containsExactly(Map.entry("app", 17L));
        assertThat(Workload.only(SourceWindow.class, workload.documents()).stream()
                        .mapToLong(SourceWindow::statements)
                        .sum())
                .isEqualTo(17);
    }

    @Test
    void neverCountsTwiceWhenFqlComesAfterTheAuditLog() {
        workload.send(Sent.audit(READ))
                .each(
                        10,
                        (load, i) ->
                                load.send(Sent.fql(SCAN, i).at(Consistency.ALL)).send(Sent.audit(SCAN)));

        pipeline.send(workload.batches().get(1)).send(workload.batches().get(0)).drain();

        assertThat(pipeline.findings())
                .map(finding -> finding.rule() + " " + finding.count())
                .containsExactlyInAnyOrder(FILTERING + " 10", "consistency-all 10");
        assertThat(Workload.only(SourceWindow.class, pipeline.documents()))
                .map(SourceWindow::late)
                .containsExactlyInAnyOrder(0L, 10L);
    }

    @Test
    void aTimeoutOpensAFindingAndARejectionDoesNot() {
        workload.send(Sent.audit(READ).at(Consistency.ALL).outcome(Outcome.FAILED))
                .send(Sent.audit(SCAN).outcome(Outcome.REJECTED));

        assertThat(workload.fired()).containsExactly("consistency-all");
        assertThat(workload.finding("consistency-all"))
                .extracting(FindingWindow::count, FindingWindow::failed)
                .containsExactly(0L, 1L);
    }

    @Test
    void keepsTheBusiestShapesAndCountsTheRestAsOther() {
        Workload shapes = new Workload("")
                .each(
                        5000,
                        (load, i) -> load.after(60)
                                .send("SELECT rare" + i + " FROM k.t")
                                .send("SELECT busy" + i % 10 + " FROM k.t WHERE id = " + i));
        EventBatch log = shapes.batches().get(0);
        for (int from = 0; from < 10_000; from += 1000) {
            pipeline.send(Pipeline.part(log, from, from + 1000)).drain();
        }

        List<QueryWindow> queries = Workload.only(QueryWindow.class, pipeline.documents());
        assertThat(queries.stream().mapToLong(QueryWindow::executions).sum()).isEqualTo(10_000);
        assertThat(queries)
                .hasSizeLessThan(2002)
                .anyMatch(query -> query.shape().equals("other"));
        assertThat(queries)
                .filteredOn(query -> query.query().contains("busy"))
                .map(QueryWindow::executions)
                .hasSize(10)
                .containsOnly(500L);
        assertThat(shapes.findings("literals-not-bound")).hasSize(10);
        assertThat(shapes.count("full-table-scan")).isEqualTo(5000);
        assertThat(pipeline.documents()).containsExactlyInAnyOrderElementsOf(shapes.documents());
    }

    @Test
    void keepsTheClientThatSentMostThoughItSortsLast() {
        workload.each(
                6000,
                (load, i) -> load.after(100)
                        .send(Sent.audit(SCAN)
                                .from(new Client(
                                        "app", i % 2 == 0 ? "99.9.9.9" : "10.1." + i / 250 + "." + i % 250, 1))));

        assertThat(workload.finding(FILTERING).callers().clients()).containsEntry("99.9.9.9", 3000L);
    }

    @Test
    void aSlowRequestFallsInOneHourForAllOfItsCounts() {
        workload.after(HOUR).send(READ, 1).after(-5 * SECOND).send(SCAN, 1);

        assertThat(workload.documents())
                .map(document -> document.window().start())
                .containsOnly(Workload.START + HOUR);
    }

    @Test
    void writesADocumentOnlyWhenItChanges() {
        EventBatch log = workload.send(SCAN, 1)
                .each(30, (load, i) -> load.after(MINUTE).send(READ, i))
                .batches()
                .get(0);
        for (int i = 0; i <= 30; i++) {
            pipeline.send(Pipeline.part(log, i, i + 1)).drain();
        }

        assertThat(Workload.only(FindingWindow.class, pipeline.published)).hasSize(1);
        assertThat(Workload.only(QueryWindow.class, pipeline.published))
                .filteredOn(query -> query.query().contains("FILTERING"))
                .hasSize(1);
    }

    @Test
    void aLateRecordHasOnlyTheHoursThatLookBackOnItJudgedAgainAndOneAtATime() {
        workload.on(1)
                .send(READ, 0)
                .on(0)
                .each(100, (load, i) -> load.send(READ, i).after(HOUR));
        pipeline.send(workload.batches().get(1)).drain().send(workload.batches().get(0));

        int ticks = 0;
        for (; pipeline.judgeStore.entries.keySet().stream().anyMatch(key -> key.startsWith("judge/")); ticks++) {
            pipeline.tick(true, () -> false);
        }

        assertThat(ticks).isBetween(2, 27);
        assertThat(pipeline.drain().documents()).containsExactlyInAnyOrderElementsOf(workload.documents());
    }

    @Test
    void aQuietTableKeepsNoKeyThatWasSeenOnce() {
        workload.each(3000, (load, i) -> load.after(SECOND).send(READ, i));
        pipeline.send(workload.batches().get(0)).drain();

        assertThat(pipeline.judgeStore.entries.entrySet())
                .filteredOn(entry -> entry.getKey().startsWith("minute"))
                .isNotEmpty()
                .map(entry ->
                        RecordCodec.decode(entry.getValue(), KeyMinute.class).on(Channel.READS))
                .allMatch(reads -> reads.total() > 0 && reads.keys().isEmpty());
    }

    @Test
    void twoAgentsOnOneNodeCountNothingTwice() {
        workload.each(10, (load, i) -> load.send(SCAN, i).send(Sent.audit(SCAN)));
        pipeline.send(workload.batches().get(0))
                .restartAgents()
                .send(workload.batches().get(1))
                .drain();

        assertThat(pipeline.findings()).singleElement().satisfies(finding -> {
            assertThat(finding.count()).isEqualTo(10);
            assertThat(finding.callers().roles()).containsExactly(Map.entry("app", 10L));
        });
        assertThat(Workload.only(SourceWindow.class, pipeline.documents()))
                .map(SourceWindow::statements)
                .containsExactlyInAnyOrder(10L, 0L);
    }

    @Test
    void aSliceThatIsPartlyCountedIsAGapAndTheNextCounts() {
        EventBatch log = workload.repeat(10, i -> Sent.fql(SCAN, i))
                .after(MINUTE)
                .repeat(3, i -> Sent.fql(SCAN, i))
                .batches()
                .get(0);
        pipeline.read(Pipeline.part(log, 0, 4)).close();
        pipeline.restartAgents().send(log).drain();

        assertThat(pipeline.findings()).map(FindingWindow::count).containsExactly(7L);
        assertThat(Workload.only(SourceWindow.class, pipeline.documents()))
                .singleElement()
                .extracting(SourceWindow::reasons)
                .isEqualTo(Map.of("partly-counted", 1L));
    }

    @Test
    void countsAreExactForAThresholdOfTheUsersOwn() {
        workload.overriding(new RuleOverride("large-in", "*", "*", null, null, Map.of("max_partitions", 37.0)));
        workload.repeat(
                150,
                size -> Sent.fql(
                        "SELECT v FROM k.t WHERE id IN ?",
                        IntStream.rangeClosed(0, size).boxed().toList()));

        assertThat(workload.finding("large-in").count()).isEqualTo(150 - 37);
        assertThat(workload.finding("large-in").message()).contains("up to 150 partitions");
    }

    @Test
    void aClockThatIsYearsOffDisturbsNothingElse() {
        workload.repeat(600, i -> Sent.fql(READ, 7))
                .after(3650 * DAY)
                .send(SCAN, 1)
                .after(-3650 * DAY)
                .repeat(600, i -> Sent.fql(READ, 7));

        pipeline.send(workload.batches().get(0)).drain();

        assertThat(pipeline.findings())
                .map(finding -> finding.rule() + " " + finding.count())
                .containsExactlyInAnyOrder("hot-partition 1200", FILTERING + " 1");
    }

    @Test
    void aRotatedSecretInventsNoFinding() {
        Workload buckets = new Workload("CREATE TABLE k.b (id int, c int, v int, PRIMARY KEY (id, c))");
        EventBatch log = buckets.repeat(4000, i -> Sent.fql("INSERT INTO k.b (id, c, v) VALUES (?, ?, 1)", i % 20, i))
                .batches()
                .get(0);
        List<Event> rotated = log.events().subList(2000, 4000).stream()
                .map(JudgeTest::underAnotherSecret)
                .toList();

        pipeline.send(Pipeline.part(log, 0, 2000))
                .restartAgents()
                .send(new EventBatch(log.source(), new Segment(2, "next"), 99, null, rotated))
                .drain();

        assertThat(pipeline.findings()).isEmpty();
        assertThat(Workload.only(SourceWindow.class, pipeline.documents())
                        .get(0)
                        .secrets())
                .hasSize(2);
    }

    private static Event underAnotherSecret(Event event) {
        Operation old = event.operations().get(0);
        Keys keys = new Keys(
                new long[] {~old.keys().partitions()[0]}, 1, 1, ~old.keys().row(), List.of());
        return new Event(
                event.envelope(),
                event.shape(),
                List.of(new Operation(old.statement(), old.table(), keys, 0, old.write(), Clues.NONE)),
                ~event.literals());
    }

    @Test
    void countsAGapOnceHoweverOftenItIsReported() {
        Gap gap =
                new Gap(new Source("test", "n0", LogKind.FQL), 5, Workload.START, "20260302-09.cq4", "deleted-unread");

        pipeline.send(gap).send(gap).drain();

        assertThat(Workload.only(SourceWindow.class, pipeline.documents()))
                .singleElement()
                .extracting(SourceWindow::gaps)
                .isEqualTo(1L);
    }

    @Test
    void saysWhatAnAuditLogCannotShow() {
        assertThat(workload.send(Sent.audit(READ)).notEvaluated())
                .containsOnly(
                        "consistency-all",
                        "consistency-cross-dc",
                        "hot-partition",
                        "token-unaware-routing",
                        "slow-query");
        assertThat(new Workload(SCHEMA)
                        .send(Sent.audit("SELECT v FROM k.t WHERE id IN ?"))
                        .notEvaluated())
                .contains("large-in");
        assertThat(new Workload(SCHEMA).send(READ, 1).notEvaluated())
                .containsOnly("repeated-prepare", "token-unaware-routing", "slow-query", "failing-query");
        assertThat(new Workload("").send(SCAN, 1).notEvaluated())
                .contains("hot-partition", FILTERING)
                .doesNotContain("consistency-all", "ttl-ghost-row", "batch-oversized");
    }

    @Test
    void appliesATablesOverride() {
        workload.repeat(200, i -> Sent.fql(READ, 7));
        assertThat(workload.fired()).isEmpty();

        workload.overriding(
                new RuleOverride("hot-partition", "*", "k.t", null, Severity.LOW, Map.of("min_requests", 100.0)));

        assertThat(workload.finding("hot-partition").severity()).isEqualTo(Severity.LOW);
    }

    @Test
    void skipsARecordWhoseTimeNoClockGives() {
        workload.send(SCAN, 1)
                .after(Long.MAX_VALUE - Workload.START - 9000)
                .send(SCAN, 2)
                .after(9000)
                .send(SCAN, 3);
        assertThat(pipeline.send(workload.batches().get(0)).drain().documents())
                .containsExactlyInAnyOrderElementsOf(workload.documents());
        assertThat(workload.count(FILTERING)).isEqualTo(1);
        assertThat(Workload.only(SourceWindow.class, workload.documents()))
                .singleElement()
                .extracting(SourceWindow::reasons)
                .isEqualTo(Map.of("impossible-time", 2L));
    }

    @Test
    void judgesAgainWhenALateNodeLoggedOnlyInTheHourBefore() {
        Workload ring = new Workload("CREATE TABLE k.b (id int, c int, PRIMARY KEY (id, c)); " + SCHEMA)
                .ring(2)
                .after(HOUR - 1)
                .on(1)
                .send(READ, 1)
                .on(0)
                .repeat(1200, i -> Sent.fql("INSERT INTO k.b (id, c) VALUES (?, ?)", i % 4, i));
        pipeline.send(ring.batches().get(1)).drain().send(ring.batches().get(0)).drain();
        assertThat(pipeline.documents()).containsExactlyInAnyOrderElementsOf(ring.documents());
    }
}
