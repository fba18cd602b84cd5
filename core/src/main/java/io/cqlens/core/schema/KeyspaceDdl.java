package io.cqlens.core.schema;

import io.cqlens.core.cql.TokenCursor;
import io.cqlens.core.schema.Keyspace.Strategy;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** CREATE, ALTER and DROP KEYSPACE. */
final class KeyspaceDdl extends DdlParser {
    KeyspaceDdl(TokenCursor cursor, String keyspace, SchemaDraft definitions) {
        super(cursor, keyspace, definitions);
    }

    @Override
    void create(boolean ifNotExists) {
        Keyspace keyspace = read();
        if (keyspace == null) {
            throw invalid("the keyspace has no replication");
        }
        if (!ifNotExists || !definitions.keyspaces.containsKey(keyspace.name())) {
            definitions.keyspaces.put(keyspace.name(), keyspace);
        }
    }

    @Override
    void alter(boolean ifExists) {
        Keyspace keyspace = read();
        if (keyspace != null && (!ifExists || definitions.keyspaces.containsKey(keyspace.name()))) {
            definitions.keyspaces.put(keyspace.name(), keyspace);
        }
    }

    @Override
    void drop() {
        String name = keyspaceName();
        cursor.expectEnd();
        definitions.dropKeyspace(name);
    }

    private String keyspaceName() {
        String name = cursor.name();
        outline.names.add(new TableName(name, ""));
        return name;
    }

    /** Null if the statement leaves replication alone. */
    private @Nullable Keyspace read() {
        String name = keyspaceName();
        Keyspace keyspace = null;
        cursor.expect("with");
        do {
            String option = cursor.name();
            cursor.expect('=');
            Map<String, String> value = DdlSyntax.optionValue(cursor);
            if (option.equals("replication")) {
                keyspace = keyspace(name, value);
            }
        } while (cursor.accept("and"));
        cursor.expectEnd();
        return keyspace;
    }

    private Keyspace keyspace(String name, Map<String, String> options) {
        Strategy strategy = switch (DdlSyntax.withoutPackage(options.getOrDefault("class", ""))) {
            case "SimpleStrategy" -> Strategy.SIMPLE;
            case "NetworkTopologyStrategy" -> Strategy.NETWORK_TOPOLOGY;
            default -> Strategy.OTHER;
        };
        Map<String, Integer> replication = new TreeMap<>();
        for (Map.Entry<String, String> option : options.entrySet()) {
            if (strategy != Strategy.OTHER && !option.getKey().equals("class")) {
                // With transient replication, "3/1" means three replicas of which one is transient.
                int replicas = DdlSyntax.wholeNumber(cursor, option.getValue().split("/", -1)[0]);
                replication.put(option.getKey().equals("replication_factor") ? "" : option.getKey(), replicas);
            }
        }
        return new Keyspace(name, strategy, Collections.unmodifiableMap(replication));
    }
}
