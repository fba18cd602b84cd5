package io.cqlens.sinks.live;

import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.core.document.Severity;
import io.cqlens.core.document.Window;
import io.cqlens.core.schema.TableName;
import io.cqlens.report.fixture.Samples;
import io.cqlens.report.ownership.Ownership;
import io.cqlens.sinks.elasticsearch.SearchStore;
import io.cqlens.sinks.fixture.Stores;
import io.cqlens.sinks.stored.StoredReports;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.lang3.function.Failable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class SavedScreenTest {
    private static final String ALL_TEAMS = "database-0123456789abcdef";
    private static final String ONE_TEAM = "shop-0123456789abcdef";
    private static final Instant NOW = Instant.parse("2027-01-04T08:30:00Z");

    private final SearchStore store = Stores.newStore(Clock.fixed(NOW, ZoneOffset.UTC));
    private final CountDownLatch mayBuild = new CountDownLatch(1);
    private final HttpClient client = HttpClient.newHttpClient();

    @AfterEach
    void close() {
        mayBuild.countDown();
        store.close();
    }

    @Test
    void standsInUntilASlowServerHasBuiltItsOwnReport() throws Exception {
        storeFinding("before");
        try (LiveServer first = start(NOW, () -> Failable.run(() -> Thread.sleep(2_100)))) {
            first.saveFirstScreen().join();
        }
        storeFinding("after");

        try (LiveServer second = start(NOW.plusSeconds(600), () -> Failable.run(mayBuild::await))) {
            var chosen = List.of(ask(second, "view.json?view=findings"), ask(second, "report.json"));
            var ofTeam = ask(second, "view.json", ONE_TEAM);
            HttpResponse<String> saved =
                    ask(second, "view.json?period=&team=&view=").join();
            assertThat(saved.body()).contains("app.before").doesNotContain("app.after");
            assertThat(saved.headers().firstValueAsLong("Age").orElseThrow()).isGreaterThanOrEqualTo(602);

            // By the end of a second wait, any of those would have been given the saved screen too.
            assertThat(ask(second, "view.json").join().body()).isEqualTo(saved.body());

            mayBuild.countDown();
            assertThat(ofTeam.join().body()).contains("\"sees_all\":false").doesNotContain("app.before");
            assertThat(chosen)
                    .allSatisfy(answer -> assertThat(answer.join().body()).contains("app.after"));
            assertThat(ask(second, "view.json").join().body()).contains("app.after");
        }
    }

    @Test
    void passesOverTheScreenOfAnotherRelease() {
        store.state().put("live/v1/first-screen", "{\"page\": \"other\", \"built\": 1, \"view\": \"{}\", \"new\": 1}");
        assertThat(SavedScreen.read(store.state())).isEmpty();
    }

    private void storeFinding(String table) {
        var hour = new Window("prod", Window.startOf(NOW.toEpochMilli()), 0);
        var name = new TableName("app", table);
        Stores.save(
                store,
                List.of(
                        Samples.finding(hour, "consistency-all", Severity.HIGH, name, 9),
                        Samples.query(hour, name, 9)));
    }

    /** The first thing that a server's first report does is to ask for the time. */
    private LiveServer start(Instant now, Runnable delay) {
        var first = new AtomicBoolean(true);
        var begun = new CountDownLatch(1);
        InstantSource clock = () -> {
            if (first.getAndSet(false)) {
                begun.countDown();
                delay.run();
            }
            return now;
        };
        LiveServer server = LiveServer.start(
                new LiveSettings(
                        "127.0.0.1",
                        0,
                        ALL_TEAMS,
                        null,
                        List.of(new LiveSettings.TeamAccess("shop", ONE_TEAM, List.of())),
                        null),
                new StoredReports(store, Ownership.NONE, Samples.RULES, clock.withZone(ZoneOffset.UTC)));
        Failable.run(begun::await);
        return server;
    }

    private CompletableFuture<HttpResponse<String>> ask(LiveServer server, String path) {
        return ask(server, path, ALL_TEAMS);
    }

    private CompletableFuture<HttpResponse<String>> ask(LiveServer server, String path, String token) {
        return client.sendAsync(
                HttpRequest.newBuilder(server.url().resolve(path))
                        .header("Authorization", "Bearer " + token)
                        .build(),
                BodyHandlers.ofString());
    }
}
