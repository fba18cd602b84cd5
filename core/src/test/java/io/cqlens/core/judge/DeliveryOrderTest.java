package io.cqlens.core.judge;

import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.core.document.ChangeKind;
import io.cqlens.core.document.ChangeWindow;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.event.Client;
import io.cqlens.core.event.Consistency;
import io.cqlens.core.event.EventBatch;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.message.Slice;
import io.cqlens.core.redact.Secret;
import io.cqlens.core.rules.Sent;
import io.cqlens.core.schema.TableName;
import io.cqlens.core.slice.Summariser;
import io.cqlens.core.slice.Timeline;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Results depend on the logs alone, never on how they reach the server. */
class DeliveryOrderTest {
    private static final String SCHEMA = """
            CREATE KEYSPACE k WITH replication = {'class': 'NetworkTopologyStrategy', 'east': 3};
            CREATE TABLE k.hot (id int PRIMARY KEY, v int);
            CREATE TABLE k.few (class int, id int, v int, PRIMARY KEY (class, id));
            CREATE TABLE k.sessions (id int PRIMARY KEY, a int, b int);
            CREATE TABLE k.tracks (id int, at int, notes set<int>, PRIMARY KEY (id, at));
            CREATE TABLE k.visits (id int PRIMARY KEY, seen counter);
            """;

    @Property(tries = 12, seed = "20260302", shrinking = ShrinkingMode.OFF)
    void cuttingResendingAndLatenessChangeNoDocument(@ForAll long seed) {
        Random random = new Random(seed);
        Workload workload = traffic(new Workload(SCHEMA), new Random(seed));
        List<Document> expected = workload.documents();
        assertThat(Workload.only(FindingWindow.class, expected))
                .map(FindingWindow::rule)
                .contains(
                        "hot-partition",
                        "low-cardinality-partition-key",
                        "ttl-partial-refresh",
                        "consistency-all",
                        "range-tombstone-buildup",
                        "counter-reused-after-delete",
                        "concurrent-schema-change",
                        "tombstone-heavy-read",
                        "large-partition",
                        "slow-query",
                        "filtering-without-partition-key");

        assertThat(Workload.only(ChangeWindow.class, expected))
                .map(ChangeWindow::kind)
                .contains(ChangeKind.NEW_QUERY, ChangeKind.SCHEMA);

        Pipeline pipeline = new Pipeline(workload.rules());
        Map<String, Deque<Slice>> byNode = new TreeMap<>();
        for (String node : List.of("n0", "n1", "n2", "n3")) {
            byNode.put(node, sent(workload, node, random));
        }
        Deque<Slice> late = byNode.remove("n" + random.nextInt(4));
        deliver(new ArrayList<>(byNode.values()), pipeline, random);
        pipeline.pass(Workload.MINUTE).pass(random.nextBoolean() ? 6 * Workload.HOUR : 7 * 24 * Workload.HOUR);
        deliver(new ArrayList<>(List.of(late)), pipeline, random);
        assertThat(pipeline.drain().documents()).containsExactlyInAnyOrderElementsOf(expected);

        // An agent loses its checkpoint, and reads everything again in other surroundings.
        Workload changed = new Workload(SCHEMA.replace("v int);", "v int, w int);"), Secret.of(new byte[32]));
        deliver(
                new ArrayList<>(List.of(sent(traffic(changed, new Random(seed)).ring(7), "n1", random))),
                pipeline,
                random);
        assertThat(pipeline.drain().documents()).containsExactlyInAnyOrderElementsOf(expected);
    }

