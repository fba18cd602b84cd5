package io.cqlens.sinks.live;

import static io.cqlens.core.event.Consistency.ALL;
import static io.cqlens.core.event.Consistency.LOCAL_QUORUM;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Lists;
import io.cqlens.report.fixture.Samples;
import io.cqlens.report.fixture.TestClock;
import io.cqlens.report.fixture.Traffic;
import io.cqlens.report.format.JsonReport;
import io.cqlens.report.model.RevealCommands;
import io.cqlens.report.ownership.Mute;
import io.cqlens.report.ownership.Ownership;
import io.cqlens.report.ownership.Recipients;
import io.cqlens.report.ownership.Team;
import io.cqlens.sinks.delivery.Network;
import io.cqlens.sinks.elasticsearch.SearchStore;
import io.cqlens.sinks.fixture.Stores;
import io.cqlens.sinks.stored.AnalysisStatus;
import io.cqlens.sinks.stored.StoredReports;
import io.cqlens.sinks.stored.Week;
import java.io.IOException;
import java.io.StringWriter;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Asks every endpoint with every team's credentials, on traffic in which the teams touch each other's tables. */
@Tag("slow")
class TeamAccessTest {
    private static final String DATABASE_TOKEN = "database-0123456789abcdef";
    private static final URI PUBLIC_URL = URI.create("https://cqlens.example.org");

    /** Each team's name is in the names of its keyspace and its role. The last is defined by its role alone. */
    private static final List<String> TEAMS = List.of("shop", "school", "billing");

    private static final Ownership OWNERSHIP = new Ownership(
            TEAMS.stream()
                    .map(name -> new Team(
                            name,
                            name.equals("billing") ? List.of() : List.of(name + ".*"),
                            List.of(name + "_app"),
                            List.of(),
                            Recipients.NONE))
                    .toList(),
            List.of(new Mute(
                    new Mute.RuleOnTables("full-table-scan", "shop.countries", "*"),
                    "the shop has 200",
                    LocalDate.of(2027, 6, 30),
                    null)));

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @AutoClose
    private static SearchStore store;

    private final TestClock clock = new TestClock("2027-01-05T10:50Z");
    private LiveSettings settings = withTokens(team -> team + "-0123456789abcdef");

    @AutoClose
    private final LiveServer server = LiveServer.start(settings, reports());

    @BeforeAll
    static void fillTheStore() {
        var clock = new TestClock("2027-01-05T10:50Z");
        store = Stores.newStore(clock);
        var traffic = new Traffic("prod");
        long start = clock.millis() - 600_000;
        for (int n = 0; n < 2400; n++) {
            traffic.send(
                    start + 200L * n,
                    LOCAL_QUORUM,
                    "SELECT title FROM school.courses WHERE id = 1",
                    n % 2 == 0 ? "shop_app" : "school_app");
        }
        for (int n = 0; n < 60; n++) {
            long late = start + 420_000 + 500L * n;
            traffic.send(
                    late,
                    ALL,
                    "BEGIN BATCH UPDATE shop.stock SET amount = 1 WHERE sku = 1; UPDATE school.grades SET grade = 1"
                            + " WHERE student = 1 AND course = 1; UPDATE billing.invoices SET paid = true WHERE id = 1; APPLY BATCH",
                    "billing_app");
            traffic.send(late, ALL, "SELECT paid FROM billing.invoices WHERE id = " + n);
            traffic.send(late, LOCAL_QUORUM, "SELECT * FROM shop.countries");
        }
        Stores.save(store, traffic.ship(clock.millis()));
        var staging = new Traffic("school-staging");
        staging.send(start, ALL, "SELECT title FROM school.courses WHERE id = 1");
        Stores.save(store, staging.ship(clock.millis()));
        new AnalysisStatus(clock.millis(), true, true, Map.of("prod", "school.csv:3"), "team shop, school or billing")
                .saveTo(store.state());
    }

