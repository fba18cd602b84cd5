package io.cqlens.cli.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import dev.failsafe.function.CheckedRunnable;
import io.cqlens.testkit.Cqlens;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An operator edits the configuration of a process that goes on running. */
@Tag("slow")
class ReloadTest {
    private static final String DATABASE = "database-0123456789";
    private static final String SHOP = "shop-0123456789abcdef";
    private static final String BASE = """
            live: {token: %s}
            teams: [{name: shop, owns: ["shop.*"], token_file: shop.token}]
            """.formatted(DATABASE);

    @TempDir
    Path home;

    private String page;

    @Test
    void editsApplyWithoutARestartAndABadOneChangesNothing() throws IOException {
        write("shop.token", SHOP);
        write("cqlens.yaml", BASE + "rules: [{rule: full-table-scan, enabled: false}]");
        log("SELECT * FROM shop.unseen");
        try (Cqlens run = Cqlens.startForHangups(home, "run", "audit.log", "--port", 0, "--data-dir", "data")) {
            page = run.awaitOutput("Live report at (\\S+)");
            eventually(() -> assertThat(report(SHOP).body()).contains("SELECT * FROM shop.unseen"));

            write("cqlens.yaml", BASE + "kafka: {partitions: 3}");
            run.awaitOutput("These changes need a restart: kafka.partitions");
            log("SELECT * FROM shop.orders");
            run.awaitOutput("\\[full-table-scan] shop.orders");
            eventually(() -> assertThat(findings()).hasSize(1));
            String id = findings().get(0).get("id").asText();

            write(
                    "cqlens.yaml",
                    BASE + "mutes: [{id: " + id
                            + ", reason: first, until: 2999-01-01, ticket: 'https://example.org/7'}]");
            eventually(
                    () -> assertThat(findings().at("/0/mute/ticket").asText()).isEqualTo("https://example.org/7"));

            // The file keeps its size and its time, so only the signal can tell of this edit.
            Path file = home.resolve("cqlens.yaml");
            FileTime modified = Files.getLastModifiedTime(file);
            write("cqlens.yaml", Files.readString(file).replace("first", "again"));
            Files.setLastModifiedTime(file, modified);
            run.hangUp();
            eventually(
                    () -> assertThat(findings().at("/0/mute/reason").asText()).isEqualTo("again"));

            write("cqlens.yaml", "");
            run.awaitOutput("would be open to everybody");
            write("cqlens.yaml", BASE + "rules: [{rule: large-inn}]");
            run.awaitOutput(
                    "cqlens.yaml:3: .*did you mean \"large-in\"\\?\\. Going on with the last good configuration");
            eventually(
                    () -> assertThat(report(DATABASE).body()).contains("the last good one still applies", "large-inn"));
            assertThat(report(SHOP).body()).contains("again").doesNotContain("large-inn");

            Files.delete(home.resolve("shop.token"));
            eventually(() -> assertThat(report(SHOP).statusCode()).isEqualTo(401));

            write("cqlens.yaml", BASE);
            eventually(() ->
                    assertThat(report(DATABASE).body()).contains("shop.orders").doesNotContain("large-inn", "again"));
            assertThat(run.isAlive()).isTrue();
            assertThat(run.out() + run.err()).doesNotContain(SHOP, DATABASE, "ERROR");
        }
    }

    private void write(String name, String text) throws IOException {
        Files.writeString(home.resolve(name), text);
    }

    private void log(String cql) throws IOException {
        Files.writeString(
                home.resolve("audit.log"),
                "user:web|host:/127.0.0.1:7000|source:/127.0.0.1|port:5000|timestamp:" + System.currentTimeMillis()
                        + "|type:SELECT|category:QUERY|ks:shop|operation:" + cql + ";\n",
                StandardOpenOption.CREATE,
                StandardOpenOption.APPEND);
    }

    private JsonNode findings() throws IOException {
        return new ObjectMapper().readTree(report(SHOP).body()).path("findings");
    }

    private HttpResponse<String> report(String token) {
        var request =
                HttpRequest.newBuilder(URI.create(page + "report.json")).header("Authorization", "Bearer " + token);
        return HttpClient.newHttpClient()
                .sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
    }

    private static void eventually(CheckedRunnable assertion) {
        Failsafe.with(RetryPolicy.builder()
                        .handle(AssertionError.class)
                        .withDelay(Duration.ofMillis(200))
                        .withMaxRetries(450)
                        .build())
                .run(assertion);
    }
}
