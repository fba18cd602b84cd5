package io.cqlens.cli.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import io.cqlens.cli.Main;
import io.cqlens.sinks.dashboards.SavedObjects;
import io.cqlens.testkit.Ports;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DashboardsCommandTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @AutoClose
    private FakeKibana kibana;

    @TempDir
    Path directory;

    @BeforeEach
    void start() throws IOException {
        kibana = new FakeKibana();
        configure("kibana: {url: '" + kibana.origin() + "/kb/', api_key: " + FakeKibana.API_KEY + "}");
    }

    @Test
    void exportsForTheConfiguredPrefixToStandardOutputOrAFile() throws IOException {
        configure("elasticsearch: {index_prefix: staging}");
        Path file = directory.resolve("objects.ndjson");
        assertThat(run("export")).isZero();
        assertThat(run("export", "--output", file.toString())).isZero();
        assertThat(out).hasToString(SavedObjects.ndjson("staging"));
        assertThat(file).hasContent(out.toString());
        assertThat(out.toString()).contains("\"staging-findings\"").doesNotContain("cqlens-");
    }

    @Test
    void refusesAPrefixThatTheStoreWouldRefuse() throws IOException {
        configure("elasticsearch: {index_prefix: 'logs-*'}");
        assertThat(run("export")).isEqualTo(2);
        assertThat(err.toString()).contains("index prefix");
    }

    @Test
    void installsIntoTheNamedSpaceAlone() {
        assertThat(run("install", "--space", "db-team")).isZero();
        assertThat(kibana.spaces.get("db-team")).hasSize(16).containsKey("cqlens-fleet");
        assertThat(kibana.spaces.get("default")).isEmpty();
        assertThat(out.toString()).contains("/kb/s/db-team/app/dashboards");
    }

    @Test
    void replacesEarlierObjectsOnlyWhenTold() {
        assertThat(run("install")).isZero();
        assertThat(run("install")).isEqualTo(2);
        assertThat(err.toString()).contains("dashboard cqlens-team exists already", "--overwrite");
        assertThat(run("install", "--overwrite")).isZero();
    }

    @Test
    void installsWhatIsMissingAndKeepsEdits() {
        assertThat(run("install")).isZero();
        var objects = kibana.spaces.get("default");
        objects.remove("cqlens-fleet");
        objects.put("cqlens-team", TextNode.valueOf("edited"));

        assertThat(run("install")).isZero();

        assertThat(objects).hasSize(16).containsEntry("cqlens-team", TextNode.valueOf("edited"));
        assertThat(out.toString()).contains("Installed what was missing");
    }

    @Test
    void reportsEachObjectThatFails() {
        kibana.errors.put("cqlens-links", "{\"type\":\"unsupported_type\"}");
        kibana.errors.put(
                "cqlens-team", "{\"type\":\"missing_references\",\"references\":[{\"type\":\"links\",\"id\":\"x\"}]}");
        kibana.errors.put("cqlens-skew", "{\"type\":\"unknown\",\"message\":\"two\\nlines\",\"statusCode\":400}");
        assertThat(run("install")).isEqualTo(2);
        assertThat(err.toString().lines())
                .contains(
                        "links cqlens-links is of a type that this Kibana lacks: upgrade Kibana",
                        "dashboard cqlens-team refers to what is missing: links x",
                        "dashboard cqlens-skew failed: two lines");
        assertThat(out.toString()).isEmpty();
    }

    @Test
    void refusesASpaceThatIsMissingOrNoId() {
        assertThat(run("install", "--space", "db-taem")).isEqualTo(2);
        assertThat(run("install", "--space", "DB Team")).isEqualTo(2);
        assertThat(err.toString()).contains("has no space 'db-taem'", "given by its id");
    }

    @Test
    void namesAWrongKeyWithoutShowingIt() throws IOException {
        configure("kibana: {api_key: zq7-wrong}");
        assertThat(run("install", "--kibana", kibana.origin() + "/kb")).isEqualTo(3);
        assertThat(err.toString()).contains("refused the credentials").doesNotContain("zq7");
    }

    @Test
    void takesNeitherALoginPageNorSilenceForSuccess() {
        assertThat(run("install", "--kibana", kibana.origin())).isEqualTo(3);
        assertThat(run("install", "--kibana", "http://127.0.0.1:" + Ports.free()))
                .isEqualTo(3);
        assertThat(err.toString()).contains("base path", "cannot be reached").hasLineCount(2);
    }

    @Test
    void asksForKibanaWhenNoneIsNamed() throws IOException {
        configure("cluster: osaka");
        assertThat(run("install")).isEqualTo(2);
        assertThat(err.toString()).contains("--kibana URL");
    }

    private void configure(String yaml) throws IOException {
        Files.writeString(directory.resolve("cqlens.yaml"), yaml);
    }

    private int run(String... arguments) {
        List<String> all = new ArrayList<>(List.of("dashboards"));
        all.addAll(List.of(arguments));
        all.addAll(List.of("--config", directory.resolve("cqlens.yaml").toString()));
        return Main.run(new PrintWriter(out), new PrintWriter(err), all.toArray(String[]::new));
    }
}
