package io.cqlens.ingest.text;

import com.google.common.base.Strings;
import io.cqlens.core.event.Client;
import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.event.Write;
import io.cqlens.core.redact.Completeness;
import io.cqlens.core.redact.Request;
import io.cqlens.core.topology.NodeNames;
import io.cqlens.ingest.audit.FailedOperation;
import io.cqlens.ingest.entry.Bytes;
import io.cqlens.ingest.entry.LogEntry;
import io.cqlens.ingest.entry.Malformed;
import io.cqlens.ingest.entry.Reasons;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * ScyllaDB's syslog line: nine values in double quotes, of which the sixth is the CQL. Newer versions name the values,
 * and escape quotes and backslashes in the CQL.
 *
 * <p>The order is node, category, level, error, keyspace, CQL, client, table and user. The manuals of older versions
 * show the table in place of the error, and the user and the error at the end.
 *
 * <p>The line is written before the statement runs, so it is no proof of a success. A batch's members have a line each,
 * with nothing that ties them together.
 */
final class ScyllaLayout implements TextLayout {
    private static final int MAX_HEAD_BYTES = 1024;
    private static final int MAX_TAIL_BYTES = 1024;
    private static final Pattern HEAD = Pattern.compile("(?<named>node=)?\"(?<node>[^\" ]*)\""
            + ",? (?:category=)?\"(?<category>QUERY|DML|DDL|DCL|AUTH|ADMIN)\""
            + value("cl") + value("error") + value("keyspace") + ",? (?:query=)?\"");
    private static final Pattern TAIL =
            Pattern.compile("\"(?:,? client_ip=|, )\"(?<client>[^\"]*)\"" + value("table") + value("username") + "\\z");
    private static final Pattern ESCAPE = Pattern.compile("\\\\([\\\\\"])");

    private final LineClock clock;

    ScyllaLayout(LineClock clock) {
        this.clock = clock;
    }

    private static String value(String name) {
        return ",? (?:" + name + "=)?\"(?<" + name + ">[^\"]*)\"";
    }

    @Override
    public @Nullable Opened open(Line line) {
        String text = line.head(MAX_HEAD_BYTES);
        Matcher head = HEAD.matcher(text);
        if (text.indexOf('"') < 0 || !head.find()) {
            return null;
        }
        long time = clock.timeOf(
                text.substring(0, head.start()) + " " + line.label().time());
        return new Values(head, time, head.start(), head.end(), NodeNames.host(head.group("node")));
    }

    /** @param time in epoch milliseconds, or 0 if the line has none */
    private record Values(Matcher head, long time, int start, int operation, String host) implements Opened {
        @Override
        public boolean quotesPair(byte[] bytes, int length) {
            return !hasEndMark(bytes, length);
        }

        @Override
        public boolean hasEndMark(byte[] bytes, int length) {
            return tail(bytes, length).find();
        }

        @Override
        public Completeness completeness(byte[] bytes, int length) {
            return hasEndMark(bytes, length) ? Completeness.WHOLE : Completeness.UNFINISHED;
        }

        @Override
        public LogEntry close(byte[] bytes, int length, long record) {
            Matcher tail = tail(bytes, length);
            if (!tail.find()) {
                throw new Malformed(Reasons.CUT_SHORT);
            }
            String cql = Bytes.chars(bytes, operation, length - tail.group().length());
            if (head.group("category").equals("AUTH") || cql.isEmpty()) {
                return LogEntry.ignored(record, time);
            }
            boolean named = head.group("named") != null;
            String error = head.group("error");
            boolean errorLast = !named && !error.equals("true") && !error.equals("false");
            String user = Bytes.asUtf8(tail.group(errorLast ? "table" : "username"));
            var client = new Client(user, NodeNames.host(tail.group("client")), 0);
            Envelope envelope = Envelope.of(record, time, Outcome.EXECUTED, "", client)
                    .withConsistency(FailedOperation.level(head.group("cl")));
            if ((errorLast ? tail.group("username") : error).equals("true")) {
                envelope = envelope.withOutcome(Outcome.REJECTED, "cause-not-logged");
            }
            var query =
                    new Request.Cql(Bytes.of(named ? ESCAPE.matcher(cql).replaceAll("$1") : cql), null, false, true);
            String keyspace = Strings.emptyToNull(head.group("keyspace"));
            return LogEntry.of(new Request(envelope, keyspace, List.of(query), Write.NO_TIMESTAMP));
        }

        private Matcher tail(byte[] bytes, int length) {
            return TAIL.matcher(
                    Bytes.chars(bytes, Math.min(length, Math.max(operation, length - MAX_TAIL_BYTES)), length));
        }
    }
}
