package io.cqlens.core.redact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.DriverException;
import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchStatementBuilder;
import com.datastax.oss.driver.api.core.cql.DefaultBatchType;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.google.common.base.Splitter;
import io.cqlens.core.event.Evidence;
import io.cqlens.core.event.EvidenceKind;
import io.cqlens.core.event.Operation;
import io.cqlens.core.event.ReadSignature;
import io.cqlens.core.rules.NodeSession;
import io.cqlens.core.schema.TableName;
import io.cqlens.testkit.CassandraNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Provokes the messages on real nodes, one that quotes its values and one that does not. */
@Tag("slow")
class EvidenceOnCassandraTest {
    private static final String SCHEMA = """
            CREATE KEYSPACE "Shop" WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1};
            CREATE TABLE "Shop".inbox ("Owner" text, seq int, body text, tags set<int>, PRIMARY KEY ("Owner", seq));
            CREATE TABLE "Shop".typed (a text, b timestamp, c blob, d date, e uuid, f inet, g time, h double, seq int, body text, PRIMARY KEY ((a, b, c, d, e, f, g, h), seq));
            """;
    private static final String SETTINGS = """
            tombstone_warn_threshold: 100
            tombstone_failure_threshold: 1500
            slow_query_log_timeout_in_ms: 1
            compaction_large_partition_warning_threshold_mb: 1
            commitlog_segment_size_in_mb: 4""";
    private static final String SINCE_4_1 = """
            compaction_tombstone_warning_threshold: 1800
            read_thresholds_enabled: true
            coordinator_read_size_warn_threshold: 1000KiB
            local_read_size_warn_threshold: 1000KiB
            items_per_collection_warn_threshold: 2""";
    private static final String INBOX = "\"Shop\".inbox WHERE \"Owner\" = ";
    private static final String HOSTILE =
            "'zq7 o''neil, é:\\ AND seq > 5 LIMIT 3>\nWARN  2027-01-01 10:00:00,000 X - zq7'";
    private static final String TYPED = "'zq7, a:b!', '2026-01-02T03:04:05.678Z', 0x00ff, '2026-01-02',"
            + " abcdef01-2345-4789-abcd-ef0123456789, '2001:db8::1', '08:12:54.5', 1e-7";
    private static final Pattern PREFIX = Pattern.compile("[A-Z]{4,5} +\\d{4}-\\S+ \\S+ \\S+ - ");

    private final Traffic traffic = new Traffic(SCHEMA);
    private CqlSession session;

    @ParameterizedTest
    @ValueSource(strings = {CassandraNode.V4_0, CassandraNode.V5_0})
    @Timeout(300)
    void understandsWhatTheNodeWrites(String version) throws InterruptedException {
        boolean old = version.equals(CassandraNode.V4_0);
        var options = CassandraNode.Options.DEFAULT
                .withVersion(version)
                .withYaml(SETTINGS + (old ? "" : "\n" + SINCE_4_1))
                .withJvm("-Dlog.level=DEBUG", "-Dcassandra.monitoring_report_interval_ms=100", "-Dfile.encoding=UTF-8");
        try (CassandraNode node = CassandraNode.start(options);
                CqlSession opened = NodeSession.open(node)) {
            session = opened;
            SCHEMA.lines().forEach(session::execute);
            deleteRows(INBOX + HOSTILE, 1_000);
            deleteRows(INBOX + "'zq7 aborted'", 2_000);
            String typedKey = typedKey();
            deleteRows("\"Shop\".typed WHERE " + typedKey, 200);

            String reversed = "SELECT body FROM " + INBOX + HOSTILE + " AND seq < 5000 ORDER BY seq DESC";
            String filtered = "SELECT * FROM " + INBOX + HOSTILE + " AND body = 'zq7' ALLOW FILTERING";
            String typed = "SELECT * FROM \"Shop\".typed WHERE " + typedKey;
            String scan = "SELECT count(*) FROM \"Shop\".typed WHERE body = 'zq7' ALLOW FILTERING";
            String aborted = "SELECT * FROM " + INBOX + "'zq7 aborted'";
            List<String> warned = List.of(reversed, filtered, typed, scan);
            warned.forEach(session::execute);
            assertThatThrownBy(() -> session.execute(aborted)).isInstanceOf(DriverException.class);
            writeTooMuch();
            session.execute(typed);
            session.execute("UPDATE \"Shop\".inbox SET tags = {1, 2, 3} WHERE \"Owner\" = 'zq7' AND seq = 1");
            node.nodetool("flush", "Shop");
            while (of(EvidenceKind.SLOW_READ, read(node)).stream()
                    .noneMatch(slow -> slow.table().table().equals("inbox"))) {
                session.execute(reversed);
                Thread.sleep(100);
            }

            List<Evidence> found = read(node);

            assertThat(found.toString()).doesNotContain("zq7");
            for (String select : warned) {
                assertThat(of(EvidenceKind.TOMBSTONE_WARNING, found))
                        .as(select)
                        .anySatisfy(event -> assertFits(event, select));
            }
            assertThat(of(EvidenceKind.TOMBSTONE_ABORT, found))
                    .singleElement()
                    .satisfies(event -> assertFits(event, aborted));
            assertThat(of(EvidenceKind.LARGE_PARTITION, found)).singleElement().satisfies(event -> {
                assertThat(event.key()).isEqualTo(keyOf(typed));
                assertThat(event.largest()).isBetween(1_500_000L, 1_600_000L);
            });
            assertThat(found)
                    .filteredOn(event -> event.table().equals(new TableName("Shop", "inbox")))
                    .extracting(Evidence::kind)
                    .contains(EvidenceKind.LARGE_BATCH, EvidenceKind.WIDE_BATCH);
            assertThat(of(EvidenceKind.AGGREGATION, found))
                    .extracting(Evidence::table)
                    .containsExactly(new TableName("Shop", "typed"));
            if (old) {
                assertThat(of(EvidenceKind.OVERSIZED_WRITE, found))
                        .extracting(Evidence::key)
                        .containsExactly(keyOf("SELECT * FROM " + INBOX + "'zq7-oversized'"));
            } else {
                assertThat(of(EvidenceKind.SLOW_READ, found))
                        .anySatisfy(event -> assertThat(event.key()).isEqualTo(keyOf(reversed)));
                assertThat(of(EvidenceKind.PARTITION_TOMBSTONES, found))
                        .extracting(Evidence::key)
                        .containsExactly(keyOf(aborted));
                assertThat(of(EvidenceKind.LARGE_READ, found))
                        .allSatisfy(event -> assertThat(event.read()).isEqualTo(signatureOf(typed)))
                        .extracting(Evidence::detail)
                        .containsOnly("local_read_size_warn_threshold", "coordinator_read_size_warn_threshold");
                assertThat(of(EvidenceKind.GUARDRAIL, found))
                        .extracting(event -> event.detail() + " " + event.table())
                        .contains("items_per_collection Shop.inbox");
            }
        }
    }

