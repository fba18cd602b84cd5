package io.cqlens.ingest.audit;

import static io.cqlens.ingest.AuditLines.eclog;
import static io.cqlens.ingest.AuditLines.lines;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.core.event.Event;
import io.cqlens.core.redact.Redactor;
import io.cqlens.core.redact.Request;
import io.cqlens.core.redact.Secret;
import io.cqlens.core.schema.SchemaLoader;
import io.cqlens.ingest.Reading;
import io.cqlens.ingest.discovery.Logs;
import io.cqlens.ingest.log.Bookmark;
import io.cqlens.ingest.log.RequestReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A name is shown only once the schema or a success has vouched for it. */
class UnconfirmedNamesTest {
    private static final String WITHHELD = "UNPARSED names-not-in-schema";
    private static final String KNOWN = "SELECT v FROM k.t WHERE id = ?";
    private static final String UNKNOWN = "SELECT zq7 FROM k.t";

    @TempDir
    Path folder;

    private final Redactor redactor = new Redactor(
            Secret.of("a secret for tests".getBytes(UTF_8)),
            SchemaLoader.load("""
                    CREATE TYPE k.place (city text);
                    CREATE TABLE k.t (id int PRIMARY KEY, v text, home frozen<place>);
                    CREATE CUSTOM INDEX words ON k.t (v) USING 'Words';
                    CREATE OR REPLACE FUNCTION k.twice(n int) CALLED ON NULL INPUT RETURNS int LANGUAGE java AS 'return n;';
                    CREATE TABLE anywhere (id int PRIMARY KEY);
                    """).schema());

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT \"zq7@example.org\" FROM k.t",
                "SELECT v FROM k.\"zq7\"",
                "SELECT v FROM zq7.t",
                "SELECT id FROM zq7.anywhere",
                "SELECT zq7(v) FROM k.t",
                "SELECT zq7.twice(id) FROM k.t",
                "SELECT home.zq7 FROM k.t",
                "SELECT cast(v AS zq7) FROM k.t",
                "SELECT v FROM k.t WHERE expr(zq7, 'a')",
                "SELECT v FROM k.t WHERE id = 1 ORDER BY zq7",
                "UPDATE k.t SET v = 'a' WHERE id = 1 IF \"zq7\" = 1",
                "BEGIN BATCH DELETE FROM k.t WHERE id = 1; DELETE zq7 FROM k.t WHERE id = 1; APPLY BATCH",
                "fd943c1d-7ce3-4e8e-aa04-6bfc17b17153|INSERT INTO k.t (id, zq7) VALUES (1, 2)"
            })
    void withholdsAnAttemptAtTheEndOfALog(String cql) {
        assertThat(shown(attempt(0, cql), attempt(2_000, KNOWN))).containsExactly(WITHHELD, KNOWN);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT home.city, k.twice(id), cast(id AS text), to_json(v), blobasint(v) FROM k.t",
                "SELECT v FROM k.t WHERE expr(words, ?)",
                "SELECT id FROM anywhere"
            })
    void showsAnAttemptWhoseNamesTheSchemaHas(String cql) {
        assertThat(shown(attempt(0, cql))).containsExactly(cql);
    }

    @Test
    void takesAnAttemptForASuccessOnceTheLogHasGoneOnWithoutItsFailure() {
        assertThat(shown(attempt(0, UNKNOWN), attempt(5_000, KNOWN), attempt(12_000, UNKNOWN)))
                .containsExactly(UNKNOWN, KNOWN, WITHHELD);
    }

    @Test
    void aNodeThatFellSilentMayHaveDiedBeforeItLoggedTheFailure() {
        assertThat(shown(attempt(0, UNKNOWN), attempt(3, KNOWN), attempt(60_000, KNOWN)))
                .containsExactly(WITHHELD, KNOWN, KNOWN);
    }

    @Test
    void anUnreadableRecordMayHaveBeenTheFailure() {
        assertThat(shown(attempt(0, UNKNOWN + ";"), "FAIL#D|", attempt(5_000, KNOWN), attempt(12_000, KNOWN)))
                .containsExactly(WITHHELD, "SKIPPED unknown-layout", KNOWN, KNOWN);
    }

    @Test
    void withholdsAnAttemptThatTheSizeLimitPushesOut() {
        String large = attempt(2_000, KNOWN + " -- " + "x".repeat(7 << 20));

        assertThat(shown(attempt(0, UNKNOWN), large, large, eclog(2_001, "FAILED", UNKNOWN), attempt(20_000, KNOWN)))
                .containsExactly(WITHHELD, KNOWN, KNOWN, "REJECTED cause-not-logged", KNOWN);
    }

    @Test
    void learnsNoNameFromAttemptedDdlOrUse() {
        assertThat(shown(
                        attempt(0, "ALTER TABLE k.t ADD zq7 text"),
                        attempt(1, UNKNOWN),
                        attempt(2, "USE zq7"),
                        attempt(3, "SELECT id FROM anywhere"),
                        attempt(4, "Prepared: " + UNKNOWN)))
                .containsExactly("ALTER TABLE", WITHHELD, "USE", WITHHELD, "PREPARED ");
    }

    @Test
    void aDriversLookAtSystemTablesIsNoUnparsedStatement() {
        assertThat(shown(attempt(0, "SELECT zq7 FROM system.local"))).containsExactly("EXECUTED ");
    }

    @Test
    void aStatusThatIsNotUnderstoodIsNoSuccess() {
        assertThat(shown("10:00:00.000 - user:'app'|status:'DENIED'|operation:'" + UNKNOWN + "'"))
                .containsExactly(WITHHELD);
    }

    @Test
    void anAgentGivesWhatAnalyzeGivesWhereverItIsStopped() {
        Path log = lines(
                folder.resolve("audit.log"),
                attempt(0, UNKNOWN),
                attempt(5_000, KNOWN),
                attempt(12_000, KNOWN),
                attempt(12_001, UNKNOWN));
        var now = new AtomicLong();
        List<Request> given = new ArrayList<>();
        try (Logs logs = Logs.discover(List.of(log.toString()), "test", null, null, true)) {
            var reader = RequestReader.of(logs.all().get(0), Bookmark.START, null, true, now::get);
            for (; now.get() < 120_000; now.addAndGet(250)) {
                if (reader.peek() != null) {
                    given.add(reader.peek());
                    reader.advance();
                    Bookmark stop = reader.bookmark();
                    reader.close();
                    reader = RequestReader.of(logs.all().get(0), stop, null, true, now::get);
                }
            }
            reader.close();
        }

        assertThat(describe(given.stream())).containsExactly(UNKNOWN, KNOWN, KNOWN, WITHHELD);
    }

    private static String attempt(long millis, String cql) {
        return eclog(millis, "ATTEMPT", cql);
    }

    private List<String> shown(String... content) {
        return describe(Reading.of(lines(folder.resolve("audit.log"), content)).rows().stream()
                .map(Reading.Row::request));
    }

    private List<String> describe(Stream<Request> requests) {
        return requests.map(redactor::redact)
                .map(UnconfirmedNamesTest::describe)
                .toList();
    }

    private static String describe(Event event) {
        return event.shape() != null
                ? event.shape().text()
                : event.envelope().outcome() + " " + event.envelope().reason();
    }
}
