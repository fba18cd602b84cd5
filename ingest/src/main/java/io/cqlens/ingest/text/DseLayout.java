package io.cqlens.ingest.text;

import com.google.common.base.Splitter;
import com.google.common.primitives.Longs;
import io.cqlens.core.event.Client;
import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.event.Write;
import io.cqlens.core.redact.Completeness;
import io.cqlens.core.redact.Request;
import io.cqlens.core.topology.NodeNames;
import io.cqlens.ingest.audit.CqlScanner;
import io.cqlens.ingest.audit.FailedOperation;
import io.cqlens.ingest.entry.Bytes;
import io.cqlens.ingest.entry.LogEntry;
import io.cqlens.ingest.entry.Malformed;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * DataStax Enterprise's text: {@code host:H|source:S|user:U|...|operation:TEXT|consistency level:L}.
 *
 * <p>A record is written before the statement runs, and a failure repeats the statement behind the error's message.
 * Failures can be filtered out of the log, so no record is known to be a success.
 */
final class DseLayout implements TextLayout {
    private static final int MAX_HEAD_BYTES = 2048;
    private static final int MAX_TAIL_BYTES = 48;
    /** Each line of a long literal would otherwise have all the lines before it searched for bound values. */
    private static final int MAX_SEARCHED_BYTES = 16 << 10;

    private static final String OPERATION = "|operation:";
    private static final Pattern START = Pattern.compile("(?<![\\w|])host:[^|]{0,300}\\|source:");
    private static final Pattern LEVEL = Pattern.compile("\\|consistency(?:[ _]level)?: ?(\\w+)\\z");

    /** Bound values follow the CQL unquoted, as in {@code k = ? [k=a,[limit]=5]}, and cannot be told apart. */
    private static final Pattern VALUES = Pattern.compile(
            " \\[(?:bind variable values unavailable]|(?:\\[\\w+]|[A-Za-z_][\\w ]{0,99}(?:\\(\\w+\\))?)=)");

    private static final Pattern VERB =
            Pattern.compile("(?i)(?<!\\S)(?:select|insert|update|delete|begin|create|alter|drop|truncate|use)\\b");
    private static final Pattern DESCRIBED_USER = Pattern.compile("#<?User (\\S+?)(?: .*|>)?");
    private static final int MAX_VERBS = 16;

    @Override
    public @Nullable Opened open(Line line) {
        String head = line.head(MAX_HEAD_BYTES);
        Matcher start = START.matcher(head);
        if (!head.contains("|source:") || !start.find()) {
            return null;
        }
        int end = head.indexOf(OPERATION, start.end());
        String named = head.substring(start.start(), end < 0 ? head.length() : end);
        Map<String, String> fields = new HashMap<>();
        for (String field : Splitter.on('|').trimResults().split(Bytes.asUtf8(named))) {
            int colon = field.indexOf(':');
            if (colon > 0 && colon + 1 < field.length()) {
                fields.putIfAbsent(field.substring(0, colon), field.substring(colon + 1));
            }
        }
        // A line that was cut before its CQL must not pass for a record that has none, such as a login.
        String type = fields.get("type");
        if (type == null || !fields.containsKey("timestamp") || (end < 0 && type.startsWith("CQL_"))) {
            return null;
        }
        int operation = end < 0 ? line.length() : end + OPERATION.length();
        String host = NodeNames.host(fields.getOrDefault("host", ""));
        return new OpenedDse(fields, start.start(), operation, host);
    }

    /** @param fields those before the operation, by name */
    private record OpenedDse(Map<String, String> fields, int start, int operation, String host) implements Opened {
        @Override
        public boolean quotesPair(byte[] bytes, int length) {
            int searched = Math.min(length, MAX_SEARCHED_BYTES);
            return !isFailure() && !hasEndMark(bytes, length) && cqlEnd(bytes, searched) == searched;
        }

        @Override
        public boolean hasEndMark(byte[] bytes, int length) {
            return level(bytes, length).find();
        }

