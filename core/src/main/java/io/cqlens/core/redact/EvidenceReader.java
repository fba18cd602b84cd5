package io.cqlens.core.redact;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Streams;
import com.google.common.primitives.Longs;
import io.cqlens.core.event.Evidence;
import io.cqlens.core.event.EvidenceKind;
import io.cqlens.core.event.Observation;
import io.cqlens.core.redact.LoggedRead.Form;
import io.cqlens.core.schema.Table;
import io.cqlens.core.schema.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns a message of a node's own log into evidence. A value in it may hold anything, so a message is read from both
 * ends: the node wrote what comes before the first value and after the last. No pattern here backtracks.
 */
final class EvidenceReader {
    /** Where the text of an exception that is evidence begins. */
    private static final Pattern THROWN =
            Pattern.compile("(?:TombstoneOverwhelming|MutationExceededMaxSize)Exception: ");

    private static final int QUOTED_CHARACTERS = 512;
    private static final int MOST_ENDINGS = 8;
    private static final int MOST_TABLES = 64;
    private static final String NUMBER = "(\\d{1,15}+)";
    /** The decimal mark is that of the node's locale. */
    private static final String SIZE = "(\\d{1,15}+(?:[.,]\\d{1,9}+)?) ?+([KMGT]i)?B?+";

    private static final Pattern FIRST_NUMBER = Pattern.compile(NUMBER);
    private static final Pattern WARNING = Pattern.compile(NUMBER + " tombstone cells for query ");
    private static final Pattern WARNING_END =
            Pattern.compile("(?:; token (\\S{1,200}+))? \\(see tombstone_warn_threshold\\)");
    private static final Pattern ABORT_END =
            Pattern.compile("' \\(last scanned row token was (\\S{1,200}+) and parti?(?:ti)?on key was \\(");
    private static final Pattern REPORT = Pattern.compile(
            "\\d++ nodes (scanned|loaded) over " + NUMBER
                    + " (?:tombstones|bytes)( in RowIndexEntry)? and (?:(aborted) the|issued (?:local read size )?warnings for) query ");
    private static final Pattern REPORT_END = Pattern.compile(" {1,2}\\(see \\w{1,50}+\\)");
    private static final Pattern RESULT = Pattern.compile(
            "\\S++ has exceeded the size (warning|failure) threshold of (\\d[^a-z]{0,20}+)bytes with query ");
    private static final Pattern PROTECTION = Pattern.compile("\\d++ rows during query ");
    private static final Pattern PROTECTION_END = Pattern.compile("\\. \\(See 'cached_replica_rows_");
    private static final Pattern PARTITION = Pattern.compile(LoggedTables.NAME.pattern() + ":");
    private static final Pattern LARGE_END = Pattern.compile(" \\(" + SIZE + "\\) to sstable ");
    private static final Pattern TOMBSTONES_END = Pattern.compile(" in sstable ");
    private static final Pattern GUARDED_END =
            Pattern.compile(" has (?:size )?" + SIZE + "(?:tombstones)?, this exceeds the ");
    private static final Pattern GUARDRAIL = Pattern.compile(
            "Guardrail (\\w{1,80}+) violated: (?:(?:Aborting query|Query)"
                    + "(?: for| with partition keys in IN clause on) table (\\w++)|The modification to table (\\w++))?");
    private static final Pattern COLLECTION_END =
            Pattern.compile(" in table " + LoggedTables.NAME.pattern() + " (?:of size|with) ");
    private static final Pattern LARGE_BATCH = Pattern.compile("([^\\]]++)\\] is of size " + SIZE);
    private static final Pattern WIDE_BATCH =
            Pattern.compile(NUMBER + " partitions detected against tables?+ \\[([^\\]]++)\\]");
    /** A node logs each aggregate a second time without its table, and that line is passed over. */
    private static final Pattern AGGREGATED =
            Pattern.compile("(?:without partition key|on multiple partition keys \\(IN restriction\\)) on table "
                    + LoggedTables.NAME.pattern());

    private static final Pattern OVERSIZED =
            Pattern.compile(NUMBER + "/\\d++\\) for keyspace: (\\w{1,255}+)\\. Top keys are: (\\w{1,255}+)\\.");
    private static final Pattern DROPPED =
            Pattern.compile("\\d++ ms: " + NUMBER + " internal and " + NUMBER + " cross node");
    private static final Pattern ONLY_CLASS_NAMES = Pattern.compile("[^\\n]*+\\n(?:[\\w.$]++: )*+[\\w.]*+");
    private static final Pattern TRACE = Pattern.compile("\\r?\\n\\tat ");
    private static final Set<String> VERBS = Set.of(
            "READ_REQ",
            "RANGE_REQ",
            "MUTATION_REQ",
            "COUNTER_MUTATION_REQ",
            "HINT_REQ",
            "READ_REPAIR_REQ",
            "BATCH_STORE_REQ",
            "READ_RSP",
            "RANGE_RSP",
            "MUTATION_RSP");

