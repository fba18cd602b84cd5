package io.cqlens.ingest.text;

import static io.cqlens.ingest.AuditLines.append;
import static io.cqlens.ingest.NodeLines.event;
import static io.cqlens.ingest.NodeLines.tombstones;
import static io.cqlens.ingest.NodeLines.warnings;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cqlens.ingest.AuditLines;
import io.cqlens.ingest.Reading;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NodeLogCursorTest {
    private static final String SLOW = "1 operations were slow in the last 5001 msecs:\n"
            + "<SELECT * FROM shop.jobs WHERE queue = 'é' LIMIT 5000>, time 812 msec - slow timeout 500 msec";
    private static final String LOG = event("INFO", 0, "Starting")
            + "java.io.IOException: no\n\tat org.apache.cassandra.A.b(A.java:1)\n"
            + event("DEBUG", 1, SLOW)
            + warnings(2, 3);

    @TempDir
    Path folder;

    @Test
    void anEventHasAllItsLinesAndTheNumberOfTheFirst() {
        Reading reading = Reading.of(append(folder.resolve("debug.log"), LOG));

        assertThat(reading.observed()).extracting(Reading.Row::text).containsExactly("", SLOW, tombstones(2));
        assertThat(reading.observed())
                .extracting(row -> row.envelope().record())
                .containsExactly(1L, 4L, 6L);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "%s\r",
                "2026-03-02T10:00:00.000000000Z stdout F %s",
                "cassandra-1  | %s",
                "Mar  2 10:00:00 db1 cassandra[812]: %s",
                "{\"log\":\"%s\\n\",\"stream\":\"stdout\",\"time\":\"2026-03-02T10:00:00Z\"}"
            })
    void aCollectorChangesNoMessage(String wrapping) {
        String wrapped = LOG.replace('\t', ' ')
                .lines()
                .map(line -> wrapping.formatted(line) + "\n")
                .collect(Collectors.joining());

        assertThat(messages(append(folder.resolve("0.log"), wrapped))).containsExactly(SLOW, tombstones(2));
    }

    @Test
    void readsUtf16AndAJsonEncodersOutput() throws IOException {
        assertThat(messages(Files.writeString(folder.resolve("saved.txt"), LOG, UTF_16)))
                .containsExactly(SLOW, tombstones(2));
        assertThat(messages(Reading.resource("dialects/logback-json.log")))
                .isNotEmpty()
                .allMatch(text -> text.contains("1400 tombstone cells"));
    }

    @Test
    void readsWhatWasCopiedFromATerminalOrAWebPage() {
        String coloured = LOG.replace("WARN ", "\u001b[31mWARN \u001b[0;39m")
                .replace("tombstone", "\u001b[01;31m\u001b[Ktombstone\u001b[m");

        assertThat(messages(append(folder.resolve("a.txt"), coloured))).containsExactly(SLOW, tombstones(2));
        assertThat(messages(append(folder.resolve("b.txt"), LOG.replace(' ', '\u00a0'))))
                .containsExactly(SLOW, tombstones(2));
        assertThatThrownBy(() -> messages(append(folder.resolve("c.txt"), LOG.replace('\n', '\r'))))
                .hasMessageContaining("LF or CRLF");
    }

    @Test
    void aValueThatLooksLikeAnEventStaysInItsMessage() {
        String quoting = tombstones("a\n" + event("WARN", -500, "G1 Young Generation GC in 640ms.  x") + "b");

        assertThat(messages(append(folder.resolve("system.log"), event("WARN", 0, quoting) + warnings(1, 2))))
                .containsExactly(quoting, tombstones(1));
    }

    @Test
    void anEventThatWasCutShortSwallowsNoOther() {
        String cut = tombstones(0).substring(0, 92);
        Path log = append(
                folder.resolve("system.log"), event("WARN", 0, cut) + event("INFO", 1, "Starting") + warnings(2, 4));

        assertThat(Reading.of(log).observed())
                .extracting(Reading.Row::text)
                .containsExactly(cut, "", tombstones(2), tombstones(3));
    }

    @Test
    void anEndlessEventIsBounded() {
        Path log = append(
                folder.resolve("debug.log"),
                event("DEBUG", 0, SLOW + ("\n" + "x".repeat(999)).repeat(3_000)) + warnings(1, 2));

        assertThat(messages(log))
                .extracting(String::length)
                .containsExactly(NodeLogCursor.MAX_EVENT_CHARS, tombstones(1).length());
    }

    @Test
    void aFilesIdHoldsNothingOfAMessage() {
        Reading one = Reading.of(append(folder.resolve("a/system.log"), event("WARN", 0, tombstones("a"))));
        Reading other = Reading.of(append(folder.resolve("b/system.log"), event("WARN", 0, tombstones("longer"))));

        assertThat(one.observed().get(0).segment())
                .isEqualTo(other.observed().get(0).segment());
    }

    @Test
    void auditRecordsInBothLogsCountOnceAndTheWarningsAreReadToo() {
        String both = AuditLines.line(0, "a") + warnings(1, 2) + AuditLines.line(2_000, "b");
        append(folder.resolve("system.log"), both);
        append(folder.resolve("debug.log"), event("DEBUG", 0, "More") + both);

        assertThat(Reading.of(folder).texts()).containsExactly("a", "b");
        assertThat(Reading.of(folder).sources()).containsExactly("local AUDIT", "local SYSTEM", "local DEBUG");
        assertThat(messages(folder)).containsExactly(tombstones(1), tombstones(1));
    }

    private static List<String> messages(Path log) {
        return Reading.of(log).observed().stream()
                .map(row -> row.request().message())
                .filter(Objects::nonNull)
                .toList();
    }
}
