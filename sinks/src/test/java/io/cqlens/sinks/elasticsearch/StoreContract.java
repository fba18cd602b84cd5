package io.cqlens.sinks.elasticsearch;

import static io.cqlens.sinks.elasticsearch.Samples.HOUR;
import static io.cqlens.sinks.elasticsearch.Samples.finding;
import static io.cqlens.sinks.elasticsearch.Samples.minute;
import static io.cqlens.sinks.elasticsearch.Samples.readAll;
import static io.cqlens.sinks.elasticsearch.WriteResult.Outcome.SUPERSEDED;
import static io.cqlens.sinks.elasticsearch.WriteResult.Outcome.WRITTEN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Lists;
import com.google.common.io.Resources;
import io.cqlens.core.document.ChangeWindow;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.QueryWindow;
import io.cqlens.core.document.TableWindow;
import io.cqlens.core.document.Window;
import io.cqlens.core.schema.TableName;
import io.cqlens.report.model.Detail;
import io.cqlens.report.model.Period;
import io.cqlens.report.ownership.Mute;
import io.cqlens.report.ownership.Ownership;
import io.cqlens.sinks.elasticsearch.StateRecords.Entry;
import java.io.IOException;
import java.io.StringReader;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What the store must do on every server that cqlens supports. */
abstract class StoreContract {
    private static final long WEEK = Duration.ofDays(7).toMillis();

    private final String prefix = Samples.uniqueName();
    private final List<SearchStore> opened = new ArrayList<>();

    abstract Endpoint endpoint();

    boolean mayManageIndices() {
        return true;
    }

    @AfterEach
    void closeStores() {
        opened.forEach(SearchStore::close);
    }

    @Test
    void anEmptyStoreReadsAsEmpty() {
        var store = onDay(0);
        assertThat(readAll(store)).isEmpty();
        assertThat(store.count()).isZero();
        assertThat(store.latestHour(DocumentType.HOURLY, Long.MAX_VALUE)).isEmpty();
        assertThat(store.state().get("none")).isEmpty();
        assertThat(store.state().list("")).isEmpty();
        assertThat(store.enforceRetention()).isEmpty();
        assertThat(store.updateRollups()).isZero();
    }

    @Test
    void documentsComeBackExactlyWhateverTheirNamesHold() {
        List<Document> documents = Stream.of(
                        "", "_id", "a.b", "\"\\\n\0</b>{{x}}", "注文😀", "\ud83d", "長".repeat(40_000))
                .flatMap(text -> Stream.concat(Samples.oneOfEach(text).stream(), Samples.ofHarm(text).stream()))
                .toList();
        var store = onDay(0);
        store.prepare();
        write(store, documents);
        assertThat(readAll(store)).containsExactlyInAnyOrderElementsOf(withoutWithdrawn(documents));

        assertThat(onDay(1).updateRollups()).isEqualTo(7);
        store.refresh();
        assertThat(onDay(1).updateRollups()).isZero();
        List<Document> rolledUp = new ArrayList<>();
        store.read(new Period(HOUR, HOUR + WEEK), List.of(), Detail.FULL, rolledUp::add);
        assertThat(rolledUp).containsExactlyInAnyOrderElementsOf(withoutWithdrawn(documents));
        assertThat(store.count()).isEqualTo(rolledUp.size());
    }

    private static List<Document> withoutWithdrawn(List<Document> documents) {
        return documents.stream()
                .filter(document -> !(document instanceof QueryWindow query && query.retracted()))
                .toList();
    }

    @Test
    void minutesAreReadOnlyWhenAskedForAndByPeriodClusterAndTable() {
        var store = onDay(1);
        var orders = new TableName("shop", "orders");
        var odd = new TableName("\"*", "長".repeat(9_000));
        long midnight = HOUR + 4 * Window.MILLIS;
        List<Document> osaka = List.of(
                minute("osaka", orders, midnight - 60_000),
                minute("osaka", odd, midnight),
                minute("osaka", orders, midnight + 60_000));
        write(store, osaka);
        write(store, List.of(minute("", TableName.NONE, midnight)));

        assertThat(readAll(store)).isEmpty();
        assertThat(store.updateRollups()).isZero();
        List<Document> read = new ArrayList<>();
        store.readMinutes(Long.MIN_VALUE, Long.MAX_VALUE, List.of("osaka"), read::add);
        assertThat(read).isEqualTo(osaka);
        read.clear();
        store.read(new Period(midnight, midnight + 60_000), List.of(), Detail.MINUTES, read::add);
        assertThat(read).containsExactlyInAnyOrder(osaka.get(1), minute("", TableName.NONE, midnight));
        read.clear();
        store.readMinutes(HOUR, HOUR + WEEK, "osaka", odd, read::add);
        assertThat(read).containsExactly(osaka.get(1));

        write(store, List.of(finding("a", 1)));
        assertThat(onDay(15).enforceRetention()).isEmpty();
        assertThat(onDay(16).enforceRetention())
                .containsExactlyInAnyOrder(prefix + "-minutes-v1-2026.12.31", prefix + "-minutes-v1-2027.01.01");
    }