    private final LoggedTables tables;
    private final Pseudonyms pseudonyms;
    private final List<Observation> found = new ArrayList<>();

    private EvidenceReader(Catalog catalog, Pseudonyms pseudonyms) {
        this.tables = new LoggedTables(catalog);
        this.pseudonyms = pseudonyms;
    }

    static List<Observation> read(String message, Catalog catalog, Pseudonyms pseudonyms) {
        MessageKind kind = MessageKind.of(message);
        if (kind == null) {
            return List.of();
        }
        var reader = new EvidenceReader(catalog, pseudonyms);
        reader.read(kind, message);
        return List.copyOf(reader.found);
    }

    private void read(MessageKind kind, String message) {
        String rest = kind.rest(message);
        switch (kind) {
            case TOMBSTONE_WARNING -> starting(WARNING, rest).ifPresent(head -> warning(rest, head));
            case TOMBSTONE_ABORT -> abort(message, true);
            case SLOW_READS -> list(EvidenceKind.SLOW_READ, message);
            case TIMED_OUT_READS -> list(EvidenceKind.TIMED_OUT_READ, message);
            case REPLICA_REPORT -> starting(REPORT, message).ifPresent(head -> report(message, head));
            case LARGE_RESULT -> starting(RESULT, rest).ifPresent(head -> result(rest, head));
            case FILTERING_PROTECTION ->
                starting(PROTECTION, rest)
                        .ifPresent(head -> add(
                                EvidenceKind.GUARDRAIL,
                                "replica_filtering_protection",
                                between(rest, head, PROTECTION_END),
                                0));
            case LARGE_PARTITION ->
                last(LARGE_END, rest)
                        .ifPresent(end -> partition(EvidenceKind.LARGE_PARTITION, rest, end.start(), size(end, 1)));
            case PARTITION_TOMBSTONES ->
                partition(
                        EvidenceKind.PARTITION_TOMBSTONES,
                        rest,
                        last(TOMBSTONES_END, rest).map(MatchResult::start).orElse(-1),
                        firstNumber(message));
            case SIZE_GUARDRAIL -> guardedPartition(EvidenceKind.LARGE_PARTITION, rest);
            case TOMBSTONE_GUARDRAIL -> guardedPartition(EvidenceKind.PARTITION_TOMBSTONES, rest);
            case COLLECTION_GUARDRAIL, GUARDRAIL ->
                starting(GUARDRAIL, message).ifPresent(head -> guardrail(kind, message, head));
            case LARGE_BATCH ->
                starting(LARGE_BATCH, rest)
                        .ifPresent(head -> batch(EvidenceKind.LARGE_BATCH, head.group(1), size(head, 2)));
            case WIDE_BATCH ->
                starting(WIDE_BATCH, rest)
                        .ifPresent(head -> batch(EvidenceKind.WIDE_BATCH, head.group(2), number(head, 1)));
            case AGGREGATION ->
                starting(AGGREGATED, rest)
                        .ifPresent(name -> add(
                                EvidenceKind.AGGREGATION,
                                "",
                                tables.find(name, true).name(),
                                1,
                                0));
            case OVERSIZED_WRITE -> oversized(rest, true);
            case PREPARED_DISCARDED ->
                add(EvidenceKind.PREPARED_DISCARDED, "", TableName.NONE, firstNumber(message), 0);
            case DROPPED_MESSAGES ->
                starting(DROPPED, rest).ifPresent(counts -> {
                    String verb = message.substring(0, message.indexOf(' '));
                    add(
                            EvidenceKind.DROPPED_MESSAGES,
                            VERBS.contains(verb) ? verb : "",
                            TableName.NONE,
                            number(counts, 1) + number(counts, 2),
                            0);
                });
            case GC_PAUSE ->
                starting(FIRST_NUMBER, rest)
                        .ifPresent(millis -> add(EvidenceKind.GC_PAUSE, "", TableName.NONE, 1, number(millis, 1)));
            case EXCEPTION -> thrown(message);
        }
    }

