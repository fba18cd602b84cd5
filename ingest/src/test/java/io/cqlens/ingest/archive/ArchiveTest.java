package io.cqlens.ingest.archive;

import static io.cqlens.ingest.AuditLines.gzip;
import static io.cqlens.ingest.AuditLines.line;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cqlens.core.error.BadInputException;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.event.Segment;
import io.cqlens.ingest.QueueWriter;
import io.cqlens.ingest.Reading;
import io.cqlens.ingest.discovery.Logs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArchiveTest {
    private static final Path RING = Reading.resource("ring-fql.tar.gz");

    @TempDir
    Path folder;

    @Test
    void aSparseArchiveGivesTheSameNodesAndSegmentsEachTime() {
        Reading first = Reading.of(RING);

        assertThat(first.sources()).hasSize(6).startsWith("127.0.7.1 FQL").endsWith("127.0.7.6 FQL");
        assertThat(first.envelopes()).hasSize(12_844).allMatch(envelope -> envelope.outcome() == Outcome.EXECUTED);
        assertThat(segments(Reading.of(RING))).hasSize(6).isEqualTo(segments(first));
    }

    @Test
    void unpacksIntoAPrivateFolderAndRemovesIt() throws IOException {
        Path scratch;
        try (Logs logs = Logs.discover(List.of(RING.toString()), "test", null, null, false)) {
            scratch = logs.all().get(0).places().get(0).folder().getParent().getParent();
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(scratch)))
                    .isEqualTo("rwx------");
        }
        assertThat(scratch).doesNotExist();
    }

    @Test
    void removesWhatAKilledProcessLeftBehind() throws IOException {
        Path abandoned = Files.createTempDirectory("cqlens-unpacked-0-");
        Files.createFile(abandoned.resolve("lock"));
        Files.setLastModifiedTime(abandoned, FileTime.fromMillis(0));

        try (var scratch = new Scratch()) {
            assertThat(scratch.newFolder()).isEmptyDirectory();
        }
        assertThat(abandoned).doesNotExist();
    }

    @Test
    void readsQueueFilesThatAnArchiveCommandCompressed() throws IOException {
        try (var writer = new QueueWriter(folder)) {
            writer.queries("a").at(QueueWriter.START + QueueWriter.HOUR).queries("b");
        }
        Path rolled = folder.resolve("20260302-10.cq4");
        gzip(folder.resolve("20260302-10.cq4.gz"), Files.readAllBytes(rolled));
        Files.delete(rolled);

        assertThat(Reading.of(folder).texts()).containsExactly("a", "b");
    }

    @Test
    void refusesAPathThatLeadsOut() throws IOException {
        Path archive = tar(line(0, "a").getBytes(UTF_8), new TarArchiveEntry("a/../../audit.log"));

        assertThatThrownBy(() -> Reading.of(archive))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("leads out of the archive");
    }

    @Test
    void makesNoLinks() throws IOException {
        Path outside = Files.createDirectory(folder.resolve("outside"));
        var link = new TarArchiveEntry("link", TarConstants.LF_SYMLINK);
        link.setLinkName(outside.toString());

        assertThat(Reading.of(tar(line(0, "a").getBytes(UTF_8), link, new TarArchiveEntry("link/audit.log")))
                        .texts())
                .containsExactly("a");
        assertThat(outside).isEmptyDirectory();
    }

    @Test
    void stopsWhatExpandsFarMoreThanALog() throws IOException {
        var expansion = new ExpansionLimit(() -> 1 << 20);
        expansion.count(500L << 20);
        assertThatThrownBy(() -> expansion.count(65L << 20)).isInstanceOf(ExpansionLimit.Exceeded.class);

        // Members of a gzip file follow one another, so a bomb is cheap to make.
        Path bomb = gzip(folder.resolve("audit.log.gz"), line(0, "a").getBytes(UTF_8));
        byte[] member = Files.readAllBytes(gzip(folder.resolve("member"), new byte[4 << 20]));
        for (int i = 0; i < 100; i++) {
            Files.write(bomb, member, StandardOpenOption.APPEND);
        }
        assertThat(Reading.of(bomb).texts()).containsExactly("a", "skipped expansion-limit");
    }

    @Test
    void aCompressedLogThatIsCutShortIsReadUpToTheCut() throws IOException {
        String text = IntStream.range(0, 2_000).mapToObj(i -> line(i, "q" + i)).collect(Collectors.joining());
        byte[] whole = Files.readAllBytes(gzip(folder.resolve("whole"), text.getBytes(UTF_8)));

        Reading cut = Reading.of(Files.write(folder.resolve("audit.log.gz"), Arrays.copyOf(whole, whole.length / 2)));

        assertThat(cut.texts()).hasSizeBetween(500, 1_500).startsWith("q0").endsWith("skipped damaged-file");
    }

    private static Set<Segment> segments(Reading reading) {
        return reading.rows().stream().map(Reading.Row::segment).collect(Collectors.toSet());
    }

    private Path tar(byte[] content, TarArchiveEntry... entries) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var tar = new TarArchiveOutputStream(bytes)) {
            for (TarArchiveEntry entry : entries) {
                entry.setSize(entry.isSymbolicLink() ? 0 : content.length);
                tar.putArchiveEntry(entry);
                tar.write(content, 0, (int) entry.getSize());
                tar.closeArchiveEntry();
            }
        }
        return gzip(folder.resolve("logs.tar.gz"), bytes.toByteArray());
    }
}
