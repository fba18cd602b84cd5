package io.cqlens.cli.probe;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import io.cqlens.core.redact.Request;
import io.cqlens.ingest.discovery.Logs;
import io.cqlens.ingest.log.RequestReader;
import io.cqlens.testkit.CassandraNode;
import io.cqlens.testkit.ProbeJar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/** A real node that has loaded the probe, and a client that is logged in to it. */
final class ProbedNode implements AutoCloseable {
    static final int RING_MIB = 32;

    final CassandraNode node;
    final Path directory;
    final Path ring;
    CqlSession session;

    ProbedNode(String version, Path directory) {
        this.directory = directory;
        ring = directory.resolve("requests.ring");
        node = CassandraNode.start(CassandraNode.Options.DEFAULT
                .withVersion(version)
                .withPasswords()
                .withJvm("-ea:org.apache.cassandra.cql3...", ProbeJar.option(directory + ",mib=" + RING_MIB)));
        connect();
    }

    /** The client sends nothing but what the test does, and tries nothing twice. */
    void connect() {
        session = CqlSession.builder()
                .addContactPoint(node.address())
                .withLocalDatacenter(CassandraNode.DATACENTER)
                .withAuthCredentials(CassandraNode.SUPERUSER, CassandraNode.SUPERUSER)
                .withApplicationName("till")
                .withApplicationVersion("2")
                .withConfigLoader(DriverConfigLoader.programmaticBuilder()
                        .withDuration(DefaultDriverOption.REQUEST_TIMEOUT, Duration.ofMinutes(1))
                        .withDuration(DefaultDriverOption.CONNECTION_INIT_QUERY_TIMEOUT, Duration.ofMinutes(1))
                        .withBoolean(DefaultDriverOption.METADATA_SCHEMA_ENABLED, false)
                        .withBoolean(DefaultDriverOption.REQUEST_LOG_WARNINGS, false)
                        .withInt(DefaultDriverOption.NETTY_IO_SHUTDOWN_QUIET_PERIOD, 0)
                        .withInt(DefaultDriverOption.NETTY_ADMIN_SHUTDOWN_QUIET_PERIOD, 0)
                        .build())
                .build();
    }

    /** The lines that the probe has logged since the node's last start. */
    List<String> lines() {
        return node.output()
                .lines()
                .filter(line -> line.contains("cqlens probe"))
                .toList();
    }

    void switchOff() throws IOException {
        int before = lines().size();
        Files.createFile(directory.resolve("off"));
        await(() -> lines().size() > before);
    }

    void switchOn() throws IOException {
        int before = lines().size();
        Files.delete(directory.resolve("off"));
        await(() -> lines().size() > before);
    }

    /** From now on the ring holds only what the test sends. */
    void emptyRing() throws IOException {
        switchOff();
        Files.delete(ring);
        switchOn();
    }

    List<Request> requests() {
        List<Request> requests = new ArrayList<>();
        try (Logs logs = Logs.discover(List.of(directory.toString()), "test", null, null, false);
                RequestReader reader = RequestReader.of(logs.all().get(0))) {
            for (Request request = reader.peek(); request != null; request = reader.peek()) {
                requests.add(request);
                reader.advance();
            }
        }
        return requests;
    }

    /** The test's own timeout ends a wait in vain. */
    static void await(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            try {
                Thread.sleep(50);
            } catch (InterruptedException e) {
                throw new AssertionError("gave up waiting", e);
            }
        }
    }

    @Override
    public void close() {
        session.close();
        node.close();
    }
}
