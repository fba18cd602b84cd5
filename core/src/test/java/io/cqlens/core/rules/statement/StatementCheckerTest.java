package io.cqlens.core.rules.statement;

import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.core.document.Severity;
import io.cqlens.core.event.BatchType;
import io.cqlens.core.event.Clues;
import io.cqlens.core.event.Consistency;
import io.cqlens.core.event.Event;
import io.cqlens.core.event.Operation;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.event.RequestFacts;
import io.cqlens.core.redact.Redactor;
import io.cqlens.core.rules.RuleBook;
import io.cqlens.core.rules.RuleOverride;
import io.cqlens.core.rules.RuleTester;
import io.cqlens.core.rules.Sent;
import io.cqlens.core.schema.Table;
import io.cqlens.core.summary.RequestGroup;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StatementCheckerTest {
    private static final String SCHEMA = """
            CREATE KEYSPACE shop WITH replication = {'class': 'NetworkTopologyStrategy', 'east': 3, 'west': 3};
            CREATE TABLE shop.a (k int, c int, v blob, PRIMARY KEY (k, c));
            CREATE TABLE shop.b (k int, c int, v blob, PRIMARY KEY (k, c));
            """;

    private final Redactor redactor = new Redactor(RuleTester.SECRET, RuleTester.load(SCHEMA));

    @Test
    void givesTheWorstViolationOnceForEachRuleAndTable() {
        Sent batch = Sent.batch(
                        BatchType.UNLOGGED, List.of(write("a", 2 << 20), write("a", 6 << 20), write("b", 2 << 20)))
                .at(Consistency.ALL);

        assertThat(check(checker(), batch))
                .containsExactlyInAnyOrder(
                        "consistency-all shop.a HIGH", "oversized-value shop.a HIGH", "oversized-value shop.b MEDIUM");
    }

    @Test
    void countsAPagedReadOnceAndAPrepareNever() {
        String scan = "SELECT v FROM shop.a";

        assertThat(check(
                        checker(),
                        Sent.fql(scan),
                        Sent.fql(scan).laterPage(),
                        Sent.fql(scan).outcome(Outcome.PREPARED)))
                .containsExactly("full-table-scan shop.a MEDIUM");
    }

    @Test
    void appliesOverridesByClusterAndTable() {
        StatementChecker checker = checker(
                new RuleOverride("full-table-scan", "*", "shop.a", false, null, Map.of()),
                new RuleOverride("full-table-scan", "*", "shop.b", null, Severity.LOW, Map.of()),
                new RuleOverride("full-table-scan", "other", "*", false, null, Map.of()));

        assertThat(check(checker, Sent.fql("SELECT v FROM shop.a"), Sent.fql("SELECT v FROM shop.b")))
                .containsExactly("full-table-scan shop.b LOW");
    }

    @Test
    void judgesAStatementAgainWhenItsTableChanges() {
        Event before = redactor.redact(
                Sent.fql("SELECT k FROM shop.a WHERE v = ? ALLOW FILTERING").request(1));
        Operation read = before.operations().get(0);
        Table indexed = RuleTester.load(SCHEMA + "CREATE INDEX ON shop.a (v);")
                .table(read.table().name());
        Operation changed = new Operation(read.statement(), indexed, read.keys(), read.limit(), null, Clues.NONE);
        StatementChecker checker = checker();
        List<String> found = new ArrayList<>();

        for (Event event : List.of(before, new Event(before.envelope(), before.shape(), List.of(changed), 0))) {
            checker.check(RequestFacts.of(event), null, (rule, table, violation) -> found.add(rule.id()));
        }

        assertThat(found).containsExactly("filtering-without-partition-key", "index-query-without-partition-key");
    }

    private static Sent write(String table, int bytes) {
        return Sent.fql("INSERT INTO shop." + table + " (k, c, v) VALUES (1, 1, ?)", new Object[] {new byte[bytes]});
    }

    private static StatementChecker checker(RuleOverride... overrides) {
        return new StatementChecker(new RuleBook(StatementRules.ALL, List.of(overrides)), RuleTester.CLUSTER);
    }

    private List<String> check(StatementChecker checker, Sent... requests) {
        List<String> found = new ArrayList<>();
        for (RequestGroup group : RuleTester.ship(RuleTester.redact(redactor, null, List.of(requests)))) {
            checker.check(
                    group.facts(),
                    null,
                    (rule, table, violation) -> found.add(rule.id() + " " + table + " " + violation.severity()));
        }
        return found;
    }
}
