package io.cqlens.ingest.log;

import static io.cqlens.ingest.AuditLines.append;
import static io.cqlens.ingest.NodeLines.tableStats;
import static io.cqlens.ingest.NodeLines.tombstones;
import static io.cqlens.ingest.NodeLines.warnings;
import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.ingest.Follower;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NodeLogRollingTest {
    @TempDir
    Path folder;

    @Test
    void followsLogbackThroughARollAndOneThatItMissed() throws IOException {
        Path live = append(folder.resolve("system.log"), warnings(0, 1));
        Bookmark bookmark;
        try (var follower = new Follower(folder)) {
            assertThat(follower.read()).containsExactly(tombstones(0));
            append(live, warnings(1, 2));
            roll(live, 0);
            append(live, warnings(2, 3));
            assertThat(follower.read()).containsExactly(tombstones(1), tombstones(2));
            bookmark = follower.bookmark();
        }
        append(live, warnings(3, 4));
        roll(live, 1);
        append(live, warnings(4, 5));

        try (var follower = new Follower(folder, bookmark)) {
            assertThat(follower.read()).containsExactly(tombstones(3), tombstones(4));
            assertThat(follower.gaps()).isEmpty();
        }
    }

    @Test
    void waitsForTheRestOfALine() {
        Path live = append(
                folder.resolve("system.log"), warnings(0, 1) + warnings(1, 2).substring(0, 120));
        try (var follower = new Follower(live)) {
            assertThat(follower.read()).containsExactly(tombstones(0));
            append(live, warnings(1, 2).substring(120));
            assertThat(follower.read()).containsExactly(tombstones(1));
        }
    }

    @Test
    void readsStatisticsAgainEachTimeThatTheyAreWritten() throws IOException {
        Path file = append(folder.resolve("tablestats.txt"), tableStats(1));
        Bookmark bookmark;
        try (var follower = new Follower(file)) {
            assertThat(follower.read()).hasSize(1);
            for (int run = 1; run <= 2; run++) {
                Files.writeString(file, "");
                assertThat(follower.readFor(run == 1 ? 15_000 : 0)).isEmpty();
                Files.writeString(file, tableStats(1));
                Files.setLastModifiedTime(file, FileTime.fromMillis(System.currentTimeMillis() + run * 1_000L));
                assertThat(follower.read()).hasSize(1);
            }
            assertThat(follower.gaps()).isEmpty();
            bookmark = follower.bookmark();
        }

        try (var follower = new Follower(file, bookmark)) {
            assertThat(follower.read()).isEmpty();
        }
    }

    /** Logback renames the live file, zips it under its final name, and deletes it. */
    private void roll(Path live, int index) throws IOException {
        String name = "system.log.2026-03-02." + index;
        Path renamed = Files.move(live, folder.resolve(name + "4093112748213.tmp"));
        try (var zip = new ZipOutputStream(Files.newOutputStream(folder.resolve(name + ".zip")))) {
            zip.putNextEntry(new ZipEntry(name));
            Files.copy(renamed, zip);
        }
        Files.delete(renamed);
    }
}
