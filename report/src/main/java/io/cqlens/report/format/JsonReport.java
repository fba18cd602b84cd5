package io.cqlens.report.format;

import com.google.common.base.Strings;
import com.google.common.primitives.Longs;
import com.google.common.primitives.Shorts;
import io.cqlens.core.document.Position;
import io.cqlens.core.document.ProbeCounts;
import io.cqlens.core.document.RoleLoad;
import io.cqlens.core.document.SourceWindow;
import io.cqlens.core.document.Timing;
import io.cqlens.core.document.TopologyWindow;
import io.cqlens.core.event.EvidenceKind;
import io.cqlens.core.lint.NotChecked;
import io.cqlens.core.production.ProductionUse;
import io.cqlens.core.rules.RuleTrait;
import io.cqlens.core.rules.all.Rules;
import io.cqlens.core.rules.topology.TopologyRules;
import io.cqlens.core.summary.Merge;
import io.cqlens.report.model.Axis;
import io.cqlens.report.model.BlindSpot;
import io.cqlens.report.model.BusyKey;
import io.cqlens.report.model.Caller;
import io.cqlens.report.model.Caveat;
import io.cqlens.report.model.Finding;
import io.cqlens.report.model.LogCoverage;
import io.cqlens.report.model.LoggedHarm;
import io.cqlens.report.model.NodeCoverage;
import io.cqlens.report.model.Owned;
import io.cqlens.report.model.Query;
import io.cqlens.report.model.ReasonCodes;
import io.cqlens.report.model.Report;
import io.cqlens.report.model.ReportScope;
import io.cqlens.report.model.RevealCommands;
import io.cqlens.report.model.Series;
import io.cqlens.report.model.TableLoad;
import io.cqlens.report.model.TeamLoad;
import io.cqlens.report.model.TimelineEntry;
import io.cqlens.report.ownership.Mute;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The JSON that docs/json.md describes. The HTML page draws itself from the same, with series for its charts. */
public final class JsonReport {
    public static final int VERSION = 1;

    private final Report report;
    private final boolean forPage;

    private final Predicate<Series> charted;

    private JsonReport(Report report, boolean forPage, Predicate<Series> charted) {
        this.charted = charted;
        this.report = report;
        this.forPage = forPage;
    }

    public static void write(Report report, Writer out) throws IOException {
        new JsonReport(report, false, series -> true).body().writeIndented(out);
        out.write('\n');
    }

    /** With the series of the charts and the rules' explanations. */
    public static Json forPage(Report report) {
        return forPage(report, series -> true);
    }

    /** @param charted the series that are written; a row with another has none */
    public static Json forPage(Report report, Predicate<Series> charted) {
        List<String> rules = report.allFindings().map(Finding::rule).distinct().toList();
        return new JsonReport(report, true, charted)
                .body()
                .put("steps", axis(report.steps()))
                .put("hours", axis(report.hours()))
                .put("moments", axis(report.moments()))
                .rows("rules", rules, JsonReport::rule);
    }

    public static Json axis(Axis axis) {
        return new Json().put("start", axis.start()).put("step", axis.step()).put("size", axis.size());
    }

    private static Json rule(String id) {
        return new Json()
                .put("id", id)
                .put("why", ReportText.why(id))
                .put("topology", TopologyRules.includes(id))
                .put("counts_events", Rules.has(id, RuleTrait.COUNTS_LOGGED_EVENTS));
    }

