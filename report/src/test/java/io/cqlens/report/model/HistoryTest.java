package io.cqlens.report.model;

import static io.cqlens.core.document.Severity.CRITICAL;
import static io.cqlens.core.document.Severity.HIGH;
import static io.cqlens.core.event.LogKind.AUDIT;
import static io.cqlens.core.event.LogKind.FQL;
import static io.cqlens.report.fixture.Samples.ORDERS;
import static io.cqlens.report.fixture.Samples.finding;
import static io.cqlens.report.fixture.Samples.hour;
import static io.cqlens.report.fixture.Samples.log;
import static io.cqlens.report.fixture.Samples.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.core.document.Document;
import io.cqlens.core.document.NotEvaluated;
import io.cqlens.core.document.SourceWindow;
import io.cqlens.core.document.TableWindow;
import io.cqlens.core.document.Timing;
import io.cqlens.core.document.TopologyWindow;
import io.cqlens.core.event.TableStats;
import io.cqlens.core.rules.Need;
import io.cqlens.core.rules.RuleBook;
import io.cqlens.core.rules.all.Rules;
import io.cqlens.core.schema.TableName;
import io.cqlens.report.fixture.Samples;
import io.cqlens.report.fixture.ThreeRacks;
import io.cqlens.report.ownership.Ownership;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Periods are single hours. In the first, node n1's full query log covers 30 minutes and shows a finding. */
class HistoryTest {
    private static final String RULE = "consistency-all";

    private final List<Document> documents =
            new ArrayList<>(List.of(log(hour(0), "n1", FQL, 30), finding(hour(0), RULE, HIGH, ORDERS, 100)));
    private RuleBook rules = Samples.RULES;

    @Test
    void isResolvedByAboutAsMuchLog() {
        assertThat(statesAt(1, log(hour(1), "n1", FQL, 24))).containsExactly(Lifecycle.RESOLVED);
    }

    @Test
    void isNotResolvedByMuchLessLog() {
        assertThat(statesAt(1, log(hour(1), "n1", FQL, 23))).containsExactly(Lifecycle.NO_DATA);
    }

    @Test
    void isNotResolvedByALogThatCannotShowIt() {
        assertThat(statesAt(1, log(hour(1), "n1", AUDIT, 60))).containsExactly(Lifecycle.NO_DATA);
    }

    @Test
    void isNotResolvedWhenTheRuleWasNotEvaluated() {
        assertThat(statesAt(1, log(hour(1), "n1", FQL, 30), table(hour(1), ORDERS, new NotEvaluated(RULE, "why"))))
                .containsExactly(Lifecycle.NO_DATA);
    }

    @Test
    void isNotResolvedByDroppingTheRule() {
        rules = new RuleBook(
                Rules.ALL.stream().filter(rule -> !rule.id().equals(RULE)).toList(), List.of());
        assertThat(statesAt(1, log(hour(1), "n1", FQL, 30))).containsExactly(Lifecycle.NO_DATA);
    }

    @Test
    void isNotResolvedByLosingTheNodeThatSawIt() {
        assertThat(statesAt(1, log(hour(0), "n2", FQL, 30), log(hour(1), "n2", FQL, 60)))
                .containsExactly(Lifecycle.NO_DATA);
    }

    @Test
    void isResolvedOnAReplacedNode() {
        assertThat(statesAt(1, log(hour(1), "n9", FQL, 30))).containsExactly(Lifecycle.RESOLVED);
    }

    @Test
    void isResolvedOnceAfterABlindPeriod() {
        assertThat(statesAt(2, log(hour(2), "n1", FQL, 30))).containsExactly(Lifecycle.RESOLVED);
        assertThat(statesAt(3, log(hour(3), "n1", FQL, 30))).isEmpty();
    }

    @Test
    void isOngoingAndNotRegressedAfterABlindPeriod() {
        assertThat(statesAt(2, log(hour(2), "n1", FQL, 30), finding(hour(2), RULE, HIGH, ORDERS, 100)))
                .containsExactly(Lifecycle.ONGOING);
    }

    @Test
    void isNotWorseJustBecauseMoreWasLogged() {
        assertThat(statesAt(1, log(hour(1), "n1", FQL, 60), finding(hour(1), RULE, HIGH, ORDERS, 200)))
                .containsExactly(Lifecycle.ONGOING);
    }

    @Test
    void isWorseWhenMoreSevere() {
        assertThat(statesAt(1, log(hour(1), "n1", FQL, 30), finding(hour(1), RULE, CRITICAL, ORDERS, 1)))
                .containsExactly(Lifecycle.WORSE);
    }

    @Test
    void aTopologyFindingIsResolvedByARingAndNotByLogs() {
        documents.set(1, finding(hour(0), "rack-imbalance", HIGH, new TableName("shop", ""), 0));
        assertThat(statesAt(1, log(hour(1), "n1", FQL, 60))).containsExactly(Lifecycle.NO_DATA);
        assertThat(statesAt(
                        2, new TopologyWindow(hour(2), List.of(), List.of(), List.of(), List.of("shop"), List.of())))
                .containsExactly(Lifecycle.RESOLVED);
    }

