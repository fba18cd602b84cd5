package io.cqlens.ingest.probe;

import static io.cqlens.ingest.QueueWriter.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.cqlens.core.document.Callers;
import io.cqlens.core.document.Confidence;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.ProbeCounts;
import io.cqlens.core.document.QueryWindow;
import io.cqlens.core.document.SourceWindow;
import io.cqlens.core.error.BadInputException;
import io.cqlens.core.event.ClientApp;
import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Write;
import io.cqlens.core.judge.Analysis;
import io.cqlens.core.message.Gap;
import io.cqlens.core.redact.Request;
import io.cqlens.core.redact.Secret;
import io.cqlens.core.rules.RuleBook;
import io.cqlens.core.rules.all.Rules;
import io.cqlens.ingest.AuditLines;
import io.cqlens.ingest.QueueWriter;
import io.cqlens.ingest.Reading;
import io.cqlens.ingest.Replayed;
import io.cqlens.ingest.cluster.Cluster;
import io.cqlens.ingest.cluster.ClusterSettings;
import io.cqlens.ingest.cluster.ClusterView;
import io.cqlens.ingest.discovery.Logs;
import io.cqlens.ingest.log.Bookmark;
import io.cqlens.ingest.log.RequestReader;
import io.cqlens.ingest.replay.Replay;
import io.cqlens.probe.ring.RecordFormat;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProbeReaderTest {
    /** A block of this ring takes 25 of {@link ProbeRing#reads}, whose frames have 160 bytes. */
    private static final int SMALL = 16 << 10;

    private static final int LARGE = 1 << 20;
    private static final int FRAME = 160;

    @TempDir
    Path folder;

    private final AtomicLong now = new AtomicLong(1);

    @Test
    void oneRecordGivesWhatFqlAndTheAuditLogGiveTogetherAndMore() throws IOException {
        try (var ring = new ProbeRing(folder.resolve("ring"), LARGE)) {
            ring.reads(10).write(RecordFormat.QUERY, 0, null, out -> out.statement(ProbeRing.SELECT, -1));
            ring.write(
                    RecordFormat.EXECUTE, 0, "Operation timed out - zq7", out -> out.statement(ProbeRing.SELECT, -1));
        }

        Replayed read = Replayed.of(folder.resolve("ring"), cluster(folder));

        assertThat(read.findings("t")).singleElement().satisfies(finding -> {
            assertThat(finding.rule()).isEqualTo("consistency-all");
            assertThat(List.of(finding.count(), finding.failed())).containsExactly(11L, 1L);
            assertThat(finding.callers()).isEqualTo(new Callers(Map.of("app", 12L), Map.of("10.0.9.9", 12L)));
            assertThat(finding.callersInferred()).isFalse();
        });
        assertThat(only(QueryWindow.class, read.documents())).singleElement().satisfies(query -> {
            assertThat(query.probe()).isEqualTo(new ProbeCounts(11, 1, 11, 0));
            assertThat(query.time().totalMillis()).isEqualTo(33);
        });
        assertThat(read.source().apps()).containsExactly(new ClientApp("app", "10.0.9.9", "A driver 4.19", "till 2"));
        assertThat(read.documents().toString()).doesNotContain("zq7");
    }

    @Test
    void aValueThatIsKnownByItsSizeIsJudgedByItAndIsNoNull() throws IOException {
        try (var ring = new ProbeRing(folder.resolve("ring"), LARGE)) {
            ring.write(RecordFormat.EXECUTE, 0, null, out -> {
                out.statement("UPDATE t SET v = ?, l = ? WHERE k = 1", 2);
                out.sizeOfValue(6 << 20, 0);
                out.sizeOfValue(90_000, 7_000);
            });
        }

        Replayed read = Replayed.of(folder.resolve("ring"), cluster(folder));

        Write write = read.events().get(0).operations().get(0).write();
        assertThat(write.cells().written()).containsExactly("l", "v");
        assertThat(List.of(write.largestValue(), write.largestCollection())).containsExactly(6 << 20, 7_000);
        assertThat(read.findings("t")).extracting(FindingWindow::rule).contains("oversized-value");
    }

    @ParameterizedTest
    @CsvSource({"0, SUSPECTED, 0 a second$", "150, CONFIRMED, 'of which 150 did not apply$'"})
    void lwtsThatDidNotApplyConfirmContention(int lost, Confidence confidence, String ending) throws IOException {
        try (var ring = new ProbeRing(folder.resolve("ring"), LARGE)) {
            for (int i = 0; i < 200; i++) {
                ring.write(
                        RecordFormat.QUERY,
                        i < lost ? RecordFormat.NOT_APPLIED : 0,
                        null,
                        out -> out.statement("UPDATE t SET v = 'b' WHERE k = 1 IF v = 'a'", 0));
            }
        }

        assertThat(Replayed.of(folder.resolve("ring"), cluster(folder)).findings("t"))
                .filteredOn(finding -> finding.rule().equals("lwt-contention"))
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.confidence()).isEqualTo(confidence);
                    assertThat(finding.message()).containsPattern(ending);
                    assertThat(finding.callersInferred()).isFalse();
                });
    }

    @ParameterizedTest
    @CsvSource({"0, false", "20, true"})
    void aRoleIsOnlyPossiblyResponsibleForATablesFindingIfOthersSentItsQueriesToo(int unnamed, boolean inferred)
            throws IOException {
        IntFunction<String> write = i -> i % 2 == 0
                ? "INSERT INTO t (k, v, l) VALUES (" + i / 2 + ", 'a', [1]) USING TTL 600"
                : "UPDATE t SET v = 'b' WHERE k = " + i / 2;
        try (var ring = new ProbeRing(folder.resolve("logs/n1/probe"), LARGE)) {
            IntStream.range(0, 400)
                    .forEach(i -> ring.write(RecordFormat.QUERY, 0, null, out -> out.statement(write.apply(i), 0)));
        }
        QueueWriter.fql(
                folder.resolve("logs/n2/fql"),
                START,
                Stream.concat(
                                Stream.of(ProbeRing.SELECT),
                                IntStream.range(400, 400 + unnamed).mapToObj(write))
                        .toArray(String[]::new));

        assertThat(twoNodes(folder.resolve("logs/n1/probe"), folder.resolve("logs/n2/fql")))
                .filteredOn(finding -> finding.rule().equals("ttl-lost-on-update"))
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.callers().roles()).containsOnlyKeys("app");
                    assertThat(finding.callersInferred()).isEqualTo(inferred);
                });
    }

    @Test
    void literalsAreSaidToBeUnpreparedOnlyAsOftenAsTheyWere() throws IOException {
        try (var ring = new ProbeRing(folder.resolve("ring"), LARGE)) {
            for (int i = 0; i < 200; i++) {
                String text = "SELECT v FROM t WHERE k = " + i;
                ring.write(i < 120 ? RecordFormat.QUERY : RecordFormat.EXECUTE, 0, null, out -> out.statement(text, 0));
            }
        }

        assertThat(Replayed.of(folder.resolve("ring"), cluster(folder)).findings("t"))
                .extracting(FindingWindow::message)
                .anyMatch(message -> message.endsWith("120 of 200 requests in the hour came unprepared"));
    }

    @Test
    void whatWasOverwrittenIsOneGapOfItsExactSize() throws IOException {
        try (var ring = new ProbeRing(folder.resolve("ring"), SMALL)) {
            ring.reads(1_010);
        }

        SourceWindow read = Replayed.of(folder.resolve("ring"), cluster(folder)).source();

        assertThat(read.statements()).isEqualTo(85);
        assertThat(read.gaps()).isEqualTo(1);
        assertThat(read.reasons()).isEqualTo(Map.of("overwritten", 925L));
    }

    @Test
    void aFollowerThatIsLappedReportsWhatItMissedAndStartsASliceAfterIt() throws IOException {
        try (var ring = new ProbeRing(folder, SMALL);
                RequestReader reader = follow(Bookmark.START)) {
            assertThat(take(reader)).isEmpty();
            ring.reads(30);
            assertThat(take(reader))
                    .filteredOn(Envelope::startsSlice)
                    .extracting(Envelope::record)
                    .containsExactly(1L, 26L);

            ring.reads(200);

            assertThat(take(reader)).extracting(Envelope::record).isEqualTo(range(151, 230));
            assertThat(reader.takeGaps())
                    .extracting(Gap::reason, Gap::first, Gap::last, Gap::time)
                    .containsExactly(tuple("overwritten", 31L, 150L, START + 29));
        }
    }

    @Test
    void aHoleThatAKillLeftIsWaitedForAndThenPassed() throws IOException {
        try (var ring = new ProbeRing(folder, SMALL);
                RequestReader reader = follow(Bookmark.START)) {
            assertThat(take(reader)).isEmpty();
            ring.reads(10);
            overwrite(ring.file, 128 + 4 * FRAME + 50, new byte[50]);
            overwrite(ring.file, 128 + 7 * FRAME, new byte[FRAME]);
            assertThat(take(reader)).extracting(Envelope::record).isEqualTo(range(1, 4));

            now.addAndGet(30_000);

            assertThat(take(reader)).extracting(Envelope::record).containsExactly(6L, 7L, 9L, 10L);
            assertThat(reader.takeGaps())
                    .extracting(Gap::reason, Gap::first, Gap::last)
                    .containsExactly(tuple("half-written-record", 5L, 5L), tuple("half-written-record", 8L, 8L));
        }
    }

    @Test
    void aBookmarkGoesOnAtAnyRecord() throws IOException {
        try (var ring = new ProbeRing(folder, SMALL)) {
            ring.reads(90);
        }
        Bookmark end;
        try (RequestReader reader = follow(Bookmark.START)) {
            take(reader);
            end = reader.bookmark();
        }
        for (int record = 0; record <= 90; record++) {
            try (RequestReader reader = follow(end.rewound(end.marks().get(0).id(), record, false))) {
                assertThat(take(reader)).extracting(Envelope::record).isEqualTo(range(record + 1, 90));
                assertThat(reader.takeGaps()).isEmpty();
            }
        }
    }

    @Test
    void aRingThatIsMadeAnewIsAGapOnlyIfNobodyWasReading() throws IOException {
        var old = new ProbeRing(folder, SMALL).reads(3);
        try (RequestReader reader = follow(Bookmark.START)) {
            assertThat(take(reader)).hasSize(3);
            Bookmark before = reader.bookmark();
            old.reads(2).close();
            try (var anew = new ProbeRing(folder, 2 * SMALL)) {
                anew.reads(1);
            }
            now.addAndGet(1_000);

            assertThat(take(reader)).extracting(Envelope::record).containsExactly(4L, 5L);
            assertThat(take(reader)).extracting(Envelope::record).containsExactly(1L);
            assertThat(reader.takeGaps()).isEmpty();
            try (RequestReader restarted = follow(reader.bookmark());
                    RequestReader absent = follow(before)) {
                assertThat(take(restarted)).isEmpty();
                assertThat(restarted.takeGaps()).isEmpty();
                assertThat(take(absent)).hasSize(1);
                assertThat(absent.takeGaps()).extracting(Gap::reason).containsExactly("deleted-unread");
            }
        }
    }

    @Test
    void copiesOfOneRingCountEachRecordOnce() throws IOException {
        try (var ring = new ProbeRing(folder.resolve("live"), SMALL)) {
            Files.copy(
                    ring.reads(60).file,
                    Files.createDirectory(folder.resolve("z-early")).resolve("requests.ring"));
            ring.reads(80);
        }

        assertThat(Reading.of(folder).envelopes()).extracting(Envelope::record).isEqualTo(range(1, 140));
    }

    @Test
    void aRingOfAnotherVersionIsRefusedWithTheWayOut() throws IOException {
        try (var ring = new ProbeRing(folder, SMALL)) {
            overwrite(ring.file, 15, new byte[] {2});

            assertThatThrownBy(() -> Logs.discover(List.of(folder.toString()), "test", null, null, true))
                    .isInstanceOf(BadInputException.class)
                    .hasMessage(ring.file + " is a probe's ring of version 2, and this cqlens reads version 1; use the"
                            + " probe and the agent of one release");
        }
    }

    @Test
    void withFqlAndAnAuditLogEachRequestCountsOnceAlsoWhileTheProbeIsOff() throws IOException {
        String timeout = "Operation timed out - received only 0 responses.";
        try (var ring = new ProbeRing(folder.resolve("db/probe"), LARGE);
                var fql = new QueueWriter(folder.resolve("db/fql"))) {
            for (long second = 0; second < 50; second += 5) {
                long at = second * 1_000;
                fql.at(START + at).queries(ProbeRing.SELECT);
                AuditLines.append(
                        folder.resolve("db/audit.log"),
                        AuditLines.line(at, ProbeRing.SELECT) + AuditLines.PREFIX
                                + AuditLines.message(
                                        at + 2, "REQUEST_FAILURE|category:ERROR", ProbeRing.SELECT + "; " + timeout)
                                + "\n");
                if (second == 20 || second == 25) {
                    ring.ring.writer().markPause();
                } else {
                    ring.at(at).reads(1);
                    ring.write(RecordFormat.QUERY, 0, timeout, out -> out.statement(ProbeRing.SELECT, -1));
                }
            }
        }

        List<Document> documents =
                Replayed.of(folder.resolve("db"), cluster(folder)).documents();

        assertThat(only(SourceWindow.class, documents))
                .extracting(SourceWindow::kind, SourceWindow::statements, SourceWindow::failed)
                .containsExactly(
                        tuple(LogKind.PROBE, 8L, 8L), tuple(LogKind.FQL, 2L, 0L), tuple(LogKind.AUDIT, 0L, 2L));
        assertThat(only(QueryWindow.class, documents))
                .extracting(
                        QueryWindow::executions,
                        QueryWindow::failed,
                        query -> query.callers().roles())
                .containsExactly(tuple(10L, 10L, Map.of("app", 20L)));
    }

    @Test
    void aKeyIsCountedAcrossANodeWithTheProbeAndOneWithFql() throws IOException {
        String hot = "SELECT v FROM t WHERE k = 7";
        try (var ring = new ProbeRing(folder.resolve("probe"), LARGE)) {
            for (int i = 0; i < 600; i++) {
                ring.write(RecordFormat.QUERY, 0, null, out -> out.statement(hot, 0));
            }
        }
        QueueWriter.fql(
                folder.resolve("fql"), START, Collections.nCopies(600, hot).toArray(String[]::new));

        assertThat(twoNodes(folder.resolve("probe"), folder.resolve("fql")))
                .filteredOn(finding -> finding.rule().equals("hot-partition"))
                .extracting(FindingWindow::count)
                .containsExactly(1_200L);
    }

    @Test
    void eachProbeIsPairedWithItsOwnNodesLogs() throws IOException {
        for (int node = 1; node <= 2; node++) {
            new ProbeRing(folder.resolve("n" + node + "/probe"), SMALL, "10.0.0." + node)
                    .reads(1)
                    .close();
            QueueWriter.fql(folder.resolve("n" + node + "/fql"), START + node, ProbeRing.SELECT);
        }
        new ProbeRing(folder.resolve("n3/probe"), SMALL, "10.0.0.3").reads(1).close();

        assertThat(Reading.of(folder).sources())
                .containsExactly("n1 PROBE", "n1 FQL", "n2 PROBE", "n2 FQL", "n3 PROBE");
    }

    private List<FindingWindow> twoNodes(Path one, Path other) throws IOException {
        try (Logs logs = Logs.discover(List.of("a=" + one, "b=" + other), "test", null, null, false)) {
            return only(
                    FindingWindow.class,
                    new Replay(logs, cluster(folder), Secret.of(new byte[32]), List.of())
                            .analyse(new Analysis(new RuleBook(Rules.ALL, List.of()), name -> null), () -> {}));
        }
    }

    static ClusterView cluster(Path folder) throws IOException {
        Path schema = Files.writeString(
                folder.resolve("schema.cql"), "CREATE TABLE shop.t (k int PRIMARY KEY, v text, l list<int>);");
        return Cluster.read(new ClusterSettings(List.of(schema), null, null, null))
                .view();
    }

    private RequestReader follow(Bookmark start) {
        try (Logs logs = Logs.discover(List.of(folder.toString()), "test", null, null, true)) {
            return RequestReader.of(logs.all().get(0), start, null, true, now::get);
        }
    }

    private static List<Envelope> take(RequestReader reader) {
        List<Envelope> taken = new ArrayList<>();
        for (Request request = reader.peek(); request != null; request = reader.peek()) {
            taken.add(request.envelope());
            reader.advance();
        }
        return taken;
    }

    private static <D> List<D> only(Class<D> type, List<Document> documents) {
        return documents.stream().filter(type::isInstance).map(type::cast).toList();
    }

    private static void overwrite(Path file, int at, byte[] bytes) throws IOException {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.write(ByteBuffer.wrap(bytes), at);
        }
    }

    private static List<Long> range(long first, long last) {
        return LongStream.rangeClosed(first, last).boxed().toList();
    }
}
