package io.cqlens.ingest.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datastax.oss.driver.api.core.AllNodesFailedException;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.DefaultConsistencyLevel;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.DefaultBatchType;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.servererrors.UnavailableException;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.QueryWindow;
import io.cqlens.core.document.TableWindow;
import io.cqlens.core.error.BadInputException;
import io.cqlens.core.error.UnreachableException;
import io.cqlens.core.event.BatchType;
import io.cqlens.core.event.Consistency;
import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.Event;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Observation;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.event.Placement;
import io.cqlens.core.event.TableStats;
import io.cqlens.core.judge.Analysis;
import io.cqlens.core.message.Gap;
import io.cqlens.core.message.Slice;
import io.cqlens.core.rules.RuleBook;
import io.cqlens.core.rules.all.Rules;
import io.cqlens.core.schema.Keyspace;
import io.cqlens.core.schema.Table;
import io.cqlens.core.schema.TableName;
import io.cqlens.ingest.cluster.CassandraSessions;
import io.cqlens.ingest.cluster.CassandraSettings;
import io.cqlens.ingest.cluster.Cluster;
import io.cqlens.ingest.cluster.ClusterSettings;
import io.cqlens.ingest.discovery.Logs;
import io.cqlens.ingest.replay.Replay;
import io.cqlens.testkit.CassandraNode;
import io.cqlens.testkit.KafkaBroker;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The agent beside real Cassandra nodes, with the schema and ring read through the driver. */
@Timeout(300)
@Tag("slow")
class LiveNodeTest {
    private static final String KEYSPACE =
            "CREATE KEYSPACE live WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}";
    private static final TableName NOTES = new TableName("live", "notes");

    @TempDir
    Path state;

    @Test
    void followsCassandra5() throws Exception {
        follow(CassandraNode.V5_0);
    }

    @ParameterizedTest
    @ValueSource(strings = {CassandraNode.V4_0, CassandraNode.V4_1})
    void followsCassandra4(String version) throws Exception {
        follow(version);
    }

    @Test
    void logsInOverTlsAndKeepsTheLastSchemaWhileTheClusterIsAway() throws Exception {
        try (CassandraNode node = CassandraNode.start(
                CassandraNode.Options.DEFAULT.withPasswords().withTls())) {
            var tls = new CassandraSettings.Tls(node.certificate().pem(), null, null);
            ClusterSettings settings = settings(node, CassandraNode.SUPERUSER, tls);
            execute(settings, KEYSPACE, "CREATE TABLE live.notes (k int PRIMARY KEY)");
            assertThatThrownBy(() -> Cluster.read(settings(node, "hunter2", tls)))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageNotContaining("hunter2");
            assertThatThrownBy(() -> Cluster.read(
                            settings(node, CassandraNode.SUPERUSER, new CassandraSettings.Tls(null, null, null))))
                    .isInstanceOf(UnreachableException.class);
            Cluster.follow(settings, state.resolve("cluster")).close();

            execute(
                    settings,
                    "CREATE ROLE lens WITH LOGIN = true AND PASSWORD = 'lens'",
                    "GRANT SELECT ON system_views.tombstones_per_read TO lens",
                    "SELECT * FROM live.notes WHERE k = 1");
            Cluster limited = Cluster.readWithStatistics(new ClusterSettings(
                    List.of(), null, null, new CassandraSettings(List.of(node.hostAndPort()), "lens", "lens", tls)));
            assertThat(limited.takeNotes())
                    .singleElement()
                    .asString()
                    .contains("may not read disk_usage,", "clients")
                    .doesNotContain("tombstones");
            assertThat(limited.readings().get(0).observations())
                    .containsExactly(new Observation.OfTable(NOTES, new TableStats(-1, -1, -1, 0, -1, -1)));

            node.kill();
            assertThatThrownBy(() -> Cluster.read(settings))
                    .isInstanceOf(UnreachableException.class)
                    .hasMessageContaining(node.hostAndPort());
            try (Cluster cluster = Cluster.follow(settings, state.resolve("cluster"))) {
                assertThat(cluster.view().schema().table(NOTES)).isNotNull();
                assertThat(cluster.view().schema().keyspaces())
                        .extracting(Keyspace::name)
                        .containsExactlyInAnyOrder("live", "system_auth");
                assertThat(cluster.view().replicas().hasTokens()).isTrue();
                assertThat(cluster.takeNotes()).singleElement().asString().contains("last schema");

                node.restart();
                execute(settings, "CREATE TABLE IF NOT EXISTS live.later (k int PRIMARY KEY)");
                for (long now = 0;
                        cluster.view().schema().table(new TableName("live", "later")) == null;
                        now += 1_000) {
                    cluster.poll(now);
                    Thread.sleep(100);
                }
                assertThat(cluster.isConnected()).isTrue();
            }
        }
    }

