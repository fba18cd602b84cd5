package io.cqlens.ingest.agent;

import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.core.event.LogKind;
import io.cqlens.core.slice.Summariser;
import io.cqlens.core.slice.Timeline;
import io.cqlens.ingest.AuditLines;
import io.cqlens.ingest.NodeLines;
import io.cqlens.ingest.cluster.Cluster;
import io.cqlens.ingest.cluster.ClusterSettings;
import io.cqlens.ingest.discovery.Logs;
import io.cqlens.ingest.replay.Replay;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RevisionTimerTest {
    @TempDir
    Path folder;

    @Test
    void warningsInALogThatIsNeverQuietGoOutAtOnceAndThenAtABoundedRate() {
        assertThat(revisionsOverTwelveSeconds(2_000)).containsExactly(2_600L, 6_100L, 9_600L);
    }

    @Test
    void otherLinesWait() {
        assertThat(revisionsOverTwelveSeconds(Long.MAX_VALUE)).isEmpty();
    }

    private List<Long> revisionsOverTwelveSeconds(long warnedFrom) {
        var summariser = new Summariser(LogKind.DEBUG, new Timeline(), slice -> {});
        Path log = AuditLines.append(folder.resolve("debug.log"), NodeLines.warnings(0, 1));
        try (Logs logs = Logs.discover(List.of(log.toString()), "test", null, null, false)) {
            new Replay(logs, Cluster.read(ClusterSettings.NONE).view(), Topic.SECRET, List.of()).run(null, logged -> {
                summariser.add(logged.origin(), logged.event());
                return true;
            });
        }
        var timer = new RevisionTimer(LogKind.DEBUG);
        List<Long> sent = new ArrayList<>();
        for (long now = 0; now < 12_000; now += 100) {
            timer.grew(now);
            if (now >= warnedFrom) {
                timer.observed(now);
            }
            var due = timer.due(summariser, now);
            if (due != null) {
                timer.sent(due, 500, now);
                sent.add(now);
            }
        }
        return sent;
    }
}