    @Test
    void noAnswerToATeamNamesAnother() throws IOException {
        JsonNode all = new ObjectMapper()
                .readTree(ask("report.json?period=15m", bearer(DATABASE_TOKEN)).body());
        assertThat(all.toString()).contains(TEAMS).contains("rack-physical-mismatch", "new-query", "hot-partition");
        List<String> paths = everyPath(all);

        for (String team : TEAMS) {
            String[] others = TEAMS.stream().filter(name -> !name.equals(team)).toArray(String[]::new);
            String token = team + "-0123456789abcdef";
            String basic = "Basic " + Base64.getEncoder().encodeToString(("anyone:" + token).getBytes(UTF_8));
            server.apply(settings, reports());
            assertKeptToItsOwn(team, others, paths, bearer(token), List.of("Authorization", basic), bearer(pass(team)));
            server.apply(withSignOn("127.0.0.0/8"), reports());
            assertKeptToItsOwn(team, others, paths, groups("staff, " + team + "-devs"));
        }
    }

    @SafeVarargs
    private void assertKeptToItsOwn(String team, String[] others, List<String> paths, List<String>... credentials) {
        for (List<String> credential : credentials) {
            for (String path : paths) {
                HttpResponse<String> answer = ask(path, credential);
                assertThat(answer.statusCode()).as(path).isIn(200, 400, 403, 404);
                assertThat(answer.headers() + answer.body())
                        .as("%s asks for %s", team, path)
                        .doesNotContain(others);
            }
            assertThat(ask("report.json", credential).body())
                    .contains(team + ".")
                    .doesNotContain("rack-physical-mismatch");
            assertThat(ask("view.json?team=" + others[0], credential).statusCode())
                    .isEqualTo(403);
        }
    }

    private static List<String> everyPath(JsonNode all) {
        List<String> paths = new ArrayList<>(List.of("", "team", "missing", "report.json?period=soon"));
        for (String choice : List.of(
                "period=week",
                "period=15m",
                "cluster=school-staging",
                "cluster=prod",
                "team=(unowned)",
                "team=(database)",
                "team=shop",
                "team=school",
                "team=billing&team=shop")) {
            paths.add("report.json?" + choice);
            paths.add("view.json?" + choice);
        }
        List<String> views = new ArrayList<>(List.of(
                "timeline",
                "findings",
                "tables",
                "queries",
                "callers",
                "topology",
                "coverage",
                "callers&client=10.8.0.10"));
        all.get("findings")
                .forEach(row -> views.add("findings&finding=" + row.get("id").asText()));
        all.get("tables")
                .forEach(row -> views.add("tables&table=" + row.get("name").asText()));
        all.get("queries")
                .forEach(row -> views.add("queries&shape=" + row.get("shape").asText()));
        all.get("callers")
                .forEach(row -> views.add("callers&role=" + row.get("role").asText()));
        views.stream().distinct().forEach(view -> paths.add("view.json?period=15m&view=" + view));
        return paths;
    }

    @Test
    void aTeamSeesWhatTheDatabaseTeamSeesOfItAndWhatItsFilesHold() throws IOException {
        for (String team : TEAMS) {
            JsonNode own = json("report.json?period=2027-W01", bearer(team + "-0123456789abcdef"));
            var file = new StringWriter();
            JsonReport.write(reports().week(Week.parse("2027-W01")).forTeam(team), file);
            JsonNode weekly = new ObjectMapper().readTree(file.toString());

            assertThat(own).isEqualTo(json("report.json?period=2027-W01&team=" + team, bearer(DATABASE_TOKEN)));
            assertThat(own.get("summary")).isEqualTo(weekly.get("summary"));
            assertThat(own.get("tables").findValuesAsText("name"))
                    .isNotEmpty()
                    .isEqualTo(weekly.get("tables").findValuesAsText("name"));
            assertThat(json("view.json?period=2027-W01", bearer(pass(team)))
                            .at("/outline/tables")
                            .asInt())
                    .isEqualTo(weekly.get("tables").size());
        }
    }

    @Test
    void aChangedOrEmptiedTokenEndsItsLinksAndNoOthers() {
        List<String> shop = List.of("shop-0123456789abcdef", pass("shop"));
        String school = pass("school");
        for (String replacement : List.of("new-0123456789abcdef", "")) {
            server.apply(withTokens(team -> team.equals("shop") ? replacement : team + "-0123456789abcdef"), reports());

            shop.forEach(old -> assertThat(status(bearer(old))).isEqualTo(401));
            assertThat(status(bearer(school))).isEqualTo(200);
            assertThat(status(List.of("Authorization", "Basic Og==")))
                    .as("an empty password")
                    .isEqualTo(401);
        }
    }

