package io.cqlens.ingest.probe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.cqlens.core.error.BadInputException;
import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.event.Segment;
import io.cqlens.core.message.Gap;
import io.cqlens.core.redact.Request;
import io.cqlens.core.redact.Secret;
import io.cqlens.ingest.QueueWriter;
import io.cqlens.ingest.discovery.Logs;
import io.cqlens.ingest.log.Log;
import io.cqlens.probe.ring.RecordFormat;
import io.cqlens.probe.ring.RingCursor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class ProbeFuzzTest {
    private static final int ROUNDS = Integer.getInteger("cqlens.fuzz.rounds", 400);
    private static final int[] TELLING = {0, -1, -2, 1, 0x7FFF, 0xFFFF, Integer.MAX_VALUE, Integer.MIN_VALUE};

    @TempDir
    Path folder;

    /** Whatever is given was written under that number, and every number before it is either given or in a gap. */
    @Test
    void aDamagedRingGivesOnlyWholeRecordsAndCountsTheRest() throws IOException {
        byte[] original;
        try (var ring = new ProbeRing(folder, 16 << 10)) {
            original = Files.readAllBytes(ring.reads(250).file);
        }
        var random = new Random(1);
        int refused = 0;
        int withHoles = 0;
        for (int round = 0; round < ROUNDS; round++) {
            byte[] bytes = damaged(original, random, 300);
            Path file = folder.resolve("copy");
            Files.deleteIfExists(file);
            Files.write(file, random.nextInt(20) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes);
            List<Request> requests = new ArrayList<>();
            List<Gap> gaps = new ArrayList<>();
            try (Logs logs = Logs.discover(List.of(file.toString()), "test", null, null, false)) {
                logs.read(new Logs.Visitor() {
                    @Override
                    public boolean request(Log log, Segment segment, Request request) {
                        return requests.add(request);
                    }

                    @Override
                    public void gap(Gap gap) {
                        gaps.add(gap);
                    }
                });
            } catch (BadInputException e) {
                assertThat(e.getMessage()).startsWith(file.toString()).hasLineCount(1);
                refused++;
                continue;
            }
            List<Long> numbers = requests.stream()
                    .map(request -> request.envelope().record())
                    .toList();
            assertThat(numbers).as("round %d", round).isNotEmpty().isSorted().doesNotHaveDuplicates();
            assertThat(requests)
                    .allMatch(request -> request.envelope().time()
                                    == QueueWriter.START + request.envelope().record() - 1
                            && Arrays.equals(request.queries().get(0).text(), ProbeRing.SELECT.getBytes(UTF_8)));
            assertThat(requests.size() + gaps.stream().mapToLong(Gap::records).sum())
                    .as("round %d", round)
                    .isEqualTo(numbers.get(numbers.size() - 1));
            withHoles += gaps.size() > 1 ? 1 : 0;
        }

        assertThat(refused).isPositive();
        assertThat(withHoles).isGreaterThan(ROUNDS / 2);
    }

    /** The checksum keeps such records from the decoder, so here they are handed to it and to the redactor directly. */
    @Test
    void aDamagedRecordIsSkippedOrReadAndNeverThrows() throws IOException {
        byte[] original;
        try (var ring = new ProbeRing(folder, 16 << 10)) {
            ring.write(RecordFormat.LOGGED_BATCH, 0, null, out -> {
                for (int member = 0; member < 2; member++) {
                    out.statement("UPDATE t SET l = l + ?, v = ? WHERE k = ?", 3);
                    out.sizeOfValue(70_000, 9);
                    out.value(null);
                    out.value(ByteBuffer.allocate(4));
                }
            });
            RingCursor cursor = RingCursor.open(ring.file);
            assertThat(cursor.next()).isTrue();
            original = new byte[cursor.record().remaining()];
            cursor.record().get(original);
        }
        var random = new Random(2);
        var records = new ProbeRecords();
        var redactor = ProbeReaderTest.cluster(folder).redactor(Secret.of(new byte[32]));
        Multiset<Outcome> outcomes = HashMultiset.create();
        for (int round = 0; round < 50 * ROUNDS; round++) {
            byte[] bytes = damaged(original, random, 4);
            int length = random.nextInt(10) == 0 ? random.nextInt(bytes.length) : bytes.length;

            Envelope envelope = redactor.redact(records.decode(ByteBuffer.wrap(bytes, 0, length), 7, true, 1))
                    .envelope();

            assertThat(envelope.record() == 7
                            && envelope.startsSlice()
                            && envelope.reason().matches("[a-z-]*"))
                    .as("round %d", round)
                    .isTrue();
            outcomes.add(envelope.outcome());
        }

        assertThat(outcomes).contains(Outcome.SKIPPED, Outcome.EXECUTED, Outcome.UNPARSED, Outcome.REJECTED);
    }

    private static byte[] damaged(byte[] original, Random random, int longest) {
        byte[] bytes = original.clone();
        for (int hits = 1 + random.nextInt(4); hits > 0; hits--) {
            int length = 1 + random.nextInt(longest);
            int at = random.nextInt(random.nextInt(30) == 0 ? 100 : bytes.length - longest - 8);
            switch (random.nextInt(4)) {
                case 0 -> bytes[at] ^= (byte) (1 << random.nextInt(8));
                case 1 -> ByteBuffer.wrap(bytes).putInt(at, TELLING[random.nextInt(TELLING.length)]);
                case 2 -> Arrays.fill(bytes, at, at + length, (byte) random.nextInt(-1, 1));
                default ->
                    System.arraycopy(original, random.nextInt(bytes.length - length) & -8, bytes, at & -8, length);
            }
        }
        return bytes;
    }
}