    private Json body() {
        List<TopologyWindow> rings = report.topologies();
        Json json = new Json()
                .put("version", VERSION)
                .rows("caveats", report.caveats(), this::caveat)
                .put("report", heading(report.heading()))
                .put("summary", summary())
                .rows("findings", report.findings(), this::finding)
                .rows("absent_findings", report.absent(), this::finding)
                .rows("queries", report.queries(), this::query)
                .rows("tables", report.tables(), this::table)
                .rows("changes", report.changes(), JsonReport::change)
                .rows("evidence", report.evidence(), this::evidence)
                .rows("callers", report.callers(), this::caller)
                .rows("teams", report.teams(), JsonReport::team)
                .put("nodes", rings.stream().flatMap(JsonReport::nodes).toList())
                .put(
                        "failure_domains",
                        rings.stream().flatMap(JsonReport::losses).toList())
                .rows("rings", rings, JsonReport::ring)
                .rows("logs", report.logs(), this::log)
                .rows("outages", report.nodeCoverage().outages(), JsonReport::outage)
                .rows("unlogged", report.nodeCoverage().unlogged(), JsonReport::unlogged)
                .rows("not_evaluated", report.notEvaluated(), JsonReport::blindSpot);
        if (report.heading().scope() == ReportScope.FILES) {
            json.rows("not_checked", report.listing().notChecked(), JsonReport::notChecked);
        }
        if (hasSeries() && report.steps().isByMinute()) {
            Axis steps = report.steps();
            json.put("minutes", new Json().time("from", steps.start()).put("count", steps.size()));
        }
        return withSeries(json, report.series());
    }

    private static Json notChecked(NotChecked item) {
        return new Json()
                .put("file", item.span().file())
                .put("line", item.span().line())
                .put("column", item.span().column())
                .put("reason", item.reason());
    }

    private Json summary() {
        Json json = withTotals(new Json(), report.totals())
                .put("node_records", report.nodeTotals().records());
        if (isForTeam()) {
            long events =
                    report.evidence().stream().mapToLong(LoggedHarm::count).sum();
            json.put("records", report.statements() + report.failed())
                    .put("statements", report.statements())
                    .put("failed", report.failed())
                    .put("paired", 0)
                    .put("late", 0)
                    .put("node_records", events);
        }
        return json.put("kinds", report.kinds());
    }

    private boolean isForTeam() {
        return report.heading().team() != null;
    }

    private boolean hasSeries() {
        return forPage || (report.steps().isByMinute() && report.heading().scope() == ReportScope.LOGS);
    }

    private Json withSeries(Json json, Series series) {
        return hasSeries() && charted.test(series)
                ? json.put(
                        "series",
                        new Json()
                                .put("requests", series.requests())
                                .put("failed", series.failed())
                                .put("total_ms", series.millis()))
                : json;
    }

    /** Null where no log can tell. */
    public static @Nullable Json time(Timing time) {
        return time.isKnown()
                ? totalTime(time.totalMillis(), time.isMeasured())
                        .put("p50_ms", time.percentile(0.5))
                        .put("p95_ms", time.percentile(0.95))
                        .put("p99_ms", time.percentile(0.99))
                        .put("max_ms", time.maxMillis())
                : null;
    }

    private static Json totalTime(long millis, boolean measured) {
        return new Json().put("basis", measured ? "measured" : "at_least").put("total_ms", millis);
    }

    private static Json stop(Finding.Stop stop) {
        return new Json()
                .time("at", stop.at())
                .put("before", phase(stop.before()))
                .put("after", phase(stop.after()));
    }

    private static @Nullable Json phase(@Nullable Timing time) {
        if (time == null) {
            return null;
        }
        Json taken = totalTime(time.totalMillis(), time.isMeasured()).put("mean_ms", time.meanMillis());
        return new Json().put("requests", time.requests()).put("time", time.isKnown() ? taken : null);
    }

    private static Json change(TimelineEntry change) {
        return withPlace(new Json().put("kind", change.kind().id()).time("at", change.at()), change)
                .put("shape", Strings.emptyToNull(change.shape()))
                .put("query", Strings.emptyToNull(change.query()))
                .put("key", Strings.emptyToNull(change.key()))
                .put("message", change.message())
                .put("roles", change.roles().keySet())
                .put("clients", change.clients())
                .put("team", change.team());
    }

