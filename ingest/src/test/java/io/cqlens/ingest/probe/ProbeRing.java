package io.cqlens.ingest.probe;

import io.cqlens.ingest.QueueWriter;
import io.cqlens.probe.ring.RecordBuffer;
import io.cqlens.probe.ring.RecordFormat;
import io.cqlens.probe.ring.RingFile;
import io.cqlens.probe.ring.RingHeader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Writes a ring with the probe's own writer, at a time that the test sets. Each record is a millisecond later. */
public final class ProbeRing implements AutoCloseable {
    public static final String SELECT = "SELECT v FROM shop.t WHERE k = ?";

    public final Path file;
    public final RingFile ring;
    private final RecordBuffer record = new RecordBuffer();
    private long time = QueueWriter.START;

    public ProbeRing(Path folder, int bytes) throws IOException {
        this(folder, bytes, "10.0.0.1");
    }

    public ProbeRing(Path folder, int bytes, String host) throws IOException {
        ring = RingFile.open(Files.createDirectories(folder), bytes, host);
        file = folder.resolve(RingHeader.FILE_NAME);
    }

    public ProbeRing at(long millis) {
        time = QueueWriter.START + millis;
        return this;
    }

    /** Reads of one row at consistency ALL, each of another key. */
    public ProbeRing reads(int count) {
        for (int i = 0; i < count; i++) {
            write(RecordFormat.EXECUTE, 0, null, out -> {
                out.statement(SELECT, 1);
                out.value(ByteBuffer.allocate(4).putInt(0, (int) time));
            });
        }
        return this;
    }

    /** @param error the message of a failure, or null */
    public ProbeRing write(int type, int flags, String error, Consumer<RecordBuffer> statements) {
        record.begin(ring.writer().maxBytes(), time++, type, flags, 5, 100, RecordFormat.NO_TIMESTAMP);
        record.outcome(
                error == null ? 3 : -1, error == null ? 1 : 0, error == null ? RecordFormat.SUCCEEDED : 0, error);
        record.caller(
                "shop", 4000, RecordBuffer.sender(new byte[] {10, 0, 9, 9}, "app", "A driver", "4.19", "till", "2"));
        statements.accept(record);
        ring.writer().append(record);
        return this;
    }

    @Override
    public void close() throws IOException {
        ring.close();
    }
}
