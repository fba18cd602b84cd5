package io.cqlens.server.doctor;

import io.cqlens.core.event.LogKind;
import io.cqlens.core.topology.Ring;
import io.cqlens.ingest.cluster.CassandraSettings;
import io.cqlens.ingest.cluster.Cluster;
import io.cqlens.ingest.cluster.ClusterSettings;
import io.cqlens.ingest.discovery.Logs;
import io.cqlens.ingest.log.Log;
import io.cqlens.report.model.Phrases;
import io.cqlens.server.doctor.Checkup.Subject;
import io.cqlens.server.doctor.LogFolder.ScriptState;
import io.cqlens.server.settings.ServerSettings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What an agent reads: the logs, the schema and the ring. And the settings that the node writes its logs with. */
public final class NodeChecks {
    private final ServerSettings config;
    private final Checkup checkup;
    private final Map<LogFolder, LoggingCheck> folders = new LinkedHashMap<>();
    private @Nullable CassandraSettings reachable;
    private List<Log> found = List.of();
    private boolean nodeIsLocal;
    private @Nullable RunningNode node;
    private @Nullable LogSettings settings;

    public NodeChecks(ServerSettings config, Checkup checkup) {
        this.config = config;
        this.checkup = checkup;
    }

    /**
     * Each supplier is asked inside its check, so that a mistake fails that check alone.
     *
     * @param fromFile gives null if the node itself is to be asked for its settings
     */
    public void run(Supplier<List<String>> logs, Supplier<@Nullable LogSettings> fromFile) {
        checkup.check("logs", it -> logs(it, logs.get()));
        checkup.check("schema", this::schemaAndRing);
        checkup.check("log settings", it -> logSettings(it, fromFile));
        checkup.check("node log", it -> NodeLogCheck.run(it, found, settings));
        folders.forEach(this::folder);
        logsOf(LogKind.PROBE).forEach(log -> checkup.check("probe", it -> ProbeCheck.run(it, log)));
    }

    private void logs(Subject it, List<String> arguments) {
        if (arguments.isEmpty()) {
            it.skip("none configured");
            return;
        }
        try (Logs logs = Logs.discover(arguments, config.cluster(), config.node(), config.logZone(), true)) {
            found = logs.all();
            for (Log log : found) {
                it.ok(log.name() + ": "
                        + (log.source().kind() == LogKind.STATS || log.source().kind() == LogKind.PROBE
                                ? log.describeKind()
                                : Phrases.lower(log.source().kind()) + " log")
                        + " of node " + log.source().node());
            }
            logs.notes().forEach(it::skip);
            if (logs.startedWithEmptyPath()) {
                it.warn("a path holds no log yet", "check the path, or turn the log on as docs/operations.md says");
            }
        }
        found.stream().flatMap(LogFolder::of).forEach(folder -> folders.put(folder, new LoggingCheck(folder)));
    }

    private void schemaAndRing(Subject it) {
        ClusterSettings sources = config.schemaAndRing();
        if (sources.equals(ClusterSettings.NONE)) {
            it.skip("none; most rules need `cassandra` or `schema` where the logs are read");
            return;
        }
        try (Cluster cluster = Cluster.read(sources)) {
            Ring ring = cluster.view().ring();
            it.ok("tables: " + cluster.view().schema().tables().size()
                    + (ring == null
                            ? "; no ring, so racks are not checked"
                            : ", nodes: " + ring.nodes().size()));

            cluster.takeNotes().forEach(it::warn);
            reachable = sources.cassandra();
            nodeIsLocal = !cluster.view().localAddress().isEmpty();
        }
    }

    private void logSettings(Subject it, Supplier<@Nullable LogSettings> fromFile) {
        node = reachable == null ? null : RunningNode.ask(reachable);
        LogSettings given = fromFile.get();
        LogSettings known = given == null && node != null ? new LogSettings(node.settings(), false) : given;
        if (!logsOf(LogKind.PROBE).isEmpty()
                && logsOf(LogKind.FQL).isEmpty()
                && logsOf(LogKind.AUDIT).isEmpty()) {
            settings = known;
            it.skip("the probe needs neither FQL nor an audit log");
            return;
        }
        if (known == null) {
            it.skip("not checked; that takes --cassandra-yaml FILE, or a node that answers at --cassandra");
            return;
        }
        if (given == null && !known.listsFql()) {
            it.warn(
                    "the node does not show FQL's settings, which takes Cassandra 4.1 and SELECT on"
                            + " system_views.settings",
                    "grant that, or pass --cassandra-yaml FILE");
            return;
        }
        settings = known;
        it.ok("as in cassandra.yaml; `nodetool getfullquerylog` shows what nodetool's flags have changed since");
        checkup.check("fql", fql -> {
            List<LogFolder> logs = foldersOf(LogKind.FQL);
            if (logs.stream().anyMatch(log -> log.isKeptBy(ScriptState.ON) || log.isKeptBy(ScriptState.SAMPLE))) {
                fql.ok("turned on by cqlens-fql, whose own settings do not block queries");
            } else {
                known.checkFql(fql, logs);
            }
        });
        checkup.check("audit log", audit -> known.checkAudit(audit, foldersOf(LogKind.AUDIT)));
    }

    private List<Log> logsOf(LogKind kind) {
        return found.stream().filter(log -> log.source().kind() == kind).toList();
    }

    private List<LogFolder> foldersOf(LogKind kind) {
        return folders.keySet().stream().filter(folder -> folder.kind() == kind).toList();
    }

    private void folder(LogFolder folder, LoggingCheck logging) {
        boolean auditIsOff = settings != null && settings.auditIsOff();
        // The node's answers say nothing of a log that another node writes.
        boolean own = nodeIsLocal && foldersOf(folder.kind()).size() == 1;
        checkup.check("logging", it -> logging.check(it, own ? node : null, auditIsOff));
        boolean limitIsKnown = settings != null && (folder.kind() == LogKind.FQL || !auditIsOff);
        checkup.check("log files", it -> SizeLimit.checkFiles(it, folder, limitIsKnown));
    }
}
