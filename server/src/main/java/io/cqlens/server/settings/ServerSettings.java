package io.cqlens.server.settings;

import io.cqlens.core.rules.RuleBook;
import io.cqlens.ingest.cluster.ClusterSettings;
import io.cqlens.report.ownership.Ownership;
import io.cqlens.sinks.alert.AlertRoute;
import io.cqlens.sinks.delivery.MailSettings;
import io.cqlens.sinks.elasticsearch.Endpoint;
import io.cqlens.sinks.elasticsearch.SearchSettings;
import io.cqlens.sinks.live.LiveSettings;
import io.cqlens.sinks.weekly.WeeklySettings;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The settings of the runtime. A value is checked when it is asked for, and a bad one throws {@code BadInputException}. */
public interface ServerSettings {
    /** The settings as the files have them now, with the same flags and variables. */
    ServerSettings reread();

    /** The configuration file, and the files that it names for tokens, webhooks and mail. */
    Set<Path> files();

    /** The values of the keys that only a restart applies, in a form that can be compared. */
    Map<String, Object> fixedAtStart();

    String cluster();

    @Nullable
    String node();

    /** The time zone of system.log and debug.log, or null if it is to be worked out. */
    @Nullable
    ZoneId logZone();

    /** For a command that stores results, so it asks for a warning if a live cluster has been given no name. */
    ClusterSettings schemaAndRing();

    /** Null if no Kafka is named. */
    @Nullable
    KafkaSettings kafka();

    String topicPrefix();

    int partitions();

    /** 0 leaves it to the number of cores. */
    int analyzerThreads();

    /** Null if no search server is named. */
    @Nullable
    SearchSettings search();

    /** The configured index prefix and retention, for the embedded server. */
    SearchSettings search(Endpoint endpoint);

    @Nullable
    Endpoint kibana();

    /** How long documents are kept. */
    Duration retention();

    Path dataDir();

    InetSocketAddress metricsAddress(int usualPort);

    /** Inventory files by cluster. */
    Map<String, Path> inventories();

    RuleBook ruleBook();

    Ownership ownership();

    @Nullable
    MailSettings mail();

    WeeklySettings weekly();

    List<AlertRoute> alerts();

    LiveSettings live();
}
