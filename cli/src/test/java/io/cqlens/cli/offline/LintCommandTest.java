package io.cqlens.cli.offline;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.cqlens.cli.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LintCommandTest {
    private static final String SCHEMA = """
            CREATE KEYSPACE shop WITH replication = {'class': 'NetworkTopologyStrategy', 'dc1': 3};
            CREATE TABLE shop.orders (id int PRIMARY KEY, state text, note text);
            CREATE TABLE shop.flags (active boolean, id int, PRIMARY KEY (active, id));
            """;
    private static final String QUERIES = """
            USE shop;
            SELECT * FROM orders WHERE id = ?;

            SELECT * FROM orders
              WHERE state = 'zq7' ALLOW FILTERING;
            INSERT INTO orders (id, state, note) VALUES (1, 'a', 'b') USING TTL 1000;
            UPDATE orders USING TTL 1000 SET state = :state WHERE id = :id;
            BEGIN BATCH DELETE FROM orders WHERE id = 1; APPLY BATCH;
            """;

    @TempDir
    Path folder;

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @Test
    void placesStatementSchemaAndTtlFindingsWhicheverFileComesFirst() throws IOException {
        JsonNode result = json(write("queries.cql", QUERIES), write("schema.cql", SCHEMA));

        assertThat(places(result))
                .containsExactlyInAnyOrder(
                        "filtering-without-partition-key queries.cql:4",
                        "ttl-partial-refresh queries.cql:7",
                        "low-cardinality-partition-key schema.cql:3");
        assertThat(result.at("/summary/kinds")).isEqualTo(new ObjectMapper().readTree("""
                {"select": 2, "insert": 1, "update": 1, "delete": 0, "batch": 1, "other": 4}"""));
        assertThat(result.get("not_evaluated").findValuesAsText("rule")).contains("consistency-all", "hot-partition");
        assertThat(result.toString()).doesNotContain("zq7");
    }

    @Test
    void judgesOnlyTheTablesThatTheFilesDefineOrAlter() throws IOException {
        Path migration = write("V2.cql", "-- faster compaction\nALTER TABLE orders WITH gc_grace_seconds = 0");

        assertThat(places(json(migration, "--keyspace", "Shop", "--schema", write("schema.cql", SCHEMA))))
                .containsExactly("gc-grace-below-hint-window V2.cql:2");
    }

    @Test
    void readsAFolderInVersionOrderAsWindowsSavesIt() throws IOException {
        write("V2__create.cql", "\uFEFF" + SCHEMA.replace("\n", "\r\n"));
        Files.writeString(
                folder.resolve("V10__drop.cql"), "DROP TABLE shop.flags;\r\nSELECT * FROM shop.orders;", UTF_16);

        assertThat(places(json(folder))).containsExactly("full-table-scan V10__drop.cql:2");
    }

    @Test
    void aBaselineOutlivesMovedLinesButNotANewFinding() throws IOException {
        Path schema = write("schema.cql", SCHEMA);
        Path queries = write("queries.cql", QUERIES);
        Path baseline = folder.resolve("baseline.json");
        assertThat(lint(schema, queries, "--output", baseline)).isZero();
        assertThat(lint(schema, queries, "--fail-on", "critical")).isEqualTo(1);

        write("queries.cql", "\n\n" + QUERIES);
        assertThat(lint(schema, queries, "--fail-on", "low", "--baseline", baseline))
                .isZero();

        write("queries.cql", QUERIES + "SELECT * FROM orders;");
        assertThat(lint(schema, queries, "--fail-on", "low", "--baseline", baseline))
                .isEqualTo(1);
    }

    @Test
    void namesWhatItCannotReadOrJudge() throws IOException {
        Path file = write("q.cql", "SELECT * FORM t;\nSELECT * FROM k.t WHERE v = 1 ALLOW FILTERING;");

        assertThat(lint(file)).isZero();
        assertThat(out.toString()).contains("q.cql:1: expected FROM", "1 unparsed", "schema lacks k.t");
    }

    @Test
    void refusesAMissingFileAndOneWithNoCql() throws IOException {
        assertThat(lint(folder.resolve("missing.cql"))).isEqualTo(2);
        assertThat(lint(write("notes.cql", "Dear zq7,\nhello"))).isEqualTo(2);
        assertThat(err.toString())
                .hasLineCount(2)
                .contains("missing.cql", "notes.cql:1")
                .doesNotContain("zq7");
    }

    private Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private int lint(Object... arguments) {
        String[] words = Stream.concat(Stream.of("lint"), Stream.of(arguments))
                .map(Object::toString)
                .toArray(String[]::new);
        return Main.run(new PrintWriter(out, true), new PrintWriter(err, true), words);
    }

    private JsonNode json(Object... arguments) throws IOException {
        assertThat(lint(Stream.concat(Stream.of(arguments), Stream.of("--format", "json"))
                        .toArray()))
                .as(err::toString)
                .isZero();
        return new ObjectMapper().readTree(out.toString());
    }

    private static List<String> places(JsonNode result) {
        List<String> places = new ArrayList<>();
        for (JsonNode finding : result.get("findings")) {
            places.add(finding.get("rule").asText() + " "
                    + Path.of(finding.get("file").asText()).getFileName() + ":" + finding.get("line"));
        }
        return places;
    }
}
