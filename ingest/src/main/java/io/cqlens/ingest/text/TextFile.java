package io.cqlens.ingest.text;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.cqlens.ingest.archive.Compression;
import io.cqlens.ingest.entry.Bytes;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.commons.io.input.ReaderInputStream;

/**
 * The bytes of a text log, plain or compressed. It stays on its file through a rename or a deletion, reads on when the
 * file grows, and notices when the file is truncated, even if that has been written to again since.
 */
public final class TextFile implements Closeable {
    private static final int HEAD_BYTES = 1024;

    private final Path path;
    private final FileChannel channel;
    private final ByteBuffer headNow = ByteBuffer.allocate(HEAD_BYTES);
    private byte[] head = new byte[0];
    private InputStream content = InputStream.nullInputStream();
    private long position;
    private long lastWritten;
    private boolean atEnd;
    private boolean replaced;

    public TextFile(Path path) throws IOException {
        this.path = path;
        lastWritten = Files.getLastModifiedTime(path).toMillis();
        channel = FileChannel.open(path);
        try {
            checkHead();
            content = Compression.of(head).unpack(new Raw(), this::position);
            if (head.length > 1 && (head[0] & 0xFE) == 0xFE && (head[0] ^ head[1]) == 1) {
                // UTF-16, as PowerShell saves a command's output.
                content = ReaderInputStream.builder()
                        .setReader(new InputStreamReader(content, UTF_16))
                        .setCharset(UTF_8)
                        .get();
            }
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    public InputStream content() {
        return content;
    }

    /** Goes to a later byte before anything is read, unless the file is compressed or is not UTF-8. */
    void skipPlain(long bytes) {
        position = content instanceof Raw ? bytes : position;
    }

    long position() {
        return position;
    }

    public long size() throws IOException {
        return channel.size();
    }

    /** When the file was last written, as of the last read. */
    public long lastWritten() {
        return lastWritten;
    }

    boolean replaced() {
        return replaced;
    }

    /** Whether the last read before a replacement had reached the end. */
    boolean wasReadToItsEnd() {
        return atEnd;
    }

    @Override
    public void close() throws IOException {
        try (channel) {
            content.close();
        }
    }

    private void checkHead() throws IOException {
        channel.read(headNow.clear(), 0);
        if (channel.size() < position || !Bytes.startsWith(headNow.array(), 0, headNow.position(), head)) {
            replaced = true;
            throw new IOException("The file was truncated");
        }
        if (headNow.position() > head.length) {
            head = Arrays.copyOf(headNow.array(), headNow.position());
        }
    }

    private final class Raw extends InputStream {
        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] into, int offset, int count) throws IOException {
            int read = channel.read(ByteBuffer.wrap(into, offset, count), position);
            // Checked after the read, so that no byte of a new file passes for one of the old.
            checkHead();
            if (read > 0) {
                position += read;
                lastWritten = Math.max(lastWritten, path.toFile().lastModified());
            }
            atEnd = position >= channel.size();
            return read;
        }

        /** GZIPInputStream asks this to learn whether another member follows. */
        @Override
        public int available() throws IOException {
            return (int) Math.min(Math.max(channel.size() - position, 0), Integer.MAX_VALUE);
        }
    }
}
