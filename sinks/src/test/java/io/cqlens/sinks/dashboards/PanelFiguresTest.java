package io.cqlens.sinks.dashboards;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.QueryWindow;
import io.cqlens.report.fixture.Samples;
import io.cqlens.report.ownership.Ownership;
import io.cqlens.report.ownership.Recipients;
import io.cqlens.sinks.elasticsearch.DocumentSink;
import io.cqlens.sinks.elasticsearch.DocumentsTopic;
import io.cqlens.sinks.elasticsearch.SearchSettings;
import io.cqlens.sinks.elasticsearch.SearchStore;
import io.cqlens.sinks.fixture.Stores;
import io.cqlens.testkit.KafkaBroker;
import io.cqlens.testkit.SearchServer;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Runs every panel's aggregation on a real Elasticsearch that the sink has filled with the {@link Workload}. */
class PanelFiguresTest {
    private static final String PREFIX = "panels";
    private static final String INCIDENT_PREFIX = "incidentpanels";
    private static final Set<String> OF_INCIDENT = Set.of("incident", "time", "evidence");
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static List<Document> documents;
    private static List<Document> incident;

    @BeforeAll
    static void fillIncident() {
        incident = Workload.incident();
        try (var store =
                new SearchStore(SearchSettings.of(SearchServer.shared().url()).withPrefix(INCIDENT_PREFIX))) {
            Stores.save(store, incident);
        }
    }

    @BeforeAll
    static void fill() throws Exception {
        documents = Workload.documents();
        var teams = new Ownership(
                List.of(
                        Samples.team("school", "school.*", Recipients.NONE),
                        Samples.team("shop", "shop.*", Recipients.NONE)),
                List.of());
        try (var topic = new DocumentsTopic(KafkaBroker.shared());
                var store = new SearchStore(
                        SearchSettings.of(SearchServer.shared().url()).withPrefix(PREFIX));
                var sink = DocumentSink.start(
                        topic.sinkTopics(Map.of()), store, () -> teams, new SimpleMeterRegistry(), written -> {})) {
            topic.publish(1, documents);
            assertThat(sink.awaitCaughtUp(Duration.ofMinutes(2))).isTrue();
            topic.publish(2, List.of(finding("consistency-all", "courses").retract()));
            assertThat(sink.awaitCaughtUp(Duration.ofMinutes(2))).isTrue();
        }
    }

    @Test
    void fleet() throws Exception {
        assertThat(figures("fleet")).isEqualTo("""
                Findings
                  4
                Critical or high
                  3
                Clusters with findings
                  2
                Findings without an owner
                  1
                Findings over time
                  high | 23:00 | 2
                  high | 00:00 | 1
                  critical | 23:00 | 1
                  low | 00:00 | 1
                Findings by rule
                  consistency-all | 2
                  filtering-without-partition-key | 1
                  hot-partition | 1
                Clusters
                  osaka | 3 | 3 | 2051
                  tokyo | 1 | 1 | 20
                Teams
                  shop | 2 | 1 | 62
                  (unowned) | 1 | 1 | 9
                  school | 1 | 1 | 2000
                """);
    }

    @Test
    void teamWithOneTeamChosen() throws Exception {
        FindingWindow scan = finding("filtering-without-partition-key", "orders");
        FindingWindow all = finding("consistency-all", "orders");
        assertThat(figures("team", "cqlens.team: \"shop\"")).isEqualTo("""
                What to fix
                  %s | consistency-all | high | osaka | shop.orders | 42 | 0 | 42 | %s | %s
                  %s | filtering-without-partition-key | critical | tokyo | shop.orders | 20 | 4 | %d | %s | %s
                Offending requests over time
                  consistency-all | 23:00 | 30
                  consistency-all | 00:00 | 12
                  filtering-without-partition-key | 23:00 | 20
                Findings by table
                  shop.orders | 2
                Findings by role
                  shop_app | 1
                """.formatted(
                        all.finding(),
                        all.query(),
                        all.fix(),
                        scan.finding(),
                        scan.cost(),
                        scan.query(),
                        scan.fix().replace('\n', ' ')));
    }

    @Test
    void aRetractedFindingShowsNowhere() throws Exception {
        assertThat(figures("team"))
                .contains(finding("consistency-all", "notes").finding())
                .doesNotContain(finding("consistency-all", "courses").finding());
    }

