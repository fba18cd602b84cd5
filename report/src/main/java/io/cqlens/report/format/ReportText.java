package io.cqlens.report.format;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.ImmutableMap;
import io.cqlens.core.document.NotEvaluated;
import io.cqlens.core.document.Position;
import io.cqlens.core.document.SourceWindow;
import io.cqlens.core.document.TopologyWindow;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.rules.RuleDoc;
import io.cqlens.core.rules.RuleTrait;
import io.cqlens.core.rules.all.RuleDocs;
import io.cqlens.core.rules.all.Rules;
import io.cqlens.core.schema.TableName;
import io.cqlens.core.text.Numbers;
import io.cqlens.report.model.BlindSpot;
import io.cqlens.report.model.BusyKey;
import io.cqlens.report.model.Caveat;
import io.cqlens.report.model.ClusterTable;
import io.cqlens.report.model.Finding;
import io.cqlens.report.model.FindingGroup;
import io.cqlens.report.model.Lifecycle;
import io.cqlens.report.model.LogCoverage;
import io.cqlens.report.model.Phrases;
import io.cqlens.report.model.Report;
import io.cqlens.report.model.ReportScope;
import io.cqlens.report.model.Selection;
import io.cqlens.report.ownership.Mute;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The sentences that the terminal, Markdown and messages have in common. Each format escapes them in its own way. */
public final class ReportText {
    /** Follows the names of roles that were inferred. */
    public static final String MAY_BE_RESPONSIBLE = " (they send the same shapes, so may be responsible)";

    private static final int KEYS_SHOWN = 3;
    private static final int PROBLEMS_SHOWN = 20;

    /** One labelled line about a finding. */
    public record Fact(String label, String text) {}

    private ReportText() {}

    /** What holds for all the findings of a group. */
    public static List<Fact> of(FindingGroup group) {
        String key = group.worst().tableKey();
        return key.isEmpty() ? List.of() : List.of(new Fact("key", "PRIMARY KEY " + key));
    }

    /** The evidence for a finding. */
    public static List<Fact> of(Finding finding, Report.Heading heading) {
        List<Fact> facts = new ArrayList<>();
        if (heading.scope() == ReportScope.LOGS && finding.requests() > 0) {
            facts.add(new Fact(
                    "seen",
                    often(finding) + ", " + Phrases.span(finding.firstSeen(), finding.lastSeen(), heading.zone())));
            String time = IncidentText.time(finding.time());
            if (!time.isEmpty()) {
                facts.add(new Fact("time", time));
            }
            if (finding.stop() != null) {
                facts.add(new Fact(
                        finding.fixed() ? "fixed" : "stopped", IncidentText.stop(finding.stop(), heading.zone())));
            }
            if (finding.cost() > 0 && !finding.countsLoggedEvents()) {
                facts.add(new Fact("cost", "an estimated " + Numbers.count(finding.cost(), "replica request")));
            }
        }
        finding.keys().stream().limit(KEYS_SHOWN).forEach(key -> facts.add(partition(finding, key, heading)));
        String hedge = finding.callersInferred() ? MAY_BE_RESPONSIBLE : "";
        if (!finding.roles().isEmpty()) {
            facts.add(new Fact("roles", Phrases.some(finding.roles().keySet()) + hedge));
        }
        if (!finding.clients().isEmpty()) {
            facts.add(new Fact("clients", counts(finding.clients())));
        }
        Position sample = finding.sample();
        if (heading.scope() == ReportScope.LOGS && sample != null) {
            facts.add(new Fact("sample", sample.file() + " record " + sample.record() + " on " + sample.node()));
        }
        Mute mute = finding.mute();
        if (mute != null) {
            facts.add(new Fact("mute", mute(mute, finding.muted())));
        }
        return facts;
    }

    /** Such as "shop.orders in prod". */
    public static String place(Finding finding) {
        return finding.table().equals(TableName.NONE)
                ? finding.subject()
                : finding.subject() + " in " + finding.cluster();
    }

    public static String why(String rule) {
        return RuleDocs.find(rule).map(RuleDoc::why).orElse("This version of cqlens has no page on the rule.");
    }

