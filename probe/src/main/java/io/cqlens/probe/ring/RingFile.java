package io.cqlens.probe.ring;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.GroupPrincipal;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A ring file that is open for writing, and locked against a second node. */
public final class RingFile implements Closeable {
    private static final int FILL_BYTES = 64 << 10;

    private final Path path;
    private final FileChannel channel;
    private final @Nullable Object inode;
    private final RingWriter writer;

    private RingFile(Path path, FileChannel channel, RingHeader header) throws IOException {
        this.path = path;
        this.channel = channel;
        inode = inodeOf(path);
        // Loading it here spares the requests of the first lap a page fault each.
        writer = new RingWriter(
                header,
                channel.map(FileChannel.MapMode.READ_WRITE, 0, header.fileBytes())
                        .load());
    }

    /**
     * Takes up the directory's ring, or makes a new one if there is none of this version and size.
     *
     * @param bytes the size of all blocks together, a multiple of 32
     * @param host the node's address
     */
    public static RingFile open(Path directory, int bytes, String host) throws IOException {
        Path path = directory.resolve(RingHeader.FILE_NAME);
        RingFile earlier = Files.exists(path, NOFOLLOW_LINKS) ? takeUp(path, bytes / RingHeader.BLOCKS) : null;
        return earlier != null ? earlier : create(path, RingHeader.fresh(bytes / RingHeader.BLOCKS, host));
    }

    public RingWriter writer() {
        return writer;
    }

    /** False once the file has been deleted or replaced, so that no agent can find what is written to it. */
    public boolean isInPlace() {
        try {
            return Objects.equals(inode, inodeOf(path));
        } catch (IOException gone) {
            return false;
        }
    }

    /** Gives up the lock. The mapping stays until it is garbage, since a request may still be writing to it. */
    @Override
    public void close() throws IOException {
        channel.close();
    }

    /** Returns null after deleting a file that does not fit. */
    private static @Nullable RingFile takeUp(Path path, int blockBytes) throws IOException {
        FileChannel channel = FileChannel.open(path, READ, WRITE, NOFOLLOW_LINKS);
        RingFile ring = null;
        try {
            lock(channel);
            RingHeader header = headerOf(channel);
            if (header != null && header.blockBytes == blockBytes) {
                restrict(path);
                ring = new RingFile(path, channel, header);
            } else {
                // Never resized in place: a process that has the file mapped would fault on the pages that went.
                Files.delete(path);
            }
            return ring;
        } finally {
            if (ring == null) {
                channel.close();
            }
        }
    }

    private static @Nullable RingHeader headerOf(FileChannel channel) throws IOException {
        try {
            return RingHeader.read(channel);
        } catch (BadRingException unfit) {
            return null;
        }
    }

    private static RingFile create(Path path, RingHeader header) throws IOException {
        FileChannel channel = FileChannel.open(
                path,
                new HashSet<OpenOption>(Arrays.asList(CREATE_NEW, READ, WRITE)),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        RingFile ring = null;
        try {
            lock(channel);
            // Filling the file system even for a moment could fail a write of Cassandra's own.
            if (path.toFile().getUsableSpace() < header.fileBytes()) {
                throw new IOException("the directory has no room for " + (header.fileBytes() >> 20) + " MiB");
            }
            restrict(path);
            write(channel, ByteBuffer.wrap(header.toBytes()));
            // Every page is allotted now, since a store to a mapped page that cannot be allotted is a fatal signal.
            for (int left = header.fileBytes() - RingHeader.BYTES; left > 0; left -= FILL_BYTES) {
                write(channel, ByteBuffer.allocate(Math.min(left, FILL_BYTES)));
            }
            ring = new RingFile(path, channel, header);
            return ring;
        } finally {
            if (ring == null) {
                channel.close();
                Files.deleteIfExists(path);
            }
        }
    }

    private static void write(FileChannel channel, ByteBuffer bytes) throws IOException {
        while (bytes.hasRemaining()) {
            channel.write(bytes);
        }
    }

    private static void lock(FileChannel channel) throws IOException {
        if (channel.tryLock() == null) {
            throw new IOException("another node writes to this directory");
        }
    }

    /** Lets the directory's group read the file, and nobody else. This fails on a file that is somebody else's. */
    private static void restrict(Path path) throws IOException {
        GroupPrincipal group = Files.readAttributes(path.resolveSibling("."), PosixFileAttributes.class)
                .group();
        PosixFileAttributeView file = Files.getFileAttributeView(path, PosixFileAttributeView.class);
        if (!file.readAttributes().group().equals(group)) {
            try {
                file.setGroup(group);
            } catch (IOException notAMember) {
                file.setPermissions(PosixFilePermissions.fromString("rw-------"));
                return;
            }
        }
        file.setPermissions(PosixFilePermissions.fromString("rw-r-----"));
    }

    private static @Nullable Object inodeOf(Path path) throws IOException {
        return Files.readAttributes(path, BasicFileAttributes.class).fileKey();
    }
}
