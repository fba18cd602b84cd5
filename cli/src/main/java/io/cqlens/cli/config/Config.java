package io.cqlens.cli.config;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Maps;
import io.cqlens.core.rules.RuleBook;
import io.cqlens.core.rules.all.Rules;
import io.cqlens.ingest.cluster.CassandraSettings;
import io.cqlens.ingest.cluster.Cluster;
import io.cqlens.ingest.cluster.ClusterSettings;
import io.cqlens.report.ownership.Ownership;
import io.cqlens.server.settings.KafkaSettings;
import io.cqlens.server.settings.ServerSettings;
import io.cqlens.sinks.alert.AlertRoute;
import io.cqlens.sinks.delivery.MailSettings;
import io.cqlens.sinks.elasticsearch.Endpoint;
import io.cqlens.sinks.elasticsearch.SearchSettings;
import io.cqlens.sinks.live.LiveSettings;
import io.cqlens.sinks.weekly.WeeklySettings;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The settings in force. Key names are checked on loading. A value is checked, and a secret's file is read, when it
 * is asked for, so a command needs only the secrets that it uses. A bad one throws {@code BadInputException}.
 */
public final class Config implements ServerSettings {
    public static final Path DEFAULT_FILE = Path.of("cqlens.yaml");

    /** The keys that a running server reads again. */
    private static final Pattern RELOADED = Pattern.compile(
            "rules|teams|mutes|mute_bookkeeping|alerts|inventory|clusters|(mail|reports)\\..*|live\\.(?!address|port).*");

    private final @Nullable Path file;
    private final Section keys;
    private final UserDirectories directories;
    private final Supplier<Config> again;

    /** @param named the file of {@code --config} */
    public Config(@Nullable Path named, Map<String, String> environment, Map<Flag, List<String>> flags) {
        file = named != null ? named : defaultFile(environment.getOrDefault("CQLENS_CONFIG", ""));
        keys = Layers.merge(file, environment, flags);
        directories = new UserDirectories(environment);
        again = () -> new Config(named, environment, flags);
    }

    public @Nullable Path file() {
        return file;
    }

    @Override
    public Config reread() {
        return again.get();
    }

    @Override
    public Set<Path> files() {
        Stream<Path> named = Maps.filterKeys(keys.byName(), RELOADED.asMatchPredicate()::test).entrySet().stream()
                .flatMap(setting -> setting.getValue().secretFiles(setting.getKey()));
        return Stream.concat(Stream.ofNullable(file), named).collect(toSet());
    }

    @Override
    public Map<String, Object> fixedAtStart() {
        return Maps.transformValues(
                Maps.filterKeys(keys.byName(), key -> !RELOADED.matcher(key).matches()), SettingValue::plain);
    }

    @Override
    public String cluster() {
        return keys.read("cluster", SettingValue::text, "default");
    }

    @Override
    public @Nullable String node() {
        return keys.readOrNull("node", SettingValue::text);
    }

    @Override
    public @Nullable ZoneId logZone() {
        return keys.readOrNull("log_zone", DeliverySections::zone);
    }

    /** LOG arguments, for a command that is given none. */
    public List<String> logs() {
        return keys.list("logs", Config::log);
    }

    /** Null if no cluster is named. */
    public @Nullable CassandraSettings cassandra() {
        return ConnectionSections.cassandra(keys);
    }

    @Override
    public ClusterSettings schemaAndRing() {
        return schemaAndRing(cassandra() != null && keys.get("cluster").isEmpty());
    }

    /** Reads the schema and ring once, for a command that stores nothing. The result needs no closing. */
    public Cluster readCluster() {
        return Cluster.read(schemaAndRing(false));
    }

    /** The same, with the contact points' statistics. */
    public Cluster readClusterWithStatistics() {
        return Cluster.readWithStatistics(schemaAndRing(false));
    }

    @Override
    public Map<String, Path> inventories() {
        Map<String, Path> files = new LinkedHashMap<>();
        Map<String, SettingValue> clusters = keys.read("clusters", SettingValue::map, Map.of());
        clusters.forEach((name, entry) ->
                entry.fields("inventory").get("inventory").ifPresent(it -> files.put(name, it.path())));
        keys.get("inventory").ifPresent(own -> files.put(cluster(), own.path()));
        return files;
    }

    @Override
    public Path dataDir() {
        return keys.get("data_dir").map(SettingValue::path).orElseGet(directories::state);
    }

