package io.cqlens.report.html;

import static io.cqlens.report.model.Selection.groups;
import static io.cqlens.report.model.Selection.keep;
import static java.util.Comparator.comparing;

import io.cqlens.core.document.Severity;
import io.cqlens.core.document.Timing;
import io.cqlens.core.document.Window;
import io.cqlens.core.event.EvidenceKind;
import io.cqlens.report.format.Json;
import io.cqlens.report.format.JsonReport;
import io.cqlens.report.model.Axis;
import io.cqlens.report.model.Caveat;
import io.cqlens.report.model.Finding;
import io.cqlens.report.model.Lifecycle;
import io.cqlens.report.model.LoggedHarm;
import io.cqlens.report.model.Period;
import io.cqlens.report.model.Phrases;
import io.cqlens.report.model.Report;
import io.cqlens.report.model.Selection;
import io.cqlens.report.model.TeamLoad;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The figures that the page does not add up itself, as {@code types.js} describes them. They cover the whole report,
 * however few of its rows a view is sent, and their size follows the number of clusters and teams alone.
 */
final class Overview {
    private static final int FIXES = 3;
    private static final int CHANGES = 6;

    private final Report report;
    private final List<Finding> open;
    /** Each holds the findings that one fix would end. The worst come first. */
    private final List<List<Finding>> fixes;

    private final List<String> changedIds;

    Overview(Report report) {
        this.report = report;
        open = report.open();
        fixes = groups(open, Overview::sharedFix).stream().limit(FIXES).toList();
        changedIds = changes(report);
    }

    /** @param teams the choices of the team menu */
    Json toJson(List<String> teams, boolean seesAll) {
        return new Json()
                .put("outline", outline(teams).put("sees_all", seesAll))
                .put("overview", firstScreen());
    }

    /** Whether the first screen draws this finding, and so needs all of it. */
    boolean shows(Finding finding) {
        return changedIds.contains(finding.id())
                || fixes.stream().anyMatch(alike -> alike.get(0).id().equals(finding.id()));
    }

    /** The names and totals that every view shows. A report without a title spans what its charts do. */
    private Json outline(List<String> teams) {
        Period period = report.heading().period();

        Axis steps = report.steps();
        boolean spansRecords = report.heading().title().isEmpty() && steps.step() < Window.MILLIS;
        int leading = keep(report.caveats(), Caveat::leads).size();
        boolean unfinished = report.caveats().stream().anyMatch(caveat -> caveat.kind() == Caveat.Kind.UNFINISHED);
        // Only the probe and an audit log hold failures, so without one their number is not zero but unknown.
        boolean audited =
                report.logs().stream().anyMatch(log -> log.sum().kind().holdsCallers());
        return new Json()
                .put("clusters", report.clusters())
                .put("teams", teams)
                .put("from", spansRecords ? steps.start() : period.from())
                .put("to", spansRecords ? steps.start() + steps.size() * steps.step() : period.to())
                .put("offsets", ZoneOffsets.of(report.heading()))
                .put("blank", report.isBlank())
                .put("unfinished", unfinished)
                .put("audited", audited)
                .put("statements", report.statements())
                .put("failed", report.failed())
                .put("findings", open.size())
                .put("fixed", report.fixed().size())
                .put("tables", report.tables().size())
                .put(
                        "queries",
                        keep(report.queries(), query -> !query.isSystem()).size())
                .put("callers", report.callers().size())
                .put("changes", report.changes().size())
                .put("evidence", report.evidence().size())
                .put("rules_not_evaluated", report.rulesNotEvaluated().size())
                .put("leading_caveats", leading)
                .put("other_caveats", report.caveats().size() - leading);
    }

    private Json firstScreen() {
        Timing time = report.teams().stream().map(TeamLoad::time).reduce(Timing.NONE, Timing::plus);
        Json states = byName(Lifecycle.values(), state -> report.inState(state).size());
        return new Json()
                .put("severities", bySeverity(open, List::size))
                .put("states", states)
                .rows(
                        "fixes",
                        fixes,
                        alike -> new Json().put("id", alike.get(0).id()).put("alike", alike.size() - 1))
                .put("changes", changedIds)
                .put("chart", chart())
                .put("time", JsonReport.time(time))
                .put("events", events())
                .put("teams", subtotals(Selection::teamName))
                .put("clusters", subtotals(Finding::cluster));
    }