    private Json evidence(LoggedHarm harm) {
        EvidenceKind.Unit unit = harm.kind().unit();
        Json json = withPlace(new Json().put("id", harm.id()).put("kind", harm.kind()), harm)
                .put("message", harm.message())
                .put("detail", harm.detail())
                .put("read", harm.read())
                .put("count", harm.count())
                .put("unit", unit == EvidenceKind.Unit.NONE ? null : unit)
                .put("total", harm.total())
                .put("largest", harm.largest())
                .time("first_seen", harm.firstSeen())
                .time("last_seen", harm.lastSeen())
                .put("nodes", harm.nodes())
                .put("shapes", harm.shapes())
                .put("roles", harm.roles().keySet())
                .put("keys", harm.keys())
                .put("sample", position(harm.sample()))
                .put("team", harm.team());
        return hasSeries() ? json.put("events", harm.trend()) : json;
    }

    private Json caller(Caller caller) {
        Json json = inCluster(caller.cluster())
                .put("role", caller.role())
                .put("requests", caller.load().requests())
                .put("failed", caller.load().failed())
                .put("time", caller.timed() ? totalTime(caller.load().millis(), caller.measured()) : null)
                .put("estimated", caller.estimated())
                .rows("queries", caller.queries(), query -> sent(query, caller.loadOf(query)))
                .put("clients", caller.clients())
                .rows(
                        "apps",
                        caller.apps(),
                        app -> new Json()
                                .put("address", app.address())
                                .put("driver", app.driver())
                                .put("application", app.application()))
                .put("teams", caller.teams());
        return withSeries(json, caller.series());
    }

    private static Json sent(Query query, RoleLoad load) {
        return new Json()
                .put("shape", query.shape())
                .put("requests", load.requests())
                .put("failed", load.failed())
                .put("total_ms", query.time().isKnown() ? load.millis() : null);
    }

    private static Json team(TeamLoad team) {
        return new Json()
                .put("team", team.team())
                .put("findings", team.findings())
                .put("requests", team.requests())
                .put("failed", team.failed())
                .put("time", time(team.time()));
    }

    private static Json heading(Report.Heading heading) {
        String zone = heading.zone().getId();
        return new Json()
                .put("scope", heading.scope())
                .put("title", heading.title())
                .put("team", heading.team())
                .time("from", heading.period().from())
                .time("to", heading.period().to())
                .put("compared", heading.compared())
                .put("zone", zone.equals("Z") ? "UTC" : zone)
                .time("generated", heading.generated().toEpochMilli());
    }

    private Json finding(Finding finding) {
        Position sample = finding.sample();
        Json json = new Json()
                .put("id", finding.id())
                .put("rule", finding.rule())
                .put("severity", finding.severity())
                .put("confidence", finding.confidence());
        withPlace(json, finding)
                .put("keyspaces", finding.keyspaces())
                .put("table_key", finding.tableKey())
                .put("query", finding.query())
                .put("shapes", finding.shapes())
                .put("count", finding.count())
                .put("failed", finding.failed())
                .put("estimated", finding.estimated())
                .put("time", time(finding.time()))
                .put("estimated_cost", finding.cost())
                .put("team", finding.team())
                .put("roles", finding.roles().keySet())
                .put("clients", finding.clients())
                .put("callers_inferred", finding.callersInferred())
                .time("first_seen", finding.firstSeen())
                .time("last_seen", finding.lastSeen())
                .put("stopped", finding.stop() == null ? null : stop(finding.stop()))
                .put("fixed", finding.fixed())
                .put("sample", sample == null ? null : position(sample))
                .put("message", finding.message())
                .put("fix", finding.fix())
                .rows("keys", finding.keys(), JsonReport::key)
                .put("muted", finding.muted())
                .put("mute", finding.mute() == null ? null : mute(finding.mute()));
        if (report.heading().scope() == ReportScope.FILES && sample != null) {
            json.put("file", sample.file())
                    .put("line", sample.record())
                    .put("column", Annotations.span(report, finding).column())
                    .put("production", production(report.listing().production(finding.id())));
        }
        Finding.Change change = finding.change();
        if (change != null) {
            json.put("state", change.state()).put("previous_count", change.previousCount());
        }
        if (!forPage) {
            return json;
        }
        return json.put("seen", ReportText.often(finding))
                .put("trend", Longs.asList(finding.trend()))
                .put("reveal", reveal(report.heading().reveal().of(finding)));
    }

