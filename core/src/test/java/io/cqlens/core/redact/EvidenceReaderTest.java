package io.cqlens.core.redact;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.cqlens.core.event.Evidence;
import io.cqlens.core.event.Operation;
import io.cqlens.core.event.ReadSignature;
import io.cqlens.core.event.Statement.Operator;
import io.cqlens.core.event.Statement.Restriction;
import io.cqlens.core.schema.TableName;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EvidenceReaderTest {
    private static final String SCHEMA = Traffic.SHOP + """
            CREATE TABLE k.inbox (owner text, seq int, body text, m map<text, int>, PRIMARY KEY (owner, seq));
            CREATE TABLE k.pairs (a text, b text, PRIMARY KEY ((a, b)));
            CREATE INDEX by_body ON k.inbox (body);
            """;
    private static final String SLOW = ">, time 812 msec - slow timeout 500 msec";
    private static final String ABORT =
            "Scanned over 100001 tombstones during query 'SELECT * FROM k.t WHERE id = 7 LIMIT 5000'"
                    + " (last scanned row token was 1634052884888577606 and partion key was (7)); query aborted";
    private static final String TRACE = "\n\tat org.apache.cassandra.db.ReadCommand.run(ReadCommand.java:1)";

    private final Traffic traffic = new Traffic(SCHEMA);

    /** Each row gives the kind, table, detail, count and size. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Writing large partition k/t:7 (131.250MiB) to sstable /d/nb-9-big-Data.db | LARGE_PARTITION k.t  1 137625600
            Writing large partition k/t:7 (1,500GiB) to sstable /d/nb-9-big-Data.db | LARGE_PARTITION k.t  1 1610612736
            Writing 120400 tombstones to k/t:7 in sstable /d/nb-4-big-Data.db | PARTITION_TOMBSTONES k.t  1 120400
            Guardrail partition_size violated: Partition k.t:7 on sstable /d/x.db has size 137625600, this exceeds the warning threshold of 1. Too large. | LARGE_PARTITION k.t  1 137625600
            Guardrail partition_tombstones violated: Partition k.t:7 on sstable /d/x.db has 120400 tombstones, this exceeds the warning threshold of 1. | PARTITION_TOMBSTONES k.t  1 120400
            Guardrail page_size violated: Query for table inbox with page size 9000 exceeds warning threshold of 5000. | GUARDRAIL k.inbox page_size 1 0
            Guardrail partition_keys_in_select violated: Aborting query with partition keys in IN clause on table t, number of partition keys 9 exceeds fail threshold of 5. | GUARDRAIL k.t partition_keys_in_select 1 0
            Guardrail maximum_timestamp violated: The modification to table t has a timestamp 99 after the maximum allowable warning threshold 1h | GUARDRAIL k.t maximum_timestamp 1 0
            Guardrail collection_size violated: Detected collection tags in row 7 in table k.t of size 9KiB, this exceeds the warning threshold of 1KiB. | GUARDRAIL k.t collection_size 1 0
            Guardrail allow_filtering violated: Querying with ALLOW FILTERING is not allowed | GUARDRAIL  allow_filtering 1 0
            Guardrail of_a_later_release violated: Query for table other with page size 9 | GUARDRAIL   1 0
            Batch for [k.t] is of size 57.813KiB, exceeding specified threshold of 50.000KiB by 7.813KiB. (see batch_size_fail_threshold) | LARGE_BATCH k.t  1 59201
            Unlogged batch covering 40 partitions detected against tables [k.t, k.inbox]. You should use a logged batch | WIDE_BATCH k.t  1 40; WIDE_BATCH k.inbox  1 40
            Aggregation query used on multiple partition keys (IN restriction) on table k.t, aggregation type: AGGREGATE_EVERYTHING | AGGREGATION k.t  1 0
            Rejected an oversized mutation (17825792/16777216) for keyspace: k. Top keys are: t.7 | OVERSIZED_WRITE k.t  1 17825792
            Replica filtering protection has cached over 2000 rows during query SELECT * FROM k.t WHERE n = 1 LIMIT 9. (See 'cached_replica_rows_warn_threshold' in cassandra.yaml.) | GUARDRAIL k.t replica_filtering_protection 1 0
            2 nodes scanned over 100001 tombstones and aborted the query SELECT * FROM k.t ALLOW FILTERING (see tombstone_failure_threshold) | TOMBSTONE_ABORT k.t coordinator 1 100001
            1 nodes loaded over 900 bytes and aborted the query SELECT * FROM k.t ALLOW FILTERING (see local_read_size_fail_threshold) | LARGE_READ k.t local_read_size_fail_threshold 1 900
            1 nodes loaded over 900 bytes in RowIndexEntry and issued warnings for query SELECT * FROM k.t ALLOW FILTERING  (see row_index_size_warn_threshold) | LARGE_READ k.t row_index_read_size_warn_threshold 1 900
            Read on table k.t has exceeded the size failure threshold of 1,048,576 bytes with query SELECT * FROM k.t WHERE id IN (1, 2) | LARGE_READ k.t coordinator_read_size_fail_threshold 1 1048576
            310 prepared statements discarded in the last minute because cache limit reached (31 MB) | PREPARED_DISCARDED   310 0
            MUTATION_REQ messages were dropped in last 5000 ms: 2 internal and 84 cross node. Mean internal dropped latency: 0 ms | DROPPED_MESSAGES  MUTATION_REQ 86 0
            G1 Young Generation GC in 640ms.  G1 Eden Space: 1 -> 0; | GC_PAUSE   1 640
            ZGC Cycles GC in 9000ms.  ZHeap: 1 -> 0 | ``
            2 nodes scanned up to 4810 tombstones and issued tombstone warnings for query SELECT * FROM k.t ALLOW FILTERING (see tombstone_warn_threshold) | ``
            Aggregation query used without partition key | ``
            Writing large partition system/batches:7 (131.250MiB) to sstable /d/nb-9-big-Data.db | ``
            Writing large partition k/inbox.by_body:x (131.250MiB) to sstable /d/nb-9-big-Data.db | ``
            Writing Memtable-t@1(1KiB serialized bytes) | ``
            """)
    void readsEachKindOfLine(String line, String expected) {
        assertThat(summary(traffic.log(line))).isEqualTo(expected);
        assertThat(NodeMessages.isUnfinished(line)).isFalse();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT v FROM k.t WHERE id = 7 | SELECT v FROM k.t WHERE id = 7
            SELECT v FROM k.t | SELECT v FROM k.t LIMIT 5000
            SELECT v FROM k.t WHERE token(id) > 1 | SELECT v FROM k.t WHERE token(id) > token(3) AND token(id) <= -12 LIMIT 5000 ALLOW FILTERING
            SELECT * FROM k.inbox | SELECT * FROM k.inbox WHERE token(owner) > token(a b) AND token(owner) <= -12 LIMIT 5000
            SELECT * FROM k.t WHERE tags CONTAINS 'a' AND m CONTAINS KEY 1 AND m[1] = 'x' | SELECT * FROM k.t WHERE tags CONTAINS 'a' AND m CONTAINS KEY 1 AND m[1] = 'x' LIMIT 1 ALLOW FILTERING
            SELECT * FROM k.orders WHERE region = 'a, b' AND day = '2026-01-02' | SELECT * FROM k.orders WHERE region, day = a, b, 2026-01-02 LIMIT 5000
            SELECT * FROM k.orders WHERE region = 'a' AND day = '2026-01-02' AND c1 = 1 AND c2 IN ('x', 'y') | SELECT * FROM k.orders WHERE region = 'a' AND day = '2026-01-02' AND (c1, c2) IN ((1, 'x'), (1, 'y')) LIMIT 9 ALLOW FILTERING
            SELECT * FROM k.orders WHERE region = 'a' | SELECT * FROM k.orders WHERE region = 'a' LIMIT 9 ALLOW FILTERING
            SELECT * FROM k.inbox WHERE owner = 'a AND b' | SELECT * FROM k.inbox WHERE owner = a AND b LIMIT 5 PER PARTITION LIMIT 1
            SELECT * FROM k.inbox WHERE owner = 'a' ORDER BY seq DESC | SELECT * FROM k.inbox WHERE owner = 'a' ORDER BY seq DESC LIMIT 5 ALLOW FILTERING
            SELECT m['x'] FROM k.inbox WHERE owner = 'a' | SELECT m['x'] FROM k.inbox WHERE owner = 'a' LIMIT 5 ALLOW FILTERING
            """)
    void aLoggedReadHasTheSignatureAndKeyOfTheStatement(String sent, String logged) {
        Operation operation = traffic.operation(sent);

        Evidence read = slow(logged);

        assertThat(read.read()).isEqualTo(ReadSignature.of(operation.statement(), operation.table()));
        assertThat(read.key())
                .isEqualTo(Arrays.stream(operation.keys().partitions()).sum());
    }

    @Test
    void anIndexQueryWithinAPartitionReadsOnePartition() {
        assertThat(
                        slow("SELECT * FROM k.inbox WHERE token(owner) >= token('a') AND token(owner) <= token('a') AND body = 'x' LIMIT 5 ALLOW FILTERING")
                                .read())
                .isEqualTo(new ReadSignature(true, List.of(new Restriction("body", Operator.EQ)), false, false));
    }

    @Test
    void unquotedTextThatCanBeReadTwoWaysGivesNoKeyOrSignature() {
        assertThat(slow("SELECT * FROM k.inbox WHERE owner = a AND seq > 5 LIMIT 9"))
                .extracting(Evidence::key, Evidence::read)
                .containsExactly(0L, null);
        assertThat(slow("SELECT * FROM k.pairs WHERE a, b = x, y, z LIMIT 9").key())
                .isZero();
        assertThat(slow("SELECT * FROM k.inbox WHERE owner = 'caf?' LIMIT 9 ALLOW FILTERING")
                        .key())
                .as("a log that is not in UTF-8")
                .isZero();
    }

    @Test
    void aListGivesEachEntryAndCountsThoseLeftOut() {
        String list = """
                5 operations timed out in the last 5001 msecs:
                <SELECT * FROM k.t WHERE id = 1>, total time 5012 msec, timeout 5000 msec
                <SELECT * FROM system.local>, total time 5012 msec, timeout 5000 msec
                <SELECT * FROM other.t WHERE id = 2> timed out 3 times, avg/min/max 5030/5004/5071 msec, timeout 5000 msec/cross-node
                ... (2 were dropped)""";

        List<Evidence> found = traffic.log(list);

        assertThat(summary(found))
                .isEqualTo("TIMED_OUT_READ k.t  1 5012; TIMED_OUT_READ other.t  3 5071; TIMED_OUT_READ  unlisted 2 0");
        assertThat(found.get(1).total()).isEqualTo(15_090);
        assertThat(traffic.log(list.replace("\n", " \r\n") + "\r\n")).isEqualTo(found);
        assertThat(NodeMessages.isUnfinished(list)).isFalse();
        assertThat(NodeMessages.isUnfinished(list.substring(0, list.lastIndexOf('\n'))))
                .isTrue();
    }

    @Test
    void anAbortCountsOnceWhereverItStands() {
        String thrown = "org.apache.cassandra.db.filter.TombstoneOverwhelmingException: " + ABORT + TRACE;
        String headline = "Uncaught exception on thread Thread[ReadStage-1,5,main]\n";
        List<Evidence> plain = traffic.log(ABORT);

        assertThat(plain)
                .extracting(Evidence::key)
                .containsExactly(traffic.operation("SELECT * FROM k.t WHERE id = 7")
                        .keys()
                        .partitions()[0]);
        assertThat(traffic.log(ABORT + "\n" + thrown)).isEqualTo(plain);
        assertThat(traffic.log(headline + thrown)).isEqualTo(plain);
        assertThat(traffic.log(headline + "java.lang.RuntimeException: " + thrown + "\nCaused by: " + thrown))
                .isEqualTo(plain);
    }

    @Test
    void aTableIsNamedIfTheSchemaHasItOrHasNothingOfItsKeyspace() {
        assertThat(slow("SELECT * FROM \"Other\".t WHERE id = 1"))
                .extracting(Evidence::table, Evidence::read, Evidence::key)
                .containsExactly(new TableName("Other", "t"), null, 0L);
        assertThat(slow("SELECT * FROM k.dropped WHERE id = 1").table()).isEqualTo(TableName.NONE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                " AND ",
                " AND seq > ",
                ", ",
                "'",
                "\"",
                " ",
                "\n",
                "9",
                " LIMIT 1",
                " FROM k.",
                " (1",
                "; token 1",
                ":",
                SLOW + "\n<SELECT ",
                ">, time 1 msec - slow timeout 1 msec ",
                "' (last scanned row token was 1 and partion key was (",
                "TombstoneOverwhelmingException: ",
                "a: "
            })
    @Timeout(60)
    void aHugeValueIsReadWithoutBacktracking(String piece) {
        String value = piece.repeat(60_000 / piece.length());
        for (String message : new NodeLines(value, false).all()) {
            assertThat(traffic.log(message)).as(message.substring(0, 40)).hasSizeLessThan(5);
            var unused = NodeMessages.isUnfinished(message);
        }
    }

    private Evidence slow(String query) {
        return Iterables.getOnlyElement(
                traffic.log("1 operations were slow in the last 5001 msecs:\n<" + query + SLOW));
    }

    private static String summary(List<Evidence> found) {
        return found.stream()
                .map(event -> "%s %s %s %d %d"
                        .formatted(event.kind(), event.table(), event.detail(), event.count(), event.largest()))
                .collect(Collectors.joining("; "));
    }
}