    /** What the nodes logged at each step of time, in the layers of its chart. */
    private Map<String, long[]> events() {
        Map<String, long[]> layers = new LinkedHashMap<>();
        for (LoggedHarm harm : report.evidence()) {
            long[] layer = layers.computeIfAbsent(
                    layerOf(harm.kind()), unused -> new long[report.steps().size()]);
            for (int step = 0; step < harm.trend().length; step++) {
                layer[step] += harm.trend()[step];
            }
        }
        return layers;
    }

    private static String layerOf(EvidenceKind kind) {
        return switch (kind) {
            case TOMBSTONE_WARNING, TOMBSTONE_ABORT, PARTITION_TOMBSTONES -> "tombstone warnings";
            case SLOW_READ, TIMED_OUT_READ -> "slow reads";
            case LARGE_PARTITION -> "large partitions";
            case GC_PAUSE -> "pauses";
            default -> "other";
        };
    }

    /** The shapes that break a rule on one table share a fix, and so do the keyspaces that break one in a cluster. */
    private static Object sharedFix(Finding finding) {
        return List.of(
                finding.rule(), finding.cluster(), finding.table().table().isEmpty() ? "" : finding.table());
    }

    /** The worst of each kind of change is always chosen, so that a flood of new findings cannot hide a regression. */
    private static List<String> changes(Report report) {
        List<Finding> changed = report.allFindings()
                .filter(finding -> finding.change() != null && !finding.is(Lifecycle.ONGOING) && finding.isOpen())
                .toList();
        Function<Finding, Lifecycle> state = finding ->
                Stream.of(Lifecycle.values()).filter(finding::is).findFirst().orElseThrow();
        return Stream.concat(groups(changed, state).stream().map(group -> group.get(0)), changed.stream())
                .distinct()
                .limit(CHANGES)
                .sorted(comparing(state))
                .map(Finding::id)
                .toList();
    }

    /** The open findings of each team or cluster. */
    private List<Json> subtotals(Function<Finding, String> name) {
        return groups(open, name).stream()
                .map(group -> new Json()
                        .put("name", name.apply(group.get(0)))
                        .put("worst_id", group.get(0).id())
                        .put("worst_subject", group.get(0).subject())
                        .put("worst_rule", group.get(0).rule())
                        .put("severities", bySeverity(group, List::size))
                        .put("cost", group.stream().mapToLong(Finding::cost).sum()))
                .toList();
    }

    /**
     * The number of open findings at each step of time, and whether any log has a record there. A short capture would be
     * one hourly bar, so there a finding counts from its first sighting to its last, in up to 60 steps.
     */
    private Json chart() {
        List<Finding> seen = keep(open, finding -> finding.requests() > 0);
        boolean sightings = report.hours().size() < 3 && !seen.isEmpty();
        Axis axis = sightings ? spanOf(seen) : report.hours();
        BiPredicate<Finding, Integer> active = sightings
                ? (finding, step) -> finding.requests() == 0
                        || (finding.firstSeen() < axis.start() + (step + 1) * axis.step()
                                && finding.lastSeen() >= axis.start() + step * axis.step())
                : (finding, step) -> finding.trend()[step] > 0;
        List<Integer> steps = IntStream.range(0, axis.size()).boxed().toList();
        Function<List<Finding>, List<Integer>> layer = findings -> steps.stream()
                .map(step ->
                        keep(findings, finding -> active.test(finding, step)).size())
                .toList();
        List<Boolean> logged = steps.stream()
                .map(step -> sightings || report.logs().stream().anyMatch(log -> log.minutes()[step] > 0))
                .toList();
        return new Json()
                .put("axis", JsonReport.axis(axis))
                .put("sightings", sightings)
                .put("severities", bySeverity(open, layer))
                .put("logged", logged);
    }

    private static Axis spanOf(List<Finding> seen) {
        long first = seen.stream().mapToLong(Finding::firstSeen).min().orElseThrow() / 1000;
        long last = seen.stream().mapToLong(Finding::lastSeen).max().orElseThrow() / 1000;
        long seconds = (last - first) / 60 + 1;
        return new Axis(first * 1000, seconds * 1000, (int) ((last - first) / seconds + 1));
    }

    private static Json bySeverity(List<Finding> findings, Function<List<Finding>, ?> figure) {
        return byName(
                Severity.values(), severity -> figure.apply(keep(findings, finding -> finding.severity() == severity)));
    }

    private static <E extends Enum<E>> Json byName(E[] constants, Function<E, ?> figure) {
        var figures = new Json();
        for (E constant : constants) {
            figures.put(Phrases.lower(constant), figure.apply(constant));
        }
        return figures;
    }
}
