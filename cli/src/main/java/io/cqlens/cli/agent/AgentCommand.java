package io.cqlens.cli.agent;

import io.cqlens.cli.LogCommand;
import io.cqlens.cli.config.Config;
import io.cqlens.cli.config.Flag;
import io.cqlens.cli.config.Secrets;
import io.cqlens.core.error.BadInputException;
import io.cqlens.core.redact.Secret;
import io.cqlens.ingest.agent.Agent;
import io.cqlens.ingest.agent.AgentSettings;
import io.cqlens.ingest.cluster.ThisMachine;
import io.cqlens.ingest.discovery.Logs;
import io.cqlens.server.health.HealthServer;
import io.cqlens.server.settings.KafkaSettings;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Follows a node's logs and sends them, redacted, to Kafka. */
@Command(description = "Follow this node's logs and send them to Kafka, without their values.")
public final class AgentCommand extends LogCommand {
    private static final Logger LOG = LoggerFactory.getLogger(AgentCommand.class);

    @Option(names = "--once", description = "Send what the logs hold now, and stop.")
    boolean once;

    public AgentCommand() {
        take(Flag.KAFKA, Flag.TOPIC_PREFIX, Flag.DATA_DIR, Flag.METRICS_PORT, Flag.METRICS_BIND);
    }

    @Override
    public Integer call() {
        Config config = loadConfig();
        KafkaSettings servers = config.kafka();
        if (servers == null) {
            throw new BadInputException(
                    "the agent needs Kafka; give --kafka HOST:PORT, or kafka.servers in the configuration");
        }
        Secret secret = Secrets.cluster(config);
        var settings = new AgentSettings(
                        servers.properties(),
                        config.topicPrefix() + "-events",
                        config.dataDir().resolve("agent"),
                        config.schemaAndRing())
                .onNode(ThisMachine.addresses());
        String node = config.node() != null ? config.node() : ThisMachine.name();
        // The state is locked before the port is taken, so that a second agent is told the true cause.
        var meters = new CompositeMeterRegistry();
        try (Logs logs = Logs.discover(logs(config), config.cluster(), node, config.logZone(), !once);
                Agent agent = new Agent(logs, settings, secret, meters)) {
            Stream.concat(logs.notes().stream(), agent.notes().stream()).forEach(LOG::warn);
            if (settings.cluster().schema().isEmpty() && settings.cluster().cassandra() == null) {
                LOG.warn("No schema is given, so most rules cannot run; add --cassandra HOST or --schema FILE");
            }
            Runtime.getRuntime().addShutdownHook(new Thread(agent::close, "cqlens-stop"));
            if (once) {
                agent.once();
                return 0;
            }
            try (HealthServer health = HealthServer.start(config.metricsAddress(HealthServer.AGENT_PORT))) {
                meters.add(health.registry());
                Gauge.builder("cqlens.agent.cluster", () -> 1)
                        .description("Names the agent's cluster, so that an alert can compare a node with its peers")
                        .tag("cluster", config.cluster())
                        .register(meters);
                health.require("kafka", agent::isSending);
                agent.follow();
            }
        }
        return 0;
    }
}
