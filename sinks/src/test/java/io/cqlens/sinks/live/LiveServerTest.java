package io.cqlens.sinks.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.net.InetAddresses;
import com.sun.net.httpserver.Headers;
import io.cqlens.core.error.BadInputException;
import io.cqlens.report.fixture.Samples;
import io.cqlens.report.ownership.Ownership;
import io.cqlens.sinks.elasticsearch.SearchStore;
import io.cqlens.sinks.fixture.Fleet;
import io.cqlens.sinks.fixture.Stores;
import io.cqlens.sinks.fixture.ThreeWeeks;
import io.cqlens.sinks.stored.StoredReports;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import org.apache.commons.lang3.function.Failable;
import org.junit.jupiter.api.Test;

class LiveServerTest {
    private static final String TOKEN = "0123456789abcdef";
    private static final String LOCALHOST = "Host: localhost:8642";

    @Test
    void servesThePageAndEachPeriodsDataAndNothingElse() throws IOException {
        try (LiveServer server = start(0, null)) {
            assertThat(ask(server, "GET /", LOCALHOST))
                    .startsWith("HTTP/1.1 200")
                    .contains("<!doctype html>");
            assertThat(ask(server, "GET /report.json?period=2026-W53", LOCALHOST))
                    .contains("\"title\":\"2026-W53\"", "shop.orders")
                    .doesNotContain("\"rule\":\"hot-partition\",\"severity\"");
            assertThat(ask(server, "GET /report.json?cluster=staging&period=2026-W53", LOCALHOST))
                    .contains("billing.invoices")
                    .doesNotContain("\"prod\"");
            assertThat(ask(server, "GET /report.json?period=soon", LOCALHOST)).startsWith("HTTP/1.1 400");
            assertThat(ask(server, "GET /page.css", LOCALHOST)).startsWith("HTTP/1.1 404");
            assertThat(ask(server, "POST /report.json", LOCALHOST)).startsWith("HTTP/1.1 405");
        }
    }

    @Test
    void sendsTheFirstScreenOfAFleetItsTopRowsAndTrueTotals() throws IOException {
        try (LiveServer server = LiveServer.start(new LiveSettings("127.0.0.1", 0, null, null), Fleet.reports())) {
            JsonNode first = view(server, "");
            assertThat(first.toString()).hasSizeLessThan(64_000);
            assertThat(first.at("/outline/findings").asInt()).isEqualTo(Fleet.FINDINGS);
            assertThat(first.at("/overview/severities/critical").asInt()).isEqualTo(Fleet.FINDINGS / 4);
            assertThat(first.at("/overview/clusters")).hasSize(Fleet.CLUSTERS);
            assertThat(first.at("/rows/findings/0/name").asText()).isEqualTo("app.t5000");

            JsonNode one = view(
                    server,
                    "&view=findings&finding=" + first.at("/overview/fixes/0/id").asText());
            assertThat(one.at("/rows/findings").findValuesAsText("cluster")).containsOnly("cluster-70");
            assertThat(view(server, "&view=findings").at("/rows/findings")).hasSize(Fleet.FINDINGS);
            JsonNode queries = view(server, "&view=queries").at("/rows/queries");
            assertThat(queries).hasSize(Fleet.FINDINGS);
            assertThat(queries.get(0).has("series")).isTrue();
            assertThat(queries.get(Fleet.FINDINGS - 1).has("series")).isFalse();
            JsonNode last = queries.get(Fleet.FINDINGS - 1);
            JsonNode opened = view(
                    server,
                    "&view=queries&shape=" + last.get("shape").asText() + "&of="
                            + last.get("cluster").asText());
            assertThat(opened.at("/rows/queries")).singleElement().matches(query -> query.has("series"));
            assertThat(opened.at("/rows/findings")).hasSize(1);
            JsonNode coverage = view(server, "&view=coverage");
            assertThat(coverage.at("/rows/logs")).hasSize(Fleet.CLUSTERS);
            assertThat(coverage.at("/rows/findings")).isEmpty();
        }
    }

    @Test
    void refusesARangeThatIsMalformedEmptyOrTooLong() throws IOException {
        try (LiveServer server = start(0, null)) {
            Map.of(
                            "2027-01-05T10:00Z/2027-01-05T25:00Z", "must be a length like 15m",
                            "0m", "must be a length like 15m",
                            "2027-01-05T10:00Z/2027-01-05T10:00:30Z", "at least a minute after",
                            "2026-01-05T10:00Z/2027-01-05T10:00Z", "at most 31 days",
                            "999999d", "at most 31 days",
                            "2026-W60", "no week")
                    .forEach((period, reason) -> assertThat(
                                    Failable.get(() -> ask(server, "GET /view.json?period=" + period, LOCALHOST)))
                            .startsWith("HTTP/1.1 400")
                            .contains(reason));
            assertThat(ask(server, "GET /report.json?period=2027-01-05T19:00+09:00/2027-01-05T10:20Z", LOCALHOST))
                    .contains("\"from\":\"2027-01-05T10:00:00Z\",\"to\":\"2027-01-05T10:20:00Z\"");
            JsonNode last =
                    json(ask(server, "GET /report.json?period=15m", LOCALHOST)).get("report");
            assertThat(Duration.between(
                            Instant.parse(last.get("from").asText()),
                            Instant.parse(last.get("to").asText())))
                    .hasMinutes(15);
        }
    }

