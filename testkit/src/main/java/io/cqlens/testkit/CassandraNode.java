package io.cqlens.testkit;

import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A Cassandra node, which is usually a cluster by itself. Its logs are off at every start, as on a real node, until they are enabled. */
public final class CassandraNode extends ServerProcess {
    public static final String V4_0 = "4.0.19";
    public static final String V4_1 = "4.1.10";
    public static final String V5_0 = "5.0.9";
    public static final String DATACENTER = "datacenter1";
    /** The name and the password of the superuser, where passwords are on. */
    public static final String SUPERUSER = "cassandra";

    /** The JDK packages that Cassandra's classes reach into, as options for a JVM that loads them. */
    public static final List<String> OPENS = Io.resource("cassandra-opens.txt")
            .lines()
            .map(name -> "--add-opens=" + name + "=ALL-UNNAMED")
            .toList();

    private static @Nullable CassandraNode shared;

    /** How a node differs from the default. Each line of the YAML adds or replaces a key of cassandra.yaml. */
    public record Options(
            String version, boolean passwords, boolean tls, String yaml, List<String> jvm, boolean logFiles) {
        public static final Options DEFAULT = new Options(V5_0, false, false, "", List.of(), false);

        public Options withVersion(String other) {
            return new Options(other, passwords, tls, yaml, jvm, logFiles);
        }

        public Options withPasswords() {
            return new Options(version, true, tls, yaml, jvm, logFiles);
        }

        public Options withTls() {
            return new Options(version, passwords, true, yaml, jvm, logFiles);
        }

        public Options withYaml(String lines) {
            return new Options(version, passwords, tls, yaml + lines + "\n", jvm, logFiles);
        }

        /** Writes system.log and debug.log. They roll daily, or by the date pattern in the JVM option {@code -Dlog.roll}. */
        public Options withLogFiles() {
            return new Options(version, passwords, tls, yaml, jvm, true);
        }

        public Options withJvm(String... options) {
            return new Options(version, passwords, tls, yaml, List.of(options), logFiles);
        }
    }

    private final Options options;
    private final String host;
    private final int port;
    private final int jmxPort = Ports.free();
    private final @Nullable TestCertificate certificate;

    private CassandraNode(Options options, String host, int port, int storagePort) {
        this.options = options;
        this.host = host;
        this.port = port;
        String yaml = Io.resource("cassandra.yaml").formatted(port, storagePort, auditDirectory(), host);
        if (options.passwords()) {
            yaml += "authenticator: PasswordAuthenticator\nauthorizer: CassandraAuthorizer\n";
        }
        certificate = options.tls() ? TestCertificate.forLoopback(directory()) : null;
        if (certificate != null) {
            yaml += ("client_encryption_options: {enabled: true, optional: false, store_type: PKCS12, keystore: '%1$s',"
                            + " keystore_password: %2$s, truststore: '%1$s', truststore_password: %2$s}\n")
                    .formatted(certificate.keyStore(), TestCertificate.PASSWORD);
        }
        for (String line : options.yaml().lines().toList()) {
            yaml = yaml.replaceFirst("(?m)^" + Pattern.quote(line.split(":", 2)[0]) + ":.*\n", "");
        }
        Io.write(directory().resolve("cassandra.yaml"), yaml + options.yaml());
        Io.write(directory().resolve("logback.xml"), Io.resource("cassandra-logback.xml"));
        Io.write(directory().resolve("logback-files.xml"), Io.resource("cassandra-logback-files.xml"));
        restart();
    }

    /** One Cassandra 5.0 for all tests of this JVM. Use a keyspace of your own, and do not kill or close it. */
    public static synchronized CassandraNode shared() {
        if (shared == null) {
            shared = start(Options.DEFAULT);
        }
        return shared;
    }

    public static CassandraNode start(Options options) {
        return new CassandraNode(options, HOST, Ports.free(), Ports.free());
    }

    /** A cluster on 127.0.0.1, 127.0.0.2 and so on, whose nodes own equal parts of the ring in that order. */
    public static List<CassandraNode> startCluster(Options options, int size) {
        int port = Ports.free();
        int storagePort = Ports.free();
        List<CassandraNode> nodes = new ArrayList<>();
        for (int i = 1; i <= size; i++) {
            String token = "initial_token: " + (Long.MIN_VALUE + Long.divideUnsigned(-1L, size) * i);
            nodes.add(new CassandraNode(
                    options.withYaml("num_tokens: 1\nauto_bootstrap: false\n" + token),
                    "127.0.0." + i,
                    port,
                    storagePort));
        }
        return nodes;
    }

    /** The jars of a release, which a test can load by themselves to use its parser as an oracle. */
    public static List<Path> classPath(String version) {
        return Artifacts.resolve("org.apache.cassandra:cassandra-all:" + version);
    }

