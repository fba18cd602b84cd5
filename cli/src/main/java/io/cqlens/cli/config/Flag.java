package io.cqlens.cli.config;

import io.cqlens.server.health.HealthServer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Model.OptionSpec;

/**
 * The flags that set a key of the configuration. {@code DATA_DIR} is {@code --data-dir}. A command lists those that it
 * takes and reads only {@link Config}, so precedence is decided in one place.
 */
public enum Flag {
    CLUSTER("cluster", "NAME", "The cluster that the logs belong to."),
    SECRET_FILE("secret_file", "FILE", "The secret that keys are hashed with."),
    NODE("node", "NAME", "The node that the logs belong to, if there is one."),
    LOG_ZONE(
            "log_zone",
            "ZONE",
            "The time zone of system.log and debug.log, such as Asia/Tokyo. Default: what they show."),
    SCHEMA("schema", "FILE", "DESCRIBE output or a migration script, or a folder of .cql files. May be repeated."),
    CASSANDRA("cassandra.hosts", "HOST[:PORT]", "Read the schema and ring from the cluster."),
    RING("ring", "FILE", "The output of nodetool ring."),
    STATUS("status", "FILE", "The output of nodetool status."),
    INVENTORY(
            "inventory",
            "FILE",
            "Each node's hardware: a CSV file with the column node and a column for each kind of failure"
                    + " domain, or the output of kubectl get nodes,pods -o json."),
    DATA_DIR("data_dir", "DIR", "Where state is kept. Default: ~/.local/state/cqlens."),
    KAFKA("kafka.servers", "HOST:PORT", "Kafka's bootstrap servers."),
    TOPIC_PREFIX("kafka.topic_prefix", "NAME", "Starts each topic's name, on agents and servers. Default: cqlens."),
    PARTITIONS(
            "kafka.partitions",
            "N",
            "For the topics that it creates in a named Kafka; it cannot change later. Default: 12."),
    THREADS("analyzer.threads", "N", "Analyzer threads. Default: one for each core."),
    ELASTICSEARCH("elasticsearch.url", "URL", "Elasticsearch or OpenSearch."),
    KIBANA("kibana.url", "URL", "Kibana. Credentials come from the configuration, or $CQLENS_KIBANA_API_KEY."),
    PORT("live.port", "PORT", "The port of the live report; 0 picks a free one. Default: 8642."),
    BIND("live.address", "ADDRESS", "The address that it listens on. Default: loopback; any other needs live.token."),
    METRICS_PORT(
            "metrics.port",
            "PORT",
            "The port of /metrics and /health; 0 picks a free one. Default: " + HealthServer.AGENT_PORT + " for agent, "
                    + HealthServer.SERVER_PORT + " for server."),
    METRICS_BIND("metrics.address", "ADDRESS", "The address that they listen on. Default: loopback.");

    public static final List<Flag> SCHEMA_AND_RING = List.of(SCHEMA, CASSANDRA, RING, STATUS);
    public static final List<Flag> SERVICES = List.of(KAFKA, ELASTICSEARCH, DATA_DIR);
    public static final List<Flag> SERVING = List.of(PORT, BIND, TOPIC_PREFIX, PARTITIONS, THREADS, INVENTORY);

    final String key;
    private final String label;
    private final String description;

    Flag(String key, String label, String description) {
        this.key = key;
        this.label = label;
        this.description = description;
    }

    /** Letter case and {@code -} for {@code _} make no difference. */
    public static Optional<Flag> named(String name) {
        return Stream.of(values())
                .filter(flag -> flag.name().equalsIgnoreCase(name.replace('-', '_')))
                .findFirst();
    }

    public String optionName() {
        return "--" + name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public OptionSpec option() {
        return OptionSpec.builder(optionName())
                .type(this == SCHEMA ? String[].class : String.class)
                .paramLabel(label)
                .description(description)
                .build();
    }
}