    @Test
    void skew() throws Exception {
        FindingWindow hot = finding("hot-partition", "courses");
        assertThat(figures("skew"))
                .isEqualTo("""
                Busiest key's share by hour
                  school.courses | 23:00 | 0.5
                Reads and writes
                  23:00 | 4020 | 30
                  00:00 | 0 | 26
                Tables
                  osaka | school.courses | 4000 | 5 | 51 | ((id))
                  osaka | misc.notes | 0 | 9 | 9 | ((id))
                  osaka | shop.orders | 0 | 42 | 30 | ((id))
                  tokyo | shop.orders | 20 | 0 | 0 | ((id))
                Hot keys
                  %s | hot-partition | osaka | school.courses | %s | 2000 | 0.5
                """.formatted(hot.finding(), hot.keys().get(0).id()));
    }

    @Test
    void queries() throws Exception {
        assertThat(figures("queries")).isEqualTo("""
                Executions
                  4076
                Failed
                  4
                Query shapes
                  5
                Costliest queries
                  SELECT title FROM school.courses WHERE id = ? | 4000 | 4000 | 0 | 0 | 0 | 4000
                  INSERT INTO shop.orders (id, state) VALUES (?, ?) | 42 | 42 | 0 | 0 | 336 | 42
                  SELECT id FROM shop.orders WHERE state = ? ALLOW FILTERING | 20 | 20 | 4 | 0 | 0 | 20
                  DELETE FROM misc.notes WHERE id = ? | 9 | 9 | 0 | 0 | 36 | 9
                  DELETE FROM school.courses WHERE id = ? | 5 | 5 | 0 | 0 | 20 | 5
                Executions over time
                  select | 23:00 | 4020
                  insert | 23:00 | 30
                  insert | 00:00 | 12
                  delete | 00:00 | 14
                Executions by table
                  school.courses | 4005
                  shop.orders | 62
                  misc.notes | 9
                """);
    }

    @Test
    void health() throws Exception {
        assertThat(figures("health")).isEqualTo("""
                Records read
                  4085
                Statements not understood
                  3
                Records skipped
                  2
                Gaps
                  1
                Records over time
                  fql | 23:00 | 4030
                  fql | 00:00 | 26
                  audit | 23:00 | 29
                Nodes reporting
                  osaka | 23:00 | 1
                  osaka | 00:00 | 1
                  tokyo | 23:00 | 1
                Nodes, longest silent first
                  tokyo | t1 | 2027-01-03T23:10:03.001Z | 0 | 29 | 3 | 2 | 1
                  osaka | o1 | 2027-01-04T00:20:00.000Z | 1500 | 4056 | 0 | 0 | 0
                Why records were lost
                  damaged-record | 1
                  deleted-unread | 1
                  syntax-error | 1
                Rules that could not be evaluated
                  consistency-all | 1
                """);
    }

    @Test
    void timeSpent() throws Exception {
        assertThat(named(figures("time"))).isEqualTo("""
                Queries by time spent
                  SELECT body FROM shop.inbox WHERE owner = ? LIMIT ? | measured | 5400 | 6 | 0 | 877 | 877 | 900 | ID
                  SELECT * FROM misc.notes | at_least | 1000 | 1 | 0 | 1000 | 1000 | 1000 | 5be0
                  SELECT amount FROM shop.stock WHERE sku = ? | measured | 660 | 330 | 30 | 2 | 2 | 2 | ID
                  DELETE FROM shop.inbox WHERE owner = ? | measured | 6 | 6 | 0 | 1 | 1 | 1 | ID
                Tables by time spent
                  shop.inbox | measured | 5406
                  misc.notes | at_least | 1000
                  shop.stock | measured | 660
                Teams by time spent
                  (unowned) | measured | 6066
                  (unowned) | at_least | 1000
                Time spent by hour
                  measured | 00:00 | 6066
                  at_least | 00:00 | 1000
                Findings by time spent
                  ID | measured | 5400 | tombstone-heavy-read | shop.inbox | SELECT body FROM shop.inbox WHERE owner = ? LIMIT ?
                  ID | measured | 660 | literals-not-bound | shop.stock | SELECT amount FROM shop.stock WHERE sku = ?
                  ID | measured | 660 | consistency-all | shop.stock | SELECT amount FROM shop.stock WHERE sku = ?
                """);
    }

    @Test
    void evidence() throws Exception {
        assertThat(figures("evidence")).isEqualTo("""
                Reads over many tombstones
                  shop.inbox | tombstone_warning | 90000 | 6 | db2 | mail_app | %s
                Most tombstones in one read, by hour
                  shop.inbox | 00:00 | 90000
                Events by hour
                  tombstone_warning | 00:00 | 6
                All evidence
                  prod | tombstone_warning | 6 | 90000 | tombstones | 1
                Table statistics
                  prod | misc.notes | 4096 | 30 | 512 | -
                """.formatted(shape("SELECT body")));
    }

