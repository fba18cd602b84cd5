package io.cqlens.ingest.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.Event;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.event.Shape;
import io.cqlens.core.event.Write;
import io.cqlens.core.redact.Redactor;
import io.cqlens.core.redact.Request;
import io.cqlens.core.stored.Stored;
import java.util.ArrayDeque;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The schema changes that a log has shown. The redactor applies them as they pass, and a restarted agent applies them
 * again, so that what it sends does not depend on where it was stopped.
 */
final class LoggedDdl {
    private static final int MAX_CHARS = 256 << 10;
    /** A DDL statement's shape is its kind. Roles and users are left out, since their statements hold passwords. */
    private static final Pattern KINDS = Pattern.compile("(?:CREATE|ALTER|DROP) (?!ROLE|USER|IDENTITY).*");

    @Stored("keyspace text")
    record DdlStatement(@Nullable String keyspace, String text) {}

    private final ArrayDeque<DdlStatement> changes = new ArrayDeque<>();
    private long chars;

    void replay(List<DdlStatement> earlier, Redactor redactor) {
        var envelope = Envelope.of(0, 0, Outcome.EXECUTED, "", null);
        for (DdlStatement change : earlier) {
            var query = new Request.Cql(change.text.getBytes(UTF_8), null, false);
            redactor.redact(new Request(envelope, change.keyspace, List.of(query), Write.NO_TIMESTAMP));
            add(change);
        }
    }

    void notice(Request request, Event event) {
        Shape shape = event.shape();
        if (shape != null
                && event.operations().isEmpty()
                && event.envelope().outcome() == Outcome.EXECUTED
                && !request.queries().get(0).unconfirmed()
                && KINDS.matcher(shape.text()).matches()) {
            add(new DdlStatement(
                    request.keyspace(), new String(request.queries().get(0).text(), UTF_8)));
        }
    }

    void clear() {
        changes.clear();
        chars = 0;
    }

    List<DdlStatement> all() {
        return List.copyOf(changes);
    }

    private void add(DdlStatement change) {
        changes.add(change);
        chars += change.text.length();
        while (chars > MAX_CHARS) {
            chars -= changes.remove().text.length();
        }
    }
}
