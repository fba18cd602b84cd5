package io.cqlens.core.reveal;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What stands behind an id. The components' names are those of the JSON output. */
public sealed interface Revealed {
    /** @param tables the same bytes are the same pseudonym in every table */
    record OfKey(String id, List<KeyUse> tables) implements Revealed {}

    /**
     * @param token as text, since it does not fit a JSON number
     * @param replicas empty where the ring is not known
     */
    record KeyUse(
            String keyspace, String table, List<String> columns, String value, String token, List<String> replicas) {}

    /**
     * @param reproduced false if these logs alone do not raise the finding, so that the table's traffic is shown
     * @param counts the requests behind it in each log
     * @param requests the first few of them
     * @param logged for a finding that rests on the nodes' own logs, the messages behind it in each of those
     * @param messages the first few of them
     */
    record OfFinding(
            String id,
            String rule,
            String keyspace,
            String table,
            boolean reproduced,
            Map<String, Long> counts,
            List<Original> requests,
            Map<String, Long> logged,
            List<OriginalMessage> messages)
            implements Revealed {}

    record OriginalMessage(String node, String file, long record, String time, String text) {}

    /** @param millis how long it took, where its own record tells */
    record Original(
            String node,
            String file,
            long record,
            String time,
            String outcome,
            @Nullable String consistency,
            @Nullable String role,
            @Nullable String client,
            @Nullable Integer millis,
            List<OriginalStatement> statements) {}

    /** @param values CQL literals, in marker order */
    record OriginalStatement(String cql, List<String> values) {}
}
