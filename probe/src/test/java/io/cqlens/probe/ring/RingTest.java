package io.cqlens.probe.ring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class RingTest {
    private static final int BYTES = 16 << 10;

    @TempDir
    Path directory;

    @Test
    void keepsTheLastThreeBlocksAndTheOneBeingWritten() throws IOException {
        try (RingFile ring = open()) {
            write(ring, 1_000);
        }

        // A block takes 32 of these frames, so record 1,000 is the eighth of block 31.
        assertThat(numbers()).isEqualTo(range(28 * 32 + 1, 1_000));
    }

    @Test
    void aRestartGoesOnWithTheNumbersAndKeepsWhatIsUnread() throws IOException {
        for (int start = 0; start < 3; start++) {
            try (RingFile ring = open()) {
                write(ring, 5);
            }
        }

        assertThat(numbers()).isEqualTo(range(1, 15));
    }

    @Test
    void aKillAtAnyByteOfARecordCostsThatRecordAlone() throws IOException {
        // Record 33 is the first of its block, by which the block is found.
        for (int torn : new int[] {1, 20, 32, 33, 34}) {
            for (int written = 0; written < 128; written += 3) {
                try (RingFile ring = open()) {
                    write(ring, 36);
                }
                overwrite(RingHeader.BYTES + (torn - 1) * 128 + written, new byte[128 - written]);
                try (RingFile ring = open()) {
                    write(ring, 2);
                }

                assertThat(numbers())
                        .as("record %d cut at byte %d", torn, written)
                        .isEqualTo(range(1, 38).stream().filter(n -> n != torn).toList());
                Files.delete(path());
            }
        }
    }

    @Test
    void manyWritersThatKeepWrappingGiveNoTornRecord() throws Exception {
        int writers = 16;
        int each = 60_000;
        try (RingFile ring = RingFile.open(directory, 256 << 10, "")) {
            RingCursor cursor = RingCursor.open(path());
            var writing = CompletableFuture.allOf(IntStream.range(0, writers)
                    .mapToObj(writer -> CompletableFuture.runAsync(
                            () -> {
                                var buffer = new RecordBuffer();
                                for (long i = 0; i < each; i++) {
                                    ring.writer().append(patterned(buffer, i * writers + writer));
                                }
                            },
                            work -> new Thread(work).start()))
                    .toArray(CompletableFuture[]::new));
            long[] latest = new long[writers];
            Arrays.fill(latest, -1);
            var expected = new RecordBuffer();
            long read = 0;
            long jumps = 0;
            for (boolean last = false; !last; ) {
                last = writing.isDone();
                if (last) {
                    // A stalled writer may have broken any record before this one.
                    ring.writer().append(patterned(expected, (long) writers * each));
                }
                for (long before = cursor.number(); cursor.next() || cursor.seek(); before = cursor.number()) {
                    ByteBuffer record = cursor.record();
                    long seed = record.getLong(record.position());
                    if (seed <= latest[(int) (seed % writers)] || !record.equals(bytesOf(patterned(expected, seed)))) {
                        throw new AssertionError("record " + cursor.number() + " is torn or out of order");
                    }
                    latest[(int) (seed % writers)] = seed;
                    jumps += cursor.number() > before + 1 ? 1 : 0;
                    read++;
                }
            }
            writing.join();

            assertThat(cursor.number()).as("read plus lost").isEqualTo((long) writers * each + 1);
            assertThat(read).isGreaterThan(1_000);
            assertThat(jumps).as("times that the writers lapped the reader").isPositive();
        }
    }

    @Test
    void aValueThatLooksLikeAFrameOfAnotherRingIsNoRecord(@TempDir Path other) throws IOException {
        try (RingFile ring = RingFile.open(other, BYTES, "")) {
            write(ring, 3);
        }
        byte[] foreign = Files.readAllBytes(other.resolve(RingHeader.FILE_NAME));
        try (RingFile ring = open()) {
            write(ring, 1);
        }
        overwrite(RingHeader.BYTES + 128, Arrays.copyOfRange(foreign, RingHeader.BYTES + 128, 1024));

        assertThat(numbers()).containsExactly(1L);
    }

    @Test
    void aRequestThatDoesNotFitLosesItsStatementsAndStillCounts() throws IOException {
        try (RingFile ring = open()) {
            RecordBuffer record = begin(new RecordBuffer(), ring.writer().maxBytes(), 1);
            int bare = record.frame().position() - RingHeader.RECORD_AT;
            record.statement("INSERT", 2);
            record.value(ByteBuffer.allocate(BYTES));
            record.value(ByteBuffer.allocate(1));
            ring.writer().append(record);

            RingCursor cursor = RingCursor.open(path());
            assertThat(cursor.next()).isTrue();
            ByteBuffer read = cursor.record().slice();
            assertThat(read.remaining()).isEqualTo(bare);
            assertThat(read.get(9)).isEqualTo((byte) RecordFormat.TOO_LARGE);
            assertThat(read.getInt(bare - 4)).isZero();
        }
    }

    @Test
    void onlyTheOwnerAndTheDirectorysGroupCanReadIt() throws IOException {
        open().close();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path())))
                .isEqualTo("rw-r-----");

        Files.setPosixFilePermissions(path(), PosixFilePermissions.fromString("rw-rw-rw-"));
        open().close();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path())))
                .isEqualTo("rw-r-----");
    }

    @Test
    void aLinkInItsPlaceIsNotFollowed() throws IOException {
        Path other = Files.writeString(directory.resolve("other"), "precious");
        Files.createSymbolicLink(path(), other);

        assertThatThrownBy(this::open).isInstanceOf(IOException.class);
        assertThat(other).hasContent("precious");
    }

    @Test
    void aRingOfAnotherSizeOrVersionIsReplaced() throws IOException {
        try (RingFile ring = RingFile.open(directory, 2 * BYTES, "")) {
            write(ring, 3);
        }
        try (RingFile ring = open()) {
            write(ring, 2);
        }
        assertThat(numbers()).containsExactly(1L, 2L);

        overwrite(15, new byte[] {2});
        assertThatThrownBy(this::numbers).isInstanceOf(BadRingException.class).hasMessageContaining("of version 2");
        open().close();
        assertThat(numbers()).isEmpty();
    }

    /** A change here needs a new {@link RingHeader#VERSION}, unless it only appends to the record. */
    @Test
    void version1HasTheseBytes() {
        var header = new RingHeader(1024, 0x1000, 0x2222, 0x3333, "10.0.0.1");
        ByteBuffer file = ByteBuffer.allocate(header.fileBytes()).put(header.toBytes());
        var record = new RecordBuffer();
        record.begin(512, 0x4444, RecordFormat.EXECUTE, RecordFormat.LATER_PAGE, 6, 5000, 0x5555);
        record.outcome(7, 8, RecordFormat.SUCCEEDED, "m");
        record.caller("k", 4000, RecordBuffer.sender(new byte[] {10, 0, 0, 9}, "r", "d", "1", "a", "2"));
        record.statement("S", 3);
        record.value(ByteBuffer.wrap(new byte[] {9}));
        record.value(null);
        record.sizeOfValue(2048, 3);
        new RingWriter(header, file).append(record);

        assertThat(HexFormat.of().formatHex(file.array(), 0, RingHeader.BYTES + 128))
                .isEqualTo("""
                        0063716c656e732d72696e67 00000001 00000400 0000000000001000 0000000000002222 0000000000003333
                        31302e302e302e31 %s 56973445
                        1cc1495a 0000007c 0000000000001000 0000000000000001
                        0000000000004444 01 01 06 00001388 0000000000005555 00000007 00000008 ffffffff 00016d
                        00016b 0fa0 0015 00040a000009 000172 000164 000131 000161 000132
                        00000001 0000000153 00000003 0000000109 ffffffff fffffffe0000080000000003 00000000
                        """.formatted("00".repeat(72)).replaceAll("\\s", ""));
    }

    private RingFile open() throws IOException {
        return RingFile.open(directory, BYTES, "10.0.0.1");
    }

    private Path path() {
        return directory.resolve(RingHeader.FILE_NAME);
    }

    /** Frames of 128 bytes that end in a byte that is not zero. */
    private static void write(RingFile ring, int records) {
        var buffer = new RecordBuffer();
        for (int i = 0; i < records; i++) {
            begin(buffer, ring.writer().maxBytes(), i);
            buffer.statement("x".repeat(128 - 8 - buffer.frame().position()), RecordFormat.NO_VALUES);
            ring.writer().append(buffer);
        }
    }

    private static RecordBuffer begin(RecordBuffer buffer, int maxBytes, long time) {
        buffer.begin(maxBytes, time, RecordFormat.QUERY, 0, 1, -1, 0);
        buffer.outcome(0, 0, RecordFormat.SUCCEEDED, null);
        buffer.caller(null, 0, RecordBuffer.sender(new byte[0], null, null, null, null, null));
        return buffer;
    }

    /** A record whose length and every byte follow from its seed, which stands in place of its time. */
    private static RecordBuffer patterned(RecordBuffer buffer, long seed) {
        byte[] value = new byte[(int) (seed * 31 % (seed % 97 == 0 ? 12_000 : 300))];
        Arrays.fill(value, (byte) seed);
        begin(buffer, 32 << 10, seed).statement("s", 1);
        buffer.value(ByteBuffer.wrap(value));
        return buffer;
    }

    private static ByteBuffer bytesOf(RecordBuffer buffer) {
        return buffer.frame().duplicate().flip().position(RingHeader.RECORD_AT);
    }

    private List<Long> numbers() throws IOException {
        List<Long> numbers = new ArrayList<>();
        for (RingCursor cursor = RingCursor.open(path()); cursor.next() || cursor.seek(); ) {
            numbers.add(cursor.number());
        }
        return numbers;
    }

    private void overwrite(int at, byte[] bytes) throws IOException {
        try (FileChannel file = FileChannel.open(path(), StandardOpenOption.WRITE)) {
            file.write(ByteBuffer.wrap(bytes), at);
        }
    }

    private static List<Long> range(long first, long last) {
        return LongStream.rangeClosed(first, last).boxed().toList();
    }
}
