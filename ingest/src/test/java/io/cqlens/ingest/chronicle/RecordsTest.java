package io.cqlens.ingest.chronicle;

import static io.cqlens.ingest.QueueWriter.START;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.core.event.BatchType;
import io.cqlens.core.event.Client;
import io.cqlens.core.event.Consistency;
import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.Outcome;
import io.cqlens.ingest.QueueWriter;
import io.cqlens.ingest.Reading;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import net.openhft.chronicle.wire.WireOut;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the fields of FQL and ecAudit records decode to. */
class RecordsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {4, 5})
    void decodesEveryOption(int protocolVersion) {
        ByteBuffer options = ByteBuffer.allocate(100).putShort((short) 6);
        if (protocolVersion == 5) {
            options.putInt(0x01 | 0x04 | 0x08 | 0x10 | 0x20 | 0x80);
        } else {
            options.put((byte) (0x01 | 0x04 | 0x08 | 0x10 | 0x20));
        }
        options.putShort((short) 3).putInt(2).put(new byte[] {7, 8}).putInt(-1).putInt(0);
        options.putInt(5000).putInt(3).put(new byte[3]).putShort((short) 9).putLong(123_456_789L);
        if (protocolVersion == 5) {
            options.putShort((short) 5).put("other".getBytes(UTF_8));
        }
        try (var writer = new QueueWriter(folder)) {
            writer.query("SELECT 'é€😀'", protocolVersion, Arrays.copyOf(options.array(), options.position()));
        }

        Reading.Row row = Reading.of(folder).rows().get(0);

        assertThat(row.envelope())
                .isEqualTo(new Envelope(
                        1,
                        1,
                        START,
                        Outcome.EXECUTED,
                        "",
                        BatchType.NONE,
                        Consistency.LOCAL_QUORUM,
                        5000,
                        true,
                        null,
                        Envelope.IN_ORDER_OF_ENDING,
                        null));
        assertThat(row.request().queries().get(0).values()).containsExactly(new byte[] {7, 8}, null, new byte[0]);
        assertThat(row.request().timestamp()).isEqualTo(123_456_789L);
        assertThat(row.request().keyspace()).isEqualTo(protocolVersion == 5 ? "other" : "shop");
        assertThat(row.text()).isEqualTo("SELECT 'é€😀'");
    }

    @Test
    void aBatchKeepsItsTypeAndTellsNullFromEmpty() {
        byte[] large = new byte[70_000];
        try (var writer = new QueueWriter(folder)) {
            writer.batch("UNLOGGED", List.of("one", "two"), new byte[] {1}, null, new byte[0], new byte[300], large);
        }

        Reading.Row row = Reading.of(folder).rows().get(0);

        assertThat(row.text()).isEqualTo("one + two");
        assertThat(row.envelope().batchType()).isEqualTo(BatchType.UNLOGGED);
        assertThat(row.envelope().pageSize()).isEqualTo(Envelope.UNPAGED);
        assertThat(row.request().queries().get(1).values())
                .containsExactly(new byte[] {1}, null, new byte[0], new byte[300], large);
    }

    @Test
    void readsEachVersionOfEcAuditWithWhateverFieldsItHas() {
        var batch = UUID.randomUUID();
        try (var writer = new QueueWriter(folder)) {
            for (String text : List.of("one", "two")) {
                writer.write(wire -> {
                    ecAudit(wire, 0, "ecaudit-batch");
                    wire.write("timestamp").int64(START);
                    wire.write("client_ip").bytes(new byte[] {10, 0, 9, 9});
                    wire.write("client_port").int32(40_000);
                    wire.write("user").text("app");
                    wire.write("batchId").uuid(batch);
                    wire.write("status").text("ATTEMPT");
                    wire.write("operation").text(text);
                });
            }
            writer.write(wire -> ecAudit(wire, 1, "ecaudit").write("fields").int32(0));
            writer.write(wire -> {
                ecAudit(wire, 2, "ecaudit").write("fields").int32(128 | 512);
                wire.write("naked_operation").text("three");
                wire.write("subject").text("someone");
            });
            writer.write(wire -> ecAudit(wire, 3, "ecaudit"));
        }

        Reading log = Reading.of(folder);

        assertThat(log.texts())
                .containsExactly("one + two", "skipped no-statement-logged", "three", "skipped unknown-layout");
        assertThat(log.envelopes().get(0).client()).isEqualTo(new Client("app", "10.0.9.9", 40_000));
        assertThat(log.rows().get(2).request().queries().get(0).valuesAppended())
                .isFalse();
        assertThat(log.envelopes()).allMatch(envelope -> envelope.time() == START);
    }

    private static WireOut ecAudit(WireOut wire, int version, String type) {
        wire.write("version").int16(version);
        return wire.write("type").text(type);
    }
}
