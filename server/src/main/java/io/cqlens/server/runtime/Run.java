package io.cqlens.server.runtime;

import io.cqlens.core.document.Document;
import io.cqlens.core.error.UnreachableException;
import io.cqlens.core.redact.Secret;
import io.cqlens.ingest.discovery.Logs;
import io.cqlens.report.model.Report;
import io.cqlens.report.model.ReportBuilder;
import io.cqlens.report.model.RevealCommands;
import io.cqlens.server.embedded.DataDirectory;
import io.cqlens.server.settings.ServerSettings;
import io.cqlens.sinks.elasticsearch.DocumentType;
import io.cqlens.sinks.elasticsearch.SearchStore;
import io.cqlens.sinks.stored.AnalysisStatus;
import io.cqlens.sinks.stored.RunRecords;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.PrintWriter;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An agent and a backend joined in one process. */
public final class Run {
    private static final Logger LOG = LoggerFactory.getLogger(Run.class);
    private static final Duration RECALLED = Duration.ofDays(1);

    private record Running(RunAgent reader, Backend backend, List<String> notes) {
        void throwIfFailed() {
            reader.throwIfFailed();
            backend.throwIfFailed();
        }
    }

    private final ServerSettings settings;
    private final RunInput input;
    private final Secret secret;
    private final Lifetime lifetime;
    private final Reloader reloader;
    private final Clock clock;
    private final MeterRegistry registry = new SimpleMeterRegistry();

    public Run(ServerSettings settings, RunInput input, Secret secret, Lifetime lifetime) {
        this.settings = settings;
        this.input = input;
        this.secret = secret;
        this.lifetime = lifetime;
        reloader = new Reloader(settings);
        clock = Clock.system(settings.weekly().zone());
    }

    /** Returns when the process is asked to stop. */
    public void follow(PrintWriter out) {
        lifetime.onHangup(reloader::ask);
        var feed = new FindingFeed(input.cluster(), this::reportBuilder, out);
        Running parts = start(false, feed);
        parts.notes().forEach(LOG::warn);
        SearchStore store = parts.backend().store();
        URI page = Reporting.start(reloader, store, lifetime);
        LOG.info("Live report at {} (Ctrl-C stops)", page);
        Set<DocumentType> findings = Set.of(DocumentType.FINDING);
        store.latestHour(findings, Long.MAX_VALUE)
                .ifPresent(latest -> store.read(
                        latest - RECALLED.toMillis(), Long.MAX_VALUE, List.of(input.cluster()), findings, feed));
        lifetime.supervise(parts::throwIfFailed);
        LOG.info("Stopping");
    }

    /** Throws {@link CancellationException} if the process is asked to stop first. */
    public Report once() throws InterruptedException {
        Running parts = start(true, stored -> {});
        Runnable check = () -> {
            parts.throwIfFailed();
            if (lifetime.isStopping()) {
                throw new CancellationException();
            }
        };
        saveStatus(parts.backend(), false);
        parts.reader().await(check);
        parts.backend().drain(check);
        saveStatus(parts.backend(), true);
        if (settings.search() != null) {
            unlessRefused(
                    () -> parts.backend().store().applyMutes(reloader.current().ownership(), LocalDate.now(clock)));
        }

        List<Document> documents = new ArrayList<>();
        parts.backend().store().read(Long.MIN_VALUE, Long.MAX_VALUE, List.of(input.cluster()), documents::add);
        parts.backend().store().readMinutes(Long.MIN_VALUE, Long.MAX_VALUE, List.of(input.cluster()), documents::add);
        ReportBuilder report = reportBuilder().notes(parts.notes());
        if (parts.reader().resumed()) {
            report.notes(List.of("This includes what earlier runs stored for the cluster " + input.cluster()
                    + "; a new --data-dir starts afresh."));
        }
        long setAside = deadLetters();
        if (setAside > 0) {
            report.notes(List.of("This result lacks " + setAside + " record(s), which are in the dead-letter topic."));
        }
        return report.build(documents);
    }

    private Running start(boolean once, Consumer<Document> listener) {

        Logs logs =
                lifetime.own(Logs.discover(input.logs(), input.cluster(), settings.node(), settings.logZone(), !once));
        List<String> notes = new ArrayList<>(logs.notes());
        DataDirectory directory = lifetime.own(DataDirectory.claim(input.dataDir()));
        var starting = new Backend.Starting(settings, reloader, directory, lifetime);
        var job = new RunAgent.Job(logs, input.surroundings(), secret, once);
        RunAgent reader = lifetime.own(RunAgent.start(job, starting.kafka(), directory, registry));
        notes.addAll(reader.agent().notes());
        Backend backend = once
                ? starting.finishForOnePass(registry, listener)
                : starting.finish(registry, listener, reader.agent()::isBehind);
        unlessRefused(() -> RunRecords.save(backend.store().state(), input.cluster(), input.reveal()));
        return new Running(reader, backend, notes);
    }

    /** Lets a later report tell a pass that was cut short from one that ended. */
    private void saveStatus(Backend backend, boolean caughtUp) {
        unlessRefused(() -> new AnalysisStatus(clock.millis(), false, caughtUp, Map.of(), null)
                .saveTo(backend.store().state()));
    }

    private static void unlessRefused(Runnable write) {
        try {
            write.run();
        } catch (UnreachableException e) {
            // The sink waits for a store that takes no writes, and reports it.
            LOG.debug("The store refused a write", e);
        }
    }

    private long deadLetters() {
        return (long) Stream.of("cqlens.analyzer.dead.letters", "cqlens.sink.dead.letters")
                .flatMap(name -> registry.find(name).counters().stream())
                .mapToDouble(Counter::count)
                .sum();
    }

    private ReportBuilder reportBuilder() {
        SettingsInForce current = reloader.current();
        return new ReportBuilder(current.ownership(), current.rules())
                .clock(clock)
                .reveal(RevealCommands.local(input.cluster(), input.reveal()));
    }
}