    public boolean hasDataDir() {
        return keys.get("data_dir").isPresent();
    }

    /** Where the user's own pseudonym secret is kept. */
    Path userSecretFile() {
        return directories.config().resolve("secret");
    }

    public @Nullable Path secretFile() {
        return keys.readOrNull("secret_file", SettingValue::path);
    }

    /** The configured pseudonym secret. Commands ask {@link Secrets} instead. */
    public Optional<String> secret() {
        return keys.secret("secret").map(SettingValue::text);
    }

    @Override
    public @Nullable KafkaSettings kafka() {
        return ConnectionSections.kafka(keys);
    }

    @Override
    public String topicPrefix() {
        return keys.read(
                "kafka.topic_prefix", it -> it.matching("[\\w.-]{1,100}", "letters, digits, ., _ and -"), "cqlens");
    }

    @Override
    public int partitions() {
        return keys.read("kafka.partitions", count -> count.integer(1, 10_000), 12);
    }

    @Override
    public int analyzerThreads() {
        return keys.read("analyzer.threads", count -> count.integer(0, 1024), 0);
    }

    @Override
    public @Nullable SearchSettings search() {
        Endpoint endpoint = ConnectionSections.endpoint(keys, "elasticsearch");
        return endpoint == null ? null : search(endpoint);
    }

    @Override
    public SearchSettings search(Endpoint endpoint) {
        var hours = new SearchSettings(endpoint, SearchSettings.DEFAULT_PREFIX, retention());
        SearchSettings usual = keys.read(
                "elasticsearch.minute_retention",
                it -> {
                    Duration kept = it.duration();
                    return it.checked(() -> hours.withMinuteRetention(kept));
                },
                hours);
        return keys.read("elasticsearch.index_prefix", it -> it.checked(() -> usual.withPrefix(it.text())), usual);
    }

    public String indexPrefix() {
        return keys.read("elasticsearch.index_prefix", SettingValue::text, SearchSettings.DEFAULT_PREFIX);
    }

    @Override
    public Duration retention() {
        Duration kept = keys.read("elasticsearch.retention", SettingValue::duration, SearchSettings.DEFAULT_RETENTION);
        if (kept.toDays() < 1) {
            throw keys.required("elasticsearch.retention").error("must be at least one day");
        }
        return kept;
    }

    @Override
    public @Nullable Endpoint kibana() {
        return ConnectionSections.endpoint(keys, "kibana");
    }

    @Override
    public InetSocketAddress metricsAddress(int usualPort) {
        String host = keys.read("metrics.address", SettingValue::text, "127.0.0.1");
        return new InetSocketAddress(host, keys.read("metrics.port", SettingValue::port, usualPort));
    }

    @Override
    public RuleBook ruleBook() {
        return new RuleBook(Rules.ALL, keys.list("rules", RuleSections::override));
    }

    @Override
    public Ownership ownership() {
        return new Ownership(
                DeliverySections.teams(keys),
                keys.list("mutes", RuleSections::mute),
                keys.read("mute_bookkeeping", SettingValue::bool, true));
    }

    @Override
    public @Nullable MailSettings mail() {
        return DeliverySections.mail(keys);
    }

    @Override
    public WeeklySettings weekly() {
        return DeliverySections.weekly(keys);
    }

    @Override
    public List<AlertRoute> alerts() {
        return keys.list("alerts", DeliverySections::alert);
    }

    @Override
    public LiveSettings live() {
        return DeliverySections.live(keys);
    }

    private ClusterSettings schemaAndRing(boolean nameIsUnset) {
        Path ring = keys.readOrNull("ring", SettingValue::path);
        Path status = keys.readOrNull("status", SettingValue::path);
        return new ClusterSettings(keys.list("schema", SettingValue::path), ring, status, cassandra(), nameIsUnset);
    }

    private static @Nullable Path defaultFile(String inVariable) {
        if (!inVariable.isBlank()) {
            return Path.of(inVariable);
        }
        return Files.exists(DEFAULT_FILE) ? DEFAULT_FILE : null;
    }

    /** In {@code NODE=PATH} only the path is relative to the file. */
    private static String log(SettingValue value) {
        String text = value.text();
        int equals = text.indexOf('=');
        boolean named = equals > 0 && text.lastIndexOf('/', equals) < 0 && !Files.exists(value.path());
        if (named) {
            return text.substring(0, equals + 1) + value.path(text.substring(equals + 1));
        }
        return text.equals("-") ? text : value.path().toString();
    }
}