    public InetSocketAddress address() {
        return new InetSocketAddress(host, port);
    }

    public String hostAndPort() {
        return host + ":" + port;
    }

    public TestCertificate certificate() {
        return Objects.requireNonNull(certificate, "This node has no TLS");
    }

    /** Returns the FQL directory, which keeps the roll cycle that it is first given: HOURLY, MINUTELY or TEST_SECONDLY. */
    public Path enableFullQueryLog(String rollCycle) {
        Path fql = directory().resolve("fql");
        nodetool("enablefullquerylog", "--path", fql.toString(), "--roll-cycle", rollCycle);
        return fql;
    }

    /** Turns on the binary audit log, and returns its directory. */
    public Path enableBinaryAuditLog() {
        nodetool("enableauditlog", "--logger", "BinAuditLogger");
        return auditDirectory();
    }

    /** The folder of system.log, debug.log and audit/audit.log, on a node {@linkplain Options#withLogFiles with them}. */
    public Path logDirectory() {
        if (!options.logFiles()) {
            throw new IllegalStateException("This node was started without Options.withLogFiles()");
        }
        return directory().resolve("logs");
    }

    public Path systemLog() {
        return logDirectory().resolve("system.log");
    }

    public Path debugLog() {
        return logDirectory().resolve("debug.log");
    }

    /** Turns on the text audit log, and returns its file. */
    public Path enableTextAuditLog() {
        Path file = logDirectory().resolve("audit/audit.log");
        nodetool("enableauditlog", "--logger", "FileAuditLogger");
        return file;
    }

    private Path auditDirectory() {
        return directory().resolve("audit");
    }

    /** Runs nodetool against this node, and returns what it printed. */
    public String nodetool(String... arguments) {
        List<String> command = nodetoolCommand();
        command.addAll(List.of(arguments));
        return Io.run(command);
    }

    /** The words that stand for {@code nodetool} on this node, for a script to call. */
    public List<String> nodetoolCommand() {
        List<String> command = jvm(128, "OFF");
        command.addAll(List.of("org.apache.cassandra.tools.NodeTool", "-h", HOST, "-p", Integer.toString(jmxPort)));
        return command;
    }

    /** Runs a class of {@code org.apache.cassandra.tools}, such as AuditLogViewer, and returns what it printed. */
    public String tool(String name, List<String> arguments) {
        List<String> command = jvm(128, "OFF");
        command.add("org.apache.cassandra.tools." + name);
        command.addAll(arguments);
        return Io.run(command);
    }

    private List<String> jvm(int heapMegabytes, String logLevel) {
        List<String> command = java(Io.JAVA_HOME, heapMegabytes, classPath(options.version()));
        command.addAll(OPENS);
        command.addAll(List.of(
                "-Dchronicle.analytics.disable=true",
                "-Dlogback.configurationFile=" + directory().resolve("logback.xml"),
                "-Dlog.level=" + logLevel,
                "-Dcassandra.config=" + directory().resolve("cassandra.yaml").toUri(),
                "-Dcassandra.logdir=" + directory(),
                "-Dcassandra.storagedir=" + directory().resolve("data")));
        return command;
    }

    @Override
    List<String> command() {
        List<String> command = jvm(fullSpeed() ? 2_048 : 640, "INFO");
        if (options.logFiles()) {
            // The last of two such options counts. Tools keep the first, and so stay out of the node's files.
            command.add("-Dlogback.configurationFile=" + directory().resolve("logback-files.xml"));
        }
        command.addAll(options.jvm());
        classPath(options.version()).stream()
                .filter(jar -> jar.getFileName().toString().startsWith("jamm-"))
                .forEach(jar -> command.add("-javaagent:" + jar));
        command.addAll(List.of(
                "-Djdk.attach.allowAttachSelf=true",
                "-Dcassandra-foreground=yes",
                "-Dcassandra.jmx.local.port=" + jmxPort,
                "-Dcassandra.skip_wait_for_gossip_to_settle=0",
                "-Dcassandra.ring_delay_ms=100",
                "-Dcassandra.superuser_setup_delay_ms=0",
                // A kill ends the process and not the machine, so nothing needs to reach the disk.
                "-Dcassandra.skip_sync=" + !fullSpeed(),
                "org.apache.cassandra.service.CassandraDaemon"));
        return command;
    }

    @Override
    boolean isReady(String output) {
        // A node that joins a cluster finds the superuser there.
        boolean firstStart = host.equals(HOST)
                && (output.contains("No host ID found") || output.contains("Generated random tokens"));
        return output.contains("Startup complete")
                && (!options.passwords() || !firstStart || output.contains("Created default superuser"));
    }
}
