package io.cqlens.cli.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.cqlens.testkit.Cqlens;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code run} with its embedded servers, on the bundled example. */
@Tag("slow")
class RunTest {
    private static final Path EXAMPLES = Path.of(System.getProperty("cqlens.root"), "examples");

    @TempDir
    Path home;

    @Test
    void showsTheExampleAndKeepsItsDirectoryToItself() throws IOException {
        try (Cqlens run = start("run", "--port", 0, "--data-dir", data())) {
            run.awaitOutput("\\[hot-partition] school\\.courses");
            run.awaitOutput("Live report at");
            assertThat(run.err()).contains("bundled example");

            Cqlens second = start("run", "--port", 0, "--data-dir", data());
            assertThat(second.exitStatus()).isEqualTo(2);
            assertThat(second.err()).contains("another cqlens is using this data directory");

            for (String folder : List.of("kafka", "search", "analyzer")) {
                assertThat(Files.getPosixFilePermissions(data().resolve(folder)))
                        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
            }
            String store = Files.readAllLines(data().resolve("search/endpoint")).get(0);
            var withoutPassword =
                    (HttpURLConnection) URI.create(store + "/_search").toURL().openConnection();
            assertThat(withoutPassword.getResponseCode()).isEqualTo(401);
            assertThat(weeklyReport("while-up")).contains("consistency-all");

            run.stop();
            assertThat(run.err()).doesNotContain("WARN", "ERROR", "Exception");
        }
        assertThat(weeklyReport("afterwards")).contains("consistency-all");
        assertRevealWorksAsPrinted(Files.readString(home.resolve("afterwards/index.md")));
        assertOnceEqualsAnalyze();
    }

    @Test
    void survivesKillsFromItsFirstStartOn() throws Exception {
        // Each is the first sign of a step, so the kill lands inside that step on a machine of any speed.
        for (String sign : List.of(
                "kafka/logs.new",
                "search/data",
                "kafka/logs/cqlens-events-0",
                "search/endpoint",
                "kafka/logs/__transaction_state-0")) {
            try (Cqlens run = start("run", "--port", 0, "--data-dir", data())) {
                while (!Files.exists(data().resolve(sign)) && !run.err().contains("Live report at")) {
                    assertThat(run.isAlive()).as(run.err()).isTrue();
                    TimeUnit.MILLISECONDS.sleep(2);
                }
            }
        }
        try (Cqlens run = start("run", "--port", 0, "--data-dir", data())) {
            run.awaitOutput("\\[consistency-all]");
        }
        assertOnceEqualsAnalyze();
    }

    /** In a shell, and in another directory than the report was made in. */
    private void assertRevealWorksAsPrinted(String markdown) throws IOException {
        String printed = StringUtils.substringBetween(
                markdown.substring(markdown.indexOf("hot-partition on school")), "```sh\n", "\n");
        List<String> shell =
                new ArrayList<>(List.of("sh", "-c", "exec \"$@\" " + printed.replaceFirst("^cqlens ", ""), "sh"));
        List<String> java = Cqlens.java(home, List.of("-XX:TieredStopAtLevel=1"));
        shell.addAll(java.subList(0, java.size() - 1));
        Path elsewhere = Files.createDirectory(home.resolve("elsewhere"));

        assertThat(Cqlens.launch(elsewhere, shell, java.subList(java.size() - 1, java.size()))
                        .result())
                .contains("school.courses", "token");
    }

    private void assertOnceEqualsAnalyze() throws IOException {
        JsonNode offline = json(start(
                "analyze",
                EXAMPLES.resolve("fql.tar.gz"),
                EXAMPLES.resolve("audit.tar.gz"),
                "--schema",
                EXAMPLES.resolve("schema.cql"),
                "--cluster",
                "example",
                "--format",
                "json"));
        JsonNode stored = json(start("run", "--once", "--data-dir", data(), "--format", "json"));

        assertThat(offline.get("findings").size()).isGreaterThan(20);
        for (String part : List.of("summary", "findings", "queries", "tables", "not_evaluated")) {
            assertThat(stored.get(part)).as(part).isEqualTo(offline.get(part));
        }
    }

    private String weeklyReport(String name) throws IOException {
        Path output = home.resolve(name);
        start("report", "--week", "2026-W53", "--data-dir", data(), "--output", output)
                .result();
        return Files.readString(output.resolve("index.html"));
    }

    private Path data() {
        return home.resolve("my data");
    }

    private Cqlens start(Object... arguments) {
        return Cqlens.start(home, arguments);
    }

    private static JsonNode json(Cqlens command) throws IOException {
        return new ObjectMapper().readTree(command.result());
    }
}
