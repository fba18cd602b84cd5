package io.cqlens.cli.gate;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Maps;
import io.cqlens.core.rules.RuleDoc;
import io.cqlens.core.rules.all.RuleDocs;
import io.cqlens.probe.ring.RecordBuffer;
import io.cqlens.probe.ring.RecordFormat;
import io.cqlens.probe.ring.RingFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test's traffic is what {@code analyze} makes of a text audit log. */
class TrafficTest {
    private static final String RULE = "drops-what-is-in-use";
    private static final long START = Instant.parse("2027-01-04T10:20:00Z").toEpochMilli();
    private static final String SCHEMA = """
            CREATE KEYSPACE shop WITH replication = {'class': 'NetworkTopologyStrategy', 'dc1': 3};
            CREATE TYPE shop.address (city text, zip int);
            CREATE TABLE shop.orders (customer text, id int, total int, state text, note text, ship address, PRIMARY KEY (customer, id));
            CREATE INDEX by_state ON shop.orders (state);
            CREATE TABLE shop.carts (id int PRIMARY KEY, size int);
            CREATE MATERIALIZED VIEW shop.by_size AS SELECT * FROM shop.carts WHERE size IS NOT NULL AND id IS NOT NULL PRIMARY KEY (size, id);
            """;
    private static final String TOTAL = "SELECT total FROM shop.orders WHERE customer = ?";
    private static final String SCAN = "SELECT id FROM shop.orders WHERE total > ? ALLOW FILTERING";

    @TempDir
    Path folder;

    /** Each query runs twice a second for 100 seconds. */
    private String traffic(long start, String... queries) throws IOException {
        StringBuilder log = new StringBuilder();
        for (int i = 0; i < 200; i++) {
            for (String query : queries) {
                log.append(
                        "INFO  [Native-Transport-Requests-1] 2027-01-04 10:20:00,000 FileAuditLogger.java:51 - user:shop_app|host:/192.0.2.1:7000"
                                + "|source:/192.0.2.9|port:4000|timestamp:%d|type:SELECT|category:QUERY|ks:shop|scope:orders|operation:%s\n"
                                        .formatted(start + i * 500L, query));
            }
        }
        Path config =
                Files.writeString(folder.resolve("teams.yaml"), "teams:\n  - name: checkout\n    owns: [\"shop.*\"]\n");
        Lints.Result result = Lints.cqlens(
                "analyze",
                Files.writeString(folder.resolve("audit.log"), log).toString(),
                "--config",
                config.toString(),
                "--format",
                "json");
        assertThat(result.status()).as(result.err()).isZero();
        return result.out();
    }

    private Lints lint(String... queries) throws IOException {
        return withSchema().option("--traffic", "traffic.json", traffic(START, queries));
    }

    private Lints withSchema() throws IOException {
        return new Lints(folder).option("--schema", "schema.cql", SCHEMA);
    }

    @Test
    void stopsADropWithTheQueryItsRateAndItsOwner() throws IOException {
        Lints lint =
                lint(TOTAL).file("V2.cql", "ALTER TABLE shop.orders DROP note;\nALTER TABLE shop.orders DROP total;");

        assertThat(lint.findings(RULE)).singleElement().satisfies(finding -> {
            assertThat(finding.get("line").asInt()).isEqualTo(2);
            assertThat(finding.get("query").asText()).isEqualTo(TOTAL);
            assertThat(finding.get("message").asText())
                    .contains(
                            "the column total of shop.orders",
                            TOTAL,
                            "2 times a second (200 times in 100 seconds)",
                            "team checkout; role shop_app");
            assertThat(finding.at("/roles/0").asText()).isEqualTo("shop_app");
        });
        assertThat(lint.run("--fail-on", "critical").status()).isOne();
    }