        @Override
        public Completeness completeness(byte[] bytes, int length) {
            if (hasEndMark(bytes, length)) {
                return Completeness.WHOLE;
            }
            if (cqlEnd(bytes, length) < length) {
                return bytes[length - 1] == ']' ? Completeness.WHOLE : Completeness.UNFINISHED;
            }
            return isFailure() ? Completeness.UNFINISHED : ofCql(bytes, length, false);
        }

        @Override
        public LogEntry close(byte[] bytes, int length, long record) {
            Matcher level = level(bytes, length);
            boolean given = level.find();
            int end = given ? length - level.group().length() : length;
            return toEntry(record, Bytes.chars(bytes, Math.min(operation, end), end), given ? level.group(1) : "");
        }

        /** @param consistency the level's name, or empty */
        private LogEntry toEntry(long record, String text, String consistency) {
            Long time = Longs.tryParse(field("timestamp"));
            if (time == null) {
                throw new Malformed();
            }
            String type = field("type");
            boolean login = field("category").equals("AUTH") && !isUnauthorized();
            if (login || text.isEmpty() || type.startsWith("SOLR_") || type.startsWith("GRAPH_")) {
                return LogEntry.ignored(record, time);
            }
            Matcher described = DESCRIBED_USER.matcher(field("user"));
            var client = new Client(
                    described.matches() ? described.group(1) : field("user"), NodeNames.host(field("source")), 0);
            Outcome outcome = type.equals("CQL_PREPARE_STATEMENT") ? Outcome.PREPARED : Outcome.EXECUTED;
            Envelope envelope =
                    Envelope.of(record, time, outcome, "", client).withConsistency(FailedOperation.level(consistency));
            List<Request.Cql> queries;
            LogEntry.Completion stage = LogEntry.Completion.ATTEMPT;
            if (isFailure()) {
                FailedOperation failure = FailedOperation.ofMessage(text, isUnauthorized());
                envelope = envelope.withOutcome(failure.outcome(), failure.reason());
                queries = afterMessage(text);
                stage = queries.isEmpty() ? LogEntry.Completion.SETTLED : LogEntry.Completion.FAILURE;
            } else {
                queries = List.of(query(text));
            }
            var request = new Request(envelope, fields.get("ks"), queries, Write.NO_TIMESTAMP);
            return new LogEntry(request, stage, queries.isEmpty() ? null : fields.get("batch"), 0);
        }

        /** An operation up to its bound values. Each character of both stands for one byte. */
        private static String withoutValues(String text) {
            Matcher values = VALUES.matcher(text);
            var scanner = new CqlScanner(0);
            byte[] bytes = Bytes.of(text);
            while (values.find()) {
                scanner.scanTo(bytes, values.start());
                if (!scanner.isOpen()) {
                    return text.substring(0, values.start());
                }
            }
            return text;
        }

        /** Only a space parts the message from the statement, which is the longest ending that parses. */
        private static List<Request.Cql> afterMessage(String text) {
            Matcher verb = VERB.matcher(text);
            for (int i = 0; i < MAX_VERBS && verb.find(); i++) {
                Request.Cql query = query(text.substring(verb.start()));
                if (Completeness.of(query).isWhole()) {
                    return List.of(query);
                }
            }
            return List.of();
        }

        private static Request.Cql query(String text) {
            return new Request.Cql(Bytes.of(withoutValues(text).strip()), null, false, true);
        }

        private boolean isFailure() {
            return field("type").equals("REQUEST_FAILURE") || isUnauthorized();
        }

        private boolean isUnauthorized() {
            return field("type").equals("UNAUTHORIZED_ATTEMPT");
        }

        private String field(String name) {
            return fields.getOrDefault(name, "");
        }

        private int cqlEnd(byte[] bytes, int length) {
            int from = Math.min(operation, length);
            return from + withoutValues(Bytes.chars(bytes, from, length)).length();
        }

        private static Matcher level(byte[] bytes, int length) {
            return LEVEL.matcher(Bytes.chars(bytes, Math.max(0, length - MAX_TAIL_BYTES), length));
        }
    }
}