    /** The prose of the fix that some findings have in common, to follow the last of them. */
    public static String advice(List<Finding> alike) {
        String advice = alike.get(0).advice();
        return alike.size() == 1
                ? advice
                : "One fix for the " + Numbers.count(alike.size(), "finding") + " above. " + advice;
    }

    /** Such as "838 requests, of which 726 failed"; empty for a finding that counts nothing. */
    static String often(Finding finding) {
        long all = finding.requests();
        if (all == 0) {
            return "";
        }
        String about = finding.estimated() ? "an estimated " : "";
        if (finding.countsLoggedEvents()) {
            return about + Numbers.count(all, "logged event");
        }
        String total = Rules.has(finding.rule(), RuleTrait.SAMPLES_ROWS)
                ? "in " + about + Numbers.count(all, "write")
                : (finding.query() == null && about.isEmpty() ? "at least " : about) + Numbers.count(all, "request");
        if (finding.failed() == 0) {
            return total;
        }
        return total
                + (finding.count() > 0
                        ? ", of which " + Numbers.number(finding.failed())
                        : all > 1 ? ", all of which" : ", which")
                + " failed";
    }

    /** One key of a finding, with its own rate, replicas, times and callers. */
    public static Fact partition(Finding finding, BusyKey key, Report.Heading heading) {
        String senders =
                (key.roles().isEmpty() ? "" : " by " + Phrases.some(key.roles().keySet()))
                        + (key.clients().isEmpty() ? "" : " from " + counts(key.clients()));
        return new Fact(
                "partition",
                (key.value() == null ? key.id() : key.value() + " (" + key.id() + ")")
                        + (finding.countsLoggedEvents()
                                ? ""
                                : ": " + Numbers.percent(key.share())
                                        + (finding.estimated() ? ", an estimated " : ", at least ")
                                        + Numbers.count(key.count(), "request"))
                        + (key.perSecond() > 0 ? ", peak " + Phrases.rate(key.perSecond()) : "")
                        + (key.replicas().isEmpty() ? "" : ", replicas " + String.join(" ", key.replicas()))
                        + (key.firstSeen() == 0
                                ? ""
                                : ", " + Phrases.span(key.firstSeen(), key.lastSeen(), heading.zone()))
                        + (senders.isEmpty()
                                ? ""
                                : (finding.callersInferred() ? ", possibly sent" : ", sent") + senders));
    }

    /** The findings that are only named, under the titles of their sections. */
    static Map<String, List<String>> mentions(Report report, Function<Finding, String> where) {
        Function<Finding, String> line = finding -> finding.rule() + " on " + where.apply(finding)
                + (finding.muted() && finding.mute() != null
                        ? (finding.mute().until() == null ? ": " : ", ") + mute(finding.mute(), true)
                        : "");
        return ImmutableMap.of(
                "Resolved",
                ended(report.inState(Lifecycle.RESOLVED), line, report.heading().zone()),
                "No data",
                once(report.inState(Lifecycle.NO_DATA), line),
                "Muted",
                once(report.muted(), line));
    }

    /** Names findings that are fixed or resolved. Of those that have one name, the last to stop says when. */
    public static List<String> ended(List<Finding> findings, Function<Finding, String> name, ZoneId zone) {
        return Selection.groups(findings, name).stream()
                .map(alike -> {
                    Finding.Stop stop = alike.stream()
                            .map(Finding::stop)
                            .filter(Objects::nonNull)
                            .max(Comparator.comparingLong(Finding.Stop::at))
                            .orElse(null);
                    return counted(alike, name) + (stop == null ? "" : ": " + IncidentText.stop(stop, zone));
                })
                .toList();
    }

    /** Names some findings. Those that have the same name, as the members of a group do, are named once and counted. */
    public static List<String> once(List<Finding> findings, Function<Finding, String> name) {
        return Selection.groups(findings, name).stream()
                .map(alike -> counted(alike, name))
                .toList();
    }

    private static String counted(List<Finding> alike, Function<Finding, String> name) {
        return name.apply(alike.get(0)) + (alike.size() > 1 ? " (" + Numbers.count(alike.size(), "finding") + ")" : "");
    }

