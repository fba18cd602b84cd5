package io.cqlens.bench.load;

import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.core.event.Consistency;
import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Segment;
import io.cqlens.core.message.Gap;
import io.cqlens.core.redact.Request;
import io.cqlens.ingest.discovery.Logs;
import io.cqlens.ingest.log.Log;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import net.openhft.chronicle.bytes.Bytes;
import net.openhft.chronicle.queue.ChronicleQueue;
import net.openhft.chronicle.queue.ExcerptTailer;
import net.openhft.chronicle.queue.impl.single.SingleChronicleQueueBuilder;
import net.openhft.chronicle.wire.BinaryWire;
import net.openhft.chronicle.wire.DocumentContext;
import net.openhft.chronicle.wire.WireIn;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogWriterTest {
    @TempDir
    Path directory;

    @Test
    void writesTheRecordsOfARealCaptureByteForByte() throws Exception {
        Path capture = Path.of(System.getProperty("cqlens.root"), "examples", "fql.tar.gz");
        assertThat(new ProcessBuilder("tar", "xzf", capture.toString(), "-C", directory.toString())
                        .start()
                        .waitFor())
                .isZero();
        int compared = 0;
        try (ChronicleQueue queue = SingleChronicleQueueBuilder.single(
                                directory.resolve("fql").toFile())
                        .readOnly(true)
                        .build();
                ExcerptTailer tailer = queue.createTailer()) {
            for (int i = 0; i < 2000; i++) {
                try (DocumentContext document = tailer.readingDocument()) {
                    byte[] real = document.wire().bytes().toByteArray();
                    FqlRecord record = decode(document.wire());
                    if (record != null) {
                        Bytes<?> written = Bytes.allocateElasticOnHeap();
                        record.writeTo(new BinaryWire(written));
                        assertThat(written.toByteArray()).isEqualTo(real);
                        compared++;
                    }
                }
            }
        }
        assertThat(compared).isGreaterThan(1000);
    }

    @Test
    void cqlensReadsBothLogsAsTheTrafficThatWasGenerated() {
        LogWriter.fql(directory.resolve("fql"), new Traffic(50, 0.3), 500, Duration.ofMinutes(3));
        LogWriter.audit(directory.resolve("audit"), new Traffic(50, 0.3), 500, Duration.ofMinutes(3));
        Map<LogKind, Traffic> expected = Map.of(LogKind.FQL, new Traffic(50, 0.3), LogKind.AUDIT, new Traffic(50, 0.3));
        List<Request> read = new ArrayList<>();

        try (Logs logs = Logs.discover(List.of(directory.toString()), "test", null, null, false)) {
            logs.read(new Logs.Visitor() {
                @Override
                public boolean request(Log log, Segment segment, Request request) {
                    Traffic.Call call = expected.get(log.source().kind()).next();
                    Request.Cql query = request.queries().get(0);
                    assertThat(query.text()).asString(StandardCharsets.UTF_8).isEqualTo(call.text());
                    if (log.source().kind() == LogKind.FQL && !call.values().isEmpty()) {
                        assertThat(query.values()).containsExactlyElementsOf(call.encodedValues());
                        assertThat(request.envelope())
                                .extracting(Envelope::consistency, Envelope::pageSize)
                                .containsExactly(Consistency.LOCAL_QUORUM, 5000);
                    }
                    read.add(request);
                    return true;
                }

                @Override
                public void gap(Gap gap) {
                    throw new AssertionError(gap);
                }
            });
        }

        assertThat(read).hasSize(1000);
    }

    /** Null for a batch. */
    private static FqlRecord decode(WireIn wire) {
        wire.read("version").int16();
        if (!wire.read("type").text().equals("single-query")) {
            return null;
        }
        return new FqlRecord(
                wire.read("query-start-time").int64(),
                wire.read("protocol-version").int32(),
                wire.read("query-options").bytes(),
                wire.read("generated-timestamp").int64(),
                wire.read("generated-now-in-seconds").int64(),
                wire.read("keyspace").text(),
                wire.read("query").text());
    }
}
