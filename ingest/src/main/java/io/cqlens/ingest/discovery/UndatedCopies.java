package io.cqlens.ingest.discovery;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.cqlens.core.event.Client;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.redact.Request;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Leaves out ecAudit's text where another layout holds the same log. The text has no date, zone, node or port, so its
 * records cannot be compared one by one with those of another layout.
 */
final class UndatedCopies {
    private static final int REQUESTS = 16;

    private UndatedCopies() {}

    static List<Candidate> remove(List<Candidate> logs, List<String> notes) {
        if (logs.stream().noneMatch(UndatedCopies::isUndated)) {
            return logs;
        }
        Map<List<String>, Candidate> dated = new HashMap<>();
        logs.stream()
                .filter(log -> log.kind == LogKind.AUDIT && !isUndated(log))
                .forEach(log -> dated.putIfAbsent(firstRequests(log), log));
        dated.remove(List.of());
        List<Candidate> kept = new ArrayList<>();
        for (Candidate log : logs) {
            Candidate original = isUndated(log) && !dated.isEmpty() ? dated.get(firstRequests(log)) : null;
            if (original == null) {
                kept.add(log);
            } else {
                notes.add("Left out " + log.name + ": " + original.name + " is the same log in another layout");
            }
        }
        return kept;
    }

    private static boolean isUndated(Candidate log) {
        return log.kind == LogKind.AUDIT && !log.binary() && log.hosts().isEmpty();
    }

    private static List<String> firstRequests(Candidate log) {
        List<String> requests = new ArrayList<>();
        // A file that was deleted since it was found gives none, and has no traffic left to count twice.
        log.first().readWhile(entry -> {
            Client client = entry.envelope().client();
            String role = client == null ? "" : client.role();
            for (Request.Cql query : entry.request().queries()) {
                requests.add(role + " " + new String(query.text(), ISO_8859_1));
            }
            return requests.size() < REQUESTS;
        });
        return requests;
    }
}
