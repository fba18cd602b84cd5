package io.cqlens.core.reveal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cqlens.core.event.Client;
import io.cqlens.core.event.Consistency;
import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.Event;
import io.cqlens.core.event.Observation;
import io.cqlens.core.event.Operation;
import io.cqlens.core.event.Shape;
import io.cqlens.core.event.Source;
import io.cqlens.core.redact.BoundValues;
import io.cqlens.core.redact.PartitionKey;
import io.cqlens.core.redact.Request;
import io.cqlens.core.rules.RuleBook;
import io.cqlens.core.schema.Keyspace;
import io.cqlens.core.schema.TableName;
import io.cqlens.core.topology.ReplicaMap;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Looks through the logs for the key or the finding that has an id. */
public record Revealer(ReplayedLogs replay, RuleBook rules) {
    private static final int MAX_TRIED = 100_000;

    private record Tried(long shape, TableName table) {}

    /** Null if nothing in the logs has this id. */
    public @Nullable Revealed reveal(String id, int limit) {
        long wanted = HexFormat.fromHexDigitsToLong(id);
        Map<TableName, PartitionKey> keys = new LinkedHashMap<>();
        Set<Tried> tried = new HashSet<>();
        List<FindingSubject> subjects = new ArrayList<>();
        replay.run(
                (pseudonym, key) -> {
                    if (pseudonym == wanted) {
                        keys.putIfAbsent(key.table().name(), key);
                    }
                },
                logged -> {
                    if (tried.size() > MAX_TRIED) {
                        tried.clear();
                    }
                    Shape shape = logged.event().shape();
                    long shapeId = shape == null ? 0 : shape.id();
                    for (TableName table : tablesOf(logged.event())) {
                        if (tried.add(new Tried(shapeId, table))) {
                            FindingSubject.find(id, replay.clusterName(), rules, table, shapeId)
                                    .ifPresent(subjects::add);
                        }
                    }
                    return subjects.isEmpty();
                });
        if (!subjects.isEmpty()) {
            return finding(subjects.get(0), limit);
        }
        return keys.isEmpty()
                ? null
                : new Revealed.OfKey(id, keys.values().stream().map(this::use).toList());
    }

    /** A table's statistics alone can raise a finding. */
    private static List<TableName> tablesOf(Event event) {
        List<TableName> tables = new ArrayList<>(event.tables());
        for (Observation observation : event.observations()) {
            if (observation instanceof Observation.OfTable reading) {
                tables.add(reading.table());
            }
        }
        return tables;
    }

    private Revealed.KeyUse use(PartitionKey key) {
        ReplicaMap ring = replay.replicas();
        Keyspace keyspace = key.table().keyspace();
        TableName name = key.table().name();
        return new Revealed.KeyUse(
                name.keyspace(),
                name.table(),
                key.table().partitionKey(),
                key.text(),
                Long.toString(key.token()),
                ring == null || keyspace == null ? List.of() : ring.replicas(keyspace, key.token()));
    }

    private Revealed.OfFinding finding(FindingSubject subject, int limit) {
        FindingRequests evidence = FindingRequests.of(subject, rules, replay);
        Map<String, Long> counts = new LinkedHashMap<>();
        List<Revealed.Original> shown = new ArrayList<>();
        Map<String, Long> messageCounts = new LinkedHashMap<>();
        List<Revealed.OriginalMessage> messages = new ArrayList<>();
        replay.run(null, logged -> {
            if (evidence.filter().test(logged)) {
                Source log = logged.origin().source();
                String message = logged.request().message();
                (message == null ? counts : messageCounts)
                        .merge(log.node() + " " + log.kind().name().toLowerCase(Locale.ROOT), 1L, Long::sum);
                if (message == null && shown.size() < limit) {
                    shown.add(original(logged));
                } else if (message != null && messages.size() < limit) {
                    Envelope envelope = logged.event().envelope();
                    messages.add(new Revealed.OriginalMessage(
                            log.node(),
                            logged.origin().segment().file(),
                            envelope.record(),
                            Instant.ofEpochMilli(envelope.time()).toString(),
                            message));
                }
            }
            return true;
        });
        TableName table = subject.table();
        return new Revealed.OfFinding(
                subject.id(),
                subject.rule(),
                table.keyspace(),
                table.table(),
                evidence.reproduced(),
                counts,
                shown,
                messageCounts,
                messages);
    }

    private static Revealed.Original original(ReplayedLogs.Logged logged) {
        List<Operation> operations = logged.event().operations();
        List<Revealed.OriginalStatement> statements = new ArrayList<>();
        for (Request.Cql query : logged.request().queries()) {
            statements.add(new Revealed.OriginalStatement(
                    new String(query.text(), UTF_8),
                    BoundValues.of(query, operations.subList(statements.size(), operations.size()))));
        }
        Envelope envelope = logged.event().envelope();
        Consistency consistency = envelope.consistency();
        Client client = envelope.client();
        return new Revealed.Original(
                logged.origin().source().node(),
                logged.origin().segment().file(),
                envelope.record(),
                Instant.ofEpochMilli(envelope.time()).toString(),
                envelope.outcome().name().toLowerCase(Locale.ROOT),
                consistency == null ? null : consistency.name(),
                client == null ? null : client.role(),
                client == null ? null : client.address(),
                envelope.millis() < 0 ? null : envelope.millis(),
                statements);
    }
}
