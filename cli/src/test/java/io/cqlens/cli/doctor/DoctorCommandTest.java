package io.cqlens.cli.doctor;

import static io.cqlens.testkit.CassandraNode.SUPERUSER;
import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.CqlSession;
import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import com.sun.net.httpserver.HttpServer;
import io.cqlens.ingest.cluster.CassandraSessions;
import io.cqlens.ingest.cluster.CassandraSettings;
import io.cqlens.probe.ring.RecordBuffer;
import io.cqlens.probe.ring.RecordFormat;
import io.cqlens.probe.ring.RingFile;
import io.cqlens.testkit.CassandraNode;
import io.cqlens.testkit.CassandraNode.Options;
import io.cqlens.testkit.KafkaBroker;
import io.cqlens.testkit.Ports;
import io.cqlens.testkit.SearchServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.commons.io.file.PathUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DoctorCommandTest {
    @TempDir
    Path directory;

    @Test
    void reachesRealServersAndFlagsTheDefaultThatBlocksQueries() throws IOException {
        Doctor doctor = Doctor.run(directory, """
                logs: %s/examples/fql.tar.gz
                cassandra: %s
                kafka: {servers: "%s", topic_prefix: doctor-new}
                elasticsearch: {url: "%s", index_prefix: doctor}
                """.formatted(
                        System.getProperty("cqlens.root"),
                        CassandraNode.shared().hostAndPort(),
                        KafkaBroker.shared().bootstrapServers(),
                        SearchServer.shared().url()));

        assertThat(doctor.output())
                .contains("fql log of node", "nodes: 1", "brokers: 1", "doctor-new-events", "documents: 0")
                .contains("WARN fql block is true", "--blocking false")
                .contains("WARN schema The cluster's name is test, but cqlens knows it as default");
        assertThat(doctor.status()).isZero();
        assertThat(directory.resolve("state")).doesNotExist();
    }

    @Test
    void warnsOfAProbesRingThatIsOnADiskOrOpenToAllOrOffOrTooShort() throws IOException {
        // The build's own folder, since the temporary one may be in memory.
        Path onDisk = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "ring");
        Path inMemory = Files.createTempDirectory(Path.of("/dev/shm"), "cqlens-test-");
        try (RingFile exposed = RingFile.open(onDisk, 4 << 10, "");
                RingFile sound = RingFile.open(inMemory, 64 << 10, "")) {
            var record = new RecordBuffer();
            for (int i = 0; i < 100; i++) {
                record.begin(512, 1_772_445_600_000L + 100L * i, RecordFormat.QUERY, 0, 1, -1, 0);
                record.outcome(0, 0, RecordFormat.SUCCEEDED, null);
                record.caller(null, 0, RecordBuffer.sender(new byte[0], null, null, null, null, null));
                exposed.writer().append(record);
                sound.writer().append(record);
            }
            Files.setPosixFilePermissions(
                    onDisk.resolve("requests.ring"), PosixFilePermissions.fromString("rw-r--r--"));
            Files.createFile(onDisk.resolve("off"));

            assertThat(Doctor.run(directory, "logs: " + inMemory).output())
                    .contains("probe's ring of node", "ok probe the ring holds 100 requests of 9 s")
                    .doesNotContain("WARN probe");
            assertThat(Doctor.run(directory, "logs: " + onDisk).output())
                    .contains(
                            "is on a disk", "every user can read", "is switched off", "restart of the agent loses some")
                    .doesNotContain("Left out");
        } finally {
            PathUtils.deleteDirectory(onDisk);
            PathUtils.deleteDirectory(inMemory);
        }
    }

    @Test
    void failsOnATopicThatWouldLoseEvents() throws Exception {
        KafkaBroker kafka = KafkaBroker.shared();
        try (Admin admin = Admin.create(Map.<String, Object>copyOf(kafka.clientProperties()))) {
            var topic = new NewTopic("doctor-bad-events", 1, (short) 1).configs(Map.of("cleanup.policy", "compact"));
            admin.createTopics(List.of(topic)).all().get();
            while (!admin.listTopics().names().get().contains(topic.name())) {
                Thread.sleep(20);
            }
        }

        Doctor doctor = Doctor.run(directory, "kafka: {topic_prefix: doctor-bad}", "--kafka", kafka.bootstrapServers());

        assertThat(doctor.problems()).anyMatch(line -> line.startsWith("FAIL kafka") && line.contains("compact"));
        assertThat(doctor.status()).isEqualTo(2);
    }

    @Test
    void namesEveryServiceThatIsDown() throws IOException {
        Doctor doctor =
                Doctor.run(directory, """
                cassandra: CLOSED
                kafka: {servers: "CLOSED", properties: {request.timeout.ms: 300}}
                elasticsearch: http://CLOSED
                kibana: http://CLOSED
                mail: {host: 127.0.0.1, port: PORT, from: a@example.org}
                reports: {webhook: "http://CLOSED/zq7"}
                """.replace("CLOSED", "127.0.0.1:PORT").replace("PORT", "" + Ports.free()));

        assertThat(doctor.problems())
                .extracting(line -> line.split(" ")[1])
                .containsExactly("schema", "kafka", "elasticsearch", "kibana", "mail", "webhooks");
        assertThat(doctor.output()).doesNotContain("zq7");
        assertThat(doctor.status()).isEqualTo(3);
    }

    @Test
    void namesEveryBadSettingInOneRun() throws IOException {
        Path secret = Files.writeString(directory.resolve("secret"), "zq7-0123456789abcdef");
        Files.setPosixFilePermissions(secret, PosixFilePermissions.fromString("rw-r--r--"));

        Doctor doctor = Doctor.run(directory, """
                secret_file: secret
                rules: [{rule: large-inn}]
                mutes: [{rule: large-in, table: a.b, reason: small, until: 2020-01-01}]
                inventory: missing.csv
                logs: missing
                live: {address: 0.0.0.0}
                reports: {email: dba@example.org}
                """);

        assertThat(doctor.problems()).hasSize(7);
        assertThat(doctor.output())
                .contains("chmod o-rwx", "\"large-in\"?", "ended on 2020-01-01", "missing.csv", "live.token_file")
                .contains("set mail.host")
                .doesNotContain("zq7");
        assertThat(doctor.status()).isEqualTo(2);
    }

    @Test
    void triesMailAndWebhooksWithoutSendingAnything() throws IOException {
        GreenMail smtp = new GreenMail(new ServerSetup(0, "127.0.0.1", "smtp").dynamicPort());
        HttpServer chat = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        List<String> requests = new CopyOnWriteArrayList<>();
        chat.createContext("/", exchange -> {
            requests.add(exchange.getRequestMethod() + " " + exchange.getRequestURI());
            exchange.sendResponseHeaders(404, -1);
            exchange.close();
        });
        chat.start();
        smtp.start();
        try {
            smtp.setUser("a@example.org", "cqlens", "zq7");
            String yaml =
                    """
                    mail: {host: 127.0.0.1, port: %d, security: none, from: a@example.org, username: cqlens, password: zq7}
                    reports: {email: dba@example.org, webhook: "http://127.0.0.1:%d/zq7"}
                    """.formatted(smtp.getSmtp().getPort(), chat.getAddress().getPort());

            assertThat(Doctor.run(directory, yaml).output()).contains("accepts the login", "ok webhooks");
            assertThat(requests).containsExactly("HEAD /");
            assertThat(smtp.getReceivedMessages()).isEmpty();
            assertThat(Doctor.run(directory, yaml.replace("password: zq7", "password: wrong"))
                            .problems())
                    .anyMatch(line -> line.startsWith("FAIL mail"));
        } finally {
            smtp.stop();
            chat.stop(0);
        }
    }

    @Test
    @Tag("slow")
    void tellsAWrongKafkaPasswordFromAnUntrustedCertificate() throws IOException {
        try (KafkaBroker kafka = KafkaBroker.startSecure()) {
            StringBuilder properties = new StringBuilder();
            kafka.clientProperties().forEach((name, value) -> properties.append(name + "=" + value + "\n"));
            String good = properties.toString();

            assertThat(withKafka(good).status()).isZero();
            assertThat(withKafka(good.replace(KafkaBroker.PASSWORD, "zq7")).output())
                    .contains("refused the login")
                    .doesNotContain("zq7");
            assertThat(withKafka(good.replaceAll("ssl.truststore.*\n", "")).output())
                    .contains("TLS handshake");
        }
    }

    @Test
    @Tag("slow")
    void aRoleWithNoGrantsReadsTheSchemaAndOneMoreGrantShowsTheSettings() throws IOException {
        String settings = "full_query_logging_options: {block: false, roll_cycle: DAILY}";
        try (CassandraNode node =
                        CassandraNode.start(Options.DEFAULT.withPasswords().withYaml(settings));
                CqlSession admin = CassandraSessions.open(
                        new CassandraSettings(List.of(node.hostAndPort()), SUPERUSER, SUPERUSER, null))) {
            admin.execute("CREATE KEYSPACE k WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
            admin.execute("CREATE TABLE k.t (id int PRIMARY KEY)");
            admin.execute("CREATE ROLE plain WITH LOGIN = true AND PASSWORD = 'zq7'");
            admin.execute("CREATE ROLE granted WITH LOGIN = true AND PASSWORD = 'zq7'");
            admin.execute("GRANT SELECT ON system_views.settings TO granted");
            String yaml =
                    "cluster: test\ncassandra: {hosts: '" + node.hostAndPort() + "', username: %s, password: zq7}";

            assertThat(Doctor.run(directory, yaml.formatted("plain")).output())
                    .contains("tables: 1, nodes: 1", "SELECT on system_views.settings");
            assertThat(Doctor.run(directory, yaml.formatted("granted")).problems())
                    .singleElement()
                    .asString()
                    .contains("rolls daily");
        }
    }

    private Doctor withKafka(String properties) throws IOException {
        Files.writeString(directory.resolve("kafka.properties"), properties);
        return Doctor.run(directory, "kafka: {properties_file: kafka.properties}");
    }
}
