package io.cqlens.sinks.elasticsearch;

import io.cqlens.core.document.Callers;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.KeyShare;
import io.cqlens.core.document.NotEvaluated;
import io.cqlens.core.document.ProbeCounts;
import io.cqlens.core.document.QueryWindow;
import io.cqlens.core.document.Severity;
import io.cqlens.core.document.TableWindow;
import io.cqlens.core.document.Timing;
import io.cqlens.core.document.TopologyWindow;
import io.cqlens.core.document.Window;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.TableStats;
import io.cqlens.core.schema.TableName;
import io.cqlens.report.fixture.Samples;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;

/** Seeded documents of two clusters, with more keys and callers than a report keeps, so that their order matters. */
final class RandomHours {
    static final long END = Instant.parse("2027-01-04T09:00:00Z").toEpochMilli();
    static final List<String> CLUSTERS = List.of("east", "west");
    private static final int HOURS = 36 * 24;
    /** For each table, a bit for each week, with the reported one last: new, resolved, regressed and ongoing. */
    private static final int[] WEEKS_WITH_FINDING = {0b00001, 0b00110, 0b00101, 0b11111};

    private final Random random;

    RandomHours(long seed) {
        random = new Random(seed);
    }

    /** Five weeks, with traffic in a few hours of each day. */
    List<Document> fiveWeeks() {
        List<Document> documents = new ArrayList<>();
        for (int ago = HOURS; ago >= 0; ago--) {
            // Weeks start at 18:30 UTC in Kolkata, so the hours on both sides of that have traffic.
            long start = END - ago * Window.MILLIS;
            if (Set.of(0L, 9L, 18L, 19L).contains(start / Window.MILLIS % 24)) {
                for (String cluster : CLUSTERS) {
                    documents.addAll(hour(new Window(cluster, start, 0), Math.max(0, ago - 15) / 168));
                }
            }
        }
        return documents;
    }

    List<Document> hour(Window hour, int weeksAgo) {
        List<Document> documents = new ArrayList<>();
        for (int n = 0; n < 4; n++) {
            var table = new TableName("shop", "t" + n);
            documents.add(query(hour, table, n == 0 && random.nextInt(9) == 0 ? "other" : "s" + n));
            documents.add(new TableWindow(
                    hour,
                    table,
                    "((id))",
                    1000,
                    500,
                    1500,
                    random.nextInt(900),
                    keys(),
                    keys(),
                    List.of(random.nextDouble(), -1.0),
                    random.nextInt(5) == 0 ? List.of(new NotEvaluated("large-in", "no values")) : List.of(),
                    0,
                    Timing.NONE,
                    TableStats.UNKNOWN));
            if (((WEEKS_WITH_FINDING[n] >> weeksAgo) & 1) == 1) {
                documents.add(Samples.finding(hour, "consistency-all", Severity.HIGH, table, 1 + random.nextInt(50)));
            }
        }
        for (String node : List.of("n1", "n2", "n3")) {
            boolean stopped = node.equals("n3") && hour.start() > END - 72 * Window.MILLIS;
            documents.add(
                    Samples.log(hour, node, LogKind.FQL, stopped ? 0 : 20, hour.start() + Window.MILLIS - 1, "s"));
        }
        if (random.nextBoolean()) {
            var member = new TopologyWindow.Member("10.0.0." + random.nextInt(9), "dc", "r", "up", Map.of());
            documents.add(new TopologyWindow(hour, List.of(member), List.of(), List.of(), List.of(), List.of()));
        }
        return documents;
    }

    private QueryWindow query(Window hour, TableName table, String shape) {
        Map<String, Long> roles = new TreeMap<>();
        random.ints(12, 0, 400).forEach(role -> roles.put("role" + role, 1L + random.nextInt(99)));
        long count = 1L + random.nextInt(999);
        return new QueryWindow(
                hour,
                table,
                shape,
                shape,
                "select",
                count,
                count,
                1,
                2,
                3,
                count,
                Map.of("ONE", count),
                new Callers(roles, Map.of()),
                0,
                0,
                Timing.NONE,
                count % 2 == 0 ? null : new ProbeCounts(count, 1, 7 * count, 0));
    }

    private List<KeyShare> keys() {
        return random.ints(0, 200)
                .distinct()
                .limit(5)
                .mapToObj(key -> new KeyShare(
                        "k" + key, 1 + random.nextInt(99), 1000, random.nextDouble(), List.of(), 0, 0, Callers.NONE, 0))
                .toList();
    }

    /** What late data does to an eighth of the documents: retractions, withdrawals, revisions and new generations. */
    List<Document> lateChanges(List<Document> documents) {
        Map<String, Document> changes = new TreeMap<>();
        for (Document document : documents) {
            Window hour = document.window();
            if (random.nextInt(8) != 0) {
                continue;
            }
            List<Document> changed = List.of();
            if (document instanceof FindingWindow finding) {
                changed = List.of(finding.retract());
            } else if (document instanceof QueryWindow query) {
                changed = List.of(random.nextBoolean() ? query.retract() : query(hour, query.table(), query.shape()));
            } else if (document instanceof TopologyWindow) {
                changed = hour(new Window(hour.cluster(), hour.start(), 1), 0);
            }
            changed.forEach(each -> changes.put(each.id(), each));
        }
        return List.copyOf(changes.values());
    }
}
