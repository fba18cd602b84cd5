package io.cqlens.sinks.elasticsearch;

import io.cqlens.core.document.Callers;
import io.cqlens.core.document.ChangeKind;
import io.cqlens.core.document.ChangeWindow;
import io.cqlens.core.document.Confidence;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.EvidenceWindow;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.KeyShare;
import io.cqlens.core.document.MinuteWindow;
import io.cqlens.core.document.NotEvaluated;
import io.cqlens.core.document.Position;
import io.cqlens.core.document.QueryWindow;
import io.cqlens.core.document.RoleLoad;
import io.cqlens.core.document.Severity;
import io.cqlens.core.document.SourceWindow;
import io.cqlens.core.document.TableWindow;
import io.cqlens.core.document.Timing;
import io.cqlens.core.document.TopologyWindow;
import io.cqlens.core.document.Window;
import io.cqlens.core.event.EvidenceKind;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.TableStats;
import io.cqlens.core.schema.TableName;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Documents for the store's tests. */
final class Samples {
    static final long HOUR = Instant.parse("2026-12-31T20:00:00Z").toEpochMilli();

    private Samples() {}

    static String uniqueName() {
        return "cqlens-" + UUID.randomUUID();
    }

    static List<Document> readAll(SearchStore store) {
        store.refresh();
        List<Document> documents = new ArrayList<>();
        store.read(Long.MIN_VALUE, Long.MAX_VALUE, List.of(), documents::add);
        return documents;
    }

    static FindingWindow finding(String id, long count) {
        return finding("osaka", HOUR, id, count);
    }

    static FindingWindow finding(String cluster, long hour, String id, long count) {
        return new FindingWindow(
                new Window(cluster, hour, 0),
                id,
                "consistency-all",
                Severity.HIGH,
                Confidence.CONFIRMED,
                new TableName("shop", "orders"),
                "",
                List.of(),
                null,
                count,
                0,
                count,
                hour,
                hour + 1,
                null,
                "Runs at ALL",
                "Use LOCAL_QUORUM",
                List.of(),
                Callers.NONE,
                false,
                false,
                "",
                Timing.NONE);
    }

    static Timing timing(boolean measured, long... millis) {
        var sum = new Timing.Sum();
        Arrays.stream(millis).forEach(each -> sum.add(each, measured));
        return sum.total().of(millis.length);
    }

    static MinuteWindow minute(String cluster, TableName table, long start) {
        return new MinuteWindow(
                new Window(cluster, Window.startOf(start), 0),
                table,
                start,
                List.of(new MinuteWindow.Query(
                        "s1", 2, 2, 1, 6, timing(true, 3, 90), Map.of(table.table(), new RoleLoad(3, 1, 93)))));
    }

    /** An hour's evidence, a change and a table's time and size, with the given text wherever a name can stand. */
    static List<Document> ofHarm(String text) {
        var window = new Window(text, HOUR, 0);
        var table = new TableName(text, text);
        var callers = new Callers(Map.of(text, 1L), Map.of("10.0.0.1", 1L));
        return List.of(
                new EvidenceWindow(
                        window,
                        "e1",
                        table,
                        EvidenceKind.TOMBSTONE_WARNING,
                        text,
                        text,
                        2,
                        9_000,
                        5_000,
                        HOUR + 1,
                        HOUR + 2,
                        new Position(text, text, 7),
                        Map.of(text, 2L),
                        List.of(new EvidenceWindow.Minute(HOUR, 2, 9_000, 5_000)),
                        List.of("s1"),
                        callers,
                        List.of("c1d2")),
                new ChangeWindow(
                        window,
                        table,
                        ChangeKind.LATENCY,
                        HOUR + 60_000,
                        "s1",
                        text,
                        "c1d2",
                        "Slower: " + text,
                        callers),
                new TableWindow(
                        window,
                        table,
                        text,
                        2,
                        0,
                        2,
                        1,
                        List.of(),
                        List.of(),
                        List.of(),
                        List.of(),
                        1,
                        timing(false, 3, 90),
                        new TableStats(1, 2, 3, 4, 5, -1)));
    }

    /** One document of each type that the first roll-ups held, with the given text wherever a name from a cluster can stand. */
    static List<Document> oneOfEach(String text) {
        var window = new Window(text, HOUR, 3);
        var table = new TableName(text, text);
        var counts = Map.of(text, Long.MAX_VALUE, "r", 1L, "r.s", 2L);
        var callers = new Callers(counts, Map.of("10.0.0.1", 3L, "fe80::1%eth0", 4L));
        var keys = List.of(
                new KeyShare("c1d2", 1, 3, 1.0 / 3, List.of(text), 0, 0, Callers.NONE, 0),
                new KeyShare("0", 0, 0, 1e-320, List.of(), 0, 0, Callers.NONE, 0));
        var blind = List.of(new NotEvaluated("hot-partition", text));
        return List.of(
                new FindingWindow(
                        window,
                        "f1",
                        "hot-partition",
                        Severity.CRITICAL,
                        Confidence.SUSPECTED,
                        table,
                        text,
                        List.of("s1", "s2"),
                        text,
                        (1L << 53) + 1,
                        2,
                        3,
                        HOUR + 5,
                        HOUR + 6,
                        new Position(text, text, 7),
                        text,
                        text,
                        keys,
                        callers,
                        true,
                        false,
                        "",
                        Timing.NONE),
                new QueryWindow(
                        window,
                        table,
                        "s1",
                        text,
                        "select",
                        1,
                        2,
                        3,
                        4,
                        5,
                        6,
                        Map.of("ALL", 1L),
                        callers,
                        0,
                        0,
                        Timing.NONE.of(2),
                        null),
                new TableWindow(
                        window,
                        table,
                        text,
                        1,
                        2,
                        3,
                        4,
                        keys,
                        keys,
                        List.of(-1.0, 0.1, Double.NaN),
                        blind,
                        0,
                        Timing.NONE.of(3),
                        TableStats.UNKNOWN),
                new SourceWindow(
                        window,
                        text,
                        LogKind.AUDIT,
                        1,
                        2,
                        3,
                        4,
                        5,
                        6,
                        7,
                        8,
                        -1L,
                        HOUR + 9,
                        HOUR + 10,
                        HOUR + 11,
                        12,
                        counts,
                        List.of(new SourceWindow.Problem("damaged-record", text, 13)),
                        List.of("5ec2e7"),
                        "10.0.0.1",
                        List.of()),
                new TopologyWindow(
                        window,
                        List.of(new TopologyWindow.Member("10.0.0.1", text, text, "up", Map.of(text, text))),
                        List.of(new TopologyWindow.DomainLoss(text, text, text, text, 0.7, 0.1, List.of("10.0.0.1"))),
                        blind,
                        List.of(text),
                        List.of("10.9.0.1")));
    }
}
