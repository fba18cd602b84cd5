package io.cqlens.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.event.Segment;
import io.cqlens.core.event.Source;
import io.cqlens.core.message.Gap;
import io.cqlens.core.redact.Request;
import io.cqlens.ingest.discovery.Logs;
import io.cqlens.ingest.log.Log;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What one pass over some LOG arguments gave.
 *
 * @param rows those of the query logs
 * @param observed those of the nodes' own logs and statistics
 */
public record Reading(List<Row> rows, List<Row> observed, List<Log> logs, List<String> notes) {
    /** A request and where it was. */
    public record Row(Source source, Segment segment, Request request) {
        public Envelope envelope() {
            return request.envelope();
        }

        /** The CQL, with a batch's members joined by plus signs, or the reason for a record that was skipped. */
        public String text() {
            if (envelope().outcome() == Outcome.SKIPPED) {
                return "skipped " + envelope().reason();
            }
            if (request.message() != null) {
                return request.message();
            }
            return request.queries().stream()
                    .map(query -> new String(query.text(), UTF_8))
                    .collect(Collectors.joining(" + "));
        }
    }

    public static Reading of(Object... arguments) {
        List<Row> rows = new ArrayList<>();
        List<Row> observed = new ArrayList<>();
        try (Logs logs =
                Logs.discover(Stream.of(arguments).map(Object::toString).toList(), "test", null, null, false)) {
            logs.read(new Logs.Visitor() {
                @Override
                public boolean request(Log log, Segment segment, Request request) {
                    return (log.source().kind().holdsRequests() ? rows : observed)
                            .add(new Row(log.source(), segment, request));
                }

                @Override
                public void gap(Gap gap) {
                    throw new AssertionError(gap);
                }
            });
            return new Reading(rows, observed, logs.all(), logs.notes());
        }
    }

    public static Path resource(String name) {
        return Path.of(System.getProperty("cqlens.root"), "ingest/src/test/resources", name);
    }

    public List<String> texts() {
        return rows.stream().map(Row::text).toList();
    }

    public List<Envelope> envelopes() {
        return rows.stream().map(Row::envelope).toList();
    }

    public List<String> sources() {
        return logs.stream()
                .map(log -> log.source().node() + " " + log.source().kind())
                .toList();
    }
}
