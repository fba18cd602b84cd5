package io.cqlens.cli.offline;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.cqlens.cli.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code lint} on a repository, as a pull request's check runs it. */
class LintGateTest {
    private static final String SCAN = "run('SELECT count(*) FROM shop.orders')\n";
    private static final String PROGRAM = "def f():\n\t" + SCAN
            + "\t# cqlens: ignore full-table-scan -- twenty rows\n\t" + SCAN
            + "\trun('SELECT * FROM ' + table)\n";

    @TempDir
    Path root;

    private String out = "";
    private String err = "";

    @BeforeEach
    void schema() throws IOException {
        write("db/V1__orders.cql", "CREATE TABLE shop.orders (id int PRIMARY KEY, state text);");
    }

    @Test
    void marksTheStatementUnderItsSourceLine() throws IOException {
        write("app.py", PROGRAM);
        assertThat(run("lint", root, "--fail-on", "high")).isEqualTo(1);
        assertThat(out).contains("""
                 2 |     run('SELECT count(*) FROM shop.orders')
                   |         ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
                """, "twenty rows", "1 finding: 1 high (and 1 muted); 1 not checked");
    }

    @ParameterizedTest
    @ValueSource(strings = {"text", "json", "markdown", "html", "sarif", "github"})
    void everyFormatListsWhatIsMutedOrNotCheckedAndNeitherFails(String format) throws IOException {
        write("app.py", PROGRAM.replaceFirst("\trun.*\n", ""));
        assertThat(run("lint", root, "--fail-on", "low", "--format", format))
                .as(err)
                .isZero();
        assertThat(out).contains("its table is named only at run time", "twenty rows");
    }

    @Test
    void aCommentSilencesOneRuleOnOneStatement() throws IOException {
        write("q.cql", """
                CREATE TABLE shop.tags (id int PRIMARY KEY);
                SELECT * FROM shop.orders; SELECT * FROM shop.tags; -- cqlens: ignore full-table-scan -- few tags
                -- cqlens: ignore large-in -- another rule
                SELECT * FROM shop.tags;
                """);
        assertThat(json("json").get("findings"))
                .map(finding -> finding.get("table").asText() + finding.get("line") + " " + finding.get("muted"))
                .containsExactlyInAnyOrder("orders2 false", "tags2 true", "tags4 false");

        write("q.cql", "\n-- cqlens: ignore full-table-scan\nSELECT * FROM shop.orders;");
        assertThat(run("lint", root)).isEqualTo(2);
        assertThat(err).contains("q.cql:2: the comment gives no reason");
    }

    @Test
    void aStatementThatDoesNotParseFailsUnlessItIsSilenced() throws IOException {
        write("q.cql", "SEARCH orders;\n");
        assertThat(run("lint", root, "--fail-on", "high")).isEqualTo(1);
        write("q.cql", "-- cqlens: ignore invalid-statement -- our fork has it\nSEARCH orders;\n");
        assertThat(run("lint", root, "--fail-on", "high")).as(err).isZero();
    }

    @Test
    void sarifHasRelativePathsSuppressionsAndFingerprintsThatOutliveMovedLines() throws IOException {
        Path file = write("my app/a#1.py", PROGRAM);
        JsonNode run = json("sarif").at("/runs/0");
        JsonNode place = run.at("/results/0/locations/0/physicalLocation");
        String path = URI.create(place.at("/artifactLocation/uri").asText()).getPath();
        assertThat(Path.of(path)).isRelative();
        assertThat(Path.of(path).toAbsolutePath().normalize()).isEqualTo(file);
        assertThat(place.get("region"))
                .hasToString("{\"startLine\":2,\"startColumn\":6,\"endLine\":2,\"endColumn\":40}");
        assertThat(run.at("/tool/driver/rules/0/help/markdown").asText()).startsWith("# Full table scan");
        assertThat(run.at("/results/0/suppressions")).isEmpty();
        assertThat(run.at("/results/1/suppressions/0/kind").asText()).isEqualTo("inSource");

        List<String> fingerprints = run.findValuesAsText("cqlensFinding/v1");
        write("my app/a#1.py", "\n\n" + PROGRAM);
        assertThat(json("sarif").findValuesAsText("cqlensFinding/v1"))
                .isEqualTo(fingerprints)
                .hasSize(2)
                .doesNotHaveDuplicates();
    }

    @Test
    void aFileNameCannotStartAWorkflowCommand() throws IOException {
        write("a,b:100%\n::stop-commands::x.py", SCAN);
        assertThat(run("lint", root, "--format", "github")).isZero();
        assertThat(out.lines())
                .hasSize(2)
                .first()
                .asString()
                .startsWith("::error file=")
                .contains("a%2Cb%3A100%25%0A%3A%3Astop-commands%3A%3Ax.py,line=1,endLine=1,col=5,endColumn=39,title=");
    }

    @Test
    void aPasswordIsNotPrinted() throws IOException {
        write("q.cql", "CREATE ROLE app WITH PASSWORD = 'zq7'; SELECT * FROM shop.orders;");
        assertThat(run("lint", root)).isZero();
        assertThat(out).contains("PASSWORD = '***'").doesNotContain("zq7");
    }

    @Test
    void skipsIgnoredAndVendoredFilesUnlessTheyAreNamed() throws IOException {
        write(".git/info/exclude", "local.py");
        write(".gitignore", "build/\ngen_*.py\n");
        write("src/.gitignore", "!gen_kept.py\n");
        write("src/go.mod", "");
        write("src/env/pyvenv.cfg", "");
        for (String name : List.of(
                "build/a.py",
                "gen_a.py",
                "gen_kept.py",
                "local.py",
                "node_modules/a.js",
                "vendor/a.js",
                "env/a.py",
                "com/vendor/own.py")) {
            write("src/" + name, SCAN);
        }
        write("src/film.ts", "\0" + SCAN);
        Files.createSymbolicLink(root.resolve("src/loop"), root.resolve("src"));
        assertThat(run(
                        "lint",
                        root.resolve("db"),
                        root.resolve("src"),
                        root.resolve("src/gen_a.py"),
                        "--format",
                        "json"))
                .as(err)
                .isZero();
        JsonNode result = new ObjectMapper().readTree(out);
        assertThat(result.get("findings"))
                .map(finding ->
                        Path.of(finding.get("file").asText()).getFileName().toString())
                .containsExactlyInAnyOrder("gen_kept.py", "own.py", "gen_a.py");
        assertThat(result.at("/not_checked/0/reason").asText()).contains("binary");
    }

    @Test
    void aProgramWithoutCqlPassesAndOtherCommandsRefuseTheFormats() throws IOException {
        assertThat(run("lint", write("a.go", "package a"), "--fail-on", "low")).isZero();
        assertThat(run("analyze", root, "--format", "sarif")).isEqualTo(2);
        assertThat(err).contains("only lint takes --format sarif");
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(root.resolve(name).getParent());
        return Files.writeString(root.resolve(name), text);
    }

    private JsonNode json(String format) throws IOException {
        assertThat(run("lint", root, "--format", format)).as(err).isZero();
        return new ObjectMapper().readTree(out);
    }

    private int run(Object... arguments) {
        StringWriter printed = new StringWriter();
        StringWriter errors = new StringWriter();
        int status = Main.run(
                new PrintWriter(printed, true),
                new PrintWriter(errors, true),
                Stream.of(arguments).map(Object::toString).toArray(String[]::new));
        out = printed.toString();
        err = errors.toString();
        return status;
    }
}
