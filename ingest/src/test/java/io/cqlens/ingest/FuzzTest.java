package io.cqlens.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.core.error.BadInputException;
import io.cqlens.core.event.Envelope;
import io.cqlens.ingest.discovery.Logs;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Damages real logs at random. A reader may skip or refuse, but it may not crash, hang or lose its order. */
@Timeout(120)
class FuzzTest {
    private static final int ROUNDS = Integer.getInteger("cqlens.fuzz.rounds", 150);
    private static final byte[] TELLING = "\n\r'\"|:;{}\\ $-/*0\0\u00ff\u0080\u00c7\u00b8".getBytes(ISO_8859_1);

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "system-mixed.log",
                "k8s-cri.log",
                "docker-json.log",
                "logback-json.log",
                "ecaudit.log",
                "ecaudit-eclog.txt",
                "fql-5.0.cq4.tar.gz"
            })
    void damagedText(String name) throws IOException {
        fuzz(Files.readAllBytes(Reading.resource("dialects/" + name)), "log", 0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"fql-4.0.cq4.tar.gz", "audit-5.0.cq4.tar.gz", "ecaudit.cq4.tar.gz"})
    void damagedQueue(String name) throws IOException {
        byte[] queue;
        try (Logs logs = Logs.discover(
                        List.of(Reading.resource("dialects/" + name).toString()), "test", null, null, false);
                InputStream in = Files.newInputStream(
                        logs.all().get(0).places().get(0).files().iterator().next())) {
            queue = in.readNBytes(72_000);
        }
        fuzz(queue, "20260302-10.cq4", 65_700);
    }

    /** Most damage goes past {@code recordsFrom}, since the indexes before it are never read. */
    private void fuzz(byte[] original, String name, int recordsFrom) throws IOException {
        var random = new Random(original.length);
        for (int round = 0; round < ROUNDS; round++) {
            byte[] bytes = original.clone();
            for (int hits = 1 + random.nextInt(8); hits > 0; hits--) {
                int at = random.nextInt(12) == 0 ? random.nextInt(200) : random.nextInt(recordsFrom, bytes.length);
                int length = Math.min(1 + random.nextInt(60), bytes.length - at);
                switch (random.nextInt(4)) {
                    case 0 -> bytes[at] = (byte) random.nextInt();
                    case 1 -> bytes[at] = TELLING[random.nextInt(TELLING.length)];
                    case 2 -> Arrays.fill(bytes, at, at + length, TELLING[random.nextInt(TELLING.length)]);
                    default ->
                        System.arraycopy(
                                original, random.nextInt(recordsFrom, bytes.length - length), bytes, at, length);
                }
            }
            int length = random.nextInt(5) == 0 ? random.nextInt(recordsFrom, bytes.length) : bytes.length;
            Files.deleteIfExists(folder.resolve(name));
            check(Files.write(folder.resolve(name), Arrays.copyOf(bytes, length)), round);
        }
    }

    private static void check(Path file, int round) {
        try {
            List<Envelope> envelopes = Reading.of(file).envelopes();
            assertThat(envelopes)
                    .as("round %d", round)
                    .isNotEmpty()
                    .allMatch(envelope -> envelope.reason().matches("[a-z-]*") && envelope.time() > 0);
            assertThat(envelopes.stream().map(Envelope::record).toList())
                    .as("round %d", round)
                    .isSorted()
                    .doesNotHaveDuplicates();
        } catch (BadInputException refused) {
            assertThat(refused.getMessage())
                    .startsWith(file.toString())
                    .hasLineCount(1)
                    .doesNotContain("shop");
        }
    }
}
