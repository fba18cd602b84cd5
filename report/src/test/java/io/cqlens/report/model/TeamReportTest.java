package io.cqlens.report.model;

import static io.cqlens.core.event.Consistency.ALL;
import static io.cqlens.core.event.Consistency.LOCAL_QUORUM;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Iterables;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.Window;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.schema.TableName;
import io.cqlens.report.fixture.Samples;
import io.cqlens.report.fixture.Traffic;
import io.cqlens.report.format.JsonReport;
import io.cqlens.report.format.ReportText;
import io.cqlens.report.ownership.Ownership;
import io.cqlens.report.ownership.Recipients;
import io.cqlens.report.ownership.Team;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TeamReportTest {
    private static final long START = Samples.HOUR.start();
    private static final Ownership OWNERSHIP = new Ownership(
            List.of(
                    new Team("shop", List.of("shop.*"), List.of("shop_app"), List.of(), Recipients.NONE),
                    new Team("school", List.of("school.*"), List.of("school_app"), List.of(), Recipients.NONE),
                    new Team("audit", List.of(), List.of("auditor"), List.of(), Recipients.NONE),
                    new Team("tax", List.of(), List.of("taxman"), List.of("prod"), Recipients.NONE)),
            List.of());

    private final Traffic traffic = new Traffic("prod");
    private final List<Document> others = new ArrayList<>();

    @Test
    void aBatchKeepsOnlyTheTeamsOwnStatements() {
        traffic.send(
                START,
                ALL,
                "BEGIN UNLOGGED BATCH UPDATE shop.stock SET amount = 1 WHERE sku = 1;"
                        + " UPDATE school.courses SET title = 'x' WHERE id = 1; APPLY BATCH");
        Report all = report();

        assertThat(all.queries().get(0).query()).contains("shop.stock", "school.courses");
        Report shop = all.forTeam("shop");
        assertThat(List.of(shop.queries().get(0).query(), shop.findings().get(0).query()))
                .containsOnly("BEGIN UNLOGGED BATCH UPDATE shop.stock SET amount = ? WHERE sku = ?;"
                        + " /* and 1 statement outside this team's tables */ APPLY BATCH");
    }

    @Test
    void anotherTeamsRoleIsCountedButNotNamed() {
        for (String role : List.of("shop_app", "school_app", "auditor", "cron")) {
            traffic.send(START, ALL, "SELECT amount FROM shop.stock WHERE sku = 1", role);
        }
        Report shop = report().forTeam("shop");

        assertThat(shop.findings().get(0).roles())
                .isEqualTo(Map.of("shop_app", 1L, "cron", 1L, Audience.OTHER_TEAMS, 2L));
        assertThat(shop.findings().get(0).clients()).isEmpty();
        assertThat(shop.callers())
                .extracting(Caller::role)
                .containsExactlyInAnyOrder("shop_app", "cron", Audience.OTHER_TEAMS);
    }

    @Test
    void theTotalsAreTheTeamsOwn() throws IOException {
        send(3, "SELECT amount FROM shop.stock WHERE sku = 1", "shop_app");
        send(40, "SELECT title FROM school.courses WHERE id = 1", "school_app");
        others.add(Samples.with(Samples.log(Samples.HOUR, "n9", LogKind.AUDIT, 1), "failed", 77));
        others.add(Samples.with(Samples.query(Samples.HOUR, new TableName("school", "grades"), 0), "failed", 77));
        Report all = report();
        Report shop = all.forTeam("shop");

        assertThat(ReportText.read(all)).contains("77 failed");
        assertThat(ReportText.read(shop))
                .startsWith("3 requests of this team in the full query logs and audit logs of ");
        assertThat(shop.queries()).singleElement().extracting(Query::share).isEqualTo(1.0);
        var json = new StringWriter();
        JsonReport.write(shop, json);
        JsonNode result = new ObjectMapper().readTree(json.toString());
        assertThat(result.findValuesAsText("failed")).containsOnly("0", "null");
        assertThat(result.findValuesAsText("statements")).containsOnly("3", "null");
    }

    @Test
    void aTableThatOnlyOneTeamsRolesUseIsThatTeams() {
        send(5, "SELECT paid FROM billing.invoices WHERE id = 1", "auditor");
        Report all = report();

        assertThat(all.tables()).singleElement().extracting(TableLoad::team).isEqualTo("audit");
        assertThat(all.forTeam("audit").tables()).isEqualTo(all.tables());
    }

    @Test
    void aTableThatTwoTeamsUseShowsEachItsOwnPart() {
        send(5, "SELECT paid FROM billing.invoices WHERE id = 1", "auditor");
        send(8, "UPDATE billing.invoices SET paid = true WHERE id = 1", "taxman");
        Report all = report();

        assertThat(all.tables().get(0).team()).isNull();
        TableLoad audit = all.forTeam("audit").tables().get(0);
        TableLoad tax = all.forTeam("tax").tables().get(0);
        assertThat(List.of(audit.reads(), audit.writes(), tax.reads(), tax.writes()))
                .containsExactly(5L, 0L, 0L, 8L);
        assertThat(audit.topWrites()).isEmpty();
    }

    @Test
    void racksGoToTheDatabaseTeamAlone() {
        send(1, "SELECT amount FROM shop.stock WHERE sku = 1", "shop_app");
        Report all = report();

        assertThat(all.findings()).isNotEmpty().allMatch(finding -> Ownership.DATABASE.equals(finding.team()));
        assertThat(Selection.ofTeam(all, Ownership.DATABASE).findings()).isEqualTo(all.findings());
        assertThat(all.forTeam("shop").findings()).isEmpty();
        assertThat(all.forTeam("shop").topologies()).isEmpty();
    }

    @Test
    void aSilentClusterIsShownOnlyToTeamsThatMayWorkThere() {
        others.add(Samples.log(new Window("dark", START, 0), "n1", LogKind.FQL, 1));
        Report all = report();

        assertThat(all.forTeam("audit").clusters()).contains("dark");
        assertThat(all.forTeam("tax").clusters()).doesNotContain("dark");
    }

    @Test
    void aHotKeyHasOneShareHoweverManyHoursItWasHot() {
        for (int hour = 0; hour < 2; hour++) {
            for (int n = 0; n < 3000; n++) {
                // It is hot for longer than five minutes, and hotter in its first.
                boolean hot = n % 10 < (n < 1500 ? 9 - hour : 6);
                traffic.send(
                        START + hour * Window.MILLIS + 200L * n,
                        LOCAL_QUORUM,
                        "SELECT title FROM school.courses WHERE id = " + (hot ? 0 : n));
            }
        }
        Finding hot = Iterables.getOnlyElement(
                Selection.keep(report().findings(), finding -> !finding.keys().isEmpty()));

        assertThat(hot.message()).startsWith("One key takes 80% of");
        assertThat(hot.keys().get(0).share()).isEqualTo(0.8);
    }

    private void send(int times, String cql, String role) {
        for (int n = 0; n < times; n++) {
            traffic.send(START + n, LOCAL_QUORUM, cql, role);
        }
    }

    private Report report() {
        others.addAll(traffic.ship(START + 2 * Window.MILLIS - 1));
        return new ReportBuilder(OWNERSHIP, Samples.RULES).build(others);
    }
}
