package io.cqlens.ingest.agent;

import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.CqlSession;
import io.cqlens.core.document.EvidenceWindow;
import io.cqlens.core.document.TableWindow;
import io.cqlens.core.event.EvidenceKind;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Observation;
import io.cqlens.core.event.TableStats;
import io.cqlens.core.message.Gap;
import io.cqlens.core.schema.TableName;
import io.cqlens.ingest.Reading;
import io.cqlens.ingest.cluster.CassandraSessions;
import io.cqlens.ingest.cluster.CassandraSettings;
import io.cqlens.ingest.cluster.ClusterSettings;
import io.cqlens.testkit.CassandraNode;
import io.cqlens.testkit.KafkaBroker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The agent on the log folder of a real node, which logs in another time zone and rolls its files every second. */
@Tag("slow")
@Timeout(200)
class LiveNodeLogsTest {
    private static final TableName JOBS = new TableName("live", "jobs");
    private static final int READS = 12;

    @TempDir
    Path folder;

    @Test
    void countsEachWarningOnceThroughRollsAndARestart() throws Exception {
        var options = CassandraNode.Options.DEFAULT
                .withVersion(System.getProperty("cqlens.test.cassandra", CassandraNode.V5_0))
                .withLogFiles()
                .withYaml("tombstone_warn_threshold: 5")
                .withJvm("-Dlog.roll=yyyy-MM-dd-HH-mm-ss", "-Duser.timezone=Asia/Kathmandu");
        try (CassandraNode node = CassandraNode.start(options);
                var topic = new Topic(KafkaBroker.shared(), Map.of())) {
            var cassandra = new CassandraSettings(List.of(node.hostAndPort()), null, null, null);
            AgentSettings settings =
                    topic.settings(folder.resolve("state"), new ClusterSettings(List.of(), null, null, cassandra));
            long start = System.currentTimeMillis();
            try (CqlSession session = CassandraSessions.open(cassandra)) {
                fill(session);
                try (var following = new Following(settings, node.logDirectory())) {
                    node.enableTextAuditLog();
                    read(session);
                    following.until(() -> warnings(topic) >= READS);
                }
                read(session);
                try (var following = new Following(settings, node.logDirectory())) {
                    read(session);
                    node.nodetool("flush", "live");
                    Files.writeString(node.logDirectory().resolve("tablestats.txt"), node.nodetool("tablestats"));
                    following.until(() ->
                            warnings(topic) >= 3 * READS && !readings(topic).isEmpty());
                }
            }

            assertThat(node.logDirectory()).isDirectoryContaining("glob:**/system.log.*.zip");
            assertThat(warnings(topic)).isEqualTo(3 * READS);
            assertThat(topic.slices())
                    .filteredOn(slice -> slice.source().kind() != LogKind.STATS)
                    .allMatch(slice -> Math.abs(slice.minute() - start) < 600_000);
            assertThat(topic.slices())
                    .allMatch(slice ->
                            slice.source().node().equals("db1") && slice.read().skipped() == 0)
                    .extracting(slice -> slice.source().kind())
                    .containsOnly(LogKind.AUDIT, LogKind.SYSTEM, LogKind.DEBUG, LogKind.STATS);
            assertThat(topic.messages(Gap.class)).isEmpty();
            checkFormats(node, readings(topic).get(0));
        }
    }

    private void checkFormats(CassandraNode node, TableStats text) throws IOException {
        assertThat(text.partitions()).isEqualTo(1);
        assertThat(text.mostTombstones()).isGreaterThanOrEqualTo(10);
        for (String flags : List.of("-F json", "-H -F yaml --sort sstable_count")) {
            Path file = Files.writeString(folder.resolve("output"), node.nodetool(("tablestats " + flags).split(" ")));
            assertThat(Reading.of(file).observed().get(0).request().observations())
                    .as(flags)
                    .map(Observation.OfTable.class::cast)
                    .filteredOn(reading -> reading.table().equals(JOBS))
                    .singleElement()
                    .satisfies(reading -> {
                        assertThat(reading.stats().largestPartition())
                                .isEqualTo(text.largestPartition())
                                .isPositive();
                        assertThat(reading.stats().bytes()).isBetween(text.bytes() - 10, text.bytes() + 10);
                    });
        }
    }

    private static void fill(CqlSession session) {
        session.execute("CREATE KEYSPACE live WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
        session.execute("CREATE TABLE live.jobs (queue text, n int, PRIMARY KEY (queue, n))");
        for (int n = 0; n < 10; n++) {
            session.execute("DELETE FROM live.jobs WHERE queue = 'mail' AND n = " + n);
        }
    }

    private static void read(CqlSession session) throws InterruptedException {
        for (int i = 0; i < READS; i++) {
            session.execute("SELECT n FROM live.jobs WHERE queue = 'mail'");
            Thread.sleep(120);
        }
    }

    private static long warnings(Topic topic) {
        return topic.stored(EvidenceWindow.class).stream()
                .filter(logged -> logged.table().equals(JOBS) && logged.kind() == EvidenceKind.TOMBSTONE_WARNING)
                .mapToLong(EvidenceWindow::count)
                .sum();
    }

    /** Those of the file. The virtual tables may be read before it is found, and have no count of partitions. */
    private static List<TableStats> readings(Topic topic) {
        return topic.stored(TableWindow.class).stream()
                .filter(table -> table.table().equals(JOBS) && table.stats().partitions() >= 0)
                .map(TableWindow::stats)
                .toList();
    }
}
