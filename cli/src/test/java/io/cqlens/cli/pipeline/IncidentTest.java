package io.cqlens.cli.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.metadata.Node;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Lists;
import com.sun.net.httpserver.HttpServer;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.testkit.CassandraNode;
import io.cqlens.testkit.Cqlens;
import io.cqlens.testkit.KafkaBroker;
import io.cqlens.testkit.SearchServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * An incident on three real nodes, each with an agent. A release begins to read a partition full of tombstones, through a
 * coordinator that does not hold it. docs/incident.md shows this run with {@code -Dincident.minutes=6}, which gives it that
 * many minutes of traffic before the release and after the alert.
 */
@Tag("browser")
class IncidentTest {
    private static final Duration STAGED = Duration.ofMinutes(Integer.getInteger("incident.minutes", 0));
    private static final Duration PROMISED = Duration.ofMinutes(2);
    private static final int TOMBSTONES = 60_000;
    private static final String MARKER = "zq7";
    private static final String HARMLESS = "SELECT body FROM shop.inbox WHERE owner = ? AND seq = ?";
    private static final String HARMFUL = "SELECT seq, body FROM shop.inbox WHERE owner = ? LIMIT ?";

    @TempDir
    Path directory;

    private final List<AutoCloseable> started = new ArrayList<>();
    private final List<String> alerts = new CopyOnWriteArrayList<>();
    private final ScheduledExecutorService traffic = Executors.newScheduledThreadPool(2);

    @AfterEach
    void stopEverything() throws Exception {
        traffic.shutdownNow();
        for (AutoCloseable each : Lists.reverse(started)) {
            each.close();
        }
    }

    @Test
    void theAlertAndThePageNameTheQueryTheRoleAndTheMinute() throws Exception {
        List<CassandraNode> nodes = CassandraNode.startCluster(
                CassandraNode.Options.DEFAULT.withPasswords().withLogFiles(), 3);
        started.addAll(nodes);
        var deployment = new Deployment(directory, KafkaBroker.shared(), SearchServer.shared(), "incident", Map.of());
        started.add(deployment);
        // The single replica, which keeps the tombstones away from the coordinator, is a finding too.
        deployment.configure(
                "alerts",
                List.of(Map.of(
                        "severity",
                        "high",
                        "rules",
                        List.of("tombstone-heavy-read", "slow-query"),
                        "webhook_file",
                        webhook().toString())));
        Cqlens server = deployment.server("server");

        CqlSession admin = connect(nodes.get(0), CassandraNode.SUPERUSER);
        String owner = createInbox(admin, nodes.get(2));
        Path password = Files.writeString(directory.resolve("password"), CassandraNode.SUPERUSER);
        deployment.configure(
                "cassandra", Map.of("username", CassandraNode.SUPERUSER, "password_file", password.toString()));
        for (CassandraNode node : nodes) {
            node.enableTextAuditLog();
            String name = "db" + (nodes.indexOf(node) + 1);
            deployment.agent(
                    name, node.logDirectory(), "--node", name, "--cluster", "shop", "--cassandra", node.hostAndPort());
        }
        CqlSession web = connect(nodes.get(0), "web_app");
        CqlSession mail = connect(nodes.get(0), "mail_app");
        PreparedStatement harmless = web.prepare(HARMLESS);
        PreparedStatement write = web.prepare("INSERT INTO shop.inbox (owner, seq, body) VALUES (?, ?, ?)");
        var step = new AtomicInteger();
        every(40, () -> {
            int n = step.incrementAndGet();
            web.executeAsync(n % 4 == 0 ? write.bind(MARKER + n, n, MARKER) : harmless.bind(MARKER + n, n));
        });
        deployment.awaitReady(server);
        Thread.sleep(STAGED.toMillis());

        PreparedStatement harmful = mail.prepare(HARMFUL);
        Node coordinator = nodeAt(mail, nodes.get(0));
        Instant release = awayFromTheTurnOfAMinute();
        every(500, () -> mail.execute(harmful.bind(owner, 10).setNode(coordinator)));

        String minute = DateTimeFormatter.ofPattern("HH:mm")
                .withZone(ZoneId.systemDefault())
                .format(release);
        deployment.await("the alert comes", PROMISED, () -> !alerts.isEmpty());
        assertThat(alerts.get(0))
                .contains("tombstone-heavy-read", HARMFUL, "mail_app", minute, "node db3")
                .doesNotContain(HARMLESS, "web_app", MARKER);
        System.out.println("The alert came after "
                + Duration.between(release, Instant.now()).toSeconds() + " s:\n" + alerts.get(0));

        String address = server.awaitOutput("Live report at (\\S+)\\s");
        String finding = deployment.stored(FindingWindow.class).stream()
                .filter(hour -> hour.rule().equals("tombstone-heavy-read"))
                .findFirst()
                .orElseThrow()
                .finding();
        deployment.await("the page shows it", PROMISED.minus(Duration.between(release, Instant.now())), () -> {
            String page = pageText(address + "#view=findings&finding=" + finding);
            assertThat(page).doesNotContain(MARKER);
            return Stream.of("SELECT seq, body FROM shop.inbox", "mail_app", minute)
                    .allMatch(page::contains);
        });
        System.out.println("The page " + address + " had it after "
                + Duration.between(release, Instant.now()).toSeconds() + " s");
        assertThat(Files.readString(nodes.get(0).systemLog())).doesNotContain("tombstone cells");
        Thread.sleep(STAGED.toMillis());
    }

