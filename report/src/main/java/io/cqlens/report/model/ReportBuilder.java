package io.cqlens.report.model;

import static io.cqlens.report.model.ClusterTable.wholeCluster;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.NotEvaluated;
import io.cqlens.core.document.SourceWindow;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Source;
import io.cqlens.core.lint.LintListing;
import io.cqlens.core.lint.NotChecked;
import io.cqlens.core.rules.Need;
import io.cqlens.core.rules.Rule;
import io.cqlens.core.rules.RuleBook;
import io.cqlens.core.rules.topology.TopologyRules;
import io.cqlens.core.schema.TableName;
import io.cqlens.report.ownership.Ownership;
import java.time.Clock;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a {@link Report} from documents in memory or in the store. */
public final class ReportBuilder {
    /** Streams the documents of the hours that start in a period, in any order. */
    @FunctionalInterface
    public interface Documents {
        /** It may give more detail than is asked for. */
        void read(Period period, Detail detail, Consumer<Document> sink);
    }

    private static final long SILENT_AFTER_MILLIS = 600_000;

    private final Ownership ownership;
    private final RuleBook rules;
    private final List<Caveat> notes = new ArrayList<>();
    private final Set<NotEvaluated> notEvaluated = new HashSet<>();
    private ReportScope scope = ReportScope.LOGS;
    private Clock clock = Clock.systemUTC();
    private LintListing listing = LintListing.NONE;
    private ClearKeys clearKeys = ClearKeys.NONE;
    private RevealCommands reveal = RevealCommands.NONE;
    private Period bounds = Period.ALWAYS;

    public ReportBuilder(Ownership ownership, RuleBook rules) {
        this.ownership = ownership;
        this.rules = rules;
    }

    public ReportBuilder scope(ReportScope scope) {
        this.scope = scope;
        return this;
    }

    /** The clock decides whether a mute has expired, and times are shown in its zone. */
    public ReportBuilder clock(Clock clock) {
        this.clock = clock;
        return this;
    }

    /** Sentences about the input that the documents do not hold. */
    public ReportBuilder notes(Collection<String> notes) {
        return caveats(notes.stream().map(note -> new Caveat("", note)).toList());
    }

    /** The same, where a sentence has a kind or a cluster. */
    public ReportBuilder caveats(Collection<Caveat> caveats) {
        notes.addAll(caveats);
        return this;
    }

    /** Rules that could not be evaluated anywhere, beyond those that the documents name. */
    public ReportBuilder notEvaluated(Collection<NotEvaluated> rules) {
        notEvaluated.addAll(rules);
        return this;
    }

    /** The linted files, whose comments mute findings. */
    public ReportBuilder listing(LintListing listing) {
        this.listing = listing;
        for (NotChecked item : listing.notChecked()) {
            notes.add(new Caveat("", Caveat.Kind.NOT_CHECKED, "Not checked: " + Phrases.notChecked(item) + "."));
        }
        return this;
    }

    public ReportBuilder clearKeys(ClearKeys clearKeys) {
        this.clearKeys = clearKeys;
        return this;
    }

    public ReportBuilder reveal(RevealCommands reveal) {
        this.reveal = reveal;
        return this;
    }

    /** Says that the documents for {@link #build} were made from the requests of this period alone. */
    public ReportBuilder within(Period bounds) {
        this.bounds = bounds;
        return this;
    }

    /** A report of all these documents, compared with nothing. They are gone through three times. */
    public Report build(Iterable<? extends Document> documents) {
        var span = new LoggedSpan();
        documents.forEach(span);
        Period period = span.period(bounds, clock.millis());
        var coverage = new CoverageTally(period);
        var tally = new PeriodTally(period, period.wholeHours(), span.minuteSteps(), scope, Detail.FULL);
        documents.forEach(tally.andThen(coverage));
        documents.forEach(tally::addMinute);
        tally.dropCorrectedFindings();
        Map<FindingTally, Finding.@Nullable Change> findings = new LinkedHashMap<>();
        tally.findings.values().forEach(finding -> findings.put(finding, null));
        return assemble(heading("", period, false), tally, findings, logs(tally, Long.MIN_VALUE, Set.of()), coverage);
    }

