package io.cqlens.core.slice;

import io.cqlens.core.document.Ids;
import io.cqlens.core.document.SourceWindow;
import io.cqlens.core.document.Window;
import io.cqlens.core.event.ClientApp;
import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.Placement;
import io.cqlens.core.event.ProbeFacts;
import io.cqlens.core.event.Source;
import io.cqlens.core.summary.KeyMinute;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Counts what one slice read, and what it could not. */
final class SourceCounter {
    /** Far more than a document keeps. */
    private static final int MAX_APPS = 4096;

    private final SliceOrigin origin;
    private final long minute;
    private final Map<String, Long> reasons = new TreeMap<>();
    private final List<SourceWindow.Problem> problems = new ArrayList<>();
    private final Set<ClientApp> apps = new HashSet<>();
    private long records;
    private long statements;
    private long failed;
    private long unparsed;
    private long skipped;
    private long paired;
    private long late;
    private long first = Long.MAX_VALUE;
    private long last = Long.MIN_VALUE;

    SourceCounter(SliceOrigin origin, long minute) {
        this.origin = origin;
        this.minute = minute;
    }

    void add(Envelope envelope, Admission admission) {
        records += envelope.records();
        if (!SliceCounter.isDated(envelope)) {
            skipped++;
            problem("impossible-time", envelope);
            return;
        }
        first = Math.min(first, envelope.time());
        last = Math.max(last, envelope.time());
        ProbeFacts probe = envelope.probe();
        ClientApp app = probe == null ? null : probe.app();
        if (app != null && apps.size() < MAX_APPS) {
            connected(app);
        }
        if (admission != Admission.COUNTED) {
            paired += envelope.succeeded() ? 1 : 0;
            late += admission == Admission.LATE ? 1 : 0;
            return;
        }
        switch (envelope.outcome()) {
            case EXECUTED -> statements++;
            case UNPARSED -> {
                statements++;
                unparsed++;
                problem(envelope.reason(), envelope);
            }
            case SKIPPED -> {
                skipped++;
                problem(envelope.reason(), envelope);
            }
            case FAILED, REJECTED -> failed++;
            case PREPARED, IGNORED -> {}
        }
    }

    void connected(ClientApp app) {
        apps.add(app);
    }

    SourceWindow total() {
        boolean seen = first <= last;
        Source source = origin.source();
        Placement placement = origin.placement();
        return new SourceWindow(
                new Window(source.cluster(), Window.startOf(minute), 0),
                source.node(),
                source.kind(),
                records,
                statements,
                failed,
                unparsed,
                skipped,
                paired,
                late,
                0,
                seen ? 1L << ((minute - Window.startOf(minute)) / KeyMinute.MILLIS) : 0,
                seen ? first : 0,
                seen ? last : 0,
                0,
                0,
                new TreeMap<>(reasons),
                List.copyOf(problems),
                List.of(Ids.hex(origin.secretId())),
                placement == null ? "" : placement.address(),
                apps.isEmpty() ? List.of() : ClientApp.union(apps, List.of()));
    }

    private void problem(String reason, Envelope envelope) {
        reasons.merge(reason, 1L, Long::sum);
        if (problems.size() < SourceWindow.MAX_PROBLEMS) {
            problems.add(new SourceWindow.Problem(reason, origin.file(), envelope.record()));
        }
    }
}