    private static @Nullable Json reveal(RevealCommands.@Nullable Command command) {
        return command == null
                ? null
                : new Json().put("instruction", command.instruction()).put("line", command.line());
    }

    private static @Nullable Json production(@Nullable ProductionUse use) {
        return use == null
                ? null
                : new Json()
                        .put("match", use.match())
                        .put("executions", use.executions())
                        .put("seconds", use.seconds())
                        .put("per_second", use.perSecond())
                        .put("shapes", use.shapes())
                        .put("teams", use.teams())
                        .put("roles", use.roles());
    }

    private static Json position(Position sample) {
        return new Json().put("node", sample.node()).put("file", sample.file()).put("record", sample.record());
    }

    private static Json mute(Mute mute) {
        return new Json()
                .put("reason", mute.reason())
                .put("until", Objects.toString(mute.until(), null))
                .put("ticket", Objects.toString(mute.ticket(), null));
    }

    private static Json key(BusyKey key) {
        Json json = new Json()
                .put("id", key.id())
                .put("count", key.count())
                .put("share", key.share())
                .put("per_second", key.perSecond())
                .put("replicas", key.replicas())
                .time("first_seen", key.firstSeen())
                .time("last_seen", key.lastSeen())
                .put("roles", key.roles().keySet())
                .put("clients", key.clients());
        return key.value() == null ? json : json.put("value", key.value());
    }

    private Json query(Query query) {
        Json json = withPlace(new Json(), query)
                .put("shape", query.shape())
                .put("query", query.query())
                .put("kind", query.kind())
                .put("executions", query.executions())
                .put("share", query.share())
                .put("pages", query.pages())
                .put("failed", query.failed())
                .put("prepares", query.prepares())
                .put("bytes", query.bytes())
                .put("estimated_cost", query.cost())
                .put("consistency", query.consistency())
                .put("roles", query.roles().keySet())
                .put("clients", query.clients())
                .put("team", query.team())
                .put("system", query.isSystem())
                .time("first_seen", query.firstSeen())
                .time("last_seen", query.lastSeen())
                .put("time", time(query.time()))
                .put("probe", probe(query.probe()));
        return withSeries(json, query.series());
    }

    private static @Nullable Json probe(@Nullable ProbeCounts counts) {
        return counts == null
                ? null
                : new Json()
                        .put("requests", counts.requests())
                        .put("rows", counts.rows())
                        .put("unprepared", counts.unprepared())
                        .put("not_applied", counts.notApplied());
    }

    private Json table(TableLoad table) {
        Json json = withPlace(new Json(), table)
                .put("table_key", table.tableKey())
                .put("reads", table.reads())
                .put("writes", table.writes())
                .put("failed", table.failed())
                .put("time", time(table.time()))
                .put("bytes", table.bytes() < 0 ? null : table.bytes())
                .put("largest_partition_bytes", table.largestPartition() < 0 ? null : table.largestPartition())
                .put("tombstone_reads", table.tombstoneReads())
                .put("distinct_keys", table.distinctKeys())
                .rows("top_reads", table.topReads(), JsonReport::key)
                .rows("top_writes", table.topWrites(), JsonReport::key)
                .put("team", table.team());
        withSeries(json, table.series());
        return forPage ? json.put("heat", Shorts.asList(table.heat())) : json;
    }

