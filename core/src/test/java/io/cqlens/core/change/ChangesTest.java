package io.cqlens.core.change;

import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.core.document.ChangeKind;
import io.cqlens.core.document.ChangeWindow;
import io.cqlens.core.document.KeyShare;
import io.cqlens.core.document.MinuteWindow;
import io.cqlens.core.document.RoleLoad;
import io.cqlens.core.document.Timing;
import io.cqlens.core.event.Client;
import io.cqlens.core.judge.Workload;
import io.cqlens.core.rules.Sent;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChangesTest {
    private static final String STEADY = "SELECT a FROM k.t WHERE id = ?";
    private static final String QUERY = "SELECT b FROM k.t WHERE id = ?";
    private static final Client WEB = new Client("web", "192.0.2.1", 1);
    private static final Client JOB = new Client("job", "192.0.2.9", 1);

    private final Workload workload = new Workload("CREATE TABLE k.t (id int PRIMARY KEY, a int, b int);");
    private long minute;

    /** Minutes with a steady query once a second, and so many of another request in each. */
    private Workload minutes(int count, int perMinute, IntFunction<Sent> request) {
        for (long end = minute + count; minute < end; minute++) {
            for (int second = 0; second < 60; second++) {
                workload.sendAt(
                        minute * Workload.MINUTE + second * 1000L,
                        Sent.audit(STEADY).from(WEB).took(1));
                for (int i = second * perMinute / 60; i < (second + 1) * perMinute / 60; i++) {
                    workload.send(request.apply(i));
                }
            }
        }
        return workload;
    }

    private Workload minutes(int count, int perMinute) {
        return minutes(count, perMinute, i -> Sent.audit(QUERY).from(WEB).took(2));
    }

    private ChangeWindow theChange(ChangeKind kind, long atMinute, Client sender) {
        List<ChangeWindow> changes = workload.changes();
        assertThat(changes).map(ChangeWindow::kind).containsExactly(kind);
        assertThat(changes.get(0).at()).isEqualTo(Workload.START + atMinute * Workload.MINUTE);
        assertThat(changes.get(0).callers().roles()).containsOnlyKeys(sender.role());
        assertThat(changes.get(0).callers().clients()).containsOnlyKeys(sender.address());
        return changes.get(0);
    }

    @ParameterizedTest
    @CsvSource({"3, 240, 2", "3, 10, 1", "59, 4, 5", "60, 240, 3", "30, 1, 15"})
    void aNewQueryHasItsMinuteAndItsCaller(int quiet, int perMinute, int running) {
        minutes(quiet, 0);
        minutes(running, perMinute, i -> Sent.audit(QUERY).from(JOB).took(2));

        assertThat(theChange(ChangeKind.NEW_QUERY, quiet, JOB).query()).isEqualTo(QUERY);
    }

    @ParameterizedTest
    @CsvSource({"2, 240, 5", "10, 9, 1", "4, 1, 30"})
    void aQueryIsNotNewIfTheLogCouldHaveMissedIt(int quiet, int perMinute, int running) {
        minutes(quiet, 0);

        assertThat(minutes(running, perMinute).changes()).isEmpty();
    }

    @Test
    void aJobWhoseRunsAreFurtherApartThanTheLogIsOldIsNotNew() {
        for (int run = 0; run < 5; run++) {
            minutes(9, 0);
            minutes(1, 100);
        }

        assertThat(workload.changes()).isEmpty();
    }

    @Test
    void aQueryThatRanDaysAgoIsNotNew() {
        minutes(1, 20);
        minute += 6 * 24 * 60;
        minutes(10, 0);

        assertThat(minutes(2, 20).changes()).isEmpty();
    }

    @Test
    void theQueriesOfANodeThatBeginsToLogAreNeitherNewNorMore() {
        minutes(30, 0);
        for (int node = 1; node < 6; node++) {
            workload.on(node);
            minute = 20;
            minutes(10, 100);
        }

        assertThat(workload.changes()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 20, 59, 60})
    void aJumpInRateNamesOnlyWhoCausedIt(int before) {
        minutes(before, 60);
        minutes(8, 600, i -> Sent.audit(QUERY).from(i % 10 == 0 ? WEB : JOB).took(2));

        assertThat(theChange(ChangeKind.RATE, before, JOB).message())
                .isEqualTo("The rate rose to 600 a minute, from at most 60 in the hour before");
    }

    @Test
    void aJumpIsDatedByTheMinuteInWhichItBegan() {
        minutes(20, 60);
        minutes(1, 150);
        minutes(3, 600);

        theChange(ChangeKind.RATE, 20, WEB);
    }

    @Test
    void aQueryThatSlowsDownIsAChange() {
        minutes(10, 60);
        minutes(3, 60, i -> Sent.audit(QUERY).from(WEB).took(i % 6 == 0 ? 3000 : 2));

        assertThat(theChange(ChangeKind.LATENCY, 10, WEB).message())
                .isEqualTo("The mean time rose to 502 ms, from 2 ms");
    }

    @Test
    void oneSlowRequestIsNoChange() {
        minutes(10, 60);

        assertThat(minutes(1, 60, i -> Sent.audit(QUERY).from(WEB).took(i == 0 ? 9000 : 2))
                        .changes())
                .isEmpty();
    }

    @Test
    void failuresNameTheRoleWhoseRequestsFail() {
        minutes(10, 60, i -> Sent.audit(QUERY).from(i % 2 == 0 ? WEB : JOB).took(2));
        minutes(
                3,
                60,
                i -> i % 2 == 0
                        ? Sent.audit(QUERY).from(WEB).took(2)
                        : Sent.audit(QUERY).from(JOB).failed("timeout"));

        assertThat(theChange(ChangeKind.FAILURES, 10, JOB).message()).startsWith("30 of 60 requests failed");
    }

    @Test
    void aKeyThatTurnsHotIsAChangeAndOneThatAlwaysWasIsNot() {
        minutes(
                6,
                1200,
                i -> Sent.audit("SELECT b FROM k.t WHERE id = " + (i % 3 == 0 ? -1 : i))
                        .from(WEB)
                        .took(1));
        minutes(
                4,
                1200,
                i -> Sent.audit("SELECT b FROM k.t WHERE id = " + (i % 3 == 0 ? -1 : i % 3 == 1 ? -2 : i))
                        .from(i % 3 == 1 ? JOB : WEB)
                        .took(1));

        ChangeWindow change = theChange(ChangeKind.HOT_KEY, 6, JOB);

        assertThat(change.query()).isEqualTo(QUERY);
        assertThat(workload.finding("hot-partition").keys())
                .map(KeyShare::id)
                .hasSize(2)
                .contains(change.key());
    }

    @Test
    void aSchemaChangeThatBothLogsHoldIsGivenOnce() {
        String ddl = "ALTER TABLE k.t WITH gc_grace_seconds = 90000";
        workload.after(5 * Workload.MINUTE).send(ddl).send(Sent.audit(ddl).from(JOB));

        assertThat(theChange(ChangeKind.SCHEMA, 5, JOB).message()).isEqualTo("ALTER TABLE was run on k.t");
    }

    @Test
    void theMinutesAddUpToTheirHours() {
        minutes(
                70,
                7,
                i -> i == 0
                        ? Sent.audit(QUERY).from(JOB).failed("timeout")
                        : Sent.audit(QUERY).from(WEB).took(5));

        List<MinuteWindow.Query> parts = Workload.only(MinuteWindow.class, workload.documents()).stream()
                .flatMap(one -> one.queries().stream())
                .toList();

        assertThat(parts).hasSize(2 * 70);
        assertThat(parts.stream().mapToLong(MinuteWindow.Query::executions).sum())
                .isEqualTo(70 * 66);
        assertThat(parts.stream().map(MinuteWindow.Query::time).reduce(Timing.NONE, Timing::plus))
                .isEqualTo(workload.timeOf("SELECT a").plus(workload.timeOf("SELECT b")));
        assertThat(parts.stream()
                        .map(part -> part.roles().get("job"))
                        .filter(Objects::nonNull)
                        .reduce(RoleLoad::plus))
                .contains(new RoleLoad(70, 70, 0));
    }
}
