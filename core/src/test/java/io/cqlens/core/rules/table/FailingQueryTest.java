package io.cqlens.core.rules.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.Severity;
import io.cqlens.core.event.Consistency;
import io.cqlens.core.judge.Workload;
import io.cqlens.core.rules.Sent;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FailingQueryTest {
    private static final String RULE = "failing-query";
    private static final String FAILS = "SELECT a FROM k.t WHERE id = ?";
    private static final String OTHER = "SELECT b FROM k.t WHERE id = ?";

    private final Workload workload = new Workload("CREATE TABLE k.t (id int PRIMARY KEY, a int, b int);");

    private Workload seconds(int count, IntFunction<Sent> query, IntFunction<Sent> other) {
        return workload.each(
                count,
                (load, i) -> load.send(query.apply(i)).send(other.apply(i)).after(998));
    }

    private static IntFunction<Sent> failing(String query, int oneIn, String reason) {
        return i -> i % oneIn == 0 ? Sent.audit(query).failed(reason) : Sent.audit(query);
    }

    @ParameterizedTest
    @ValueSource(strings = {"timeout", "replica-failure"})
    void reportsAQueryThatFailsWhileOthersSucceed(String reason) {
        FindingWindow finding =
                seconds(41, failing(FAILS, 4, reason), i -> Sent.audit(OTHER)).finding(RULE);

        assertThat(finding.severity()).isEqualTo(Severity.HIGH);
        assertThat(finding.query()).isEqualTo(FAILS);
        assertThat(finding.failed()).isEqualTo(11);
        assertThat(finding.message()).startsWith("11 of 41 requests timed out or failed");
    }

    @ParameterizedTest
    @CsvSource({"9, 1, timeout", "600, 6, timeout", "60, 1, unavailable"})
    void needsTenFailuresOnTheReplicasThatAreAFifthOfItsRequests(int requests, int oneIn, String reason) {
        assertThat(seconds(requests, failing(FAILS, oneIn, reason), i -> Sent.audit(OTHER))
                        .fired())
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void anOutageInWhichAllFailAlikeIsLeftAlone(int oneIn) {
        assertThat(seconds(120, failing(FAILS, oneIn, "timeout"), failing(OTHER, oneIn, "timeout"))
                        .fired())
                .isEmpty();
    }

    @Test
    void aShortOutageAmongHealthySecondsIsLeftAlone() {
        seconds(20, i -> Sent.audit(OTHER), i -> Sent.audit(OTHER));
        seconds(15, failing(FAILS, 1, "timeout"), failing(OTHER, 1, "timeout"));

        assertThat(seconds(20, i -> Sent.audit(OTHER), i -> Sent.audit(OTHER)).fired())
                .isEmpty();
    }

    @Test
    void aRuleThatNamesTheCauseTakesItsPlace() {
        seconds(20, i -> Sent.audit(FAILS).failed("timeout").at(Consistency.ALL), i -> Sent.audit(OTHER));

        assertThat(workload.fired()).containsExactly("consistency-all");
        assertThat(workload.finding("consistency-all").message()).contains("20 of 20 requests timed out");
    }

    @Test
    void isNotEvaluatedWithoutAnAuditLog() {
        assertThat(workload.send(FAILS, 1).notEvaluated()).contains(RULE);
    }
}