    @Test
    void aTeamWithoutATokenGetsALinkThatExpiresAndHoldsNoToken() {
        settings = withTokens(team -> null);
        server.apply(settings, reports());
        String pass = pass("shop");

        assertThat(settings.link("shop", clock.instant()).toString()).doesNotContain("0123456789abcdef");
        assertThat(ask("report.json", bearer(pass)).body())
                .contains("shop.stock")
                .doesNotContain("school");
        assertThat(status(bearer("9" + pass)))
                .as("a later day under the same signature")
                .isEqualTo(401);
        clock.advance(Duration.ofDays(35));
        assertThat(status(bearer(pass))).isEqualTo(200);
        clock.advance(Duration.ofDays(1));
        HttpResponse<String> late = ask("view.json", bearer(pass));
        assertThat(late.body()).contains("expired");
        assertThat(late.headers().firstValue("WWW-Authenticate")).hasValue("Bearer realm=\"cqlens\"");
    }

    @Test
    void groupsCountOnlyFromTheProxy() throws IOException {
        server.apply(withSignOn("192.0.2.7"), reports());
        assertThat(status(List.of("X-Forwarded-Groups", "dba", "X-Forwarded-For", "192.0.2.7")))
                .isEqualTo(401);

        server.apply(withSignOn("127.0.0.1"), reports());
        assertThat(status(List.of())).isEqualTo(401);
        assertThat(status(groups("staff"))).isEqualTo(403);
        assertThat(ask("report.json", groups("staff,dba")).body()).contains(TEAMS);
        assertThat(json("view.json?team=school", groups("shop-devs,school-devs"))
                        .at("/outline/teams")
                        .toString())
                .isEqualTo("[\"shop\",\"school\"]");
        assertThat(withSignOn("127.0.0.1").link("shop", clock.instant()))
                .hasToString("https://cqlens.example.org/#team=shop");
    }

    @Test
    void refusesSettingsThatWouldNotKeepTeamsApart() {
        assertThatThrownBy(() -> LiveServer.check(withTokens(team -> "0123456789abcdef")))
                .hasMessageContaining("team school is also that of team shop")
                .hasMessageNotContaining("0123");
        assertThatThrownBy(() -> LiveServer.check(new LiveSettings("127.0.0.1", 0, null, null, settings.teams(), null)))
                .hasMessageContaining("set live.token_file");
        assertThatThrownBy(() -> LiveServer.check(new LiveSettings(
                        "127.0.0.1", 0, DATABASE_TOKEN, null, withSignOn("::1").teams(), null)))
                .hasMessageContaining("set live.sso.proxies");
    }

    private StoredReports reports() {
        return new StoredReports(store, OWNERSHIP, Samples.RULES, clock).revealing(RevealCommands.ON_NODES);
    }

    private static LiveSettings withTokens(UnaryOperator<String> tokens) {
        var teams = TEAMS.stream()
                .map(team -> new LiveSettings.TeamAccess(team, tokens.apply(team), List.of()))
                .toList();
        return new LiveSettings("127.0.0.1", 0, DATABASE_TOKEN, PUBLIC_URL, teams, null);
    }

    private static LiveSettings withSignOn(String proxy) {
        var teams = TEAMS.stream()
                .map(team -> new LiveSettings.TeamAccess(team, null, List.of(team + "-devs")))
                .toList();
        var signOn = new LiveSettings.SignOn(
                List.of(Network.parse(proxy).orElseThrow()), "X-Forwarded-Groups", List.of("dba"));
        return new LiveSettings("127.0.0.1", 0, null, PUBLIC_URL, teams, signOn);
    }

    private String pass(String team) {
        return StringUtils.substringAfter(settings.link(team, clock.instant()).getFragment(), "pass=");
    }

    private static List<String> bearer(String token) {
        return List.of("Authorization", "Bearer " + token);
    }

    private static List<String> groups(String groups) {
        return List.of("X-Forwarded-Groups", groups);
    }

    private int status(List<String> headers) {
        return ask("view.json", headers).statusCode();
    }

    private JsonNode json(String path, List<String> headers) throws IOException {
        return new ObjectMapper().readTree(ask(path, headers).body());
    }

    private HttpResponse<String> ask(String path, List<String> headers) {
        var request = HttpRequest.newBuilder(URI.create(server.url() + path));
        Lists.partition(headers, 2).forEach(header -> request.header(header.get(0), header.get(1)));
        return HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
    }
}
