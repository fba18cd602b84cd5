package io.cqlens.bench.store;

import io.cqlens.core.document.Callers;
import io.cqlens.core.document.Confidence;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.Ids;
import io.cqlens.core.document.KeyShare;
import io.cqlens.core.document.Position;
import io.cqlens.core.document.QueryWindow;
import io.cqlens.core.document.Severity;
import io.cqlens.core.document.SourceWindow;
import io.cqlens.core.document.TableWindow;
import io.cqlens.core.document.Timing;
import io.cqlens.core.document.TopologyWindow;
import io.cqlens.core.document.Window;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.TableStats;
import io.cqlens.core.schema.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** The documents that the analysis would store for one busy cluster and hour. Every hour has other figures and keys. */
record ClusterHour(Window window, int nodes, int tables, int shapes) {
    private static final int KEYS = 10;
    private static final int TABLES_FOR_EACH_FINDING = 4;

    List<Document> documents() {
        var random = new Random(window.hashCode());
        List<Document> documents = new ArrayList<>();
        for (int n = 0; n < tables; n++) {
            var table = new TableName("app" + n % 4, "table_" + n);
            documents.add(table(table, random));
            for (int shape = 0; shape < shapes; shape++) {
                QueryWindow query = query(table, shape, random);
                documents.add(query);
                if (shape == 0 && n % TABLES_FOR_EACH_FINDING == 0) {
                    documents.add(finding(query));
                }
            }
        }
        List<TopologyWindow.Member> ring = new ArrayList<>();
        for (int n = 0; n < nodes; n++) {
            documents.add(log(address(n), random));
            ring.add(new TopologyWindow.Member(address(n), "dc1", "rack" + n % 3, "up", Map.of()));
        }
        documents.add(new TopologyWindow(window, ring, List.of(), List.of(), List.of(), List.of()));
        return documents;
    }

    private TableWindow table(TableName table, Random random) {
        long reads = count(random);
        long writes = count(random);
        return new TableWindow(
                window,
                table,
                "((id), at)",
                reads,
                writes,
                reads + writes,
                count(random),
                keys(reads, random),
                keys(writes, random),
                random.doubles(12, 0, 0.02).boxed().toList(),
                List.of(),
                0,
                Timing.NONE,
                TableStats.UNKNOWN);
    }

    private List<KeyShare> keys(long total, Random random) {
        return random.longs(KEYS)
                .mapToObj(key -> new KeyShare(
                        Ids.hex(key),
                        total / 200,
                        total,
                        random.nextDouble(50),
                        random.ints(3, 0, nodes).mapToObj(ClusterHour::address).toList(),
                        0,
                        0,
                        Callers.NONE,
                        0))
                .toList();
    }

    private QueryWindow query(TableName table, int shape, Random random) {
        String text = "SELECT id, at, state, total, column_" + shape + " FROM " + table + " WHERE id = ? AND at > ?";
        long count = count(random);
        return new QueryWindow(
                window,
                table,
                Ids.of(text),
                text,
                "select",
                count,
                count,
                0,
                0,
                0,
                3 * count,
                Map.of("ALL", count),
                Callers.NONE,
                0,
                0,
                Timing.NONE,
                null);
    }

    private FindingWindow finding(QueryWindow query) {
        return new FindingWindow(
                window,
                Ids.finding(window.cluster(), "consistency-all", query.table(), query.shape()),
                "consistency-all",
                Severity.HIGH,
                Confidence.CONFIRMED,
                query.table(),
                "((id), at)",
                List.of(query.shape()),
                query.query(),
                query.executions(),
                0,
                query.cost(),
                window.start(),
                end(),
                new Position(address(0), "log.cq4", 1),
                "Reads at consistency ALL, which fails when any one replica is down",
                "Use LOCAL_QUORUM",
                List.of(),
                Callers.NONE,
                false,
                false,
                "",
                Timing.NONE);
    }

    private SourceWindow log(String node, Random random) {
        long records = count(random);
        return new SourceWindow(
                window,
                node,
                LogKind.FQL,
                records,
                records,
                0,
                0,
                0,
                0,
                0,
                0,
                (1L << 60) - 1,
                window.start() + random.nextInt(50),
                end() - random.nextInt(50),
                end() - random.nextInt(60_000),
                random.nextInt(2_000),
                Map.of(),
                List.of(),
                List.of("5ec2e7"),
                node,
                List.of());
    }

    private long end() {
        return window.start() + Window.MILLIS - 1;
    }

    private static long count(Random random) {
        return random.nextLong(1_000_000, 9_000_000);
    }

    private static String address(int node) {
        return "10.0." + node / 250 + "." + (1 + node % 250);
    }
}
