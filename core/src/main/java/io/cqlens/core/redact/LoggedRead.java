package io.cqlens.core.redact;

import io.cqlens.core.event.ReadSignature;
import io.cqlens.core.event.Statement.Operator;
import io.cqlens.core.event.Statement.Restriction;
import io.cqlens.core.schema.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a query in a node's message says of the read.
 *
 * <p>One thing is assumed, since nothing in an unquoted text could prove it: a LIMIT or ALLOW FILTERING at the very end
 * is the node's, and not the end of a value. Every paged read has a LIMIT.
 *
 * @param signature null where the text can be read in more than one way
 * @param key likewise, and for a range of partitions
 */
record LoggedRead(LoggedTables.Named table, @Nullable ReadSignature signature, byte @Nullable [][] key) {
    /** How much of the query a message holds, and in what form. */
    enum Form {
        /** All of it. From 4.1 on it ends in ALLOW FILTERING and quotes its values. */
        WHOLE,
        /** Its beginning, which does not show whether values are quoted. */
        CUT,
        /** The coordinator's own rendering, which quotes the key but not the filters. */
        OF_COORDINATOR,
        /** Where the query ends is not known, so only its table can be told. */
        UNBOUNDED
    }

    private static final LoggedRead UNREADABLE = new LoggedRead(LoggedTables.Named.NOTHING, null, null);
    private static final int LONGEST_QUERY = 200_000;
    private static final int LONGEST_ENDING = 130;
    private static final int MOST_KEY_ENDS = 16;
    private static final String WHERE = " WHERE ";
    private static final Pattern FROM = Pattern.compile(" FROM " + LoggedTables.NAME.pattern() + "(?= |\\z)");
    private static final Pattern COLUMN_LIST = Pattern.compile("SELECT (?:[\\w*,]++|\"[^\"]*+\"| (?!FROM ))*+");
    private static final Pattern ENDING = Pattern.compile(
            "(?: GROUP LIMIT \\d++)?(?: GROUP PER PARTITION LIMIT \\d++)?(?: LIMIT \\d++)?(?: PER PARTITION LIMIT \\d++)?( ALLOW FILTERING)?\\z");
    private static final Pattern AFTER_KEY = Pattern.compile(" AND | LIMIT |\\z");

    /** The key at the start of a WHERE clause, and where the other restrictions begin. */
    private record Partition(byte @Nullable [][] key, int end, boolean doubtful) {}

    /**
     * @param beforeValues whether no customer value comes before the query in its message
     * @param token that of the last partition read, if the message gives it
     */
    static LoggedRead of(String query, Form form, boolean beforeValues, @Nullable Long token, LoggedTables tables) {
        Matcher columns = COLUMN_LIST.matcher(query);
        if (!columns.lookingAt()) {
            return UNREADABLE;
        }
        // The column list holds a value if it selects an element, as in m['a']. The table is then sure only if it is
        // the one thing in the whole query that looks like a table.
        boolean afterValue = query.startsWith("[", columns.end());
        Matcher from = FROM.matcher(query).region(columns.end(), query.length());
        if (!(afterValue ? form != Form.CUT && form != Form.UNBOUNDED && from.find() : from.lookingAt())) {
            return UNREADABLE;
        }
        MatchResult name = from.toMatchResult();
        if (afterValue ? from.find() : form == Form.CUT && name.end() == query.length()) {
            return UNREADABLE;
        }
        LoggedTables.Named named = tables.find(name, beforeValues && !afterValue);
        Table table = named.definition();
        return table == null || form == Form.UNBOUNDED || query.length() > LONGEST_QUERY
                ? new LoggedRead(named, null, null)
                : restricted(named, table, query.substring(name.end()), form, token);
    }

    private static LoggedRead restricted(
            LoggedTables.Named named, Table table, String rest, Form form, @Nullable Long token) {
        boolean cut = form == Form.CUT;
        Matcher ending = ENDING.matcher(rest).region(Math.max(0, rest.length() - LONGEST_ENDING), rest.length());
        boolean ends = !cut && ending.find();
        boolean quoted = ends && form == Form.WHOLE && ending.group(1) != null;
        String body = ends ? rest.substring(0, ending.start()) : rest;
        if (!body.startsWith(WHERE)) {
            return new LoggedRead(
                    named, body.isEmpty() ? new ReadSignature(false, List.of(), false, false) : null, null);
        }
        String where = body.substring(WHERE.length());
        var clauses = new LoggedClauses(table, where);
        var keys = new LoggedKeys(table, token);
        Partition partition = quoted || form != Form.WHOLE ? quotedKey(table, where, clauses, keys) : null;
        if (!quoted && form != Form.OF_COORDINATOR && (partition == null || partition.key() == null || token == null)) {
            Partition plain = plainKey(table, where, clauses, keys, token != null, cut);
            partition = plain != null || partition == null ? plain : new Partition(null, partition.end(), true);
        }
        List<LoggedClauses.Clause> found = partition == null
                ? clauses.from(0, quoted, false, cut)
                : clauses.from(partition.end(), quoted, partition.doubtful(), cut);
        return new LoggedRead(
                named,
                found == null ? null : sureSignature(table, partition != null, found, cut),
                partition == null ? null : partition.key());
    }

