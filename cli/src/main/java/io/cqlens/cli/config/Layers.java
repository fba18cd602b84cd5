package io.cqlens.cli.config;

import io.cqlens.cli.config.SettingValue.Layer;
import io.cqlens.cli.config.SettingValue.Provenance;
import io.cqlens.core.error.BadInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lays variables over the file, and flags over both. */
final class Layers {
    /** Every key. The path {@code a.b} is key b under key a in the file, and the variable CQLENS_A_B. */
    static final List<String> KEYS = Stream.of(
                    under(
                            "",
                            "cluster node logs log_zone schema ring status inventory clusters data_dir secret secret_file"),
                    under("cassandra.", "hosts username password password_file tls ca_file"),
                    under("cassandra.", "keystore keystore_password keystore_password_file"),
                    under("kafka.", "servers properties properties_file topic_prefix partitions"),
                    under("analyzer.", "threads"),
                    under("elasticsearch.", "url ca_file username password password_file api_key api_key_file"),
                    under("elasticsearch.", "index_prefix retention minute_retention"),
                    under("kibana.", "url ca_file username password password_file api_key api_key_file"),
                    under("metrics.", "address port"),
                    under("live.", "address port token token_file url"),
                    under("live.sso.", "proxies header database_groups"),
                    under("mail.", "host port security username password password_file from"),
                    under("reports.", "zone day time email webhook webhook_file reveal"),
                    under("", "rules teams mutes mute_bookkeeping alerts"))
            .flatMap(keys -> keys)
            .toList();

    private static final String VARIABLE_PREFIX = "CQLENS_";
    private static final List<String> OTHER_VARIABLES =
            List.of("CQLENS_CONFIG", "CQLENS_JAVA_OPTS", "CQLENS_LOG_LEVEL", "CQLENS_CACHE_DIR", "CQLENS_CLASSPATH");
    private static final Path HERE = Path.of("");

    private final Map<String, SettingValue> values = new HashMap<>();

    private Layers() {}

    static Section merge(@Nullable Path file, Map<String, String> environment, Map<Flag, List<String>> flags) {
        var layers = new Layers();
        if (file != null) {
            layers.addFromFile(YamlFile.read(file), "");
        }
        environment.forEach(layers::addVariable);
        flags.forEach(layers::addFlag);
        return new Section(new Provenance("the configuration", HERE, Layer.FILE).single(""), KEYS, layers.values);
    }

    private void addFromFile(SettingValue section, String prefix) {
        List<String> names = KEYS.stream()
                .filter(key -> key.startsWith(prefix))
                .map(key -> key.substring(prefix.length()).split("\\.")[0])
                .distinct()
                .toList();
        section.fields("key", names).byName().forEach((name, value) -> {
            Optional<Flag> flag = Flag.named(name);
            if (KEYS.contains(prefix + name)) {
                values.put(prefix + name, value);
            } else if (flag.isPresent() && value.entries() == null) {
                // `kafka: host:9092` reads as it does in a flag.
                values.put(flag.get().key, value);
            } else {
                addFromFile(value, prefix + name + ".");
            }
        });
    }

    /** A variable named after a flag, such as CQLENS_KAFKA, works too; CQLENS_PORT is left to Kubernetes. */
    private void addVariable(String name, String text) {
        if (!name.startsWith(VARIABLE_PREFIX) || text.isBlank() || OTHER_VARIABLES.contains(name)) {
            return;
        }
        Optional<Flag> flag =
                Flag.named(name.substring(VARIABLE_PREFIX.length())).filter(found -> found != Flag.PORT);
        KEYS.stream()
                .filter(key -> variable(key).equals(name))
                .findFirst()
                .or(() -> flag.map(found -> found.key))
                .ifPresentOrElse(
                        key -> values.put(key, new Provenance(name, HERE, Layer.VARIABLE).single(text)),
                        () -> refuseIfMistyped(name));
    }

    private void addFlag(Flag flag, List<String> given) {
        var place = new Provenance(flag.optionName(), HERE, Layer.FLAG);
        List<SettingValue> items = given.stream().map(place::single).toList();
        values.put(flag.key, items.size() == 1 ? items.get(0) : new SettingValue(place, null, items, null));
    }

    /** Other names pass, since Kubernetes sets CQLENS_PORT and the like for any service named cqlens. */
    private static void refuseIfMistyped(String name) {
        List<String> known = new ArrayList<>(OTHER_VARIABLES);
        KEYS.forEach(key -> known.add(variable(key)));
        String nearest = Spelling.nearest(name, known).orElseThrow();
        if (Spelling.distance(name, nearest) <= 2 && !name.endsWith("_PORT")) {
            throw new BadInputException("unknown variable " + name + "; did you mean " + nearest + "?");
        }
    }

    private static String variable(String key) {
        return VARIABLE_PREFIX + key.replace('.', '_').toUpperCase(Locale.ROOT);
    }

    private static Stream<String> under(String prefix, String names) {
        return Stream.of(names.split(" ")).map(prefix::concat);
    }
}