    @Test
    void minutesOfOneTable() throws Exception {
        assertThat(figures("incident", "cqlens.table: \"shop.inbox\"")).startsWith("""
                Requests by table
                  shop.inbox | 00:15 | 12
                Failures by table
                Time by table
                  shop.inbox | 00:15 | 5406
                Time of each table's costliest query
                  %s | 00:15 | 5400
                Time of each table's costliest role
                  mail_app | 00:15 | 5400
                Requests of each table's costliest role
                  mail_app | 00:15 | 6
                """.formatted(shape("SELECT body")));
    }

    @Test
    void minutesAndChanges() throws Exception {
        assertThat(named(figures("incident"))).contains("""
                  shop.stock | 00:14 | 60
                  shop.stock | 00:15 | 60
                  shop.inbox | 00:15 | 12
                Failures by table
                  shop.stock | 00:15 | 30
                """).endsWith("""
                What changed
                  ID | 2027-01-04T00:15:00.000Z | failures | prod | shop.stock | 30 of 60 requests failed in a minute, against none in the hour before | SELECT amount FROM shop.stock WHERE sku = ? | stock_app | 10.8.0.9
                """);
    }

    private static String shape(String start) {
        return incident.stream()
                .filter(QueryWindow.class::isInstance)
                .map(QueryWindow.class::cast)
                .filter(query -> query.query().startsWith(start))
                .findFirst()
                .orElseThrow()
                .shape();
    }

    private static String named(String figures) {
        return figures.replaceAll("[0-9a-f]{16}[-0-9]*", "ID");
    }

    /** A control filters on its field, so a panel whose documents lack that field would go blank. */
    @Test
    void everyControlAppliesToEveryPanelOfItsDashboard() throws Exception {
        for (String name : Sources.index().dashboards()) {
            Export export = export(name);
            JsonNode dashboard = dashboard(export, name);
            List<JsonNode> anyChoice = Export.controls(dashboard).findValuesAsText("fieldName").stream()
                    .map(field -> PanelSearch.query(field + ": *"))
                    .toList();
            for (JsonNode panel : Export.lensPanels(dashboard)) {
                assertThat(search(export, dashboard, panel, anyChoice)
                                .at("/hits/total/value")
                                .asInt())
                        .as(panel.get("title").asText())
                        .isPositive();
            }
        }
    }

    private static FindingWindow finding(String rule, String table) {
        return documents.stream()
                .filter(FindingWindow.class::isInstance)
                .map(FindingWindow.class::cast)
                .filter(each -> each.rule().equals(rule) && each.table().table().equals(table))
                .findFirst()
                .orElseThrow();
    }

    private static Export export(String dashboard) {
        return Export.withPrefix(OF_INCIDENT.contains(dashboard) ? INCIDENT_PREFIX : PREFIX);
    }

    private static JsonNode dashboard(Export export, String name) {
        return export.ofType("dashboard").stream()
                .filter(each -> each.get("id").asText().endsWith("-" + name))
                .findFirst()
                .orElseThrow();
    }

    /** Each panel's title, and under it the rows that it shows. */
    private static String figures(String name, String... choices) throws Exception {
        Export export = export(name);
        JsonNode dashboard = dashboard(export, name);
        List<JsonNode> filters = Arrays.stream(choices).map(PanelSearch::query).toList();
        var text = new StringBuilder();
        for (JsonNode panel : Export.lensPanels(dashboard)) {
            text.append(panel.get("title").asText()).append('\n');
            for (String row : new PanelSearch(panel).rows(search(export, dashboard, panel, filters))) {
                text.append("  ").append(row.replace('\n', ' ')).append('\n');
            }
        }
        return text.toString();
    }

    private static JsonNode search(Export export, JsonNode dashboard, JsonNode panel, List<JsonNode> filters)
            throws Exception {
        var url = URI.create(SearchServer.shared().url() + "/" + export.indexPattern(dashboard, panel) + "/_search");
        var request = HttpRequest.newBuilder(url)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(
                        new PanelSearch(panel).request(filters).toString()));
        var reply = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
        assertThat(reply.statusCode()).as(reply.body()).isEqualTo(200);
        JsonNode result = Export.parse(reply.body());
        assertThat(result.at("/_shards/failed").asInt()).as(reply.body()).isZero();
        return result;
    }
}