    @Test
    void theDashboardsAliasLeavesOutWhatReportsMute() {
        var store = onDay(0);
        LocalDate today = LocalDate.of(2027, 1, 1);
        store.applyMutes(Ownership.NONE, today);
        List<FindingWindow> findings = new ArrayList<>();
        for (String cluster : List.of("osaka", "o?aka", "kobe")) {
            for (String name :
                    List.of("shop.orders", "shop.", "shopping.orders", ".orders", "app.history", "app.other")) {
                var table = new TableName(name.substring(0, name.indexOf('.')), name.substring(name.indexOf('.') + 1));
                findings.add(io.cqlens.report.fixture.Samples.with(
                        finding(cluster, HOUR + findings.size() % 2 * WEEK, cluster + name, 1),
                        "table",
                        table,
                        "library",
                        name.equals("app.history") ? "Flyway" : name.equals("app.other") ? "Zipkin" : ""));
            }
        }
        write(store, List.copyOf(findings));
        store.refresh();

        List<Mute> mutes = new ArrayList<>(List.of(
                new Mute(new Mute.OneFinding("kobeapp.other"), "", today, null),
                new Mute(new Mute.RuleOnTables("consistency-all", "*", "*"), "expired", today.minusDays(1), null),
                new Mute(new Mute.RuleOnTables("large-in", "*", "*"), "another rule", today, null)));
        for (String tables : List.of("shop.orders", "shop.*", "*.orders", "sh*", "*p.o*", "*")) {
            Stream.of("*", "o?aka", "o*")
                    .forEach(clusters -> mutes.add(
                            new Mute(new Mute.RuleOnTables("consistency-all", tables, clusters), "", today, null)));
        }
        for (Mute mute : mutes) {
            var ownership = new Ownership(List.of(), List.of(mute), mutes.indexOf(mute) % 2 == 0);
            store.applyMutes(ownership, today);
            List<String> open = findings.stream()
                    .filter(finding -> {
                        Mute found = ownership.mute(finding, finding.library(), today);
                        return found == null || !found.holdsOn(today);
                    })
                    .map(FindingWindow::finding)
                    .toList();
            assertThat(inDashboards())
                    .as("%s", mute)
                    .containsExactlyInAnyOrderElementsOf(
                            mayManageIndices() ? open : Lists.transform(findings, FindingWindow::finding));
        }
    }

    private List<String> inDashboards() {
        try (var connection = new Connection(endpoint())) {
            return connection
                    .call(client -> client.search(
                            search -> search.index(prefix + "-findings").size(100), ObjectNode.class))
                    .hits()
                    .hits()
                    .stream()
                    .map(hit -> hit.source().get(StoredFields.FINDING).asText())
                    .toList();
        }
    }

    @Test
    void anIndexOfAnEarlierReleaseTakesTheNewDocuments() throws IOException {
        String template = Resources.toString(
                        Resources.getResource(StoreContract.class, "earlier-hours-template.json"), UTF_8)
                .replace("${prefix}", prefix)
                .replace("${name}", prefix + "-hours-v1");
        try (var connection = new Connection(endpoint())) {
            connection.call(client -> client.indices()
                    .putIndexTemplate(
                            put -> put.withJson(new StringReader(template)).name(prefix + "-hours-v1")));
            connection.call(client -> client.indices().create(create -> create.index(prefix + "-hours-v1-2026.w53")));
            var store = onDay(0);
            store.prepare();
            List<Document> documents = new ArrayList<>(Samples.ofHarm("osaka"));
            documents.add(1, finding("a", 1));

            write(store, documents);

            assertThat(readAll(store)).containsExactlyInAnyOrderElementsOf(documents);
            assertThat(connection
                            .call(client -> client.count(count -> count.index(prefix + "-evidence")
                                    .ignoreUnavailable(true)
                                    .query(PagedSearch.anyOf("cqlens.evidence.kind", List.of("tombstone_warning")))))
                            .count())
                    .isEqualTo(mayManageIndices() ? 1 : 0);
        }
    }