    private void follow(String version) throws Exception {
        try (CassandraNode node = CassandraNode.start(CassandraNode.Options.DEFAULT.withVersion(version));
                var topic = new Topic(KafkaBroker.shared(), Map.of())) {
            ClusterSettings settings = settings(node, null, null);
            Path audit = node.enableBinaryAuditLog();
            Path fql = node.enableFullQueryLog("TEST_SECONDLY");
            try (CqlSession session = application(node);
                    var following =
                            new Following(topic.settings(state, settings).onNode(List.of("127.0.0.1")), fql, audit)) {
                send(session);
                following.until(() -> topic.stored(QueryWindow.class).stream().anyMatch(query -> query.failed() == 1)
                        && topic.stored(QueryWindow.class).stream()
                                        .filter(query -> query.table().equals(NOTES))
                                        .mapToLong(QueryWindow::pages)
                                        .sum()
                                == 6);

                following.until(() ->
                        topic.slices().stream().anyMatch(slice -> slice.source().kind() == LogKind.STATS));
                checkStatistics(topic, node, settings, audit);
                checkFql(ofNotes(fql, settings));
                checkAudit(ofNotes(audit, settings));
                assertThat(topic.messages(Gap.class)).isEmpty();
                assertThat(topic.slices()).allMatch(slice -> slice.read().skipped() == 0);
                assertThat(topic.slices())
                        .extracting(Slice::placement)
                        .containsOnly(new Placement("127.0.0.1", CassandraNode.DATACENTER, 1));
            }

            // What the driver describes must load as the same tables that the DDL made.
            execute(settings, KEYSPACE.replace("live", "system_events"), KEYSPACE.replace("live", "dse_orders"));
            Cluster described = Cluster.read(settings);
            assertThat(described.view().schema().keyspaces())
                    .extracting(Keyspace::name)
                    .containsExactlyInAnyOrder("live", "system_events", "dse_orders");
            assertThat(described.takeNotes()).isEmpty();
            assertThat(described.view().schema().table(NOTES))
                    .extracting(Table::defaultTtl, table -> table.indexes().size())
                    .containsExactly(60, 1);
        }
    }

    private static void send(CqlSession session) throws InterruptedException {
        session.execute(KEYSPACE);
        session.execute("CREATE TYPE live.place (\"Town\" text)");
        session.execute(
                "CREATE TABLE live.notes (k text, n int, tags set<text>, at frozen<place>, PRIMARY KEY (k, n)) WITH default_time_to_live = 60");
        session.execute("CREATE INDEX ON live.notes (tags)");
        PreparedStatement insert = session.prepare("INSERT INTO live.notes (k, n, tags) VALUES (?, ?, ?)");
        session.execute(insert.bind("é😀", 1).setConsistencyLevel(DefaultConsistencyLevel.ALL));
        // The log rolls every second.
        Thread.sleep(1_100);
        session.execute(BatchStatement.newInstance(
                DefaultBatchType.UNLOGGED, insert.bind("é😀", 2, null), insert.bind("é😀", 3, Set.of("a"))));
        session.execute("UPDATE live.notes SET tags = tags + {'b'} WHERE k = 'é😀' AND n = 1");
        session.execute(SimpleStatement.newInstance("SELECT n FROM live.notes WHERE k = ?", "é😀")
                        .setPageSize(2))
                .all();
        session.execute("DELETE FROM live.notes WHERE k = 'other'");
        assertThatThrownBy(() -> session.execute(SimpleStatement.newInstance("SELECT n FROM live.notes WHERE k = 'x'")
                        .setConsistencyLevel(DefaultConsistencyLevel.THREE)))
                .isInstanceOfAny(UnavailableException.class, AllNodesFailedException.class);
    }

    private static CqlSession application(CassandraNode node) {
        return CqlSession.builder()
                .addContactPoint(node.address())
                .withLocalDatacenter(CassandraNode.DATACENTER)
                .withApplicationName("shop\u001b[2J" + "x".repeat(200))
                .withConfigLoader(
                        DriverConfigLoader.fromString(
                                "datastax-java-driver { basic.request.timeout = 1 minute, advanced { metadata.schema.enabled = false,"
                                        + " netty.io-group.shutdown.quiet-period = 0, netty.admin-group.shutdown.quiet-period = 0 } }"))
                .build();
    }