    private static String typedKey() {
        List<String> parts = Splitter.onPattern("(?<!zq7), ").splitToList(TYPED);
        return IntStream.range(0, parts.size())
                .mapToObj(i -> (char) ('a' + i) + " = " + parts.get(i))
                .collect(Collectors.joining(" AND "));
    }

    private void deleteRows(String partition, int rows) {
        PreparedStatement delete = session.prepare("DELETE FROM " + partition + " AND seq = ?");
        BatchStatementBuilder batch = BatchStatement.builder(DefaultBatchType.UNLOGGED);
        IntStream.range(0, rows).forEach(seq -> batch.addStatement(delete.bind(seq)));
        session.execute(batch.build());
    }

    private void writeTooMuch() {
        session.execute(
                "INSERT INTO \"Shop\".typed (a, b, c, d, e, f, g, h, seq, body) VALUES (" + TYPED + ", -1, ?)",
                "x".repeat(1_500_000));
        session.execute(IntStream.range(0, 12)
                .mapToObj(i -> "INSERT INTO \"Shop\".inbox (\"Owner\", seq, body) VALUES ('zq7-" + i + "', 1, '"
                        + "x".repeat(600) + "');")
                .collect(Collectors.joining(" ", "BEGIN UNLOGGED BATCH ", " APPLY BATCH")));
        assertThatThrownBy(() -> session.execute(
                        "INSERT INTO \"Shop\".inbox (\"Owner\", seq, body) VALUES ('zq7-oversized', 1, ?)",
                        "x".repeat(3_000_000)))
                .isInstanceOf(DriverException.class);
    }

    private void assertFits(Evidence event, String select) {
        assertThat(event.table())
                .isEqualTo(traffic.operation(select).statement().table());
        assertThat(event.read()).isEqualTo(signatureOf(select));
        assertThat(event.key()).isEqualTo(keyOf(select));
    }

    private ReadSignature signatureOf(String select) {
        Operation sent = traffic.operation(select);
        return ReadSignature.of(sent.statement(), sent.table());
    }

    private long keyOf(String select) {
        return Arrays.stream(traffic.operation(select).keys().partitions())
                .findFirst()
                .orElse(0);
    }

    private static List<Evidence> of(EvidenceKind kind, List<Evidence> found) {
        return found.stream().filter(event -> event.kind() == kind).toList();
    }

    private List<Evidence> read(CassandraNode node) {
        List<Evidence> found = new ArrayList<>();
        StringBuilder message = new StringBuilder();
        for (String line : node.output().lines().toList()) {
            Matcher prefix = PREFIX.matcher(line);
            if (prefix.lookingAt() && !NodeMessages.isUnfinished(message.toString())) {
                found.addAll(traffic.log(message.toString()));
                message = new StringBuilder(line.substring(prefix.end()));
            } else {
                message.append('\n').append(line);
            }
        }
        found.addAll(traffic.log(message.toString()));
        return found;
    }
}
