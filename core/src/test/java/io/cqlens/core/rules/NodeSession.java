package io.cqlens.core.rules;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import io.cqlens.testkit.CassandraNode;
import java.time.Duration;

/** Connects to the shared Cassandra node. The node gives the write timestamps, so later writes win, conditional or not. */
public final class NodeSession {
    private NodeSession() {}

    public static CqlSession open() {
        return open(CassandraNode.shared());
    }

    public static CqlSession open(CassandraNode node) {
        return CqlSession.builder()
                .addContactPoint(node.address())
                .withLocalDatacenter(CassandraNode.DATACENTER)
                .withConfigLoader(DriverConfigLoader.programmaticBuilder()
                        .withBoolean(DefaultDriverOption.METADATA_SCHEMA_ENABLED, false)
                        .withDuration(DefaultDriverOption.CONTROL_CONNECTION_AGREEMENT_TIMEOUT, Duration.ZERO)
                        .withString(DefaultDriverOption.TIMESTAMP_GENERATOR_CLASS, "ServerSideTimestampGenerator")
                        .withBoolean(DefaultDriverOption.REQUEST_LOG_WARNINGS, false)
                        .withInt(DefaultDriverOption.REQUEST_TRACE_ATTEMPTS, 1000)
                        .withDuration(DefaultDriverOption.REQUEST_TIMEOUT, Duration.ofMinutes(1))
                        .withInt(DefaultDriverOption.NETTY_IO_SHUTDOWN_QUIET_PERIOD, 0)
                        .withInt(DefaultDriverOption.NETTY_ADMIN_SHUTDOWN_QUIET_PERIOD, 0)
                        .build())
                .build();
    }
}