    @Test
    void takesTrafficThatOnlyTheProbeSaw() throws IOException {
        Path probe = Files.createDirectory(folder.resolve("probe"));
        try (RingFile ring = RingFile.open(probe, 1 << 20, "")) {
            var record = new RecordBuffer();
            for (int i = 0; i < 200; i++) {
                int type = i % 4 == 0 ? RecordFormat.QUERY : RecordFormat.EXECUTE;
                record.begin(512, START + i * 500L, type, 0, 1, -1, RecordFormat.NO_TIMESTAMP);
                record.outcome(2, 3, RecordFormat.SUCCEEDED, null);
                record.caller(null, 0, RecordBuffer.sender(new byte[0], "shop_app", null, null, null, null));
                record.statement(TOTAL, 1);
                record.value(ByteBuffer.allocate(4).putInt(0, i));
                ring.writer().append(record);
            }
        }
        String traffic =
                Lints.cqlens("analyze", probe.toString(), "--format", "json").out();

        assertThat(new ObjectMapper().readTree(traffic).at("/queries/0/probe"))
                .hasToString("{\"requests\":200,\"rows\":600,\"unprepared\":50,\"not_applied\":0}");
        assertThat(withSchema()
                        .option("--traffic", "traffic.json", traffic)
                        .file("V2.cql", "ALTER TABLE shop.orders DROP total;")
                        .findings(RULE))
                .singleElement()
                .satisfies(finding -> assertThat(finding.get("message").asText())
                        .contains("2 times a second (200 times in 100 seconds)", "role shop_app"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1 | DROP KEYSPACE shop                            | SELECT * FROM shop.carts WHERE id = ?
            0 | DROP KEYSPACE IF EXISTS archive               | SELECT * FROM shop.carts WHERE id = ?
            1 | DROP TABLE IF EXISTS orders                   | SELECT * FROM shop.orders WHERE customer = ?
            0 | DROP TABLE IF EXISTS archive.orders           | SELECT * FROM shop.orders WHERE customer = ?
            1 | DROP MATERIALIZED VIEW shop.by_size           | SELECT * FROM shop.by_size WHERE size = ?
            0 | DROP MATERIALIZED VIEW shop.by_size           | SELECT * FROM shop.carts WHERE id = ?
            1 | ALTER TABLE shop.carts RENAME id TO key       | SELECT id FROM shop.by_size WHERE size = ?
            1 | ALTER TABLE shop.orders RENAME id TO n        | SELECT total FROM shop.orders WHERE customer = ? ORDER BY id DESC
            1 | ALTER TABLE shop.orders DROP (note, total)    | SELECT ttl(note) FROM shop.orders WHERE customer = ?
            1 | ALTER TABLE shop.orders DROP note             | DELETE FROM shop.orders WHERE customer = ? AND id = ? IF note = ?
            1 | ALTER TABLE shop.orders DROP note             | BEGIN BATCH DELETE FROM shop.carts WHERE id = ?; UPDATE shop.orders SET note = ? WHERE customer = ? AND id = ?; APPLY BATCH
            0 | ALTER TABLE shop.orders DROP note             | SELECT note FROM shop.carts WHERE id = ?
            1 | ALTER TYPE shop.address RENAME zip TO code    | SELECT ship.zip FROM shop.orders WHERE customer = ?
            0 | ALTER TYPE shop.address RENAME zip TO code    | SELECT ship.city FROM shop.orders WHERE customer = ?
            1 | DROP INDEX shop.by_state                      | SELECT id FROM shop.orders WHERE state = ?
            1 | DROP INDEX shop.by_state                      | SELECT id FROM shop.orders WHERE state = ? ALLOW FILTERING
            1 | DROP INDEX shop.by_state                      | SELECT id FROM shop.orders WHERE customer = ? AND state = ?
            0 | DROP INDEX shop.by_state                      | SELECT id FROM shop.orders WHERE customer = ? AND state = ? ALLOW FILTERING
            0 | DROP INDEX shop.by_state                      | SELECT state FROM shop.orders WHERE customer = ?
            0 | DROP INDEX shop.by_state; CREATE INDEX s ON shop.orders (state) USING 'sai' | SELECT id FROM shop.orders WHERE state = ?
            0 | ALTER TABLE shop.orders DROP note; ALTER TABLE shop.orders ADD note text    | SELECT note FROM shop.orders WHERE customer = ?
            0 | ALTER TABLE shop.orders RENAME id TO n; ALTER TABLE shop.orders RENAME n TO id | SELECT id FROM shop.orders WHERE customer = ?
            0 | DROP TABLE shop.orders; CREATE TABLE shop.orders (customer text PRIMARY KEY, note text)  | SELECT note FROM shop.orders WHERE customer = ?
            1 | DROP TABLE shop.orders; CREATE TABLE shop.orders (customer text PRIMARY KEY, total int)  | SELECT note FROM shop.orders WHERE customer = ?
            1 | DROP KEYSPACE shop; CREATE KEYSPACE shop WITH replication = {'class': 'X'}               | SELECT note FROM shop.orders WHERE customer = ?
            """)
    void knowsWhatAQueryUses(int findings, String migration, String query) throws IOException {
        assertThat(lint(query).file("V2.cql", migration).findings(RULE)).hasSize(findings);
    }

    @ParameterizedTest
    @ValueSource(strings = {"SELECT * FROM shop.orders WHERE customer = ?", "INSERT INTO shop.orders JSON ?"})
    void aQueryThatNamesNoColumnLeavesTheDropUnchecked(String query) throws IOException {
        Lints lint = lint(query).file("V2.cql", "ALTER TABLE shop.orders DROP note;");

        assertThat(lint.findings(RULE)).isEmpty();
        assertThat(lint.json().at("/not_checked/0/reason").asText())
                .contains("no production query names the column note");
    }

    @Test
    void ofAWholeHistoryOnlyTheDropThatLastsCounts() throws IOException {
        Lints lint = new Lints(folder)
                .option("--traffic", "traffic.json", traffic(START, TOTAL))
                .file("V1.cql", "CREATE TABLE orders (customer text PRIMARY KEY, total int);\nDROP TABLE orders;")
                .file(
                        "V2.cql",
                        "CREATE TABLE orders (customer text PRIMARY KEY, total int);\nALTER TABLE orders DROP total;")
                .file("V3.cql", "ALTER TABLE orders ADD total int;")
                .file("V3.down.cql", "ALTER TABLE orders DROP total;");
        assertThat(lint.findings(RULE)).isEmpty();

        assertThat(lint.file("V4.cql", "ALTER TABLE orders DROP total;").places(RULE))
                .containsExactly("V4.cql:1");
    }

    @Test
    void anIndexThatWasReplacedCountsOnlyWhereItsSuccessorGoes() throws IOException {
        Lints lint = lint("SELECT id FROM shop.orders WHERE state = ?")
                .file("V2.cql", "DROP INDEX shop.by_state;\nCREATE INDEX ON shop.orders (state);")
                .file("V3.cql", "DROP INDEX shop.orders_state_idx;");

        assertThat(lint.places(RULE)).containsExactly("V3.cql:1");
    }

    @Test
    void needsNoSchemaForAColumnAndSaysWhenItHasNoTraffic() throws IOException {
        Lints lint = new Lints(folder).file("V9.cql", "ALTER TABLE shop.orders DROP total;");
        assertThat(lint.json().get("not_evaluated").findValuesAsText("rule"))
                .contains(RULE)
                .doesNotContain("invalid-statement");

        String traffic = traffic(START, TOTAL);
        assertThat(lint.option("--traffic", "traffic.json", traffic).places(RULE))
                .containsExactly("V9.cql:1");
        assertThat(traffic).doesNotContain(RULE, "invalid-statement");
    }

    @Test
    void aFindingSaysHowOftenItsQueryRuns() throws IOException {
        String queries = """
                SELECT id FROM orders WHERE total > 5 ALLOW FILTERING;
                SELECT note FROM orders WHERE total >= ? LIMIT 1 ALLOW FILTERING;
                SELECT id FROM orders WHERE note = ? ALLOW FILTERING;
                """;
        Map<Integer, JsonNode> byLine = Maps.uniqueIndex(
                lint(SCAN).file("q.cql", queries).findings("filtering-without-partition-key"),
                finding -> finding.get("line").asInt());

        assertThat(byLine.get(1).get("message").asText())
                .endsWith("In production it runs 2 times a second (200 times in 100 seconds)");
        assertThat(byLine.get(1).at("/production/per_second").asDouble()).isEqualTo(2);
        assertThat(byLine.get(2).at("/production/match").asText()).isEqualTo("structure");
        assertThat(byLine.get(3).get("message").asText())
                .endsWith("It was not seen in 100 seconds of production traffic");
        assertThat(byLine.get(3).at("/production/executions").asInt(-1)).isZero();
    }

    @Test
    void addsUpOtherTimesAndCountsTheSameRequestsOnce() throws IOException {
        Lints lint = lint(TOTAL)
                .option("--traffic", "copy.json", traffic(START, TOTAL, SCAN))
                .option("--traffic", "later.json", traffic(START + 86_400_000, TOTAL))
                .file("V2.cql", "ALTER TABLE shop.orders DROP total;");

        assertThat(lint.findings(RULE).get(0).get("message").asText())
                .contains("2 times a second (400 times in 3 minutes), and 1 more query uses it");
    }

    @Test
    void readsAResultWithOnlyTheFieldsOfTheLastRelease() throws IOException {
        ObjectNode result = (ObjectNode) new ObjectMapper().readTree(traffic(START, TOTAL));
        result.retain("version", "report", "summary", "findings", "queries", "tables", "logs");
        result.get("queries")
                .forEach(query -> ((ObjectNode) query)
                        .remove(List.of("first_seen", "last_seen", "time", "series", "clients", "system")));
        Path file = Files.writeString(folder.resolve("old.json"), result.toString(), UTF_16);

        assertThat(withSchema()
                        .with("--traffic", file.toString())
                        .file("V2.cql", "DROP TABLE shop.orders;")
                        .findings(RULE)
                        .get(0)
                        .get("message")
                        .asText())
                .contains("2 times a second");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                                             | is not a result of cqlens analyze
            [1]                                                            | is not a result of cqlens analyze
            {"version": "2.1.0", "runs": []}                               | is not a result of cqlens analyze
            {"version": 1, "queries": [                                    | is not JSON
            Findings: none                                                 | is not JSON
            {"version": 9}                                                 | newer cqlens
            {"version": 1} {"version": 1}                                  | more than one result
            {"version": 1, "report": {"scope": "files"}, "queries": []}    | a result of cqlens lint
            {"version": 1, "report": {"scope": "logs"}, "queries": []}     | holds no query
            """)
    void refusesAnythingElse(String text, String cause) throws IOException {
        Lints.Result result = withSchema()
                .file("V2.cql", "DROP TABLE shop.orders;")
                .option("--traffic", "bad.json", text)
                .run();

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("bad.json", cause).hasLineCount(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"invalid-statement", RULE})
    void theBadExampleOfItsPageBreaksARuleAndTheGoodOneBreaksNone(String rule) throws IOException {
        RuleDoc page = RuleDocs.find(rule).orElseThrow();

        assertThat(play(page.section("Bad"))).containsOnly(rule);
        assertThat(play(page.section("Good"))).isEmpty();
    }

    private List<String> play(String section) throws IOException {
        Lints lint = new Lints(folder);
        for (MatchResult block : Pattern.compile("(?s)```(\\w+)\n(.*?)```")
                .matcher(section)
                .results()
                .toList()) {
            if (block.group(1).equals("traffic")) {
                lint.option(
                        "--traffic",
                        "traffic.json",
                        traffic(START, block.group(2).strip()));
            } else {
                lint.file("example.cql", block.group(2));
            }
        }
        return lint.json().get("findings").findValuesAsText("rule");
    }
}