    /** Makes the roles and a table with one replica, and fills a partition on the given node with tombstones. */
    private static String createInbox(CqlSession admin, CassandraNode replica) {
        admin.execute("CREATE KEYSPACE shop WITH replication = {'class': 'NetworkTopologyStrategy', '"
                + CassandraNode.DATACENTER + "': 1}");
        admin.execute("CREATE TABLE shop.inbox (owner text, seq int, body text, PRIMARY KEY (owner, seq))");
        for (String role : List.of("web_app", "mail_app")) {
            admin.execute("CREATE ROLE %s WITH LOGIN = true AND PASSWORD = '%<s'".formatted(role));
            admin.execute("GRANT ALL ON KEYSPACE shop TO " + role);
        }
        var ring = admin.getMetadata().getTokenMap().orElseThrow();
        String owner = IntStream.range(0, 100)
                .mapToObj(i -> MARKER + "-owner-" + i)
                .filter(key -> ring.getReplicas("shop", ByteBuffer.wrap(key.getBytes(UTF_8)))
                        .equals(Set.of(nodeAt(admin, replica))))
                .findFirst()
                .orElseThrow();
        PreparedStatement delete = admin.prepare("DELETE FROM shop.inbox WHERE owner = ? AND seq IN ?");
        for (List<Integer> rows :
                Lists.partition(IntStream.range(0, TOMBSTONES).boxed().toList(), 2_000)) {
            admin.execute(delete.bind(owner, rows));
        }
        return owner;
    }

    private static Node nodeAt(CqlSession session, CassandraNode node) {
        return session.getMetadata().findNode(node.address()).orElseThrow();
    }

    /** A role's password is its name. */
    private CqlSession connect(CassandraNode node, String role) {
        var settings = DriverConfigLoader.programmaticBuilder()
                .withDuration(DefaultDriverOption.REQUEST_TIMEOUT, Duration.ofMinutes(1))
                .withDuration(DefaultDriverOption.CONNECTION_INIT_QUERY_TIMEOUT, Duration.ofMinutes(1))
                .withDuration(DefaultDriverOption.METADATA_SCHEMA_REQUEST_TIMEOUT, Duration.ofMinutes(1))
                .withBoolean(DefaultDriverOption.REQUEST_LOG_WARNINGS, false)
                .withInt(DefaultDriverOption.NETTY_IO_SHUTDOWN_QUIET_PERIOD, 0)
                .withInt(DefaultDriverOption.NETTY_ADMIN_SHUTDOWN_QUIET_PERIOD, 0);
        CqlSession session = CqlSession.builder()
                .addContactPoint(node.address())
                .withLocalDatacenter(CassandraNode.DATACENTER)
                .withAuthCredentials(role, role)
                .withApplicationName(role.replace("_app", "-service"))
                .withConfigLoader(settings.build())
                .build();
        started.add(session);
        return session;
    }

    private void every(long millis, Runnable request) {
        var unused = traffic.scheduleAtFixedRate(request, 0, millis, MILLISECONDS);
    }

    /** The first read and its warning must fall in one minute, for the test to know which the alert should name. */
    private static Instant awayFromTheTurnOfAMinute() throws InterruptedException {
        long second = Instant.now().getEpochSecond() % 60;
        Thread.sleep(second < 55 ? 0 : (60 - second) * 1000);
        return Instant.now();
    }

    /** Starts a receiver of alerts, and gives the file that holds its address. */
    private Path webhook() throws IOException {
        HttpServer receiver = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        receiver.createContext("/", exchange -> {
            alerts.add(new ObjectMapper()
                    .readTree(exchange.getRequestBody())
                    .get("text")
                    .asText());
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        receiver.start();
        started.add(() -> receiver.stop(0));
        return Files.writeString(
                directory.resolve("webhook"),
                "http://127.0.0.1:" + receiver.getAddress().getPort() + "/");
    }

    /** What a real browser shows at an address, once the page's scripts have run. */
    private String pageText(String address) {
        List<String> command = new ArrayList<>(List.of(
                System.getenv().getOrDefault("CQLENS_TEST_CHROMIUM", "/usr/bin/chromium"),
                "--headless",
                "--disable-dev-shm-usage",
                "--disable-background-networking",
                "--disable-component-update",
                "--no-proxy-server",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--user-data-dir=" + directory.resolve("browser"),
                "--virtual-time-budget=2000",
                "--dump-dom",
                address));
        if (System.getProperty("user.name").equals("root")) {
            command.add("--no-sandbox");
        }
        try {
            Process browser = new ProcessBuilder(command)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            return new String(browser.getInputStream().readAllBytes(), UTF_8)
                    .replaceAll("(?s)<(script|style).*?</\\1>|<[^>]*>", "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