    /** A report of the last of some consecutive periods, with each finding's lifecycle through those before. */
    public Report compare(String title, List<Period> periods, Documents documents) {
        return compare(title, periods, documents, false);
    }

    /** The same for periods of whole minutes, each of which gets only its own part of the hours at its ends. */
    public Report compareRanges(String title, List<Period> periods, Documents documents) {
        return compare(title, periods, documents, true);
    }

    private Report compare(String title, List<Period> periods, Documents documents, boolean clip) {
        Period period = periods.get(periods.size() - 1);
        var coverage = new CoverageTally(period);
        var history = new History(rules);
        Set<Source> agentsBefore = Set.of();
        for (Period earlier : periods.subList(0, periods.size() - 1)) {
            PeriodTally tally = tally(earlier, Detail.OUTLINE, documents, coverage, clip);
            history.advance(tally);
            agentsBefore = Maps.filterValues(tally.logs, LogTally::hadAgent).keySet();
        }
        PeriodTally tally = tally(period, Detail.FULL, documents, coverage, clip);
        if (tally.caveats.isEmpty()
                && tally.hasTraffic()
                && tally.mostMinuteDocuments() <= RangeReader.MOST_MINUTE_DOCUMENTS) {
            documents.read(period, Detail.MINUTES, tally::addMinute);
        }
        long aliveAfter = Math.min(period.to(), clock.millis()) - SILENT_AFTER_MILLIS;
        Report.Heading heading = heading(title, period, history.hasPast());
        return assemble(heading, tally, history.advance(tally), logs(tally, aliveAfter, agentsBefore), coverage);
    }

    private PeriodTally tally(Period period, Detail detail, Documents documents, CoverageTally coverage, boolean clip) {
        // A store is not asked for the minutes of a longer period, which are many.
        Axis minutes = Axis.ofMinutes(period);
        var tally = new PeriodTally(
                period,
                clip ? period.wholeHours() : period,
                minutes != null && minutes.isByMinute() ? minutes : null,
                scope,
                detail);
        if (clip) {
            tally.caveats.addAll(new RangeReader(documents, clock.getZone()).read(period, detail, tally, coverage));
        } else {
            documents.read(period, detail, tally.andThen(coverage));
        }
        tally.dropCorrectedFindings();
        return tally;
    }

    private Report.Heading heading(String title, Period period, boolean compared) {
        return new Report.Heading(scope, title, null, period, compared, clock.getZone(), clock.instant(), reveal);
    }

    private static List<LogCoverage> logs(PeriodTally tally, long aliveAfter, Set<Source> agentsBefore) {
        Map<Source, LogCoverage> logs = new TreeMap<>(Comparator.comparing(Source::cluster)
                .thenComparing(Source::node)
                .thenComparing(Source::kind));
        agentsBefore.forEach(key -> logs.put(key, new LogTally(key, tally.hours).coverage(true)));
        tally.logs.forEach((key, log) -> logs.put(key, log.coverage(aliveAfter)));
        return List.copyOf(logs.values());
    }

    private Report assemble(
            Report.Heading heading,
            PeriodTally tally,
            Map<FindingTally, ? extends Finding.@Nullable Change> all,
            List<LogCoverage> logs,
            CoverageTally coverage) {
        List<Finding> findings = new ArrayList<>();
        List<Finding> absent = new ArrayList<>();
        List<Query> queries = tally.queries(ownership);
        var stops = new Stops(new PeriodEvidence(tally), rules, tally.steps(), queries);
        all.entrySet().stream()
                .map(found -> finding(found.getKey(), found.getValue(), tally, stops, heading))
                .filter(finding -> !tally.rulesOut(finding))
                .sorted(Finding.WORST_FIRST)
                .forEachOrdered(finding -> {
                    boolean gone =
                            finding.change() != null && finding.change().state().isAbsent();
                    (gone ? absent : findings).add(finding);
                });

        NodeCoverage nodes = scope == ReportScope.LOGS ? coverage.coverage(logs, tally.topologies) : NodeCoverage.NONE;
        List<Caveat> caveats = Caveats.of(heading, logs, tally);
        caveats.addAll(nodes.caveats(heading.zone()));
        caveats.addAll(tally.caveats);
        if (logs.stream().noneMatch(log -> log.sum().records() > 0 && log.sum().kind() != LogKind.STATS)) {
            Caveats.ofBounds(bounds, heading.zone()).ifPresent(caveats::add);
        }
        caveats.addAll(notes);
        caveats.sort(Comparator.comparing(Caveat::kind));
        return new Report(
                heading,
                tally.hours,
                tally.moments,
                tally.steps(),
                Series.ofQueries(queries),
                findings,
                absent,
                queries,
                tally.tables(queries, ownership, clearKeys),
                CallerTally.callers(queries, logs, true),
                TeamLoad.of(findings, queries),
                tally.changes(ownership),
                tally.evidence(ownership),
                List.copyOf(tally.topologies.values()),
                logs,
                nodes,
                blindSpots(tally, logs),
                caveats,
                listing,
                ownership);
    }

