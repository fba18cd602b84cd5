package io.cqlens.ingest.state;

import com.google.common.hash.Hashing;
import io.cqlens.core.wire.MalformedException;
import io.cqlens.core.wire.NewerFormatException;
import io.cqlens.core.wire.RecordCodec;
import io.cqlens.ingest.entry.Unreadable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One record in a file that is replaced atomically. Everything kept this way can be had again, so a file that is
 * damaged, of another version or impossible to write costs time and stops nothing.
 */
public final class StateFile<T> {
    private static final Logger LOG = LoggerFactory.getLogger(StateFile.class);
    private static final int VERSION = 1;
    private static final int HEADER_BYTES = 2 * Integer.BYTES;

    private final Path path;
    private final Class<T> type;
    private boolean failing;

    public StateFile(Path path, Class<T> type) {
        this.path = path;
        this.type = type;
    }

    /** Null if there is none that can be used. */
    public @Nullable T read() {
        try {
            ByteBuffer file = ByteBuffer.wrap(Files.readAllBytes(path));
            if (file.remaining() > HEADER_BYTES && file.getInt() == VERSION) {
                int checksum = file.getInt();
                byte[] body = Arrays.copyOfRange(file.array(), HEADER_BYTES, file.limit());
                if (checksum == checksum(body)) {
                    return RecordCodec.decode(body, type);
                }
            }
            warnOfDamage();
        } catch (MalformedException | NewerFormatException e) {
            warnOfDamage();
        } catch (NoSuchFileException firstRun) {
            return null;
        } catch (IOException e) {
            LOG.warn("{}: {}; going on without it", path, Unreadable.cause(e));
        }
        return null;
    }

    /** False if it could not be written, as on a full disk. The old file is then still whole. */
    public boolean write(T value) {
        byte[] body = RecordCodec.encode(value);
        ByteBuffer file = ByteBuffer.allocate(HEADER_BYTES + body.length)
                .putInt(VERSION)
                .putInt(checksum(body))
                .put(body)
                .flip();
        Path fresh = path.resolveSibling(path.getFileName() + ".new");
        try {
            try (FileChannel out = FileChannel.open(
                    fresh, StandardOpenOption.CREATE, StandardOpenOption.WRITE, StandardOpenOption.TRUNCATE_EXISTING)) {
                while (file.hasRemaining()) {
                    out.write(file);
                }
                out.force(false);
            }
            Files.move(fresh, path, StandardCopyOption.ATOMIC_MOVE);
            failing = false;
        } catch (IOException e) {
            if (!failing) {
                LOG.warn("{}: {}; going on, but a restart will read some of the log again", path, Unreadable.cause(e));
            }
            failing = true;
        }
        return !failing;
    }

    private void warnOfDamage() {
        LOG.warn("{} is damaged or from another release; going on without it", path);
    }

    private static int checksum(byte[] bytes) {
        return Hashing.crc32().hashBytes(bytes).asInt();
    }
}
