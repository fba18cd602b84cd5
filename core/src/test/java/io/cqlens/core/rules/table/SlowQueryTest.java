package io.cqlens.core.rules.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.Severity;
import io.cqlens.core.judge.Workload;
import io.cqlens.core.rules.RuleOverride;
import io.cqlens.core.rules.Sent;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SlowQueryTest {
    private static final String RULE = "slow-query";
    private static final String SLOW = "SELECT a FROM k.t WHERE id = ?";
    private static final String QUICK = "SELECT b FROM k.t WHERE id = ?";

    private final Workload workload = new Workload("CREATE TABLE k.t (id int PRIMARY KEY, a int, b int);");

    /** Each second has one request of the query, and five of another. */
    private Workload seconds(int count, String query, int millis, int othersMillis) {
        return workload.each(
                count,
                (load, i) -> load.send(Sent.audit(query).took(millis))
                        .repeat(5, n -> Sent.audit(QUICK).took(othersMillis))
                        .after(994));
    }

    @ParameterizedTest
    @CsvSource({"100, MEDIUM, 100 ms", "950, MEDIUM, 950 ms", "3000, HIGH, 3 s"})
    void reportsAQueryThatIsSlowAmongQuickOnes(int millis, Severity severity, String words) {
        FindingWindow finding = seconds(20, SLOW, millis, 2).finding(RULE);

        assertThat(finding.severity()).isEqualTo(severity);
        assertThat(finding.query()).isEqualTo(SLOW);
        assertThat(finding.count()).isEqualTo(20);
        assertThat(finding.time().totalMillis()).isEqualTo(20L * millis);
        assertThat(finding.callers().roles()).containsOnlyKeys("app");
        assertThat(finding.message())
                .matches("The query took a median of [\\d.]+ " + words.split(" ")[1] + ", while.*");
    }

    @ParameterizedTest
    @CsvSource({"19, 500", "200, 90"})
    void needsEnoughRequestsThatAreSlowEnough(int requests, int millis) {
        assertThat(seconds(requests, SLOW, millis, 2).fired()).isEmpty();
    }

    @Test
    void findsAQueryThatTurnsSlowLateInAQuickHour() {
        seconds(3000, SLOW, 2, 2);

        FindingWindow finding = seconds(240, SLOW, 400, 2).finding(RULE);

        assertThat(finding.count()).isEqualTo(240);
        assertThat(finding.firstSeen()).isEqualTo(Workload.START + 50 * Workload.MINUTE);
    }

    @Test
    void findsARareQueryOverAnHour() {
        workload.each(25, (load, i) -> seconds(1, SLOW, 400, 2).after(2 * Workload.MINUTE));

        assertThat(workload.count(RULE)).isEqualTo(25);
    }

    @Test
    void aSlowTailIsNoSlowMedian() {
        assertThat(workload.each(600, (load, i) -> seconds(1, SLOW, i % 3 == 0 ? 900 : 2, 2))
                        .fired())
                .isEmpty();
    }

    @Test
    void theVictimsOfAnOverloadAreLeftAlone() {
        assertThat(seconds(300, SLOW, 600, 300).fired()).isEmpty();
    }

    @Test
    void aJobThatRunsIntoAShortOverloadIsLeftAlone() {
        seconds(20, QUICK, 2, 2);
        workload.each(
                8,
                (load, i) -> seconds(1, SLOW, 800, 800)
                        .repeat(3, n -> Sent.audit(SLOW).took(800)));

        assertThat(seconds(30, QUICK, 2, 2).fired()).isEmpty();
    }

    @Test
    void aBurstThatIsCaughtInAPauseIsLeftAlone() {
        seconds(20, QUICK, 2, 2)
                .repeat(30, n -> Sent.audit(SLOW).took(2000))
                .send(Sent.audit(QUICK).took(2000))
                .after(2000);

        assertThat(seconds(20, QUICK, 2, 2).fired()).isEmpty();
    }

    @Test
    void aQueryFarSlowerThanItsSlowNeighboursIsReported() {
        assertThat(seconds(30, SLOW, 8000, 60).finding(RULE).query()).isEqualTo(SLOW);
    }

    @Test
    void aRuleThatNamesTheCauseTakesItsPlaceAndItsSeverity() {
        seconds(30, "SELECT a FROM k.t", 2000, 2);

        assertThat(workload.fired()).containsExactly("full-table-scan");
        assertThat(workload.finding("full-table-scan").severity()).isEqualTo(Severity.HIGH);
        assertThat(workload.finding("full-table-scan").message())
                .containsPattern("Scans the whole table.*took a median of (1\\.9|2) s");
    }

    @Test
    void theUsersSeverityStillHoldsForTheCause() {
        workload.overriding(new RuleOverride("full-table-scan", "*", "*", null, Severity.LOW, Map.of()));

        assertThat(seconds(30, "SELECT a FROM k.t", 2000, 2)
                        .finding("full-table-scan")
                        .severity())
                .isEqualTo(Severity.LOW);
    }

    @Test
    void isNotEvaluatedWithoutTimes() {
        assertThat(workload.send(Sent.audit(SLOW)).notEvaluated()).contains(RULE);
        assertThat(seconds(1, SLOW, 2, 2).notEvaluated()).doesNotContain(RULE);
    }
}