    private Finding finding(
            FindingTally found,
            Finding.@Nullable Change change,
            PeriodTally tally,
            Stops stops,
            Report.Heading heading) {
        Finding.Stop stop = scope == ReportScope.LOGS ? stops.of(found, change) : null;
        // Logs that are analysed once are judged as a whole, so there a finding that has stopped still fails the run.
        boolean fixed = heading.isOfPeriod()
                && stop != null
                && (change == null || !change.state().isAbsent());
        var course = new FindingTally.Course(
                change, tally.estimated.contains(found.telling().finding()), stop, fixed);
        return found.finding(ownership, listing, LocalDate.now(clock), clearKeys, course);
    }

    /** The rules that need a kind of log which a cluster did not give. */
    private Stream<NotEvaluated> lackingLogs(String cluster, List<LogCoverage> logs) {
        Set<LogKind> read = logs.stream()
                .map(LogCoverage::sum)
                .filter(log -> log.records() > 0 || (log.heartbeat() != 0 && log.kind() != LogKind.STATS))
                .map(SourceWindow::kind)
                .collect(toSet());
        Set<Need> lacking = EnumSet.noneOf(Need.class);
        if (!read.contains(LogKind.SYSTEM) && !read.contains(LogKind.DEBUG)) {
            lacking.add(Need.NODE_LOG);
        }
        if (!read.contains(LogKind.STATS)) {
            lacking.add(Need.TABLE_STATS);
        }
        return rules.rules(Rule.class, cluster, TableName.NONE).stream()
                .flatMap(rule -> Sets.intersection(rule.definition().needs(), lacking).stream()
                        .map(need -> new NotEvaluated(rule.id(), need.reason())));
    }

    private List<BlindSpot> blindSpots(PeriodTally tally, List<LogCoverage> logs) {
        SetMultimap<NotEvaluated, ClusterTable> places = HashMultimap.create();
        tally.tables.forEach(
                (place, table) -> table.notEvaluated.elementSet().forEach(rule -> places.put(rule, place)));
        tally.topologies.forEach(
                (cluster, ring) -> ring.notEvaluated().forEach(rule -> places.put(rule, wholeCluster(cluster))));
        Multimaps.asMap(Multimaps.index(logs, LogCoverage::cluster)).forEach((cluster, own) -> {
            if (scope == ReportScope.LOGS
                    && own.stream().anyMatch(log -> log.sum().records() > 0)) {
                lackingLogs(cluster, own).forEach(rule -> places.put(rule, wholeCluster(cluster)));
                if (!tally.topologies.containsKey(cluster)) {
                    TopologyRules.ALL.forEach(
                            rule -> places.put(new NotEvaluated(rule.id(), Need.RING.reason()), wholeCluster(cluster)));
                }
            }
        });
        // No places stands for everywhere.
        notEvaluated.forEach(places::removeAll);
        return Sets.union(places.keySet(), notEvaluated).stream()
                .map(blind -> new BlindSpot(
                        blind.rule(),
                        blind.reason(),
                        places.get(blind).stream().sorted(ClusterTable.BY_NAME).toList()))
                .sorted(Comparator.comparing(BlindSpot::reason).thenComparing(BlindSpot::rule))
                .toList();
    }
}
