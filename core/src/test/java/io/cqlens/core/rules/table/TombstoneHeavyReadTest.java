package io.cqlens.core.rules.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.Severity;
import io.cqlens.core.event.Client;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.judge.Workload;
import io.cqlens.core.rules.Sent;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TombstoneHeavyReadTest {
    private static final String RULE = "tombstone-heavy-read";
    private static final String HEAD = "SELECT body FROM k.inbox WHERE owner = ? LIMIT ?";
    private static final String ROW = "SELECT body FROM k.inbox WHERE owner = ? AND seq = ?";
    private static final String AFTER = "SELECT body FROM k.inbox WHERE owner = ? AND seq > ?";
    private static final String NEWEST = "SELECT body FROM k.inbox WHERE owner = ? ORDER BY seq DESC";
    private static final String SCAN = "SELECT body FROM k.inbox LIMIT 5";

    private final Workload workload =
            new Workload("CREATE TABLE k.inbox (owner int, seq int, body text, PRIMARY KEY (owner, seq));");

    private static String warning(int tombstones, String where) {
        return "Read 1 live rows and " + tombstones + " tombstone cells for query SELECT * FROM k.inbox " + where
                + " LIMIT 10 ALLOW FILTERING; token 7 (see tombstone_warn_threshold)";
    }

    private Workload everyQuery() {
        return workload.on(0)
                .each(
                        5,
                        (load, i) -> load.send(Sent.audit(
                                        List.of(HEAD, ROW, AFTER, NEWEST, SCAN).get(i))
                                .from(new Client("role" + i, "192.0.2." + i, 1))));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "WHERE owner = 1 | role0",
                "WHERE owner = 1 AND seq = 4 | role1",
                "WHERE owner = 1 AND seq > 4 | role2",
                "WHERE owner = 1 ORDER BY seq DESC | role3",
                "WHERE token(owner) > 5 AND token(owner) <= 90 | role4"
            })
    void namesOnlyTheQueryThatFitsWhatAnotherNodeLogged(String where, String role) {
        FindingWindow finding = everyQuery().on(1).warn(warning(2000, where)).finding(RULE);

        assertThat(finding.shapes()).hasSize(1);
        assertThat(finding.callers().roles()).containsOnlyKeys(role);
        assertThat(finding.callersInferred()).isFalse();
        assertThat(finding.message()).contains("2,000 tombstones on node n1");
    }

    @Test
    void aLaterPageFitsTheQueryThatWasPaged() {
        workload.send(HEAD, 1, 9000)
                .send(Sent.fql(HEAD, 1, 9000).laterPage())
                .send(ROW, 1, 1)
                .send(NEWEST, 1);

        assertThat(workload.warn(warning(2000, "WHERE owner = 1 AND seq > 5000"))
                        .finding(RULE)
                        .query())
                .isEqualTo(HEAD);
    }

    @Test
    void namesAllTheQueriesThatFitAndOnlySuspectsTheirRoles() {
        everyQuery().send(Sent.audit("SELECT seq FROM k.inbox WHERE owner = ?")).warn(warning(2000, "WHERE owner = 1"));

        FindingWindow finding = workload.finding(RULE);

        assertThat(finding.callers().roles()).containsOnlyKeys("role0", "app");
        assertThat(finding.callersInferred()).isTrue();
    }

    @Test
    void aQueryThatDidNotRunAtTheTimeIsNotNamed() {
        everyQuery().after(20 * Workload.MINUTE).warn(warning(2000, "WHERE owner = 1"));

        assertThat(workload.finding(RULE).shapes()).isEmpty();
    }

    @Test
    void countsEachEventOnceWhicheverLogsHoldIt() {
        String line = warning(2000, "WHERE owner = 1");
        workload.on(0).each(100, (load, i) -> load.warn(line).after(900));
        workload.on(1).write(LogKind.SYSTEM, line).on(2).write(LogKind.DEBUG, line);

        assertThat(workload.count(RULE)).isEqualTo(102);
    }

    @Test
    void gradesByTheMostTombstonesAndByAborts() {
        assertThat(workload.warn(warning(9_999, "WHERE owner = 1"))
                        .finding(RULE)
                        .severity())
                .isEqualTo(Severity.MEDIUM);
        assertThat(workload.warn(warning(10_000, "WHERE owner = 2"))
                        .finding(RULE)
                        .severity())
                .isEqualTo(Severity.HIGH);
        workload.warn(
                "Scanned over 100001 tombstones during query 'SELECT * FROM k.inbox WHERE owner = 1 LIMIT 10 ALLOW FILTERING' (last scanned row token was 7 and partion key was ((1), 4)); query aborted");

        assertThat(workload.finding(RULE).severity()).isEqualTo(Severity.CRITICAL);
        assertThat(workload.finding(RULE).message()).endsWith("and 1 was aborted");
    }

    @Test
    void takesThePlaceOfTheSlowQueryThatItExplains() {
        workload.each(
                30,
                (load, i) -> load.send(Sent.audit(HEAD).took(3000))
                        .send(Sent.audit(ROW).took(1))
                        .warn(warning(2000, "WHERE owner = 1"))
                        .after(1000));

        assertThat(workload.fired()).containsExactly(RULE);
        assertThat(workload.finding(RULE).severity()).isEqualTo(Severity.HIGH);
        assertThat(workload.finding(RULE).time().totalMillis()).isEqualTo(90_000);
    }
}
