package io.cqlens.ingest.cluster;

import com.datastax.oss.driver.api.core.AllNodesFailedException;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.CqlSessionBuilder;
import com.datastax.oss.driver.api.core.DriverException;
import com.datastax.oss.driver.api.core.auth.AuthenticationException;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.datastax.oss.driver.api.core.loadbalancing.NodeDistance;
import com.datastax.oss.driver.api.core.ssl.ProgrammaticSslEngineFactory;
import com.google.common.base.Throwables;
import com.google.common.collect.Sets;
import com.google.common.net.HostAndPort;
import io.cqlens.core.error.BadInputException;
import io.cqlens.core.error.UnreachableException;
import io.cqlens.core.event.ClientApp;
import io.cqlens.core.schema.TableName;
import io.cqlens.ingest.entry.Unreadable;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** Opens driver sessions that are light on the cluster: they connect to the contact points and to no other node. */
public final class CassandraSessions {

    private static final int USUAL_PORT = 9042;
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    private CassandraSessions() {}

    /**
     * Connects.
     *
     * @throws BadInputException if a setting is wrong or the login is refused
     * @throws UnreachableException if no contact point answers
     */
    public static CqlSession open(CassandraSettings settings) {
        List<InetSocketAddress> points = settings.contactPoints().stream()
                .map(CassandraSessions::address)
                .toList();
        CqlSessionBuilder builder = CqlSession.builder()
                .withConfigLoader(configuration())
                .withApplicationName(ClientApp.OWN_NAME)
                .addContactPoints(points)
                .withNodeDistanceEvaluator((node, datacenter) ->
                        points.contains(node.getEndPoint().resolve()) ? NodeDistance.LOCAL : NodeDistance.IGNORED);
        if (settings.username() != null) {
            builder.withAuthProvider(
                    new Login(settings.username(), Objects.requireNonNullElse(settings.password(), "")));
        }
        if (settings.tls() != null) {
            builder.withSslEngineFactory(new ProgrammaticSslEngineFactory(context(settings.tls()), null, true));
        }
        try {
            return builder.build();
        } catch (DriverException e) {
            throw failure(settings, e);
        }
    }

    static RuntimeException failure(CassandraSettings settings, DriverException failure) {
        String where = "Cassandra at " + String.join(", ", settings.contactPoints());
        Throwable cause = failure instanceof AllNodesFailedException all
                ? all.getAllErrors().values().stream()
                        .flatMap(List::stream)
                        .findFirst()
                        .orElse(failure)
                : failure;
        if (cause instanceof AuthenticationException) {
            return new BadInputException(
                    where + " refused the login; check cassandra.username and the password", failure);
        }
        Throwable root = Throwables.getRootCause(cause);
        root = root.getSuppressed().length > 0 ? Throwables.getRootCause(root.getSuppressed()[0]) : root;
        String reason = Objects.requireNonNullElse(root.getMessage(), "the connection was closed");
        return new UnreachableException(
                "cannot reach " + where + ": " + reason.lines().findFirst().orElse("")
                        + "; check the address, and that cassandra.tls matches the node",
                failure);
    }

    private static DriverConfigLoader configuration() {
        Set<String> hidden = Sets.difference(TableName.SYSTEM_KEYSPACES, Set.of(LiveCluster.ROLES_KEYSPACE));
        return DriverConfigLoader.programmaticBuilder()
                .withString(DefaultDriverOption.LOAD_BALANCING_POLICY_CLASS, "BasicLoadBalancingPolicy")
                .withDuration(DefaultDriverOption.REQUEST_TIMEOUT, TIMEOUT)
                .withDuration(DefaultDriverOption.METADATA_SCHEMA_REQUEST_TIMEOUT, TIMEOUT)
                .withDuration(DefaultDriverOption.METADATA_SCHEMA_WINDOW, Duration.ofMillis(100))
                .withDuration(DefaultDriverOption.CONFIG_RELOAD_INTERVAL, Duration.ZERO)
                .withDuration(DefaultDriverOption.RECONNECTION_MAX_DELAY, TIMEOUT)
                // Its default tick of 100 ms would wake an idle agent more often than its own work does.
                .withDuration(DefaultDriverOption.NETTY_TIMER_TICK_DURATION, Duration.ofMillis(500))
                // The driver's token map holds every range of every keyspace, and only the tokens are needed.
                .withBoolean(DefaultDriverOption.METADATA_TOKEN_MAP_ENABLED, false)
                // By default the driver also hides a user's keyspace whose name starts with system_ or dse_.
                // This must be a pattern: given only exact names to leave out, the driver leaves out everything.
                .withStringList(
                        DefaultDriverOption.METADATA_SCHEMA_REFRESHED_KEYSPACES,
                        List.of("!/^(" + String.join("|", hidden) + ")$/"))
                .withBoolean(DefaultDriverOption.NETTY_DAEMON, true)
                .withInt(DefaultDriverOption.NETTY_IO_SIZE, 1)
                .withInt(DefaultDriverOption.NETTY_ADMIN_SIZE, 1)
                .withInt(DefaultDriverOption.NETTY_IO_SHUTDOWN_QUIET_PERIOD, 0)
                .withInt(DefaultDriverOption.NETTY_ADMIN_SHUTDOWN_QUIET_PERIOD, 0)
                .build();
    }

    static InetSocketAddress address(String contactPoint) {
        try {
            HostAndPort parsed = HostAndPort.fromString(contactPoint).withDefaultPort(USUAL_PORT);
            return new InetSocketAddress(InetAddress.getByName(parsed.getHost()), parsed.getPort());
        } catch (IllegalArgumentException e) {
            throw new BadInputException("--cassandra: expected HOST or HOST:PORT", e);
        } catch (UnknownHostException e) {
            throw new UnreachableException("cannot reach Cassandra at " + contactPoint + ": unknown host", e);
        }
    }

    private static SSLContext context(CassandraSettings.Tls tls) {
        try {
            var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(tls.ca() == null ? null : trusted(tls.ca()));
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(
                    tls.keystore() == null ? null : keys(tls.keystore(), tls.keystorePassword()),
                    trust.getTrustManagers(),
                    null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new BadInputException("cassandra.tls cannot be set up: " + e.getMessage(), e);
        }
    }

    private static KeyStore trusted(Path ca) {
        try (InputStream in = Files.newInputStream(ca)) {
            KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            for (Certificate certificate :
                    CertificateFactory.getInstance("X.509").generateCertificates(in)) {
                store.setCertificateEntry("ca-" + store.size(), certificate);
            }
            return store;
        } catch (IOException e) {
            throw Unreadable.refusal(ca.toString(), e);
        } catch (GeneralSecurityException e) {
            throw new BadInputException(ca + " holds no PEM certificate", e);
        }
    }

    private static KeyManager[] keys(Path keystore, @Nullable String password) {
        char[] secret = Objects.requireNonNullElse(password, "").toCharArray();
        try {
            var keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            keys.init(KeyStore.getInstance(keystore.toFile(), secret), secret);
            return keys.getKeyManagers();
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            throw new BadInputException(keystore + " is missing, is no PKCS12 or JKS file, or has another password", e);
        }
    }
}
