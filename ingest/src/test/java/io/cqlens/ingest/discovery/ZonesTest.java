package io.cqlens.ingest.discovery;

import static io.cqlens.ingest.AuditLines.append;
import static io.cqlens.ingest.NodeLines.START;
import static io.cqlens.ingest.NodeLines.event;
import static io.cqlens.ingest.NodeLines.tombstones;
import static io.cqlens.ingest.NodeLines.warnings;
import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.uuid.Uuids;
import io.cqlens.ingest.AuditLines;
import io.cqlens.ingest.QueueWriter;
import io.cqlens.ingest.Reading;
import io.cqlens.ingest.log.Log;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ZonesTest {
    private static final ZoneId KATHMANDU = ZoneId.of("Asia/Kathmandu");
    private static final Instant MOMENT = START.atZone(KATHMANDU).toInstant();

    @TempDir
    Path folder;

    @Test
    void aClueInOneLogServesBoth() {
        append(folder.resolve("system.log"), warnings(0, 1));
        append(folder.resolve("debug.log"), warnings(0, 1) + compaction(MOMENT.plusSeconds(5), KATHMANDU));

        assertThat(times()).containsExactly(MOMENT, MOMENT);
        assertThat(Reading.of(folder).notes()).isEmpty();
    }

    @Test
    void goesByTheJvmsOption() {
        append(
                folder.resolve("system.log"),
                event("INFO", 0, "JVM Arguments: [-ea, -Duser.timezone=Asia/Kathmandu, -Xss256k]")
                                .replace("ReadStage-1", "main")
                        + warnings(0, 1));

        assertThat(times()).containsExactly(MOMENT);
    }

    @Test
    void goesByTheNodesAuditLog() {
        append(folder.resolve("system.log"), warnings(0, 1));
        append(
                folder.resolve("audit/audit.log"),
                AuditLines.line(MOMENT.toEpochMilli() - 250 - QueueWriter.START, "a"));

        assertThat(times()).containsExactly(MOMENT);
    }

    @Test
    void aZoneInTheLineBeatsOneThatIsStated() {
        append(folder.resolve("system.log"), warnings(0, 1).replace(",000 ", ",000+05:45 "));

        assertThat(times()).containsExactly(MOMENT);
        assertThat(zoneWhenStated(ZoneId.of("Asia/Tokyo"))).isEqualTo(ZoneId.of("+05:45"));
    }

    @Test
    void withNoClueItSaysThatItTakesThisMachinesZoneUnlessOneIsStated() {
        append(folder.resolve("system.log"), warnings(0, 1));

        assertThat(times()).containsExactly(START.atZone(ZoneId.systemDefault()).toInstant());
        assertThat(Reading.of(folder).notes()).singleElement().asString().contains("system.log", "--log-zone");
        assertThat(zoneWhenStated(KATHMANDU)).isEqualTo(KATHMANDU);
    }

    @Test
    void followsAForeignZoneThroughTheHourThatComesTwice() {
        ZoneId zone = ZoneId.of("America/Denver");
        List<Instant> moments = new ArrayList<>();
        var log = new StringBuilder();
        for (int i = 0; i < 18; i++) {
            Instant moment = Instant.parse("2026-11-01T05:10:00Z").plus(Duration.ofMinutes(20L * i));
            log.append(i % 3 == 0 ? compaction(moment, zone) : "")
                    .append(event("WARN", LocalDateTime.ofInstant(moment, zone), tombstones(i)));
            moments.add(moment);
        }
        append(folder.resolve("system.log"), log.toString());

        assertThat(times()).isEqualTo(moments);
    }

    @Test
    void aClueThatDisagreesIsOutvotedAndMentioned() {
        append(
                folder.resolve("system.log"),
                warnings(0, 1)
                        + compaction(MOMENT, KATHMANDU)
                        + compaction(MOMENT.plusSeconds(3_600), KATHMANDU)
                        + compaction(MOMENT.plusSeconds(7_200), ZoneId.of("+09:15")));

        assertThat(times()).containsExactly(MOMENT);
        assertThat(Reading.of(folder).notes()).singleElement().asString().contains("another time zone");
    }

    private static String compaction(Instant moment, ZoneId zone) {
        return event(
                "INFO",
                LocalDateTime.ofInstant(moment, zone),
                "Compacting (" + Uuids.startOf(moment.toEpochMilli() - 7) + ") [nb-1-big-Data.db]");
    }

    private ZoneId zoneWhenStated(ZoneId stated) {
        try (Logs logs = Logs.discover(List.of(folder.toString()), "test", null, stated, false)) {
            assertThat(logs.notes()).isEmpty();
            return logs.all().stream().map(Log::zone).findFirst().orElseThrow();
        }
    }

    private List<Instant> times() {
        return Reading.of(folder).observed().stream()
                .filter(row -> row.request().message() != null)
                .map(row -> Instant.ofEpochMilli(row.envelope().time()))
                .toList();
    }
}