    @Test
    void foundThroughFailuresInAnAuditLogItIsNotResolvedByAnother() {
        var blind = new NotEvaluated(RULE, Need.CONSISTENCY.reason());
        documents.set(0, log(hour(0), "n1", AUDIT, 30));
        documents.add(auditedTable(0, blind));

        assertThat(statesAt(1, log(hour(1), "n1", AUDIT, 60), auditedTable(1, blind)))
                .containsExactly(Lifecycle.NO_DATA);
        assertThat(statesAt(2, log(hour(2), "n1", AUDIT, 60))).containsExactly(Lifecycle.NO_DATA);
        assertThat(statesAt(3, log(hour(3), "n1", FQL, 60))).containsExactly(Lifecycle.RESOLVED);
    }

    @ParameterizedTest
    @EnumSource(Need.class)
    void noRuleIsResolvedWhileItLacksWhatItLackedBefore(Need need) {
        var blind = new NotEvaluated("large-in", need.reason());
        documents.set(1, finding(hour(0), "large-in", HIGH, ORDERS, 100));

        assertThat(statesAt(1, auditedTable(0, blind), log(hour(1), "n1", FQL, 30), auditedTable(1, blind)))
                .containsExactly(Lifecycle.NO_DATA);
    }

    @Test
    void isResolvedBySamplesOfTheFullQueryLogBesideAnAuditLog() {
        var betweenSamples = new NotEvaluated(RULE, Need.CONSISTENCY.reason());

        assertThat(statesAt(
                        1,
                        log(hour(1), "n1", FQL, 30),
                        log(hour(1), "n1", AUDIT, 60),
                        table(hour(1), ORDERS, betweenSamples)))
                .containsExactly(Lifecycle.RESOLVED);
    }

    @Test
    void isNotResolvedWhenTheNodeThatSawItStoppedLoggingEarly() {
        assertThat(statesAt(1, log(hour(0), "n2", FQL, 30), log(hour(1), "n2", FQL, 60), log(hour(1), "n1", FQL, 2)))
                .containsExactly(Lifecycle.NO_DATA);
    }

    @Test
    void isNotResolvedByALogThatWasNotUnderstood() {
        var garbled = new SourceWindow(
                hour(1),
                "n1",
                FQL,
                100,
                100,
                0,
                90,
                0,
                0,
                0,
                0,
                (1L << 60) - 1,
                1,
                1,
                0,
                0,
                Map.of(),
                List.of(),
                List.of(),
                "",
                List.of());

        assertThat(statesAt(1, garbled)).containsExactly(Lifecycle.NO_DATA);
    }

    @Test
    void aFindingOnATablesDefinitionIsNotResolvedWhileTheTableHasNoTraffic() {
        documents.set(1, finding(hour(0), "gc-grace-below-hint-window", HIGH, ORDERS, 0));

        assertThat(statesAt(1, log(hour(1), "n1", FQL, 30))).containsExactly(Lifecycle.NO_DATA);
        assertThat(statesAt(2, log(hour(2), "n1", FQL, 30), table(hour(2), ORDERS)))
                .containsExactly(Lifecycle.RESOLVED);
    }

    @Test
    void aRackFindingIsResolvedOnlyByAFullCheckOfItsKeyspace() {
        documents.clear();
        documents.addAll(ThreeRacks.judged(0, ThreeRacks.UNSAFE));
        documents.addAll(ThreeRacks.judged(1, "? ? c"));
        documents.addAll(ThreeRacks.judged(2, ThreeRacks.SAFE, true, List.of("another")));
        documents.addAll(ThreeRacks.judged(3, ThreeRacks.SAFE));

        assertThat(statesAt(1)).containsExactly(Lifecycle.NO_DATA);
        assertThat(statesAt(2)).containsExactly(Lifecycle.NO_DATA);
        assertThat(statesAt(3)).containsExactly(Lifecycle.RESOLVED);
    }

    private static TableWindow auditedTable(int hour, NotEvaluated blind) {
        return new TableWindow(
                hour(hour),
                ORDERS,
                "",
                100,
                0,
                0,
                0,
                List.of(),
                List.of(),
                List.of(),
                List.of(blind),
                0,
                Timing.NONE,
                TableStats.UNKNOWN);
    }

    private List<Lifecycle> statesAt(int last, Document... more) {
        documents.addAll(List.of(more));
        List<Period> periods = IntStream.rangeClosed(0, last)
                .mapToObj(n -> new Period(hour(n).start(), hour(n + 1).start()))
                .toList();
        Report report = new ReportBuilder(Ownership.NONE, rules)
                .compare(
                        "",
                        periods,
                        (period, detail, sink) -> documents.stream()
                                .filter(document -> document.window().start() == period.from())
                                .forEach(sink));
        return Stream.concat(report.findings().stream(), report.absent().stream())
                .map(finding -> finding.change().state())
                .toList();
    }
}