    /** Reads {@code day = 7 AND sensor = 'north gate'}. */
    private static @Nullable Partition quotedKey(Table table, String where, LoggedClauses clauses, LoggedKeys keys) {
        List<String> parts = new ArrayList<>();
        int end = 0;
        for (String column : table.partitionKey()) {
            if (!parts.isEmpty() && !where.startsWith(LoggedClauses.AND, end)) {
                return null;
            }
            LoggedClauses.Columns name = clauses.columns(parts.isEmpty() ? 0 : end + LoggedClauses.AND.length());
            if (!name.names().equals(List.of(column)) || !where.startsWith(" = ", name.end())) {
                return null;
            }
            int start = name.end() + " = ".length();
            end = clauses.endOfQuoted(start);
            if (end < 0) {
                return parts.size() + 1 < table.partitionKey().size()
                        ? null
                        : new Partition(null, where.length(), false);
            }
            String value = where.substring(start, end);
            boolean inQuotes = value.length() > 1 && value.startsWith("'") && value.endsWith("'");
            parts.add(inQuotes ? value.substring(1, value.length() - 1).replace("''", "'") : value);
        }
        return new Partition(keys.of(parts), end, false);
    }

    /** Reads {@code day, sensor = 7, north gate}. */
    private static @Nullable Partition plainKey(
            Table table, String where, LoggedClauses clauses, LoggedKeys keys, boolean hasToken, boolean cut) {
        LoggedClauses.Columns names = clauses.columns(0);
        if (!names.names().equals(table.partitionKey()) || !where.startsWith(" = ", names.end())) {
            return null;
        }
        int start = names.end() + " = ".length();
        Matcher ends = AFTER_KEY.matcher(where);
        for (int tried = 0, at = start;
                hasToken && tried < MOST_KEY_ENDS && at <= where.length() && ends.find(at);
                tried++) {
            byte[][] key = keys.commaSeparated(where.substring(start, ends.start()));
            if (key != null) {
                return new Partition(key, ends.start(), false);
            }
            at = ends.start() + 1;
        }
        boolean free = clauses.mayHoldText(names.names());
        int end = clauses.endOfPlain(start, free);
        boolean sure = !hasToken && (end == where.length() ? !cut : !free);
        return new Partition(sure ? keys.commaSeparated(where.substring(start, end)) : null, end, free);
    }

    /** Takes the doubtful clauses once as clauses and once as part of a value, and keeps what holds either way. */
    private static @Nullable ReadSignature sureSignature(
            Table table, boolean keyed, List<LoggedClauses.Clause> clauses, boolean cut) {
        ReadSignature most = signature(table, keyed, clauses, cut);
        ReadSignature least = signature(
                table,
                keyed,
                clauses.stream().filter(clause -> !clause.doubtful()).toList(),
                cut);
        if (cut && !least.onePartition()) {
            // The part that was cut off may complete the key, or hold the bounds that keep an index to one partition.
            boolean mayBeKeyed = least.where().isEmpty()
                    || !table.indexes().isEmpty()
                    || least.where().stream()
                            .allMatch(one -> table.partitionKey().contains(one.column()));
            if (mayBeKeyed) {
                return null;
            }
        }
        if (most.equals(least)) {
            return most;
        }
        return most.onePartition() != least.onePartition() || least.where().isEmpty()
                ? null
                : new ReadSignature(least.onePartition(), least.where(), false, true);
    }

    private static ReadSignature signature(
            Table table, boolean keyed, List<LoggedClauses.Clause> clauses, boolean cut) {
        List<Restriction> where = new ArrayList<>();
        List<String> bounds = new ArrayList<>();
        for (LoggedClauses.Clause clause : clauses) {
            clause.columns().forEach(column -> where.add(new Restriction(column, clause.operator())));
            if (clause.operator() == Operator.TOKEN) {
                bounds.add(clause.value());
            }
        }
        List<String> key = table.partitionKey();
        // An index query within one partition runs as a range from that key to itself.
        boolean onePartition = keyed
                || (bounds.size() == 2
                        && bounds.get(0).startsWith("token(")
                        && bounds.get(0).equals(bounds.get(1)))
                || key.stream()
                        .allMatch(column -> where.contains(new Restriction(column, Operator.EQ))
                                || where.contains(new Restriction(column, Operator.IN)));
        where.removeIf(one -> onePartition && key.contains(one.column()));
        return new ReadSignature(onePartition, where, clauses.stream().anyMatch(LoggedClauses.Clause::reversed), cut);
    }
}