    @Test
    void aWithdrawnChangeIsReadNoMore() {
        var store = onDay(0);
        var change = (ChangeWindow) Samples.ofHarm("osaka").get(1);
        write(store, List.of(change));

        store.write(List.of(new Revision(change.retract(), 2)), Ownership.NONE);

        assertThat(readAll(store)).isEmpty();
    }

    @Test
    void theHighestVersionWinsInAnyOrder() {
        var store = onDay(0);
        List<Revision> revisions = IntStream.of(0, 7, 7, 3)
                .mapToObj(version -> new Revision(finding("a", version), version))
                .toList();
        assertThat(store.write(revisions, Ownership.NONE))
                .extracting(WriteResult::outcome)
                .containsExactly(WRITTEN, WRITTEN, SUPERSEDED, SUPERSEDED);
        assertThat(readAll(store)).containsExactly(finding("a", 7));

        store.write(List.of(new Revision(finding("a", 7).retract(), Long.MAX_VALUE)), Ownership.NONE);
        assertThat(readAll(store)).containsExactly(finding("a", 7).retract());
    }

    @Test
    void readsEachOf5000FindingsOnceWhileTheyAreRevised() {
        var store = onDay(0);
        List<Document> findings = IntStream.range(0, 5_000)
                .<Document>mapToObj(i -> finding("cluster" + i % 170, HOUR + i % 2 * WEEK, "f" + i, 1))
                .toList();
        write(store, findings);
        store.refresh();

        List<Document> read = new ArrayList<>();
        store.read(HOUR, HOUR + 2 * WEEK, List.of(), document -> {
            read.add(document);
            if (read.size() == 1_500) {
                store.write(
                        findings.stream()
                                .limit(300)
                                .map(each -> new Revision(each, 2))
                                .toList(),
                        Ownership.NONE);
                store.refresh();
            }
        });
        assertThat(read).hasSize(5_000);
        assertThat(Set.copyOf(read)).isEqualTo(Set.copyOf(findings));
        assertThat(read.stream().map(each -> each.window().start())).isSorted();
    }

    @Test
    void selectsByPeriodClusterAndType() {
        var store = onDay(0);
        long next = HOUR + Window.MILLIS;
        write(store, Samples.oneOfEach("Tokyo"));
        write(store, List.of(finding("tokyo", HOUR, "a", 1), finding("tokyo", next, "a", 2)));
        store.refresh();

        List<Document> read = new ArrayList<>();
        store.read(HOUR, next, List.of("tokyo", "*"), read::add);
        assertThat(read).containsExactly(finding("tokyo", HOUR, "a", 1));
        read.clear();
        store.read(HOUR, next + 1, List.of(), Set.of(DocumentType.TABLE), read::add);
        assertThat(read).singleElement().isInstanceOf(TableWindow.class);

        assertThat(store.latestHour(DocumentType.HOURLY, Long.MAX_VALUE)).hasValue(next);
        assertThat(store.latestHour(Set.of(DocumentType.TABLE), Long.MAX_VALUE)).hasValue(HOUR);
        assertThat(store.latestHour(DocumentType.HOURLY, HOUR)).isEmpty();
    }

    @Test
    void updatedSinceGoesByTheTimeOfTheWrite() {
        write(onDay(0), List.of(finding("early", 1), finding("revised", 1)));
        var later = onDay(1);
        later.write(List.of(new Revision(finding("revised", 2), 2)), Ownership.NONE);
        later.refresh();

        List<Document> read = new ArrayList<>();
        later.updatedSince(HOUR + Duration.ofDays(1).toMillis(), Set.of(DocumentType.FINDING), read::add);
        assertThat(read).containsExactly(finding("revised", 2));
    }

    @Test
    void absurdTimesAreKeptAndShareOneIndex() {
        List<Document> documents = Stream.of(
                        Long.MIN_VALUE / 2, -WEEK, 0L, 500 * WEEK, HOUR * 1_000, Long.MAX_VALUE / 2)
                .<Document>map(time -> finding("osaka", Window.startOf(time), "a", 1))
                .toList();
        write(onDay(0), documents);
        assertThat(readAll(onDay(0))).isEqualTo(documents);
        assertThat(onDay(91).enforceRetention()).containsExactly(prefix + "-hours-v1-undated");
    }

