package io.cqlens.cli.reveal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.cqlens.cli.Main;
import io.cqlens.cli.PlantedLogs;
import io.cqlens.core.redact.NodeLines;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The findings on measured harm show values only to {@code reveal} and {@code --show-keys}. */
class RevealHarmTest {
    private static final String MARKER = "zq7-private";
    private static final long START = 1_772_445_600_000L;

    @TempDir
    Path folder;

    private Path logs;
    private String schema;

    @BeforeEach
    void plant() throws IOException {
        Files.writeString(folder.resolve("secret"), "a secret for this test alone");
        schema = "--schema=" + Files.writeString(folder.resolve("schema.cql"), NodeLines.SCHEMA);
        logs = PlantedLogs.write(folder.resolve("db1"), MARKER);
    }

    @ParameterizedTest
    @ValueSource(strings = {"text", "json", "markdown", "html"})
    void noOutputHoldsAValueOrTokenWithOrWithoutASchema(String format) {
        String token = Long.toString(PlantedLogs.lines(MARKER).get(0).token());

        assertThat(List.of(run("analyze", logs, "--format", format), run("analyze", logs, schema, "--format", format)))
                .allSatisfy(output -> assertThat(output)
                        .contains("inbox", "tombstone-heavy-read", "large-partition")
                        .doesNotContain("zq7", token));
    }

    @ParameterizedTest
    @CsvSource({
        "tombstone-heavy-read, Read 12 live rows, Writing large",
        "large-partition, Writing large partition, live rows"
    })
    void aFindingFromTheNodesLogGivesItsKeysAndMessages(String rule, String behind, String unrelated)
            throws IOException {
        JsonNode finding = finding(rule, logs);

        JsonNode key = finding.get("keys")
                .valueStream()
                .filter(one -> one.path("value").asText().equals("('zq7-private', 7)"))
                .findFirst()
                .orElseThrow();
        assertThat(run("reveal", key.get("id").asText(), logs, schema))
                .contains(
                        "value     ('zq7-private', 7)",
                        "token     " + PlantedLogs.lines(MARKER).get(0).token());
        assertThat(run("reveal", finding.get("id").asText(), logs, schema))
                .contains(rule + " on mail.inbox", behind, MARKER, "messages in local system")
                .doesNotContain(unrelated, "do not raise");
    }

    @Test
    void aPartitionThatOnlyTheStatisticsShowIsFoundAndBlamesNoRequest() throws IOException {
        Path statistics = logs.resolve("tablestats.txt");

        assertThat(run(
                        "reveal",
                        finding("large-partition", statistics).get("id").asText(),
                        statistics,
                        schema))
                .contains("large-partition on mail.inbox", "no request behind it");
    }

    @Test
    void aSlowOrFailingQueryGivesTheRequestsThatWereSlowOrFailed() throws IOException {
        var log = new StringBuilder();
        for (int i = 0; i < 720; i++) {
            long start = START + i * 250L;
            boolean incident = i >= 240;
            log.append(audit(start, 1, "SELECT", "SELECT name FROM mail.inbox WHERE owner = 'o" + i + "' AND day = 1"));
            log.append(audit(
                    start + 1,
                    incident ? 200 : 2,
                    "SELECT",
                    "SELECT body FROM mail.inbox WHERE owner = 'o" + i + "' AND day = 2"));
            String other = "SELECT m FROM mail.inbox WHERE owner = 'o" + i + "' AND day = 3";
            log.append(
                    incident && i % 2 == 1
                            ? audit(
                                    start + 210,
                                    0,
                                    "REQUEST_FAILURE",
                                    other + "; Operation timed out - received only 0 responses.")
                            : audit(start + 210, 1, "SELECT", other));
        }
        Path audit = Files.writeString(folder.resolve("audit.log"), log);

        assertThat(requestsBehind("slow-query", audit))
                .hasSize(10)
                .allMatch(request -> request.get("millis").asInt() == 200);
        assertThat(requestsBehind("failing-query", audit))
                .hasSize(10)
                .allMatch(request -> request.get("outcome").asText().equals("failed"));
    }

    private static String audit(long start, int millis, String type, String cql) {
        return "INFO  [Native-Transport-Requests-1] "
                + DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss,SSS")
                        .withZone(ZoneOffset.UTC)
                        .format(Instant.ofEpochMilli(start + millis))
                + " FileAuditLogger.java:51 - user:app|host:/192.0.2.1:7000|source:/192.0.2.9|port:1|timestamp:" + start
                + "|type:" + type + "|category:QUERY|ks:mail|scope:inbox|operation:" + cql + "\n";
    }

    private List<JsonNode> requestsBehind(String rule, Path log) throws IOException {
        String revealed = run("reveal", finding(rule, log).get("id").asText(), log, schema, "--format=json");
        return new ObjectMapper()
                .readTree(revealed)
                .get("requests")
                .valueStream()
                .toList();
    }

    private JsonNode finding(String rule, Path log) throws IOException {
        return new ObjectMapper()
                .readTree(run("analyze", log, schema, "--show-keys", "--format=json"))
                .get("findings")
                .valueStream()
                .filter(found -> found.get("rule").asText().equals(rule))
                .findFirst()
                .orElseThrow();
    }

    /** All that it printed, with the error stream last. */
    private String run(Object... arguments) {
        var out = new StringWriter();
        var err = new StringWriter();
        String[] words = Stream.concat(Stream.of(arguments), Stream.of("--secret-file", folder.resolve("secret")))
                .map(Object::toString)
                .toArray(String[]::new);
        assertThat(Main.run(new PrintWriter(out, true), new PrintWriter(err, true), words))
                .as(err.toString())
                .isZero();
        return out + "\n" + err;
    }
}