    private Json caveat(Caveat caveat) {
        Json json = inCluster(caveat.cluster()).put("kind", caveat.kind()).put("text", caveat.text());
        return forPage ? json.put("leads", caveat.leads()) : json;
    }

    private static Json ring(TopologyWindow ring) {
        return inCluster(ring.window().cluster())
                .time("hour", ring.window().start())
                .put("unchecked", ReportText.unchecked(ring));
    }

    private static Stream<Json> nodes(TopologyWindow ring) {
        return ring.nodes().stream()
                .map(node -> inCluster(ring.window().cluster())
                        .put("address", node.address())
                        .put("datacenter", node.datacenter())
                        .put("rack", node.rack())
                        .put("status", node.status())
                        .put("domains", new TreeMap<>(node.domains())));
    }

    private static Stream<Json> losses(TopologyWindow ring) {
        return ring.failureDomains().stream()
                .map(loss -> inCluster(ring.window().cluster())
                        .put("keyspace", loss.keyspace())
                        .put("datacenter", loss.datacenter())
                        .put("kind", loss.kind())
                        .put("name", loss.name())
                        .put("quorum_lost", loss.quorumLost())
                        .put("all_copies_lost", loss.allCopiesLost())
                        .put("estimated", ring.sharesAreEstimates())
                        .put("nodes", loss.nodes()));
    }

    private Json log(LogCoverage log) {
        SourceWindow sum = log.sum();
        Json json = inCluster(log.cluster()).put("node", log.node()).put("kind", sum.kind());
        withTotals(json, sum)
                .put("hours", log.hours())
                .time("first_seen", sum.firstSeen())
                .time("last_seen", sum.lastSeen())
                .time("heartbeat", sum.heartbeat())
                .put("silent", log.silent())
                .put("reasons", Merge.busiest(sum.reasons(), sum.reasons().size()))
                .rows("problems", log.problems(), JsonReport::problem);
        if (isForTeam()) {
            // A log holds the requests of every team, and they are not counted apart for each node.
            Stream.of("records", "statements", "failed", "paired", "late").forEach(count -> json.put(count, null));
        }
        return forPage ? json.put("minutes", Longs.asList(log.minutes())) : json;
    }

    private static Json problem(SourceWindow.Problem problem) {
        return new Json()
                .put("reason", problem.reason())
                .put("meaning", ReasonCodes.meaning(problem.reason()))
                .put("file", problem.file())
                .put("record", problem.record());
    }

    private static Json outage(NodeCoverage.Outage outage) {
        return inCluster(outage.cluster())
                .put("node", outage.node())
                .put("kind", outage.kind())
                .time("from", outage.from())
                .time("to", outage.to())
                .put("ongoing", outage.ongoing())
                .put("meanwhile", outage.meanwhile());
    }

    private static Json unlogged(NodeCoverage.Unlogged unlogged) {
        return inCluster(unlogged.cluster())
                .put("count", unlogged.count())
                .put("nodes", unlogged.nodes())
                .put("unmatched_logs", unlogged.unmatched());
    }

    private static Json blindSpot(BlindSpot spot) {
        return new Json()
                .put("rule", spot.rule())
                .put("reason", spot.reason())
                .put("clusters", ReportText.clusters(List.of(spot)))
                .put("tables", ReportText.tables(List.of(spot)));
    }

    private static Json inCluster(String cluster) {
        return new Json().put("cluster", cluster);
    }

    private static Json withPlace(Json json, Owned row) {
        return json.put("cluster", row.cluster())
                .put("keyspace", row.table().keyspace())
                .put("table", row.table().table())
                .put("name", row.table().toString());
    }

    private static Json withTotals(Json json, SourceWindow totals) {
        return json.put("records", totals.records())
                .put("statements", totals.statements())
                .put("failed", totals.failed())
                .put("unparsed", totals.unparsed())
                .put("skipped", totals.skipped())
                .put("paired", totals.paired())
                .put("late", totals.late())
                .put("gaps", totals.gaps());
    }
}
