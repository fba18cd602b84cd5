package io.cqlens.cli.offline;

import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.datastax.oss.driver.api.core.cql.Row;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.cqlens.testkit.CassandraNode;
import io.cqlens.testkit.Cqlens;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs ten pairs of writes on a real node, and compares the TTL rules' verdicts on its log with the TTLs that it then
 * reports. The pairs are seconds apart instead of minutes, and the rules' tolerance is scaled to match.
 */
@Tag("slow")
class TtlOnCassandraTest {
    private static final int PAUSE_SECONDS = 7;
    private static final int TOLERANCE_SECONDS = 4;
    private static final int SHORT_TTL = 6;
    private static final String WHOLE = "INSERT INTO %s (k, a, b) VALUES (1, 1, 1)";
    private static final String EXPIRING = WHOLE + " USING TTL 1000";

    /** In the second write, REMAINING stands for what {@code TTL(b)} then is. */
    private record Case(int defaultTtl, String first, String second, String rule) {}

    private static final List<Case> CASES = List.of(
            new Case(0, EXPIRING, "UPDATE %s USING TTL 1000 SET a = 2 WHERE k = 1", "ttl-partial-refresh"),
            new Case(1000, WHOLE, "UPDATE %s SET a = 2 WHERE k = 1", "ttl-partial-refresh"),
            new Case(0, EXPIRING, "INSERT INTO %s (k, a) VALUES (1, 2) USING TTL 1000", "ttl-partial-refresh"),
            new Case(0, EXPIRING, "UPDATE %s USING TTL 1000 SET a = 2, b = 2 WHERE k = 1", "none"),
            new Case(0, EXPIRING, "UPDATE %s USING TTL REMAINING SET a = 2 WHERE k = 1", "none"),
            new Case(0, EXPIRING, "UPDATE %s SET a = 2 WHERE k = 1", "ttl-lost-on-update"),
            new Case(1000, WHOLE, "UPDATE %s USING TTL 0 SET a = 2 WHERE k = 1", "ttl-lost-on-update"),
            new Case(0, EXPIRING, "UPDATE %s SET a = null WHERE k = 1", "none"),
            new Case(0, WHOLE, "UPDATE %s USING TTL " + SHORT_TTL + " SET a = 2 WHERE k = 1", "none"),
            new Case(0, WHOLE, "UPDATE %s USING TTL " + SHORT_TTL + " SET a = 2, b = 2 WHERE k = 1", "ttl-ghost-row"));

    @TempDir
    Path directory;

    @Test
    void verdictsAgreeWithTheServer() throws Exception {
        CassandraNode node = CassandraNode.shared();
        List<String> byServer = new ArrayList<>();
        Path log;
        try (CqlSession session = connect(node)) {
            session.execute(
                    "CREATE KEYSPACE ttl_cases WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': 1}");
            each((table, test) -> session.execute("CREATE TABLE " + table
                    + " (k int PRIMARY KEY, a int, b int) WITH default_time_to_live = " + test.defaultTtl()));
            log = node.enableFullQueryLog("HOURLY");
            each((table, test) -> session.execute(test.first().formatted(table)));
            Thread.sleep(PAUSE_SECONDS * 1000L);
            each((table, test) -> session.execute(second(session, table, test)));
            Thread.sleep((SHORT_TTL + 1) * 1000L);
            each((table, test) ->
                    byServer.add(outcome(session.execute("SELECT a, b, TTL(a), TTL(b) FROM " + table + " WHERE k = 1")
                            .one())));
            node.nodetool("disablefullquerylog");
        }

        assertThat(byServer).isEqualTo(CASES.stream().map(Case::rule).toList());
        assertThat(verdicts(log, node)).isEqualTo(byServer);
    }

    private static String second(CqlSession session, String table, Case test) {
        String write = test.second().formatted(table);
        return write.contains("REMAINING")
                ? write.replace(
                        "REMAINING",
                        Integer.toString(session.execute("SELECT TTL(b) FROM " + table + " WHERE k = 1")
                                .one()
                                .getInt(0)))
                : write;
    }

    /** Names what the row has come to, from the server's answer alone. */
    private static String outcome(Row row) {
        if (row.isNull(0) || row.isNull(1)) {
            return row.isNull(0) && row.isNull(1) ? "ttl-ghost-row" : "none";
        }
        if (row.isNull(2) && !row.isNull(3)) {
            return "ttl-lost-on-update";
        }
        return row.getInt(2) - row.getInt(3) > TOLERANCE_SECONDS ? "ttl-partial-refresh" : "none";
    }

    private List<String> verdicts(Path log, CassandraNode node) throws IOException {
        Path config = Files.writeString(
                directory.resolve("cqlens.yaml"),
                Stream.of("ttl-partial-refresh", "ttl-lost-on-update", "ttl-ghost-row")
                        .map(rule ->
                                "  - {rule: " + rule + ", thresholds: {min_gap_seconds: " + TOLERANCE_SECONDS + "}}\n")
                        .collect(Collectors.joining("", "rules:\n", "")));
        String json = Cqlens.start(
                        directory,
                        "analyze",
                        log,
                        "--cassandra",
                        node.hostAndPort(),
                        "--config",
                        config,
                        "--format",
                        "json")
                .result();
        List<String> verdicts = new ArrayList<>(Collections.nCopies(CASES.size(), "none"));
        for (JsonNode finding : new ObjectMapper().readTree(json).get("findings")) {
            if (finding.get("rule").asText().startsWith("ttl-")) {
                assertThat(finding.get("confidence").asText()).isEqualTo("confirmed");
                assertThat(verdicts.set(
                                Integer.parseInt(finding.get("table").asText().substring(1)),
                                finding.get("rule").asText()))
                        .isEqualTo("none");
            }
        }
        return verdicts;
    }

    private static void each(BiConsumer<String, Case> step) {
        IntStream.range(0, CASES.size()).forEach(i -> step.accept("ttl_cases.t" + i, CASES.get(i)));
    }

    private static CqlSession connect(CassandraNode node) {
        return CqlSession.builder()
                .addContactPoint(node.address())
                .withLocalDatacenter(CassandraNode.DATACENTER)
                .withConfigLoader(DriverConfigLoader.programmaticBuilder()
                        .withDuration(DefaultDriverOption.REQUEST_TIMEOUT, Duration.ofSeconds(60))
                        .withBoolean(DefaultDriverOption.METADATA_SCHEMA_ENABLED, false)
                        .build())
                .build();
    }
}
