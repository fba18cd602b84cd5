package io.cqlens.ingest.discovery;

import static io.cqlens.ingest.AuditLines.append;
import static io.cqlens.ingest.AuditLines.gzip;
import static io.cqlens.ingest.NodeLines.event;
import static io.cqlens.ingest.NodeLines.tableStats;
import static io.cqlens.ingest.NodeLines.tombstones;
import static io.cqlens.ingest.NodeLines.warnings;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.core.event.LogKind;
import io.cqlens.ingest.AuditLines;
import io.cqlens.ingest.QueueWriter;
import io.cqlens.ingest.Reading;
import io.cqlens.ingest.log.Log;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NodeFilesTest {
    @TempDir
    Path root;

    @Test
    void aLogFolderIsOneNodeAndWhatElseItHoldsGoesUnmentioned() throws IOException {
        gzip(root.resolve("system.log.2026-03-01.0.gz"), warnings(0, 2).getBytes(UTF_8));
        write("system.log.1", warnings(2, 4));
        write("system.log", warnings(4, 6));
        write("debug.log", event("DEBUG", 9, "Later"));
        write("cassandra.log", "CompileCommand: inline\n" + event("INFO", -90, "Starting"));
        write("gc.log.0.current", "[2026-03-02T10:00:00.000+0000][0.012s][info][gc] Using G1\n");
        write("notes.txt", "some words\n");
        write("empty", "");
        write("tablestats.txt", tableStats(1));
        write("audit/audit.log", AuditLines.line(0, "a"));

        Reading reading = Reading.of(root);

        assertThat(reading.sources()).containsExactly("local AUDIT", "local SYSTEM", "local DEBUG", "local STATS");
        assertThat(reading.notes()).isEmpty();
        assertThat(messages(reading)).containsExactlyElementsOf(keys(0, 6));
    }

    @Test
    void aBundleHasANodeForEachFolderThoughOnlySomeHaveAQueryLog() {
        for (int n = 1; n <= 3; n++) {
            write("nodes/db" + n + "/logs/cassandra/system.log", warnings(10 * n, 10 * n + 2));
            write("nodes/db" + n + "/logs/cassandra/debug.log", event("DEBUG", n, "More"));
        }
        write("nodes/db3/nodetool/cfstats", tableStats(1));
        QueueWriter.fql(root.resolve("nodes/db1/fql"), QueueWriter.START, "a");
        QueueWriter.fql(root.resolve("nodes/db2/fql"), QueueWriter.START + 1, "b");

        assertThat(Reading.of(root).sources())
                .containsExactly(
                        "db1 FQL",
                        "db1 SYSTEM",
                        "db1 DEBUG",
                        "db2 FQL",
                        "db2 SYSTEM",
                        "db2 DEBUG",
                        "db3 SYSTEM",
                        "db3 DEBUG",
                        "db3 STATS");
    }

    @Test
    void renamedCopiesInOneFolderGoByTheirNames() {
        for (int n = 1; n <= 2; n++) {
            write("db" + n + "-system.log", warnings(10 * n, 10 * n + 2));
            write("debug_db" + n + ".log", event("DEBUG", n, "More"));
            write("db" + n + ".tablestats.txt", tableStats(n));
        }

        assertThat(Reading.of(root).sources())
                .containsExactly("db1 SYSTEM", "db1 DEBUG", "db1 STATS", "db2 SYSTEM", "db2 DEBUG", "db2 STATS");
    }

    @Test
    void logsThatShareEventsAreOneNodesWhateverTheirPaths() {
        Path system = write("a/system.log", warnings(0, 9));
        Path debug = write("b/from-ticket.txt", event("DEBUG", 4, "More") + warnings(5, 20));
        Path other = write("c/system.log", warnings(5, 9).replace("1400", "1500"));

        assertThat(Reading.of(system, debug, other).sources()).containsExactly("a SYSTEM", "a DEBUG", "c SYSTEM");
        assertThat(Reading.of(system, "db1=" + debug).sources()).containsExactly("db1 SYSTEM", "db1 DEBUG");
    }

    @Test
    void overlappingCopiesCountOnce() {
        Reading reading = Reading.of(
                write("first/system.log", warnings(0, 30)),
                write("second/system.log", warnings(25, 40)),
                write("third/system.log", warnings(0, 10)));

        assertThat(reading.sources()).containsExactly("local SYSTEM");
        assertThat(messages(reading)).containsExactlyElementsOf(keys(0, 40));
    }

    @Test
    void nodesThatBeginInTheSameMillisecondAreTwo() {
        write("n1/system.log", event("INFO", 0, "Starting") + warnings(1, 3));
        write("n2/system.log", event("INFO", 0, "Starting") + warnings(4, 6));

        assertThat(Reading.of(root).sources()).containsExactly("n1 SYSTEM", "n2 SYSTEM");
    }

    @Test
    void theAddressThatANodeListensOnPairsItWithItsAuditLog() {
        write("x.audit.log", AuditLines.line(0, "a"));
        write("y.audit.log", AuditLines.line(1, "b").replace("10.0.0.1", "10.0.0.2"));
        write(
                "system.log",
                event("INFO", 0, "Listening on address: (/10.0.0.2:7000), nic: eth0")
                        .replace("ReadStage-1", "main"));

        assertThat(Reading.of(root).sources()).containsExactly("x AUDIT", "y AUDIT", "y SYSTEM");
    }

    @Test
    void oneNameServesAllLogsOfALoneNode() {
        Path fql = QueueWriter.fql(root.resolve("var/fql"), QueueWriter.START, "a");
        Path system = write("log/system.log", warnings(0, 1));
        Path stats = write("home/out.txt", tableStats(1));

        assertThat(Reading.of(fql, "db1=" + system, stats).sources())
                .containsExactly("db1 FQL", "db1 SYSTEM", "db1 STATS");
        assertThat(Reading.of("db1=" + fql, system, stats).sources())
                .containsExactly("db1 FQL", "db1 SYSTEM", "db1 STATS");
    }

    @Test
    void aDamagedRolledFileIsReported() throws IOException {
        write("system.log", warnings(4, 6));
        Files.write(
                root.resolve("system.log.1.zip"),
                "PK\u0003\u0004 and no more".repeat(3).getBytes(UTF_8));

        assertThat(Reading.of(root).observed())
                .extracting(Reading.Row::text)
                .contains("skipped damaged-file", tombstones(5));
    }

    @Test
    void findsAnAuditLogThatBeginsInASystemLogThatIsBeingFollowed() {
        Path system = write("system.log", warnings(0, 2));
        try (Logs logs = Logs.discover(List.of(root.toString()), "test", "db1", null, true)) {
            append(system, warnings(2, 3));
            assertThat(logs.searchAgain()).isFalse();
            append(system, AuditLines.line(4_000, "a"));
            write("monday.txt", tableStats(1));
            write("later.txt", tableStats(2));

            assertThat(logs.searchAgain()).isTrue();
            assertThat(logs.all())
                    .extracting(Log::source)
                    .allMatch(source -> source.node().equals("db1"))
                    .extracting(source -> source.kind())
                    .containsExactly(LogKind.AUDIT, LogKind.SYSTEM, LogKind.STATS);
            append(system, warnings(5, 6));
            assertThat(logs.searchAgain()).isFalse();
        }
    }

    private Path write(String path, String text) {
        return append(root.resolve(path), text);
    }

    private static List<String> messages(Reading reading) {
        return reading.observed().stream()
                .map(Reading.Row::text)
                .filter(text -> !text.isEmpty())
                .toList();
    }

    private static List<String> keys(int from, int to) {
        return IntStream.range(from, to).mapToObj(key -> tombstones(key)).toList();
    }
}
