package io.cqlens.ingest;

import static io.cqlens.ingest.AuditLines.append;
import static io.cqlens.ingest.AuditLines.line;
import static io.cqlens.ingest.AuditLines.member;
import static io.cqlens.ingest.AuditLines.statement;
import static io.cqlens.ingest.AuditLines.summary;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.cqlens.core.document.Severity;
import io.cqlens.core.event.Consistency;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.schema.SchemaLoader;
import io.cqlens.ingest.cluster.ClusterView;
import io.cqlens.ingest.entry.LogEntry;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import net.openhft.chronicle.queue.rollcycles.LegacyRollCycles;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A record of 20 MiB, between two ordinary ones, in each kind of log. */
@Tag("slow")
class LongRecordsTest {
    private static final int MIB = 1 << 20;
    private static final String READ = "SELECT v FROM shop.t WHERE k = 'a'";
    private static final ClusterView CLUSTER =
            new ClusterView(SchemaLoader.load("""
            CREATE KEYSPACE shop WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 3};
            CREATE TABLE shop.t (k text PRIMARY KEY, v text, w text, x text, b blob);""").schema(), 1, null, "");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"canary ", "canary\n"})
    void aValueInText(String word) {
        opens("oversized-value", text(line(1, update("'" + fill(word + "x".repeat(999), 20 * MIB) + "'"))));
    }

    @Test
    void aBlobInTextIsSeenToPassFiveMebibytes() {
        opens("oversized-value", text(line(1, "UPDATE shop.t SET b = 0x" + fill("ab", 40 * MIB) + " WHERE k = 'a'")));
    }

    @ParameterizedTest
    @ValueSource(strings = {" ", "\n"})
    void aBatchInText(String separator) {
        opens(
                "batch-oversized",
                text(line(1, "BEGIN BATCH" + separator + String.join(";" + separator, members()) + " APPLY BATCH")));
    }

    @Test
    void aValueInTheLastMemberOfABatchInText() {
        opens(
                "oversized-value",
                text(line(1, "BEGIN BATCH " + update("'a'") + ";\n" + longUpdate() + ";\nAPPLY BATCH")));
    }

    @Test
    void aValueThatAContainerRuntimeHasSplit() {
        String head = "2026-03-02T10:00:00.000Z stdout ";
        String pieces = Splitter.fixedLength(16_384)
                .splitToStream(statement(1, longUpdate()))
                .map(piece -> head + "P " + piece + "\n")
                .collect(joining());

        opens(
                "oversized-value",
                append(
                        folder.resolve("audit.log"),
                        head + "F " + line(0, READ) + pieces + head + "F \n" + head + "F " + line(2, READ)));
    }

    @Test
    void aValueInAMemberOfAProtocolBatchInABinaryAuditLog() {
        try (var writer = writer()) {
            writer.audit(
                    statement(0, READ),
                    summary(1, "b", 2),
                    member(1, "b", update("'a'")),
                    member(1, "b", longUpdate()),
                    statement(2, READ));
        }

        opens("oversized-value", folder);
    }

    @Test
    void aLiteralInFql() {
        opens("oversized-value", fql(writer -> writer.queries(longUpdate())));
    }

    @Test
    void boundValuesInFqlLeaveTheKeyAndTheOptionsBehindThemWhole() {
        byte[] value = fill("canary", 9 * MIB).getBytes(UTF_8);
        ByteBuffer options = ByteBuffer.allocate(41 * MIB)
                .putShort((short) 6)
                .put((byte) 0x21)
                .putShort((short) 4);
        for (byte[] bound : List.of(value, Arrays.copyOf(value, 20 * MIB), value, new byte[] {'a'})) {
            options.putInt(bound.length).put(bound);
        }
        options.putLong(QueueWriter.START * 1000);
        Path log = fql(writer -> writer.query(
                "UPDATE t SET v = ?, w = ?, x = ? WHERE k = ?", 4, Arrays.copyOf(options.array(), options.position())));

        Replayed read = opens("oversized-value", log);
        assertThat(read.events().get(1).envelope().consistency()).isEqualTo(Consistency.LOCAL_QUORUM);
        assertThat(read.events().get(1).operations().get(0).write().timestamp()).isEqualTo(QueueWriter.START * 1000);
        assertThat(read.events().get(1).operations().get(0).keys().partitions())
                .hasSize(1)
                .isEqualTo(read.events().get(0).operations().get(0).keys().partitions());
        assertThat(Reading.of(log).rows().get(1).request().queries().get(0).values().stream()
                        .mapToInt(held -> held.length)
                        .sum())
                .isLessThan(LogEntry.MAX_BYTES);
    }

    @Test
    void aBatchOfLiteralsInFql() {
        opens("batch-oversized", fql(writer -> writer.batch("UNLOGGED", members())));
    }

    @Test
    void aBatchOfBoundValuesInFql() {
        List<String> members = IntStream.range(0, 2_000)
                .mapToObj(key -> "UPDATE t SET v = ? WHERE k = 'canary" + key + "'")
                .toList();

        opens("batch-oversized", fql(writer -> writer.batch("UNLOGGED", members, new byte[10_500])));
    }

    /** The lost middle holds one quote, so the words of the second value stand where names do. */
    @Test
    void showsNoNameThatTheSchemaLacks() {
        String cql = "UPDATE shop.t SET v = '" + fill("x", 15 * MIB) + "', w = $$" + fill("x", 5 * MIB)
                + "' WHERE canary = 1 -- $$ WHERE k = 'a'";

        Replayed read = Replayed.of(text(line(1, cql)), CLUSTER);

        assertThat(read.events().get(1).envelope().outcome()).isEqualTo(Outcome.UNPARSED);
        assertThat(read.toString()).doesNotContain("canary");
    }

    @Test
    void skipsWhatMakesNoStatementInAQueue() {
        assertThat(Reading.of(fql(writer -> writer.queries(fill("x", 20 * MIB))))
                        .texts())
                .containsExactly(READ, "skipped record-too-large", READ);
    }

    @Test
    void aLongLineOfAnotherKindLeavesTheRecordBeforeItWhole() {
        assertThat(Reading.of(text(fill("x", 20 * MIB) + "\n")).texts())
                .containsExactly(READ, "skipped record-too-large", READ);
    }

    @Test
    void recordsLargerThanTheHeapAreJudged() throws Exception {
        Path text = append(
                folder.resolve("text/audit.log"),
                line(0, READ) + line(1, "UPDATE shop.t SET v = '").strip());
        for (int i = 0; i < 100; i++) {
            append(text, fill("x", MIB));
        }
        append(text, "' WHERE k = 'a'\n");
        Path fql = folder.resolve("fql");
        try (var writer = new QueueWriter(fql, LegacyRollCycles.HOURLY, 512 * MIB)) {
            writer.queries(READ)
                    .batch("LOGGED", Collections.nCopies(5, "UPDATE t SET v = ? WHERE k = 'a'"), new byte[20 * MIB]);
        }

        Process reader = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin/java").toString(),
                        "-Xmx96m",
                        "-XX:+UseSerialGC",
                        "-cp",
                        System.getProperty("java.class.path"),
                        SmallHeap.class.getName(),
                        text.toString(),
                        fql.toString())
                .redirectErrorStream(true)
                .start();

        assertThat(reader.inputReader().lines()).containsSubsequence("oversized-value", "oversized-value");
        assertThat(reader.waitFor()).isZero();
    }

    /** Prints the rules that each log breaks. An agent has a third more heap than this is given. */
    static final class SmallHeap {
        private SmallHeap() {}

        public static void main(String[] logs) {
            for (String log : logs) {
                Replayed.of(Path.of(log), CLUSTER).findings("t").forEach(found -> System.out.println(found.rule()));
            }
        }
    }

    private static Replayed opens(String rule, Path log) {
        Replayed read = Replayed.of(log, CLUSTER);

        assertThat(read.source().reasons()).isEqualTo(Map.of("record-too-large", 1L));
        assertThat(read.events())
                .extracting(event -> event.envelope().outcome())
                .containsExactly(Outcome.EXECUTED, Outcome.UNPARSED, Outcome.EXECUTED);
        assertThat(read.findings("t"))
                .filteredOn(found -> found.rule().equals(rule))
                .singleElement()
                .satisfies(found -> {
                    assertThat(found.message()).contains("at least");
                    assertThat(found.severity()).isEqualTo(Severity.HIGH);
                    assertThat(found.count()).isOne();
                });
        assertThat(read.toString()).doesNotContain("canary");
        return read;
    }

    private Path text(String record) {
        return append(folder.resolve("audit.log"), line(0, READ) + record + line(2, READ));
    }

    private Path fql(Consumer<QueueWriter> record) {
        try (var writer = writer()) {
            record.accept(writer.queries(READ));
            writer.queries(READ);
        }
        return folder;
    }

    private QueueWriter writer() {
        return new QueueWriter(folder, LegacyRollCycles.HOURLY, 256 * MIB);
    }

    private static List<String> members() {
        String value = fill("canary's ", 10_500).replace("'", "''");
        return IntStream.range(0, 2_000)
                .mapToObj(key -> "INSERT INTO shop.t (k, v) VALUES ('" + key + "', '" + value + "')")
                .toList();
    }

    private static String longUpdate() {
        return update("'" + fill("canary ", 20 * MIB) + "'");
    }

    private static String update(String value) {
        return "UPDATE shop.t SET v = " + value + " WHERE k = 'a'";
    }

    private static String fill(String word, int bytes) {
        return word.repeat(bytes / word.length());
    }
}
