package io.cqlens.core.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.cqlens.core.event.BatchType;
import io.cqlens.core.event.Consistency;
import io.cqlens.core.event.EventBatch;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.event.Source;
import io.cqlens.core.judge.Workload;
import io.cqlens.core.message.ClusterSnapshot;
import io.cqlens.core.message.Gap;
import io.cqlens.core.message.Heartbeat;
import io.cqlens.core.message.Message;
import io.cqlens.core.message.Slice;
import io.cqlens.core.rules.RuleTester;
import io.cqlens.core.rules.Sent;
import io.cqlens.core.schema.Column;
import io.cqlens.core.schema.Index;
import io.cqlens.core.schema.Keyspace;
import io.cqlens.core.slice.Summariser;
import io.cqlens.core.slice.Timeline;
import io.cqlens.core.summary.Channel;
import io.cqlens.core.topology.Node;
import io.cqlens.core.topology.Ring;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class MessageCodecTest {
    private static final List<EventBatch> BATCHES = new Workload("""
                    CREATE KEYSPACE k WITH replication = {'class': 'NetworkTopologyStrategy', 'east': 3};
                    CREATE TYPE k.addr (street text, zip int);
                    CREATE TABLE k.t (id int, c int, v text, m map<text, frozen<list<frozen<addr>>>>, PRIMARY KEY (id, c))
                      WITH CLUSTERING ORDER BY (c DESC) AND default_time_to_live = 60;
                    CREATE INDEX ON k.t (v);
                    """)
            .ring(6)
            .send(Sent.fql("INSERT INTO k.t (id, c, v) VALUES (?, ?, ?) USING TTL 5", 1, 2, null)
                    .timestamp(Sent.NOW * 1000 + 17))
            .send(Sent.fql("SELECT v FROM k.t WHERE id IN (1, 2, 3) LIMIT 9")
                    .at(Consistency.ALL)
                    .pageSize(0))
            .after(-5000)
            .send(Sent.fql("SELECT v FROM k.unknown WHERE id = ?", 1).laterPage())
            .send(Sent.batch(
                    BatchType.LOGGED,
                    4,
                    i -> Sent.fql(
                            i % 2 == 0
                                    ? "DELETE FROM k.t WHERE id = ?"
                                    : "UPDATE k.t SET v = 'x' WHERE id = ? AND c = 1",
                            i)))
            .send(Sent.audit("SELECT v FROM k.t WHERE id = ?").outcome(Outcome.FAILED))
            .send(Sent.audit("USE k"))
            .batches();

    /** One for the FQL, and one for the audit log. */
    static final List<Slice> SLICES =
            BATCHES.stream().map(MessageCodecTest::summarise).toList();

    private static Slice summarise(EventBatch log) {
        List<Slice> slices = new ArrayList<>();
        var summariser = new Summariser(log.source().kind(), new Timeline(), slices::add);
        summariser.add(log);
        summariser.close();
        return slices.get(0);
    }

    /** Every component, by a way that shares nothing with the codec. */
    private static JsonNode content(Message message) {
        return JsonMapper.builder()
                .visibility(PropertyAccessor.IS_GETTER, Visibility.NONE)
                .build()
                .valueToTree(message);
    }

    private static Message decode(byte[] value) {
        return RecordCodec.decode(MessageCodec.content(value), Message.class);
    }

    @Test
    void aSliceComesBackAsItWasSent() {
        for (Slice slice : SLICES) {
            assertThat(slice.groups()).isNotEmpty();
            assertThat(content(RuleTester.throughCodec(slice))).isEqualTo(content(slice));
        }
    }

    @Test
    void theOtherMessagesComeBackAsTheyWereSent() {
        Source source = new Source("c", "n", LogKind.AUDIT);
        Ring ring = new Ring(
                Ring.MURMUR3,
                List.of(new Node(
                        "a", "", "dc", "r", Node.Status.UP, Node.Membership.NORMAL, List.of(1L, Long.MIN_VALUE))));
        List<Keyspace> keyspaces = List.of(new Keyspace("k", Keyspace.Strategy.SIMPLE, Map.of("", 3)));

        for (Message message : List.of(
                new Heartbeat(source, 1, 2, 3),
                new Gap(source, 1, 2, "f", "why"),
                new ClusterSnapshot("c", 1, ring, keyspaces))) {
            assertThat(RuleTester.throughCodec(message)).isEqualTo(message);
        }
    }

    @Test
    void tellsANewerFormatFromForeignBytes() {
        byte[] newer = MessageCodec.encode(SLICES.get(0)).get(0);
        newer[StoredFormat.HEADER_BYTES - 1]++;

        assertThatThrownBy(() -> decode(newer))
                .isInstanceOf(NewerFormatException.class)
                .hasMessageContaining("version 3");
        assertThatThrownBy(() -> decode("a customer value".getBytes(StandardCharsets.UTF_8)))
                .isInstanceOf(MalformedException.class)
                .hasMessageNotContaining("customer");
    }

    /** Packed keys, write forms and version 1 batches hold these by position, so a change here needs a new format version. */
    @Test
    void enumsKeepTheirOrder() {
        assertThat(Stream.of(
                                LogKind.values(),
                                Outcome.values(),
                                BatchType.values(),
                                Consistency.values(),
                                Column.Role.values(),
                                Index.IndexKind.values(),
                                Index.Target.values(),
                                Keyspace.Strategy.values(),
                                Channel.values())
                        .map(Arrays::toString))
                .containsExactly(
                        "[FQL, AUDIT, SYSTEM, DEBUG, STATS, PROBE]",
                        "[EXECUTED, UNPARSED, FAILED, REJECTED, PREPARED, IGNORED, SKIPPED]",
                        "[NONE, LOGGED, UNLOGGED, COUNTER, UNKNOWN]",
                        "[ANY, ONE, TWO, THREE, QUORUM, ALL, LOCAL_QUORUM, EACH_QUORUM, SERIAL, LOCAL_SERIAL, LOCAL_ONE, NODE_LOCAL]",
                        "[PARTITION_KEY, CLUSTERING, STATIC, REGULAR]",
                        "[LEGACY, SAI, SASI, CUSTOM]",
                        "[VALUES, KEYS, ENTRIES, FULL]",
                        "[SIMPLE, NETWORK_TOPOLOGY, OTHER]",
                        "[READS, WRITES, ROW_DELETES, HEAD_READS, CONDITIONAL, BYTES, PREPARES, ROW_BYTES, TAIL_READS, RANGE_DELETES, ELEMENTS]");
    }

    @Property(tries = 3000, seed = "7")
    void aDamagedSliceIsRefusedAndNeverCounted(@ForAll long seed) {
        Random random = new Random(seed);
        byte[] whole = MessageCodec.encode(SLICES.get(0)).get(0);
        byte[] bytes = Arrays.copyOf(
                whole,
                random.nextInt(8) == 0 ? StoredFormat.HEADER_BYTES + 1 + random.nextInt(whole.length) : whole.length);
        bytes[StoredFormat.HEADER_BYTES + random.nextInt(bytes.length - StoredFormat.HEADER_BYTES)] ^=
                (byte) (1 + random.nextInt(255));

        Message message;
        try {
            message = decode(bytes);
        } catch (MalformedException | NewerFormatException refused) {
            assertThat(refused).hasNoCause().hasMessageNotContaining("k.t");
            return;
        }
        // The compressed form has a checksum, so only damage to bits that do not matter gets past it.
        assertThat(content(message)).isEqualTo(content(SLICES.get(0)));
    }
}
