package io.cqlens.report.format;

import static io.cqlens.core.document.Severity.CRITICAL;
import static io.cqlens.core.document.Severity.HIGH;
import static io.cqlens.core.document.Severity.LOW;
import static io.cqlens.report.fixture.Samples.HOSTILE;
import static io.cqlens.report.fixture.Samples.HOUR;
import static io.cqlens.report.fixture.Samples.ORDERS;
import static io.cqlens.report.fixture.Samples.RULES;
import static io.cqlens.report.fixture.Samples.finding;
import static io.cqlens.report.fixture.Samples.hostileReport;
import static io.cqlens.report.fixture.Samples.query;
import static io.cqlens.report.fixture.Samples.report;
import static io.cqlens.report.fixture.Samples.table;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.cqlens.core.document.Callers;
import io.cqlens.core.document.KeyShare;
import io.cqlens.core.document.NotEvaluated;
import io.cqlens.core.document.SourceWindow;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.rules.Need;
import io.cqlens.core.schema.TableName;
import io.cqlens.report.fixture.Samples;
import io.cqlens.report.html.HtmlReport;
import io.cqlens.report.model.Report;
import io.cqlens.report.model.ReportBuilder;
import io.cqlens.report.model.ReportScope;
import io.cqlens.report.ownership.Ownership;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.function.FailableConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormatsTest {
    private static final String CONTROL_CHARACTER = "[\\p{Cc}&&[^\\n]]";
    private static final SourceWindow TROUBLED_LOG = new SourceWindow(
            HOUR,
            "n1",
            LogKind.FQL,
            1240,
            1200,
            30,
            2,
            10,
            0,
            4,
            1,
            1,
            HOUR.start(),
            HOUR.start() + 9_000,
            0,
            0,
            Map.of("damaged-record", 10L, "deleted-unread", 1L),
            List.of(new SourceWindow.Problem("damaged-record", "a.cq4", 88)),
            List.of("secret"),
            "",
            List.of());

    private final Report report = new ReportBuilder(Ownership.NONE, RULES)
            .notes(List.of("A note from the reader."))
            .build(List.of(
                    finding(HOUR, "consistency-cross-dc", LOW, ORDERS, 5000),
                    finding(HOUR, "filtering-without-partition-key", CRITICAL, ORDERS, 1200),
                    query(HOUR, ORDERS, 1200),
                    table(HOUR, ORDERS, new NotEvaluated("large-in", Need.SCHEMA.reason())),
                    TROUBLED_LOG));

    @Test
    void textGivesTheWorstFirstAndEndsWithWhatItCouldNotSee() throws IOException {
        assertThat(written(out -> TextReport.write(report, out, false)))
                .startsWith("critical[filtering-without-partition-key]: Seen 1200 times")
                .containsSubsequence(
                        "|  SELECT * FROM shop.orders",
                        "PRIMARY KEY ((id))",
                        "1,200 requests, 2026-12-30 10:00:01 to 10:00:09 UTC",
                        "an estimated 3,600 replica requests",
                        ReportText.why("filtering-without-partition-key").substring(0, 40),
                        "ALTER TABLE shop.orders",
                        "low[consistency-cross-dc]",
                        "2 findings: 1 critical, 1 low",
                        "1,240 records",
                        "a.cq4 record 88 on n1: damaged-record",
                        "damaged-record (10)",
                        "1 gap on n1",
                        "4 full query log records came after",
                        "A note from the reader.",
                        "Not evaluated",
                        "rack-physical-mismatch",
                        "--schema FILE",
                        "large-in (on shop.orders)");
    }

    @Test
    void aTableFindingShowsTheQueriesBehindIt() throws IOException {
        var hot = finding(
                HOUR,
                "hot-partition",
                HIGH,
                ORDERS,
                50,
                new KeyShare("c1", 50, 200, 9, List.of("n2"), 0, 0, Callers.NONE, 0));
        assertThat(written(out -> TextReport.write(report(hot, query(HOUR, ORDERS, 200)), out, false)))
                .containsSubsequence(
                        "|  SELECT * FROM shop.orders", "at least 50 requests", "c1: 25%", "9.0/s, replicas n2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        consistency-all   | 112 | 726 | 838 requests, of which 726 failed
        consistency-all   | 0   | 726 | 726 requests, all of which failed
        consistency-all   | 0   | 1   | 1 request, which failed
        ttl-ghost-row     | 400 | 0   | in 400 writes
        read-before-write | 390 | 10  | in 400 writes, of which 10 failed
        """)
    void saysWhatWasCounted(String rule, long count, long failed, String words) throws IOException {
        Report one = report(Samples.with(finding(HOUR, rule, HIGH, ORDERS, count), "failed", failed));

        assertThat(written(out -> MarkdownReport.write(one, out))).contains("- seen: " + words + ", 2026");
        assertThat(written(out -> HtmlReport.write(one, out))).contains("\"seen\":\"" + words + "\"");
    }

    @Test
    void eachKeyHasItsOwnTimesAndCallers() throws IOException {
        var web = new Callers(Map.of("web", 50L), Map.of("10.0.0.9", 50L));
        Report hot = report(finding(
                HOUR,
                "hot-partition",
                HIGH,
                ORDERS,
                50,
                new KeyShare("c1", 50, 200, 9, List.of("n2"), HOUR.start() + 2_000, HOUR.start() + 4_000, web, 0)));

        assertThat(textAndMarkdown(hot))
                .allSatisfy(text -> assertThat(text)
                        .containsIgnoringWhitespaces(
                                "replicas n2, 2026-12-30 10:00:02 to 10:00:04 UTC, sent by web from 10.0.0.9 (50)"));
        assertThat(json(hot).at("/findings/0/keys/0").toString())
                .contains("\"last_seen\":\"2026-12-30T10:00:04Z\",\"roles\":[\"web\"],\"clients\":{\"10.0.0.9\":50}");
    }

    @Test
    void groupsARulesFindingsOnATableAndKeepsTheLinesOfTheirCqlWhole() throws IOException {
        String comment = "-- in place of SELECT " + "column, ".repeat(30) + "id FROM shop.orders";
        String shared = "Read the new table:\n" + comment + "\nSELECT * FROM shop.fresh;";
        Report grouped = report(
                Samples.scan("a", CRITICAL, shared),
                Samples.scan("b", HIGH, "Add a LIMIT."),
                Samples.scan("c", LOW, shared),
                finding(HOUR, "consistency-all", HIGH, ORDERS, 1));

        assertThat(textAndMarkdown(grouped))
                .allSatisfy(text -> assertThat(text)
                        .containsOnlyOnce("full-table-scan")
                        .containsOnlyOnce(ReportText.why("full-table-scan").substring(0, 20))
                        .containsOnlyOnce(comment + "\n")
                        .containsSubsequence(
                                "SELECT a",
                                "low",
                                "SELECT c",
                                "One fix for the 2 findings above. Read the new",
                                "SELECT b",
                                "Add a LIMIT",
                                "consistency-all"));
        assertThat(json(grouped).get("findings")).hasSize(4);
    }

    @Test
    void aShareIsNeverRoundedToNothingOrToAll() throws IOException {
        Report uneven = report(query(HOUR, ORDERS, 9995), query(HOUR, new TableName("shop", "carts"), 5));

        assertThat(written(out -> TextReport.write(uneven, out, false)))
                .contains("9,995 executions (over 99%)", "5 executions (under 0.1%)");
    }

    private static List<String> textAndMarkdown(Report report) throws IOException {
        return List.of(
                written(out -> TextReport.write(report, out, false)),
                written(out -> MarkdownReport.write(report, out)));
    }

    @Test
    void anEmptyReportDoesNotClaimHealth() throws IOException {
        assertThat(written(out -> TextReport.write(report(), out, false)))
                .contains("No data")
                .doesNotContain("No findings");
    }

    @Test
    void jsonHasTheDocumentedFields() throws IOException {
        JsonNode json = json(report);
        assertThat(json.get("summary").toString())
                .startsWith("{\"records\":1240,\"statements\":1200,\"failed\":30,\"unparsed\":2,\"skipped\":10,");
        assertThat(json.at("/findings/0").toString())
                .contains(
                        "\"rule\":\"filtering-without-partition-key\",\"severity\":\"critical\",\"confidence\":\"confirmed\"",
                        "\"cluster\":\"prod\",\"keyspace\":\"shop\",\"table\":\"orders\"",
                        "\"count\":1200,\"failed\":0",
                        "\"team\":null,\"roles\":[\"shop_app\"]",
                        "\"first_seen\":\"2026-12-30T10:00:01Z\"",
                        "\"sample\":{\"node\":\"n1\",\"file\":\"a.cq4\",\"record\":7}")
                .doesNotContain("\"line\"");
        assertThat(json.get("not_evaluated").findValuesAsText("rule")).contains("large-in", "simple-strategy");
    }

    @Test
    void aKeyHasAValueOnlyOnRequest() throws IOException {
        var documents = List.of(finding(
                HOUR,
                "hot-partition",
                HIGH,
                ORDERS,
                50,
                new KeyShare("c1", 50, 200, 9, List.of(), 0, 0, Callers.NONE, 0)));
        var builder = new ReportBuilder(Ownership.NONE, RULES);
        assertThat(json(builder.build(documents)).at("/findings/0/keys/0").has("value"))
                .isFalse();

        JsonNode key =
                json(builder.clearKeys((table, id) -> "alice").build(documents)).at("/findings/0/keys/0");
        assertThat(key.get("value").asText()).isEqualTo("alice");
        assertThat(key.get("share").asDouble()).isEqualTo(0.25);
    }

    @Test
    void findingsInFilesHaveAFileAndALine() throws IOException {
        JsonNode json = json(new ReportBuilder(Ownership.NONE, RULES)
                .scope(ReportScope.FILES)
                .build(List.of(finding(HOUR, "large-in", LOW, ORDERS, 1), query(HOUR, ORDERS, 3))));
        assertThat(json.at("/findings/0").toString()).contains("\"file\":\"a.cq4\",\"line\":7");
        assertThat(json.at("/summary/kinds").toString())
                .isEqualTo("{\"select\":3,\"insert\":0,\"update\":0,\"delete\":0,\"batch\":0,\"other\":0}");
    }

    @Test
    void noControlCharacterReachesATerminal() throws IOException {
        Report hostile = hostileReport();
        assertThat(List.of(
                        written(out -> TextReport.write(hostile, out, false)),
                        written(out -> JsonReport.write(hostile, out)),
                        written(out -> MarkdownReport.write(hostile, out)),
                        written(out -> HtmlReport.write(hostile, out)),
                        TextReport.line(hostile.findings().get(0))))
                .allSatisfy(text -> assertThat(text).contains("onerror").doesNotContainPattern(CONTROL_CHARACTER));
        assertThat(json(hostile).at("/findings/0/table").asText()).isEqualTo(HOSTILE);
    }

    @Test
    void namesCannotBecomeMarkdownOrEndThePageData() throws IOException {
        String markdown = written(out -> MarkdownReport.write(hostileReport(), out));
        assertThat(markdown.replaceAll("(?ms)^(`{4,})cql$.*?^\\1$", ""))
                .doesNotContainPattern("(?<!\\\\)[<\\[`]")
                .contains("\\<img");
        assertThat(written(out -> HtmlReport.write(hostileReport(), out))).doesNotContain("<img");
    }

    private static JsonNode json(Report report) throws IOException {
        return new ObjectMapper().readTree(written(out -> JsonReport.write(report, out)));
    }

    private static String written(FailableConsumer<Writer, IOException> format) throws IOException {
        var out = new StringWriter();
        format.accept(out);
        return out.toString();
    }
}