    private void warning(String text, MatchResult head) {
        MatchResult end = last(WARNING_END, text).orElse(null);
        String query = text.substring(head.end(), end == null ? text.length() : Math.max(head.end(), end.start()));
        Form form = end == null || query.length() > QUOTED_CHARACTERS
                ? Form.UNBOUNDED
                : query.length() == QUOTED_CHARACTERS ? Form.CUT : Form.WHOLE;
        Long token = end == null || end.group(1) == null ? null : Longs.tryParse(end.group(1));
        add(EvidenceKind.TOMBSTONE_WARNING, "", LoggedRead.of(query, form, true, token, tables), number(head, 1));
    }

    /** Values follow the query as well, so where several places look like its end, the token has to pick one. */
    private void abort(String message, boolean beforeValues) {
        String text = MessageKind.TOMBSTONE_ABORT.rest(withoutRepetition(message));
        List<LoggedRead> readings = ABORT_END
                .matcher(text)
                .results()
                .limit(MOST_ENDINGS)
                .map(end -> LoggedRead.of(
                        text.substring(0, end.start()), Form.WHOLE, beforeValues, Longs.tryParse(end.group(1)), tables))
                .toList();
        List<LoggedRead> sure = readings.size() == 1
                ? readings
                : readings.stream().filter(read -> read.key() != null).toList();
        LoggedRead read = sure.size() == 1 && readings.size() < MOST_ENDINGS
                ? sure.get(0)
                : LoggedRead.of(text, Form.UNBOUNDED, beforeValues, null, tables);
        add(EvidenceKind.TOMBSTONE_ABORT, "", read, firstNumber(message));
    }

    /** A stack trace repeats the text of its exception, once more for each exception that wraps it. */
    private static String withoutRepetition(String message) {
        Matcher again = THROWN.matcher(message);
        for (int i = 0; i < MOST_ENDINGS && again.find(); i++) {
            String own = message.substring(0, Math.max(0, message.lastIndexOf('\n', again.start())))
                    .stripTrailing();
            int trace = own.lastIndexOf("query aborted");
            if (trace > 0 && message.regionMatches(again.end(), own, 0, trace)) {
                return own;
            }
        }
        return message;
    }

    private void thrown(String message) {
        Matcher thrown = THROWN.matcher(message);
        if (!thrown.find()) {
            return;
        }
        String text = message.substring(thrown.end());
        boolean beforeValues =
                ONLY_CLASS_NAMES.matcher(message).region(0, thrown.start()).matches();
        MessageKind kind = MessageKind.of(text);
        if (kind == MessageKind.TOMBSTONE_ABORT) {
            abort(text, beforeValues);
        } else if (kind == MessageKind.OVERSIZED_WRITE) {
            oversized(kind.rest(text), beforeValues);
        }
    }

    private void list(EvidenceKind kind, String message) {
        ReadList list = ReadList.of(message);
        if (list == null) {
            return;
        }
        boolean first = true;
        for (ReadList.Listed entry : list.entries()) {
            Form form = entry.bounded() ? Form.WHOLE : Form.UNBOUNDED;
            LoggedRead read = LoggedRead.of(entry.query(), form, first || list.whole(), null, tables);
            add(new Evidence(
                    kind,
                    read.table().name(),
                    "",
                    read.signature(),
                    pseudonym(read.table(), read.key()),
                    entry.count(),
                    entry.total(),
                    entry.largest()));
            first = false;
        }
        add(kind, "unlisted", TableName.NONE, list.unlisted(), 0);
    }

    /**
     * Every replica logs its own tombstone warning, so the coordinator's is not matched. A replica does not log a size
     * warning, nor the abort of a read that it coordinates itself, so those are taken from the coordinator.
     */
    private void report(String message, MatchResult head) {
        LoggedRead read = between(message, head, REPORT_END);
        if (head.group(1).equals("scanned")) {
            add(EvidenceKind.TOMBSTONE_ABORT, Evidence.BY_COORDINATOR, read, number(head, 2));
        } else {
            String setting = head.group(3) == null ? "local_read_size" : "row_index_read_size";
            add(EvidenceKind.LARGE_READ, threshold(setting, head.group(4) != null), read, number(head, 2));
        }
    }

    /** The message gives only the threshold, which the result's size exceeded. */
    private void result(String text, MatchResult head) {
        Long bytes = Longs.tryParse(CharMatcher.inRange('0', '9').retainFrom(head.group(2)));
        add(
                EvidenceKind.LARGE_READ,
                threshold("coordinator_read_size", head.group(1).equals("failure")),
                LoggedRead.of(text.substring(head.end()).stripTrailing(), Form.OF_COORDINATOR, true, null, tables),
                bytes == null ? 0 : bytes);
    }

    private static String threshold(String setting, boolean failed) {
        return setting + (failed ? "_fail_threshold" : "_warn_threshold");
    }

