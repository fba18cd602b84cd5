package io.cqlens.ingest.audit;

import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.core.event.Envelope;
import io.cqlens.ingest.AuditLines;
import io.cqlens.ingest.QueueWriter;
import io.cqlens.ingest.Reading;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AuditTimesTest {
    private static final String READ = "SELECT * FROM shop.t WHERE k = 1";

    @TempDir
    Path folder;

    /** The request started at 2026-03-02 10:00:00.170 UTC. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            INFO  [Native-Transport-Requests-3] 2026-03-02 10:00:00,412 FileAuditLogger.java:51 - | 242
            INFO  [Native-Transport-Requests-3] 2026-03-02 10:00:00,170 FileAuditLogger.java:51 - | 0
            INFO  [Native-Transport-Requests-3] 2026-03-02 15:45:09,170 FileAuditLogger.java:51 - | 9000
            INFO  [Native-Transport-Requests-3] 2026-03-01 23:00:00,412 FileAuditLogger.java:51 - | 242
            INFO  [Native-Transport-Requests-3] 2026-03-03 00:00:00,412 FileAuditLogger.java:51 - | 242
            INFO  [Native-Transport-Requests-3] 2026-03-02T10:00:00.412Z FileAuditLogger.java:51 - | 242
            INFO  [Native-Transport-Requests-3] 06:30:00.412 - | 242
            2026-03-02 10:00:00,412 INFO audit - | 242
            2026-03-02T10:00:01.900123456Z stdout F INFO  [n-3] 2026-03-02 10:00:00,412 FileAuditLogger.java:51 - | 242
            Mar  2 10:00:02 db1 cassandra[71]: INFO  [n-3] 2026-03-02 10:00:00,412 FileAuditLogger.java:51 - | 242
            2026-03-02T10:00:01.900123456Z stdout F INFO  [n-3] FileAuditLogger.java:51 - | -1
            2026-03-02T10:00:01.900123456Z INFO  [n-3] FileAuditLogger.java:51 - | -1
            2026-03-02T10:00:01.900Z INFO  [n-3] FileAuditLogger.java:51 - | -1
            [pod/db-0/cassandra] 2026-03-02T10:00:01.900Z | -1
            <14>1 2026-03-02T10:00:01.900+00:00 db1 cassandra 71 - - | -1
            INFO  [Native-Transport-Requests-3] 2026-03-02 10:00:01 FileAuditLogger.java:51 - | -1
            INFO  [Native-Transport-Requests-3] 2026-03-02 10:00:00,169 FileAuditLogger.java:51 - | -1
            INFO  [Native-Transport-Requests-3] 2026-03-02 10:07:00,412 FileAuditLogger.java:51 - | -1
            INFO  [Native-Transport-Requests-3] 2026-03-05 10:00:00,412 FileAuditLogger.java:51 - | -1
            INFO  [Native-Transport-Requests-3] 2026-13-45 10:00:00,412 FileAuditLogger.java:51 - | -1
            LogMessage: | -1
            """)
    void onlyTheLoggersOwnStampTimesARequest(String prefix, int millis) {
        assertThat(times(prefix + " " + AuditLines.statement(170, READ))).containsExactly(millis);
    }

    @Test
    void aRequestKeepsItsTimeWhileDaylightSavingChanges() {
        assertThat(times(
                        at("11:59:59,990") + AuditLines.statement(3_599_900, READ),
                        at("11:00:00,050") + AuditLines.statement(3_599_950, READ),
                        at("11:00:00,300") + AuditLines.statement(3_600_200, READ)))
                .containsExactly(90, 100, 100);
    }

    @Test
    void aShippersJsonStampIsNotTheEnd() {
        String shipped = "{\"@timestamp\":\"2026-03-02T10:00:01.900Z\",\"message\":\"%s\"}";
        assertThat(times(
                        shipped.formatted(AuditLines.statement(170, READ)),
                        shipped.formatted(at("10:00:00,412") + AuditLines.statement(171, READ))))
                .containsExactly(Envelope.NOT_TIMED, 241);
    }

    @Test
    void failuresAndPreparesAreNotTimedAndABatchIsTimedOnce() {
        String insert = "INSERT INTO shop.t (k) VALUES (?)";
        assertThat(times(
                        at("10:00:00,101") + AuditLines.message(100, "PREPARE_STATEMENT|category:PREPARE", READ),
                        at("10:00:00,201")
                                + AuditLines.message(
                                        200,
                                        "REQUEST_FAILURE|category:ERROR",
                                        READ + "; Operation timed out - received only 0 responses."),
                        at("10:00:00,340") + AuditLines.summary(300, "b1", 2),
                        at("10:00:00,341") + AuditLines.member(300, "b1", insert),
                        at("10:00:00,342") + AuditLines.member(300, "b1", insert),
                        at("10:00:00,407")
                                + AuditLines.statement(400, "SELECT *\nFROM shop.t\nWHERE k = '10:00:00,999'")))
                .containsExactly(Envelope.NOT_TIMED, Envelope.NOT_TIMED, 40, 7);
    }

    @Test
    void aBinaryAuditLogIsInOrderOfEnding() {
        try (var writer = new QueueWriter(folder.resolve("audit"))) {
            writer.audit(
                    AuditLines.statement(100, READ),
                    AuditLines.summary(50, "b1", 1),
                    AuditLines.member(50, "b1", "DELETE FROM shop.t WHERE k = ?"));
        }

        assertThat(Reading.of(folder.resolve("audit")).envelopes())
                .extracting(Envelope::millis)
                .containsExactly(Envelope.IN_ORDER_OF_ENDING, Envelope.IN_ORDER_OF_ENDING);
    }

    private static String at(String time) {
        return "INFO  [Native-Transport-Requests-3] 2026-03-02 " + time + " FileAuditLogger.java:51 - ";
    }

    private List<Integer> times(String... lines) {
        return Reading.of(AuditLines.lines(folder.resolve("audit.log"), lines)).envelopes().stream()
                .map(Envelope::millis)
                .toList();
    }
}
