package io.cqlens.core.redact;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;

/**
 * Every kind of message that holds values, as a node prints it, with one value in every position. They are about the
 * table of {@link #SCHEMA}.
 *
 * @param quoted whether it is Cassandra 4.1 or later
 */
public record NodeLines(String value, boolean quoted) {
    public static final String SCHEMA = """
            CREATE KEYSPACE mail WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1};
            CREATE TABLE mail.inbox (owner text, day int, name text, body text, m map<text, int>, PRIMARY KEY ((owner, day), name));
            """;

    /** The statement that a client sent to cause them, whose markers all stand for the value. */
    static final String SENT =
            "SELECT * FROM mail.inbox WHERE owner = ? AND day = 7 AND name > ? AND body = ? ALLOW FILTERING";

    private static final String SLOW = ">, time 812 msec - slow timeout 500 msec";
    private static final String TRACE = "\n\tat org.apache.cassandra.db.Mutation.apply(Mutation.java:1)";

    public List<String> all() {
        String query = query("*");
        String element = query("m[" + literal() + "]");
        String scan =
                "SELECT * FROM mail.inbox WHERE token(owner, day) > token(" + literal() + ", 7) LIMIT 5000" + ending();
        String key = value.replace(":", "\\:") + (value.endsWith("\\") || value.endsWith("!") ? "!" : "") + ":7";
        String abort = "Scanned over 100001 tombstones during query '" + query + "' (last scanned row token was "
                + token() + " and partion key was ((" + value + ", 7), " + value + ")); query aborted";
        String oversized = " an oversized mutation (17825792/16777216) for keyspace: mail. Top keys are: inbox." + key;
        String exceeds = ", this exceeds the warning threshold of 1.";
        return List.of(
                warning(query),
                warning(element),
                warning(scan),
                abort,
                abort + "\norg.apache.cassandra.db.filter.TombstoneOverwhelmingException: " + abort + TRACE,
                "Exception in thread Thread[ReadStage-1,5,main]\njava.lang.AssertionError: " + value + TRACE
                        + "\nCaused by: org.apache.cassandra.db.filter.TombstoneOverwhelmingException: " + abort
                        + TRACE,
                "1 operations were slow in the last 5001 msecs:\n<" + query + SLOW,
                "4 operations were slow in the last 5001 msecs:\n<" + query + SLOW + "\n<" + element + SLOW + "\n<"
                        + scan
                        + ">, was slow 4 times: avg/min/max 640/510/905 msec - slow timeout 500 msec/cross-node\n... (1 were dropped)",
                "1 operations timed out in the last 5001 msecs:\n<" + query
                        + ">, total time 5012 msec, timeout 5000 msec",
                "1 nodes scanned up to 4810 tombstones and issued tombstone warnings for query " + query
                        + " (see tombstone_warn_threshold)",
                "1 nodes scanned over 100001 tombstones and aborted the query " + query
                        + " (see tombstone_failure_threshold)",
                "1 nodes loaded over 900 bytes and aborted the query " + query
                        + " (see local_read_size_fail_threshold)",
                "1 nodes loaded over 900 bytes in RowIndexEntry and issued warnings for query " + query
                        + " (see row_index_size_warn_threshold)",
                "Read on table mail.inbox has exceeded the size warning threshold of 1,024 bytes with query SELECT * FROM mail.inbox WHERE (owner, day) = ("
                        + inQuotes() + ", 7) AND body = " + value + " AND name > " + inQuotes() + " AND body = "
                        + inQuotes() + " LIMIT 5000",
                "Replica filtering protection has cached over 2000 rows during query " + query
                        + ". (See 'cached_replica_rows_warn_threshold' in cassandra.yaml.)",
                "Writing large partition mail/inbox:" + key + " (131.250MiB) to sstable /data/nb-9-big-Data.db",
                "Writing 120400 tombstones to mail/inbox:" + key + " in sstable /data/nb-4-big-Data.db",
                "Guardrail partition_size violated: Partition mail.inbox:" + key
                        + " on sstable /data/nb-9-big-Data.db has size 137625600" + exceeds,
                "Guardrail partition_tombstones violated: Partition mail.inbox:" + key
                        + " on sstable /data/nb-4-big-Data.db has 120400 tombstones" + exceeds,
                "Guardrail collection_size violated: Detected collection m in row ((" + inQuotes() + ", 7), "
                        + inQuotes() + ") in table mail.inbox of size 9KiB" + exceeds,
                "Guardrail items_per_collection violated: Detected collection m in row ((" + inQuotes() + ", 7), "
                        + inQuotes() + ") in table mail.inbox with 9 items" + exceeds,
                "Exception in thread Thread[MutationStage-1,5,main]\norg.apache.cassandra.db.MutationExceededMaxSizeException: Rejected"
                        + oversized + TRACE,
                "Failed to apply mutation locally : \norg.apache.cassandra.db.MutationExceededMaxSizeException: Encountered"
                        + oversized + TRACE);
    }

    /** The token of the partition, which is as private as its key. */
    public long token() {
        return Murmur3.token(PartitionKey.bytes(new byte[][] {value.getBytes(UTF_8), {0, 0, 0, 7}}));
    }

    private String warning(String query) {
        return "Read 12 live rows and 4810 tombstone cells for query %1.512s; token %d (see tombstone_warn_threshold)"
                .formatted(query, token());
    }

    private String query(String columns) {
        String where = quoted
                ? "owner = %1$s AND day = 7 AND name > %1$s AND body = %1$s"
                : "owner, day = %1$s, 7 AND body = %1$s AND name > %1$s";
        return "SELECT " + columns + " FROM mail.inbox WHERE " + where.formatted(literal()) + " LIMIT 5000" + ending();
    }

    private String ending() {
        return quoted ? " ALLOW FILTERING" : "";
    }

    private String literal() {
        return quoted ? inQuotes() : value;
    }

    private String inQuotes() {
        return "'" + value.replace("'", "''") + "'";
    }
}