    @Test
    void retentionGoesByTheLastWriteAndSparesOtherPrefixes() {
        Document replayed = finding("osaka", HOUR - 200 * WEEK, "replayed", 1);
        Document wrongClock = finding("osaka", HOUR + 300 * WEEK, "future", 1);
        write(onDay(0), List.of(finding("old", 1), wrongClock, replayed));
        onDay(50).write(List.of(new Revision(replayed, 2)), Ownership.NONE);
        var neighbour = open(prefix + "-hours-v1-x", 0);
        write(neighbour, List.of(finding("theirs", 1)));

        assertThat(onDay(90).enforceRetention()).isEmpty();
        assertThat(onDay(91).enforceRetention())
                .containsExactlyInAnyOrder(prefix + "-hours-v1-2026.w53", prefix + "-hours-v1-2032.w40");
        assertThat(readAll(onDay(91))).contains(replayed).doesNotContain(wrongClock);
        assertThat(readAll(neighbour)).hasSize(1);
    }

    @Test
    void aDeletedIndexComesBackWithStrictMappings() {
        var store = onDay(0);
        write(store, List.of(finding("a", 1)));
        try (var connection = new Connection(endpoint())) {
            String index = prefix + "-hours-v1-2026.w53";
            connection.call(client -> client.indices().delete(delete -> delete.index(index)));
            connection.call(
                    client -> client.indices().deleteIndexTemplate(delete -> delete.name(prefix + "-hours-v1")));
            write(store, List.of(finding("b", 1)));

            var reply = connection.call(client -> client.bulk(bulk -> bulk.operations(
                    each -> each.index(put -> put.index(index).id("x").document(Map.of("cqlens.surprise", 1))))));
            assertThat(reply.items().get(0).error().type()).isEqualTo("strict_dynamic_mapping_exception");
        }
        assertThat(readAll(store)).containsExactly(finding("b", 1));
    }

    @Test
    void exactlyOneOfManyInstancesWinsAClaim() throws Exception {
        String key = "weekly/2026-W53/チーム ?#" + "x".repeat(600);
        List<Callable<Optional<Entry>>> claims = IntStream.range(0, 6)
                .<Callable<Optional<Entry>>>mapToObj(i -> {
                    var instance = onDay(0);
                    return () -> instance.state().create(key, "instance" + i);
                })
                .toList();
        var threads = Executors.newCachedThreadPool();
        List<Entry> winners = new ArrayList<>();
        for (var claim : threads.invokeAll(claims)) {
            claim.get().ifPresent(winners::add);
        }
        threads.shutdown();
        assertThat(winners).containsExactly(onDay(0).state().get(key).orElseThrow());
    }

    @Test
    void stateChangesOnlyFromTheVersionThatWasRead() {
        StateRecords state = onDay(0).state();
        Entry first = state.create("alert/a", "one").orElseThrow();
        Entry second = state.replace(first, "two".repeat(20_000)).orElseThrow();
        Entry other = state.create("weekly/a", "sent").orElseThrow();
        assertThat(state.replace(first, "stale")).isEmpty();
        assertThat(state.delete(first)).isFalse();
        assertThat(state.list("alert/")).containsExactly(second);

        assertThat(state.delete(second)).isTrue();
        assertThat(state.get("alert/a")).isEmpty();
        assertThat(state.replace(second, "gone")).isEmpty();

        onDay(399).enforceRetention();
        assertThat(state.list("")).containsExactly(other);
        onDay(401).enforceRetention();
        assertThat(state.list("")).isEmpty();
    }

    private SearchStore onDay(int day) {
        return open(prefix, day);
    }

    private SearchStore open(String indexPrefix, int day) {
        var clock = Clock.fixed(Instant.ofEpochMilli(HOUR).plus(Duration.ofDays(day)), ZoneOffset.UTC);
        var store =
                new SearchStore(new SearchSettings(endpoint(), indexPrefix, SearchSettings.DEFAULT_RETENTION), clock);
        opened.add(store);
        return store;
    }

    private static void write(SearchStore store, List<Document> documents) {
        var revisions = documents.stream().map(each -> new Revision(each, 1)).toList();
        assertThat(store.write(revisions, Ownership.NONE))
                .hasSameSizeAs(documents)
                .containsOnly(new WriteResult(201, ""));
    }
}