    @Test
    void buildsOnlySoManyRangesAtOnce() {
        var stuck = new CountDownLatch(1);
        InstantSource never = () -> {
            Failable.run(stuck::await);
            return Instant.EPOCH;
        };
        try (SearchStore store = Stores.newStore(Clock.systemUTC());
                var reports = new LiveReports(
                        new StoredReports(store, Ownership.NONE, Samples.RULES, never.withZone(ZoneOffset.UTC)),
                        build -> {})) {
            for (int minutes = 1; minutes <= 19; minutes++) {
                reports.of(minutes + "m", "");
            }
            assertThatThrownBy(() -> reports.of("20m", "")).isInstanceOf(RejectedExecutionException.class);
            assertThat(reports.of("1m", "")).isSameAs(reports.of("1m", ""));
        }
    }

    @Test
    void doesNotSendTheSameBuildTwice() throws IOException {
        try (LiveServer server = start(0, null)) {
            String tag = "W/\"other\"";
            String answer = "";
            // A new build may come between two requests, and has a new tag.
            for (int tries = 0; tries < 20 && !answer.startsWith("HTTP/1.1 304"); tries++) {
                answer = ask(server, "GET /view.json", LOCALHOST, "If-None-Match: " + tag);
                String sent = tag;
                tag = answer.replaceFirst("(?is).*?etag: (\\S+).*", "$1");
                assertThat(answer).startsWith(tag.equals(sent) ? "HTTP/1.1 304" : "HTTP/1.1 200");
            }
            assertThat(answer).startsWith("HTTP/1.1 304").endsWith("\r\n\r\n");
        }
    }

    private static JsonNode view(LiveServer server, String query) throws IOException {
        return json(ask(server, "GET /view.json?period=2026-W53" + query, LOCALHOST));
    }

    private static JsonNode json(String answer) throws IOException {
        return new ObjectMapper().readTree(answer.substring(answer.indexOf("\r\n\r\n")));
    }

    @Test
    void refusesForeignHostNamesOnLoopback() throws IOException {
        try (LiveServer server = start(0, null)) {
            for (String host : new String[] {"127.0.0.1", "[::1]:80", "LOCALHOST", "cqlens.example.org"}) {
                assertThat(ask(server, "HEAD /", "Host: " + host)).as(host).startsWith("HTTP/1.1 200");
            }
            for (String host :
                    new String[] {"other.example", "localhost.other.example", "127.0.0.1.example", "[", ""}) {
                assertThat(ask(server, "GET /report.json", "Host: " + host))
                        .as(host)
                        .startsWith("HTTP/1.1 403");
            }
        }
    }

    @Test
    void asksForATokenThatIsSet() throws IOException {
        String basic = Base64.getEncoder().encodeToString(("anyone:" + TOKEN).getBytes(UTF_8));
        try (LiveServer server = start(0, TOKEN)) {
            assertThat(ask(server, "GET /report.json", LOCALHOST)).startsWith("HTTP/1.1 401");
            assertThat(ask(server, "GET /", LOCALHOST, "Authorization: Bearer x"))
                    .startsWith("HTTP/1.1 401");
            assertThat(ask(server, "GET /", LOCALHOST, "Authorization: Basic ?"))
                    .startsWith("HTTP/1.1 401");
            assertThat(ask(server, "GET /", LOCALHOST, "Authorization: Bearer " + TOKEN))
                    .startsWith("HTTP/1.1 200");
            assertThat(ask(server, "GET /", LOCALHOST, "Authorization: Basic " + basic))
                    .startsWith("HTTP/1.1 200");
        }
    }

    /** Tested without a server, so that no socket is opened to the network. */
    @Test
    void anyOtherAddressNeedsAGoodToken() {
        InetAddress all = InetAddresses.forString("0.0.0.0");
        assertThatThrownBy(() -> new AccessControl(all, new LiveSettings("0.0.0.0", 0, null, null)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("live.token");
        assertThatThrownBy(() -> new AccessControl(all, new LiveSettings("0.0.0.0", 0, "short", null)))
                .hasMessageContaining("at least 16");

        var access = new AccessControl(all, new LiveSettings("0.0.0.0", 0, TOKEN, null));
        assertThat(access.admitsHost("db-7.example.org")).isTrue();
        assertThat(access.identify(InetAddress.getLoopbackAddress(), new Headers(), Instant.EPOCH))
                .isNull();
    }

    @Test
    void namesAPortThatIsTaken() {
        try (LiveServer server = start(0, null)) {
            assertThatThrownBy(() -> start(server.url().getPort(), null))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining("--port");
        }
    }

    private static LiveServer start(int port, String token) {
        return LiveServer.start(
                new LiveSettings("127.0.0.1", port, token, URI.create("https://cqlens.example.org")),
                ThreeWeeks.reports(ThreeWeeks.OWNERSHIP));
    }

    /** Over a bare socket, since Java's HTTP clients do not let a caller set the Host header. */
    private static String ask(LiveServer server, String request, String... headers) throws IOException {
        try (var socket = new Socket(server.url().getHost(), server.url().getPort())) {
            String head = request + " HTTP/1.1\r\n" + String.join("\r\n", headers) + "\r\nConnection: close\r\n\r\n";
            socket.getOutputStream().write(head.getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