    /** The agent asked as it started, before there was a table. */
    private static void checkStatistics(Topic topic, CassandraNode node, ClusterSettings settings, Path audit) {
        List<Slice> sent = topic.slices().stream()
                .filter(slice -> slice.source().kind() == LogKind.STATS)
                .toList();
        assertThat(sent).singleElement().extracting(Slice::stage).isEqualTo(Slice.Stage.CLOSED);
        assertThat(topic.slices())
                .extracting(slice -> slice.source().node())
                .containsOnly(sent.get(0).source().node());
        assertThat(sent.get(0).read().apps()).singleElement().satisfies(app -> {
            assertThat(app.role()).isEqualTo("anonymous");
            assertThat(app.address()).isEqualTo("127.0.0.1");
            assertThat(app.driver()).matches(".*Java [dD]river.* 4\\.\\d+\\.\\d+");
            assertThat(app.application())
                    .isEqualTo(node.output().contains("Cassandra version: 4.0") ? "" : "shop [2J" + "x".repeat(92));
        });

        node.nodetool("flush", "live");
        Cluster cluster = Cluster.readWithStatistics(settings);
        assertThat(cluster.takeNotes()).isEmpty();
        try (Logs logs = Logs.discover(List.of(audit.toString()), "test", null, null, false)) {
            List<Document> documents = new Replay(logs, cluster.view(), Topic.SECRET, cluster.readings())
                    .analyse(new Analysis(new RuleBook(Rules.ALL, List.of()), name -> null), () -> {});
            assertThat(documents)
                    .filteredOn(document -> document instanceof TableWindow table
                            && table.stats() != null
                            && table.stats().isKnown())
                    .singleElement()
                    .isInstanceOfSatisfying(TableWindow.class, table -> {
                        assertThat(table.table()).isEqualTo(NOTES);
                        assertThat(table.stats().bytes()).isEqualTo(1 << 20);
                        assertThat(table.stats().largestPartition()).isEqualTo(1 << 20);
                        assertThat(table.stats().mostTombstones()).isNotNegative();
                    });
        }
    }

    private static void checkFql(List<Event> events) {
        assertThat(events)
                .extracting(event -> event.envelope().laterPage())
                .containsExactly(false, false, false, false, true, false);
        assertThat(events.get(0).envelope().consistency()).isEqualTo(Consistency.ALL);
        assertThat(events.get(0).operations().get(0).write().cells().nulled())
                .as("an unset column")
                .isEmpty();
        assertThat(events.get(1).envelope().batchType()).isEqualTo(BatchType.UNLOGGED);
        assertThat(events.get(1).operations().get(0).write().cells().nulled()).containsExactly("tags");
        assertThat(events.subList(0, 5).stream()
                        .map(event -> event.operations().get(0).keys().partitions()[0])
                        .distinct())
                .as("one key, bound or literal")
                .hasSize(1);
        assertThat(events)
                .allMatch(event -> event.operations().get(0).keys().replicas().equals(List.of("127.0.0.1")));
    }

    private static void checkAudit(List<Event> events) {
        assertThat(events.get(1).envelope().records()).isEqualTo(3);
        assertThat(events.get(6).envelope())
                .extracting(Envelope::outcome, Envelope::reason, Envelope::consistency)
                .containsExactly(Outcome.FAILED, "unavailable", Consistency.THREE);
    }

    private static List<Event> ofNotes(Path log, ClusterSettings settings) {
        List<Event> events = new ArrayList<>();
        try (Logs logs = Logs.discover(List.of(log.toString()), "test", null, null, false)) {
            new Replay(logs, Cluster.read(settings).view(), Topic.SECRET, List.of())
                    .run(null, logged -> events.add(logged.event()));
        }
        return events.stream()
                .filter(event -> event.shape() != null
                        && event.shape().table().equals(NOTES)
                        && event.envelope().outcome() != Outcome.PREPARED)
                .toList();
    }

    private static void execute(ClusterSettings settings, String... statements) {
        try (CqlSession session = CassandraSessions.open(settings.cassandra())) {
            Stream.of(statements).forEach(session::execute);
        }
    }

    private static ClusterSettings settings(CassandraNode node, String password, CassandraSettings.Tls tls) {
        return new ClusterSettings(
                List.of(),
                null,
                null,
                new CassandraSettings(
                        List.of(node.hostAndPort()), password == null ? null : CassandraNode.SUPERUSER, password, tls));
    }
}