    private LoggedRead between(String text, MatchResult head, Pattern ending) {
        String rest = text.substring(head.end());
        return last(ending, rest)
                .map(end -> LoggedRead.of(rest.substring(0, end.start()), Form.WHOLE, true, null, tables))
                .orElseGet(() -> LoggedRead.of(rest, Form.UNBOUNDED, true, null, tables));
    }

    private void guardedPartition(EvidenceKind kind, String text) {
        last(GUARDED_END, text)
                .ifPresent(end -> partition(kind, text, text.lastIndexOf(" on sstable ", end.start()), size(end, 1)));
    }

    /** @param keyEnd -1 if it is not known */
    private void partition(EvidenceKind kind, String text, int keyEnd, long size) {
        MatchResult name = starting(PARTITION, text).orElse(null);
        // The partitions of a secondary index are not those of its table, whose key would be blamed for them.
        if (name != null && name.group(3) == null) {
            keyed(kind, tables.find(name, true), keyEnd < name.end() ? null : text.substring(name.end(), keyEnd), size);
        }
    }

    /** The first key is that of the largest part. Keys in further tables may follow it, after a comma. */
    private void oversized(String text, boolean beforeValues) {
        starting(OVERSIZED, text).ifPresent(head -> {
            Matcher trace = TRACE.matcher(text);
            String key = text.substring(head.end(), trace.find(head.end()) ? trace.start() : text.length());
            boolean alone = !key.contains(", ") && !key.endsWith(" more.") && !key.contains("\n");
            keyed(
                    EvidenceKind.OVERSIZED_WRITE,
                    tables.find(new TableName(head.group(2), head.group(3)), beforeValues),
                    alone ? key : null,
                    number(head, 1));
        });
    }

    private void keyed(EvidenceKind kind, LoggedTables.Named named, @Nullable String key, long size) {
        Table table = named.definition();
        byte[][] parts = table == null || key == null ? null : new LoggedKeys(table, null).colonSeparated(key);
        add(kind, "", new LoggedRead(named, null, parts), size);
    }

    private void guardrail(MessageKind kind, String message, MatchResult head) {
        String bare = head.group(2) != null ? head.group(2) : head.group(3);
        LoggedTables.Named table = LoggedTables.Named.NOTHING;
        if (bare != null) {
            table = tables.find(new TableName("", bare), false);
        } else if (kind == MessageKind.COLLECTION_GUARDRAIL) {
            table = last(COLLECTION_END, message)
                    .map(name -> tables.find(name, false))
                    .orElse(table);
        }
        add(EvidenceKind.GUARDRAIL, GuardrailNames.known(head.group(1)), table.name(), 1, 0);
    }

    private void batch(EvidenceKind kind, String names, long size) {
        LoggedTables.NAME
                .matcher(names)
                .results()
                .limit(MOST_TABLES)
                .map(name -> tables.find(name, true).name())
                .distinct()
                .forEach(table -> add(kind, "", table, 1, size));
    }

    private void add(EvidenceKind kind, String detail, LoggedRead read, long size) {
        add(new Evidence(
                kind,
                read.table().name(),
                detail,
                read.signature(),
                pseudonym(read.table(), read.key()),
                1,
                size,
                size));
    }

    private void add(EvidenceKind kind, String detail, TableName table, long count, long size) {
        add(new Evidence(kind, table, detail, null, 0, count, size, size));
    }

    private void add(Evidence evidence) {
        if (evidence.count() > 0 && !TableName.isSystemKeyspace(evidence.table().keyspace())) {
            found.add(evidence);
        }
    }

    private long pseudonym(LoggedTables.Named named, byte @Nullable [][] key) {
        Table table = named.definition();
        return table == null || key == null ? 0 : pseudonyms.partition(table, key);
    }

    private static Optional<MatchResult> starting(Pattern pattern, String text) {
        Matcher matcher = pattern.matcher(text);
        return matcher.lookingAt() ? Optional.of(matcher) : Optional.empty();
    }

    private static Optional<MatchResult> last(Pattern pattern, String text) {
        return Streams.findLast(pattern.matcher(text).results());
    }

    private static long firstNumber(String message) {
        Matcher number = FIRST_NUMBER.matcher(message);
        return number.find() ? number(number, 1) : 0;
    }

    private static long number(MatchResult match, int group) {
        return Long.parseLong(match.group(group));
    }

    /** In bytes, from the two groups of {@link #SIZE}. */
    private static long size(MatchResult match, int group) {
        String unit = match.group(group + 1);
        int power = unit == null ? 0 : "KMGT".indexOf(unit.charAt(0)) + 1;
        return Math.round(Math.scalb(Double.parseDouble(match.group(group).replace(',', '.')), 10 * power));
    }
}
