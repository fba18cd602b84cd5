package io.cqlens.ingest.discovery;

import static io.cqlens.ingest.AuditLines.append;
import static io.cqlens.ingest.AuditLines.line;
import static io.cqlens.ingest.AuditLines.statement;
import static io.cqlens.ingest.QueueWriter.START;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cqlens.core.error.BadInputException;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Source;
import io.cqlens.ingest.QueueWriter;
import io.cqlens.ingest.Reading;
import io.cqlens.ingest.log.Log;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiscoveryTest {
    @TempDir
    Path root;

    private int logs;

    @Test
    void oneLogOfEachKindIsOneNodeWhateverTheirNames() {
        Path fql = fql("audit");
        Path audit = audit("x/fql", "10.0.0.1");

        assertThat(Reading.of(audit, fql).sources()).containsExactly("local FQL", "local AUDIT");
        assertThat(Reading.of("db1=" + audit, fql).sources()).containsExactly("db1 FQL", "db1 AUDIT");
        assertThat(Reading.of("a=" + audit, "b=" + fql).sources()).containsExactly("a AUDIT", "b FQL");
    }

    @Test
    void thePartOfThePathThatDiffersNamesTheNode() {
        for (String node : List.of("dc1/n1", "dc2/n2")) {
            fql("logs/" + node + "/var/fql");
            audit("logs/" + node + "/var/log/audit.log", "10.0.0." + logs);
        }

        assertThat(Reading.of(root).sources())
                .containsExactly("dc1/n1 FQL", "dc1/n1 AUDIT", "dc2/n2 FQL", "dc2/n2 AUDIT");
    }

    @Test
    void pairsByTheNameInAFileOrTheAddressInARecord() {
        fql("fql-n1");
        fql("10.0.0.2");
        audit("audit-n1.log", "10.0.0.1");
        audit("other.log", "10.0.0.2");
        audit("third.log", "10.0.0.3");

        assertThat(Reading.of(root).sources())
                .containsExactly("10.0.0.2 FQL", "10.0.0.2 AUDIT", "n1 FQL", "n1 AUDIT", "third AUDIT");
    }

    @Test
    void leavesOutAnAuditLogThatCouldBeAnyNodes() {
        Reading reading = Reading.of(fql("n1"), fql("n2"), audit("audit.log", "10.0.0.1"));

        assertThat(reading.sources()).containsExactly("n1 FQL", "n2 FQL");
        assertThat(reading.notes()).singleElement().asString().contains("audit.log", "NODE=PATH");
    }

    @Test
    void aLogGivenTwiceIsReadOnce() throws IOException {
        Path fql = QueueWriter.fql(root.resolve("fql"), START, "a");
        FileUtils.copyDirectory(fql.toFile(), root.resolve("backup").toFile());
        QueueWriter.fql(fql, START + 1, "b");

        assertThat(Reading.of(fql, fql).texts()).containsExactly("a", "b");
        assertThat(Reading.of(fql, fql.resolve("20260302-10.cq4"), fql.resolve("metadata.cq4t"))
                        .texts())
                .containsExactly("a", "b");
        assertThat(Reading.of(root).texts()).containsExactly("a", "b");
        assertThat(Reading.of("x=" + fql, "y=" + root.resolve("backup")).texts())
                .containsExactly("a", "b");
    }

    @Test
    void twoNodesThatBeginInTheSameMillisecondAreTwo() {
        QueueWriter.fql(root.resolve("n1"), START, "same", "a");
        QueueWriter.fql(root.resolve("n2"), START, "same", "b");

        assertThat(Reading.of(root).texts()).containsExactly("same", "a", "same", "b");
        assertThatThrownBy(() -> Reading.of("n=" + root))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("cannot both be node n");
    }

    @Test
    void oneNodesAuditLogsCountOnceWhereTheyOverlapAndAddUpWhereTheyDoNot() {
        try (var writer = new QueueWriter(root.resolve("binary"))) {
            writer.audit(statement(0, "a"), statement(1, "b"), statement(2, "c"));
        }
        append(root.resolve("viewer.txt"), line(1, "b") + line(2, "c"));
        append(root.resolve("system.log"), line(10, "d"));
        append(root.resolve("debug.log"), "DEBUG more\n" + line(10, "d"));

        Reading reading = Reading.of(root);

        assertThat(reading.texts()).containsExactly("a", "b", "c", "d");
        assertThat(reading.sources()).containsExactly("local AUDIT", "local SYSTEM", "local DEBUG");
    }

    @Test
    void knowsEcAuditsTextForItsBinaryLog() {
        assertThat(Reading.of(Reading.resource("dialects/ecaudit.log"), Reading.resource("dialects/ecaudit.cq4.tar.gz"))
                        .rows())
                .hasSize(15);
    }

    @Test
    void refusesWhatIsNoLogInOneLine() throws IOException {
        Path dump = append(
                root.resolve("a/dump.txt"),
                "Type: single-query\nQuery start time: 1\nProtocol version: 4\nQuery: SELECT 1\n");
        Path warnings = append(root.resolve("b/app.log"), "2026-03-02 10:00:00,000 WARN  [main] shop.App - nothing\n");

        assertRefused(root.resolve("missing"), "no such file or directory");
        assertRefused(Files.createDirectory(root.resolve("empty")), "holds no FQL, audit log or system.log");
        assertRefused(append(root.resolve("empty.log"), ""), "holds no record");
        assertRefused(append(root.resolve("notes.txt"), "some words\n"), "known layout");
        assertRefused(append(root.resolve("cr.log"), (line(0, "a") + line(1, "b")).replace('\n', '\r')), "LF or CRLF");
        assertRefused(warnings, "known layout");
        assertRefused(warnings.getParent(), "known layout");
        assertRefused(dump, "give the folder of .cq4 files");
        assertRefused(dump.getParent(), "fqltool dump");
    }

    @Test
    void findsALogThatBeginsLater() throws IOException {
        Path audit = audit("audit.log", "10.0.0.1");
        Path fql = Files.createDirectory(root.resolve("fql"));
        try (Logs found = Logs.discover(List.of(fql.toString(), audit.toString()), "test", "db1", null, true)) {
            assertThat(found.searchAgain()).isFalse();
            assertThat(found.awaitsLog()).isTrue();
            fql("fql");

            assertThat(found.searchAgain()).isTrue();
            assertThat(found.awaitsLog()).isFalse();
            assertThat(found.all()).extracting(Log::source).contains(new Source("test", "db1", LogKind.FQL));
            assertThat(found.searchAgain()).isFalse();
        }
    }

    @Test
    void readsStandardInput() throws IOException {
        InputStream real = System.in;
        try (InputStream archive = Files.newInputStream(Reading.resource("dialects/fql-5.0.cq4.tar.gz"))) {
            System.setIn(new ByteArrayInputStream(line(0, "a").getBytes(UTF_8)));
            assertThat(Reading.of("-").texts()).containsExactly("a");
            System.setIn(archive);
            assertThat(Reading.of("db1=-").sources()).containsExactly("db1 FQL");
        } finally {
            System.setIn(real);
        }
    }

    private static void assertRefused(Path path, String cause) {
        assertThatThrownBy(() -> Reading.of(path))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith(path.toString())
                .hasMessageContaining(cause)
                .hasMessageNotContaining("\n");
    }

    private Path fql(String path) {
        return QueueWriter.fql(root.resolve(path), START + ++logs, "q");
    }

    private Path audit(String path, String host) {
        return append(root.resolve(path), line(++logs, "q").replace("10.0.0.1", host));
    }
}
