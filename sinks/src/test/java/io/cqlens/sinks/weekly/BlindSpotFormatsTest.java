package io.cqlens.sinks.weekly;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.SourceWindow;
import io.cqlens.core.document.TopologyWindow;
import io.cqlens.core.event.LogKind;
import io.cqlens.report.fixture.Samples;
import io.cqlens.report.fixture.SimulatedLogs;
import io.cqlens.report.fixture.ThreeRacks;
import io.cqlens.report.format.JsonReport;
import io.cqlens.report.format.MarkdownReport;
import io.cqlens.report.format.TextReport;
import io.cqlens.report.model.Phrases;
import io.cqlens.report.model.Report;
import io.cqlens.report.ownership.Recipients;
import io.cqlens.sinks.delivery.Notification;
import io.cqlens.sinks.live.LiveSettings;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No format may look healthy where cqlens could not see. */
class BlindSpotFormatsTest {
    @Test
    void aStoppedLogComesFirstInEveryFormatAndInTheLetter() throws IOException {
        Report report = new SimulatedLogs(1, 90)
                .fql("db1", minute -> 600)
                .fql("db2", minute -> minute < 60 ? 600 : 0)
                .report();
        String sentence = "The full query log has stopped on db2 (29 minutes, since 2026-12-30 11:00:00 UTC)";
        Notification notification =
                new WeeklyReport("index", report, Recipients.NONE).notification(LiveSettings.DEFAULT);

        assertThat(text(report)).startsWith("! " + sentence);
        assertThat(markdown(report)).startsWith("> **" + sentence);
        assertThat(notification.subject()).endsWith("No findings, but a log has stopped");
        assertThat(notification.opening().get(0)).startsWith(sentence);
        assertThat(json(report).get("outages").toString())
                .isEqualTo("[{\"cluster\":\"prod\",\"node\":\"db2\",\"kind\":\"fql\",\"from\":\"2026-12-30T11:00:00Z\","
                        + "\"to\":\"2026-12-30T11:29:00Z\",\"ongoing\":true,\"meanwhile\":\"peers\"}]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"?", "", "??", "-", "\u2014", "N/A", "n.a.", "#N/A", "Unknown", "(unknown)", "TBD", "#REF!"})
    void aCellThatNamesNoMachineIsNeitherSafeNorShared(String cell) throws IOException {
        Report report = ThreeRacks.report(ThreeRacks.judged(0, cell + " " + cell + " c"));

        assertThat(text(report))
                .contains("No findings, but 1 rule could not be fully evaluated")
                .contains("Not fully checked, because the inventory gives no host for 2 nodes");
    }

    @Test
    void onlyAFullyCheckedRingGetsAPlainAllClear() throws IOException {
        assertThat(Phrases.tally(ThreeRacks.report(ThreeRacks.judged(0, ThreeRacks.SAFE))))
                .isEqualTo("No findings");
        assertThat(Phrases.tally(ThreeRacks.report(ThreeRacks.judged(0, "none none c"))))
                .isEqualTo("No findings");
        for (List<Document> blind : List.of(
                ThreeRacks.judged(0, ""),
                ThreeRacks.judged(0, "a b"),
                ThreeRacks.judged(0, ThreeRacks.SAFE, true, List.of()))) {
            assertThat(markdown(ThreeRacks.report(blind))).contains("No findings, but", "Not fully checked");
            assertThat(json(ThreeRacks.report(blind)).at("/rings/0/unchecked")).hasSize(1);
        }
    }

    @Test
    void aShareFromNodetoolStatusIsCalledAnEstimate() throws IOException {
        Report status = ThreeRacks.report(ThreeRacks.judged(0, ThreeRacks.UNSAFE, false, List.of("shop")));
        Report ring = ThreeRacks.report(ThreeRacks.judged(0, ThreeRacks.UNSAFE));

        assertThat(List.of(text(status), markdown(status)))
                .allSatisfy(text -> assertThat(text).doesNotContain("fails, 100%"));
        assertThat(json(status).at("/failure_domains/0/estimated").asBoolean()).isTrue();
        assertThat(text(ring)).contains("fails, 100%").doesNotContain("estimated");
    }

    @Test
    void twoClustersUnderOneNameComeFirstEvenIfALaterHourHasOne() throws IOException {
        var mixed = ((TopologyWindow) ThreeRacks.judged(0, ThreeRacks.SAFE).get(0)).withOtherRing(List.of("10.9.0.1"));

        assertThat(text(Samples.report(
                        mixed, ThreeRacks.judged(5, ThreeRacks.SAFE).get(0))))
                .startsWith("! Two clusters seem to share the name prod")
                .contains("one with 10.0.0.1, 10.0.0.2 and one with 10.9.0.1", "--cluster");
    }

    @Test
    void aGapSaysWhatToDoAboutIt() throws IOException {
        var log = new SourceWindow(
                Samples.HOUR,
                "db1",
                LogKind.FQL,
                0,
                0,
                0,
                0,
                0,
                0,
                0,
                2,
                0,
                0,
                0,
                0,
                0,
                Map.of("deleted-at-roll", 2L),
                List.of(),
                List.of(),
                "",
                List.of());

        assertThat(text(Samples.report(log))).contains("2 gaps on db1", "nodetool disablefullquerylog");
    }

    /** On one line, however the terminal would wrap it. */
    private static String text(Report report) throws IOException {
        var out = new StringWriter();
        TextReport.write(report, out, false);
        return out.toString().replaceAll("\\s+", " ");
    }

    private static String markdown(Report report) throws IOException {
        var out = new StringWriter();
        MarkdownReport.write(report, out);
        return out.toString();
    }

    private static JsonNode json(Report report) throws IOException {
        var out = new StringWriter();
        JsonReport.write(report, out);
        return new ObjectMapper().readTree(out.toString());
    }
}