    public static String mute(Mute mute, boolean holds) {
        return (mute.until() == null ? "" : (holds ? "until " : "expired after ") + mute.until() + ": ")
                + mute.reason()
                + (mute.ticket() == null ? "" : ", " + mute.ticket());
    }

    /** Such as "2 new, 1 resolved"; empty if nothing is to be said. */
    public static String changes(Report report) {
        return Arrays.stream(Lifecycle.values())
                .filter(state -> !report.inState(state).isEmpty())
                .map(state -> Numbers.number(report.inState(state).size()) + " " + state.label())
                .collect(joining(", "));
    }

    /** The report's name, such as "2026-W53 for shop". */
    public static String title(Report.Heading heading) {
        String title = heading.title().isEmpty() ? "cqlens report" : "cqlens " + heading.title();
        return heading.team() == null ? title : title + " for " + heading.team();
    }

    /** What was read, in a sentence or two. */
    public static String read(Report report) {
        SourceWindow totals = report.totals();
        if (report.heading().scope() == ReportScope.TOPOLOGY) {
            int nodes = report.topologies().stream()
                    .mapToInt(ring -> ring.nodes().size())
                    .sum();
            return Numbers.count(nodes, "node");
        }
        String statements = Numbers.count(totals.statements(), "statement");
        String unparsed = Numbers.number(totals.unparsed()) + " unparsed";
        if (report.heading().scope() == ReportScope.FILES) {
            return statements + ", " + unparsed;
        }
        List<LogCoverage> read = Selection.keep(report.logs(), log -> log.sum().records() > 0);
        List<LogCoverage> ofRequests = Selection.keep(read, LogCoverage::holdsRequests);
        List<LogCoverage> ofEvents =
                Selection.keep(read, log -> !log.holdsRequests() && log.sum().kind() != LogKind.STATS);
        List<LogCoverage> ofStats = Selection.keep(read, log -> log.sum().kind() == LogKind.STATS);
        ZoneId zone = report.heading().zone();
        if (report.heading().team() != null && !read.isEmpty()) {
            return readOfTeam(report, ofRequests.isEmpty() ? read : ofRequests);
        }
        List<String> sentences = new ArrayList<>();
        if (!ofRequests.isEmpty()) {
            sentences.add(
                    records(ofRequests, zone) + ": " + statements + ", " + Numbers.number(totals.failed()) + " failed, "
                            + unparsed + ", " + Numbers.number(totals.skipped()) + " skipped"
                            + (totals.paired() == 0
                                    ? ""
                                    : "; " + Numbers.number(totals.paired()) + " in both logs counted once"));
        }
        if (!ofEvents.isEmpty()) {
            sentences.add(records(ofEvents, zone));
        }
        if (!ofStats.isEmpty()) {
            sentences.add("The table statistics of " + nodes(ofStats));
        }
        return sentences.isEmpty() ? "No records" : String.join(". ", sentences);
    }

    private static String readOfTeam(Report report, List<LogCoverage> logs) {
        return Numbers.count(report.statements() + report.failed(), "request") + " of this team"
                + (report.failed() == 0 ? "" : ", of which " + Numbers.number(report.failed()) + " failed,")
                + " in " + origin(logs, report.heading().zone());
    }

    private static String records(List<LogCoverage> logs, ZoneId zone) {
        return Numbers.count(LogCoverage.total(logs).records(), "record") + " from " + origin(logs, zone);
    }

    private static String origin(List<LogCoverage> logs, ZoneId zone) {
        SourceWindow totals = LogCoverage.total(logs);
        String kinds = logs.stream()
                .map(log -> log.sum().kind())
                .distinct()
                .sorted()
                .map(kind -> Phrases.log(kind) + "s")
                .collect(joining(" and "));
        return "the " + kinds + " of " + nodes(logs)
                + (totals.firstSeen() == 0 ? "" : ", " + Phrases.span(totals.firstSeen(), totals.lastSeen(), zone));
    }

