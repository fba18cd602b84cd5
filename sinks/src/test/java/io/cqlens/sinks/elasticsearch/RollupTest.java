package io.cqlens.sinks.elasticsearch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.smile.databind.SmileMapper;
import com.google.common.io.Resources;
import io.cqlens.core.document.Callers;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.Ids;
import io.cqlens.core.document.KeyShare;
import io.cqlens.core.document.QueryWindow;
import io.cqlens.core.document.Severity;
import io.cqlens.core.document.SourceWindow;
import io.cqlens.core.document.Window;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.schema.TableName;
import io.cqlens.report.fixture.Samples;
import io.cqlens.report.fixture.TestClock;
import io.cqlens.report.format.JsonReport;
import io.cqlens.report.format.MarkdownReport;
import io.cqlens.report.format.TextReport;
import io.cqlens.report.html.HtmlReport;
import io.cqlens.report.model.Detail;
import io.cqlens.report.model.Lifecycle;
import io.cqlens.report.model.Period;
import io.cqlens.report.model.Report;
import io.cqlens.report.model.ReportBuilder;
import io.cqlens.report.ownership.Ownership;
import io.cqlens.sinks.fixture.Stores;
import io.cqlens.sinks.stored.StoredReports;
import io.cqlens.sinks.stored.Week;
import io.cqlens.testkit.SearchServer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.InflaterInputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class RollupTest {
    private static final long HOUR = io.cqlens.sinks.elasticsearch.Samples.HOUR;
    private static final Week WEEK = Week.parse("2026-W53");

    private final TestClock clock = new TestClock("2027-01-04T15:10+05:30[Asia/Kolkata]");
    private final String prefix = "rollups-" + UUID.randomUUID();
    private final Operator operator = new Operator(SearchServer.shared().url());

    @AutoClose
    private final SearchStore store = open();

    @Test
    void reportsFromRollupsEqualThoseFromHourlyDocumentsInEveryFormat() throws IOException {
        var random = new RandomHours(10);
        List<Document> documents = random.fiveWeeks();
        Stores.save(store, documents);
        // So far the store is as release 0.1.0 leaves it.
        Report before = assertSameAsHourly();
        assertThat(Stream.concat(before.findings().stream(), before.absent().stream()))
                .extracting(finding -> finding.change().state())
                .contains(Lifecycle.NEW, Lifecycle.ONGOING, Lifecycle.REGRESSED, Lifecycle.RESOLVED);
        assertThat(before.nodeCoverage().outages()).isNotEmpty();

        assertThat(update(store)).isEqualTo(2 * 37);
        assertThat(formats(assertSameAsHourly())).isEqualTo(formats(before));

        // The clock stands still, so nothing but the writes themselves shows that the roll-ups are behind.
        Stores.save(store, random.lateChanges(documents));
        assertThat(formats(assertSameAsHourly())).isNotEqualTo(formats(before));

        try (SearchStore otherServer = open()) {
            var theirs = CompletableFuture.supplyAsync(() -> update(otherServer));
            assertThat(update(store) + theirs.join()).isPositive();
        }
        store.refresh();
        assertThat(update(store)).isZero();
        assertSameAsHourly();
    }

    @Test
    void anHourIsRolledUpOnceItHasEndedThoughNothingWasWrittenSince() {
        Stores.save(store, List.of(Samples.query(new Window("prod", RandomHours.END, 0), Samples.ORDERS, 5)));
        assertThat(update(store)).isZero();
        clock.advance(Duration.ofHours(1));
        assertThat(update(store)).isOne();
    }

    @Test
    void aReaderThatMayNotWriteSeesPastARollupThatIsBehindOrDamaged() {
        Stores.save(store, List.of(Samples.query(Samples.HOUR, Samples.ORDERS, 5)));
        update(store);
        List<Document> revised = List.of(Samples.query(Samples.HOUR, Samples.ORDERS, 6));
        Stores.save(store, revised);
        blockWrites(true);
        assertThat(read()).isEqualTo(revised);

        blockWrites(false);
        replaceRollup("prod", Samples.HOUR.start(), "{");
        assertThat(read()).isEqualTo(revised);
    }

    @Test
    void anHourThatIsTooLargeToPackIsReadFromItsOwnDocuments() {
        byte[] noise = new byte[600_000];
        new Random(1).nextBytes(noise);
        var table = new TableName("shop", HexFormat.of().formatHex(noise));
        List<Document> documents = List.of(
                Samples.table(Samples.hour(0), Samples.ORDERS),
                Samples.query(Samples.hour(1), table, 1),
                Samples.table(Samples.hour(2), Samples.ORDERS));
        Stores.save(store, documents);

        assertThat(update(store)).isOne();
        assertThat(update(store)).isZero();
        assertThat(read()).isEqualTo(documents);
    }

    @Test
    void aWithdrawnQueryLeavesTheAliasThatKibanaReads() {
        QueryWindow query = Samples.query(Samples.HOUR, Samples.ORDERS, 5);
        Stores.save(store, List.of(query));
        update(store);
        assertThat(operator.call("GET", prefix + "-queries/_count", Map.of())).contains("\"count\":1,");

        Stores.save(store, List.of(query.retract()));
        assertThat(operator.call("GET", prefix + "-queries/_count", Map.of())).contains("\"count\":0,");
        assertThat(read()).isEmpty();
    }

    @Test
    void rollupsAreDeletedWithTheirHoursAndDoNotPutThatOff() {
        Stores.save(store, List.of(Samples.query(Samples.HOUR, Samples.ORDERS, 5)));
        clock.advance(Duration.ofDays(89));
        assertThat(update(store)).isOne();
        assertThat(store.enforceRetention()).isEmpty();

        clock.advance(Duration.ofDays(2));
        assertThat(store.enforceRetention()).hasSize(1);
        assertThat(operator.call("GET", prefix + "-*/_count", Map.of())).contains("\"count\":0,");
    }

    /** The hourly documents here differ from those in the roll-up but have its stamp, so only the roll-up can answer. */
    @Test
    void formatOneIsWrittenAndReadAsInItsGoldenFile() throws IOException {
        List<Document> golden = io.cqlens.sinks.elasticsearch.Samples.oneOfEach("golden");
        String expected = Resources.toString(Resources.getResource(RollupTest.class, "rollup-v1.json"), UTF_8);
        Stores.save(
                store,
                golden.stream()
                        .map(document -> document instanceof FindingWindow finding ? finding.retract() : document)
                        .toList());
        replaceRollup("golden", HOUR, expected);
        assertThat(read()).containsExactlyInAnyOrderElementsOf(golden);

        operator.call("DELETE", prefix + "-hours-v1-2026.w53", Map.of());
        Stores.save(store, golden);
        update(store);
        String written = StoredFields.JSON
                .readTree(operator.call("GET", rollupPath("golden", HOUR), Map.of()))
                .at("/_source/event.original")
                .asText();

        // The golden file is from before these fields were added, which shows above that readers do without them.
        JsonNode now = inflated(written);
        now.findParents("library").forEach(finding -> ((ObjectNode) finding).remove("library"));
        now.findParents("time")
                .forEach(timed -> ((ObjectNode) timed)
                        .remove(
                                timed.has("finding")
                                        ? List.of("time")
                                        : timed.has("shape")
                                                ? List.of("time", "firstSeen", "lastSeen", "probe")
                                                : List.of("time", "failed", "stats")));
        now.findParents("apps").forEach(source -> ((ObjectNode) source).remove("apps"));
        now.findParents("perSecond")
                .forEach(key -> ((ObjectNode) key).remove(List.of("first", "last", "callers", "hotShare")));
        assertThat(now).isEqualTo(inflated(expected));
    }

    @Test
    void aLibraryAndEachKeysTimesAndCallersAreKeptInHoursAndInRollups() {
        var key = new KeyShare(
                "c1", 5, 9, 2, List.of("n2"), 7, 8, new Callers(Map.of("web", 5L), Map.of("10.0.0.9", 5L)), 0);
        var finding = Samples.with(
                Samples.finding(Samples.HOUR, "hot-partition", Severity.HIGH, Samples.ORDERS, 5, key),
                "library",
                "Flyway");

        Stores.save(store, List.of(finding));
        assertThat(read()).containsExactly(finding);
        assertThat(update(store)).isOne();
        assertThat(read()).containsExactly(finding);
    }

    @Test
    void anOutlineHasOneSourceForEachKindOfNodeLogAndNoEvidenceOrChanges() {
        List<Document> documents = new ArrayList<>(io.cqlens.sinks.elasticsearch.Samples.ofHarm("prod"));
        for (LogKind kind : List.of(LogKind.FQL, LogKind.SYSTEM, LogKind.STATS)) {
            for (int node = 1; node <= 3; node++) {
                documents.add(Samples.log(Samples.HOUR, "n" + node, kind, 5));
            }
        }
        Stores.save(store, documents);
        update(store);

        List<Document> outline = new ArrayList<>();
        store.read(WEEK.period(clock.getZone()), List.of(), Detail.OUTLINE, outline::add);

        assertThat(outline)
                .map(each -> each instanceof SourceWindow log
                        ? log.kind() + " " + log.node()
                        : each.getClass().getSimpleName())
                .containsExactlyInAnyOrder("TableWindow", "FQL n1", "FQL n2", "FQL n3", "SYSTEM n3", "STATS n3");
    }

    /** Versions of zlib compress differently. */
    private static JsonNode inflated(String rollup) throws IOException {
        JsonNode tree = StoredFields.JSON.readTree(rollup);
        for (JsonNode hour : tree.path("hours")) {
            var data = new InflaterInputStream(
                    new ByteArrayInputStream(hour.path("data").binaryValue()));
            ((ObjectNode) hour)
                    .putArray("data")
                    .addAll(new SmileMapper()
                            .readerFor(JsonNode.class)
                            .<JsonNode>readValues(data)
                            .readAll());
        }
        return tree;
    }

    private Report assertSameAsHourly() throws IOException {
        var reports = new StoredReports(store, Ownership.NONE, Samples.RULES, clock);
        List<Period> weeks = IntStream.rangeClosed(-4, 0)
                .mapToObj(n -> WEEK.plus(n).period(clock.getZone()))
                .toList();
        long day = 24 * Window.MILLIS;
        long end = RandomHours.END + Window.MILLIS;
        List<Period> days = IntStream.rangeClosed(-4, 0)
                .mapToObj(n -> new Period(end + (n - 1) * day, end + n * day))
                .toList();

        Report week = reports.week(WEEK);
        assertThat(formats(week)).isEqualTo(formats(hourly(WEEK.toString(), weeks, List.of())));
        assertThat(formats(reports.ofCluster("west").lastHours("Day", 24)))
                .isEqualTo(formats(hourly("Day", days, List.of("west"))));
        return week;
    }

    private Report hourly(String title, List<Period> periods, List<String> clusters) {
        return new ReportBuilder(Ownership.NONE, Samples.RULES)
                .clock(clock)
                .compare(
                        title,
                        periods,
                        (period, detail, sink) -> store.read(period.from(), period.to(), clusters, sink));
    }

    private static String formats(Report report) throws IOException {
        var out = new StringWriter();
        TextReport.write(report, out, false);
        MarkdownReport.write(report, out);
        JsonReport.write(report, out);
        HtmlReport.write(report, out);
        return out.toString();
    }

    private List<Document> read() {
        List<Document> documents = new ArrayList<>();
        store.read(WEEK.period(clock.getZone()), List.of(), Detail.FULL, documents::add);
        return documents;
    }

    private void replaceRollup(String cluster, long hour, String rollup) {
        Map<String, ?> fields = Map.of(
                "event.id",
                "planted",
                "event.dataset",
                "cqlens.rollup.v1.full",
                "service.name",
                cluster,
                "cqlens.window.start",
                hour / RollupReader.DAY * RollupReader.DAY,
                "event.original",
                rollup);
        operator.call("PUT", rollupPath(cluster, hour) + "?refresh=true", fields);
    }

    private String rollupPath(String cluster, long hour) {
        return prefix + "-hours-v1-2026.w53/_doc/" + Ids.of(cluster, "cqlens.rollup.v1.full") + "-"
                + hour / RollupReader.DAY;
    }

    private void blockWrites(boolean blocked) {
        operator.call("PUT", prefix + "-*/_settings", Map.of("index.blocks.write", blocked));
    }

    private SearchStore open() {
        return new SearchStore(SearchSettings.of(operator.url()).withPrefix(prefix), clock);
    }

    private static int update(SearchStore store) {
        int rebuilt = store.updateRollups();
        store.refresh();
        return rebuilt;
    }
}