    /** Four nodes over a few minutes around the turn of an hour, with more keys and callers than any sketch or cap holds. */
    private static Workload traffic(Workload workload, Random random) {
        workload.rollingEveryMinute().after(52 * Workload.MINUTE + random.nextInt(180_000));
        if (random.nextBoolean()) {
            workload.ring(4);
        }
        for (int i = 0; i < 16; i++) {
            workload.on(i % 4)
                    .send(Sent.audit("SELECT v FROM k.hot WHERE id = ?").took(1))
                    .send("SELECT v FROM k.hot WHERE id = ?", i)
                    .after(15_000);
        }
        return workload.each(2500, (load, i) -> {
            load.on(random.nextInt(4)).after(random.nextInt(120));
            load.send("SELECT v FROM k.hot WHERE id = ?", random.nextInt(5) < 2 ? 7 : random.nextInt(100_000));
            load.send("INSERT INTO k.few (class, id, v) VALUES (?, ?, ?)", random.nextInt(3), i, i);
            load.on(random.nextInt(4))
                    .send(
                            i < 1250
                                    ? Sent.fql(
                                            "INSERT INTO k.sessions (id, a, b) VALUES (?, ?, ?) USING TTL 1000",
                                            i % 400,
                                            i,
                                            i)
                                    : Sent.fql("UPDATE k.sessions USING TTL 5000 SET a = ? WHERE id = ?", i, i % 400));
            load.send("DELETE FROM k.tracks WHERE id = ? AND at > ? AND at < ?", 1, i, i + 2);
            load.send(
                    i % 7 == 0
                            ? "DELETE FROM k.visits WHERE id = ?"
                            : "UPDATE k.visits SET seen = seen + 1 WHERE id = ?",
                    i % 300);
            load.send(Sent.audit("SELECT v FROM k.hot WHERE id = ?")
                    .from(new Client("app", "10.1.0." + random.nextInt(6), 1))
                    .took(random.nextInt(9)));
            harm(load, i, random);
            if (i % 50 == 0) {
                load.send("UPDATE k.tracks SET notes = notes + ? WHERE id = 1 AND at = 0", List.of(i));
                load.send("SELECT at FROM k.tracks WHERE id = ?", 1);
                load.send("ALTER TABLE k.sessions WITH comment = 'a'");
                load.send(Sent.fql("SELECT v FROM k.hot WHERE id = ?", i).at(Consistency.ALL));
                load.send("SELECT id FROM k.hot WHERE v = ? ALLOW FILTERING", i);
                load.send(Sent.audit("SELECT id FROM k.hot WHERE v = ? ALLOW FILTERING"));
            }
            String client = "10.0." + random.nextInt(2) + "." + random.nextInt(1 + random.nextInt(250));
            load.send(Sent.audit("SELECT v FROM k.few")
                    .outcome(Outcome.FAILED)
                    .from(new Client("role" + random.nextInt(400), client, 1)));
        });
    }

    /** Times from both logs, what the nodes log of themselves, and statistics that change the table's class. */
    private static void harm(Workload load, int step, Random random) {
        load.send(Sent.fql("SELECT b FROM k.sessions WHERE id = ?", step).inOrder());
        if (step % 10 == 0) {
            int millis = random.nextInt(400);
            load.after(-millis)
                    .send(Sent.fql("SELECT a FROM k.sessions WHERE id = ?", step)
                            .inOrder())
                    .after(millis);
            load.send(
                    Sent.audit("SELECT v FROM k.few WHERE class = ? AND id = ?").took(200 + millis));
            load.warn("Read 1 live rows and " + (2000 + millis)
                    + " tombstone cells for query SELECT * FROM k.tracks WHERE id = " + step
                    + " LIMIT 5000 ALLOW FILTERING; token 5 (see tombstone_warn_threshold)");
        }
        if (step % 500 == 0) {
            load.measure(new TableName("k", "hot"), 1000L * step, -1)
                    .measure(new TableName("k", "few"), -1, 100_000L * step);
        }
    }

    /** What a node's agent sends. Its logs have a file for each minute, and it is killed now and then. */
    private static Deque<Slice> sent(Workload workload, String node, Random random) {
        Deque<Slice> sent = new ArrayDeque<>();
        Timeline timeline = new Timeline();
        List<EventBatch> logs = workload.batches().stream()
                .filter(batch -> batch.source().node().equals(node))
                .toList();
        for (LogKind kind : LogKind.values()) {
            Summariser agent = new Summariser(kind, timeline, sent::add);
            for (EventBatch file :
                    logs.stream().filter(batch -> batch.source().kind() == kind).toList()) {
                for (int from = 0, size = file.events().size(); from < size; ) {
                    int to = Math.min(size, from + 1 + random.nextInt(random.nextBoolean() ? 10 : 700));
                    agent.add(Pipeline.part(file, from, to));
                    from = to;
                    switch (random.nextInt(6)) {
                        case 0, 1 -> agent.send(Slice.Stage.NEW_GROUPS);
                        case 2 -> agent.send(Slice.Stage.OPEN);
                        case 3 -> {
                            // The checkpoint is at the start of the open slice, or an earlier one.
                            agent = new Summariser(kind, timeline, sent::add);
                            from = 0;
                        }
                        default -> {}
                    }
                }
            }
            agent.send(Slice.Stage.OPEN);
        }
        return sent;
    }

    private static void deliver(List<Deque<Slice>> nodes, Pipeline pipeline, Random random) {
        while (!nodes.isEmpty()) {
            pipeline.send(nodes.get(random.nextInt(nodes.size())).remove());
            nodes.removeIf(Deque::isEmpty);
            if (random.nextInt(4) == 0) {
                pipeline.pass(random.nextInt(40_000));
            }
            if (random.nextInt(20) == 0) {
                pipeline.restart();
            }
        }
    }
}
