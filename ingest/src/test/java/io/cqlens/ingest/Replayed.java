package io.cqlens.ingest;

import io.cqlens.core.document.Document;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.SourceWindow;
import io.cqlens.core.event.Event;
import io.cqlens.core.judge.Analysis;
import io.cqlens.core.redact.Secret;
import io.cqlens.core.rules.RuleBook;
import io.cqlens.core.rules.all.Rules;
import io.cqlens.ingest.cluster.ClusterView;
import io.cqlens.ingest.discovery.Logs;
import io.cqlens.ingest.replay.Replay;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The events and documents that a log gives. */
public record Replayed(List<Event> events, List<Document> documents) {
    public static Replayed of(Path log, ClusterView cluster) {
        try (Logs logs = Logs.discover(List.of(log.toString()), "test", null, null, false)) {
            var replay = new Replay(logs, cluster, Secret.of(new byte[32]), List.of());
            List<Event> events = new ArrayList<>();
            replay.run(null, logged -> events.add(logged.event()));
            return new Replayed(
                    events, replay.analyse(new Analysis(new RuleBook(Rules.ALL, List.of()), name -> null), () -> {}));
        }
    }

    public List<FindingWindow> findings(String table) {
        return only(FindingWindow.class).stream()
                .filter(found -> found.table().table().equals(table))
                .toList();
    }

    public SourceWindow source() {
        return only(SourceWindow.class).stream().reduce(SourceWindow::plus).orElseThrow();
    }

    private <D> List<D> only(Class<D> type) {
        return documents.stream().filter(type::isInstance).map(type::cast).toList();
    }
}