    private static String nodes(List<LogCoverage> logs) {
        return Numbers.count(
                logs.stream()
                        .map(log -> List.of(log.cluster(), log.node()))
                        .distinct()
                        .count(),
                "node");
    }

    /** The first few records that no rule saw, and gaps, each with its place. */
    static List<String> problems(Report report) {
        boolean files = report.heading().scope() == ReportScope.FILES;
        List<String> lines = new ArrayList<>();
        Map<String, Long> reasons = new TreeMap<>();
        for (LogCoverage log : report.logs()) {
            log.sum().reasons().forEach((reason, count) -> reasons.merge(reason, count, Long::sum));
            for (SourceWindow.Problem problem : log.problems()) {
                if (files) {
                    lines.add(problem.file() + ":" + problem.record() + ": " + problem.reason());
                } else if (lines.size() < PROBLEMS_SHOWN) {
                    lines.add(problem.file() + (problem.record() == 0 ? "" : " record " + problem.record()) + " on "
                            + log.node() + ": " + problem.reason());
                }
            }
        }
        if (reasons.values().stream().mapToLong(Long::longValue).sum() > lines.size()) {
            lines.add("In all: " + counts(reasons));
        }
        return lines;
    }

    public static List<String> caveats(Report report, Predicate<Caveat> wanted) {
        boolean fleet = report.isFleet();
        return report.caveats().stream()
                .filter(wanted)
                .map(caveat ->
                        fleet && !caveat.cluster().isEmpty() ? caveat.cluster() + ": " + caveat.text() : caveat.text())
                .toList();
    }

    /** For each reason, the rules that it kept from being evaluated, and where. */
    public static List<Fact> notEvaluated(Report report) {
        boolean fleet = report.isFleet();
        List<Fact> facts = new ArrayList<>();
        report.notEvaluated().stream()
                .collect(groupingBy(BlindSpot::reason, TreeMap::new, toList()))
                .forEach((reason, spots) -> {
                    List<String> where = tables(spots).isEmpty() && fleet ? clusters(spots) : tables(spots);
                    String rules = spots.stream().map(BlindSpot::rule).collect(joining(", "));
                    facts.add(new Fact(reason, where.isEmpty() ? rules : rules + " (on " + Phrases.some(where) + ")"));
                });
        return facts;
    }

    /** The failures that break quorum, and then whatever may hide more of them. */
    static List<String> losses(TopologyWindow topology) {
        return Stream.concat(
                        topology.failureDomains().stream().map(loss -> loss(loss, topology.sharesAreEstimates())),
                        unchecked(topology).stream().map(reason -> "Not fully checked, because " + reason))
                .toList();
    }

    static List<String> unchecked(TopologyWindow topology) {
        return topology.notEvaluated().stream()
                .map(NotEvaluated::reason)
                .distinct()
                .toList();
    }

    private static String loss(TopologyWindow.DomainLoss loss, boolean estimated) {
        String hedge = estimated ? "an estimated " : "";
        return "If " + loss.kind() + " " + loss.name() + " fails, " + hedge + Numbers.percent(loss.quorumLost())
                + " of keyspace " + loss.keyspace() + " loses quorum in " + loss.datacenter()
                + (loss.allCopiesLost() > 0
                        ? " and " + hedge + Numbers.percent(loss.allCopiesLost()) + " every copy"
                        : "")
                + " (" + Phrases.some(loss.nodes()) + ")";
    }

    static List<String> tables(List<BlindSpot> spots) {
        return spots.stream()
                .flatMap(spot -> spot.places().stream())
                .map(place -> place.table().toString())
                .filter(name -> !name.isEmpty())
                .distinct()
                .sorted()
                .toList();
    }

    static List<String> clusters(List<BlindSpot> spots) {
        return spots.stream()
                .flatMap(spot -> spot.places().stream())
                .map(ClusterTable::cluster)
                .distinct()
                .sorted()
                .toList();
    }

    private static String counts(Map<String, Long> counts) {
        return counts.entrySet().stream()
                .map(count -> count.getKey() + " (" + Numbers.number(count.getValue()) + ")")
                .collect(joining(", "));
    }
}
