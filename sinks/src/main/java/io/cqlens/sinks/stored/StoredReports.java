package io.cqlens.sinks.stored;

import com.google.common.math.LongMath;
import io.cqlens.core.document.Window;
import io.cqlens.core.error.BadInputException;
import io.cqlens.core.rules.RuleBook;
import io.cqlens.report.model.Caveat;
import io.cqlens.report.model.Detail;
import io.cqlens.report.model.Period;
import io.cqlens.report.model.Phrases;
import io.cqlens.report.model.Report;
import io.cqlens.report.model.ReportBuilder;
import io.cqlens.report.model.RevealCommands;
import io.cqlens.report.ownership.Ownership;
import io.cqlens.sinks.elasticsearch.DocumentType;
import io.cqlens.sinks.elasticsearch.SearchStore;
import io.cqlens.sinks.elasticsearch.StateRecords;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reports of the stored documents, each compared with the periods before it. */
public final class StoredReports {
    /** How far back a finding is remembered: one that returns after longer counts as new. */
    private static final int EARLIER_PERIODS = 4;

    private static final Duration LONGEST_RANGE = Duration.ofDays(366);

    private final SearchStore store;
    private final Ownership ownership;
    private final RuleBook rules;
    private final Clock clock;
    private final List<String> clusters;
    private final @Nullable String revealOnNodes;

    /** Weeks start, and times are shown, in the clock's zone. */
    public StoredReports(SearchStore store, Ownership ownership, RuleBook rules, Clock clock) {
        this(store, ownership, rules, clock, List.of(), null);
    }

    private StoredReports(
            SearchStore store,
            Ownership ownership,
            RuleBook rules,
            Clock clock,
            List<String> clusters,
            @Nullable String revealOnNodes) {
        this.revealOnNodes = revealOnNodes;
        this.clusters = clusters;
        this.store = store;
        this.ownership = ownership;
        this.rules = rules;
        this.clock = clock;
    }

    /** Reports that read one cluster's documents alone. */
    public StoredReports ofCluster(String cluster) {
        return new StoredReports(store, ownership, rules, clock, List.of(cluster), revealOnNodes);
    }

    /** Reports that say how to reveal a key, given the pattern of the command on a node. */
    public StoredReports revealing(String onNodes) {
        return new StoredReports(store, ownership, rules, clock, clusters, onNodes);
    }

    public Clock clock() {
        return clock;
    }

    public StateRecords state() {
        return store.state();
    }

    public Report week(Week week) {
        return compare(
                week.toString(),
                IntStream.rangeClosed(-EARLIER_PERIODS, 0)
                        .mapToObj(offset -> week.plus(offset).period(clock.getZone()))
                        .toList(),
                List.of());
    }

    public Week thisWeek() {
        return Week.containing(clock.instant().atZone(clock.getZone()));
    }

    /** The hours up to and including the present one. */
    public Report lastHours(String title, int hours) {
        return hoursUpTo(Window.startOf(clock.millis()), title, hours, List.of());
    }

    /**
     * From one minute up to but not including another; seconds are dropped. Whole hours are compared with the four
     * periods before them, and any other range with the one before it.
     *
     * @throws BadInputException if it is empty, or longer than 366 days
     */
    public Report range(long from, long to) {
        var range = new Period(startOfMinute(from), startOfMinute(to));
        long length = LongMath.saturatedSubtract(range.to(), range.from());
        if (length <= 0 || length > LONGEST_RANGE.toMillis()) {
            throw new BadInputException(
                    length <= 0
                            ? "The period is empty: its end must be at least a minute after its start"
                            : "The period is too long: a report covers at most " + LONGEST_RANGE.toDays() + " days");
        }
        boolean wholeHours = range.from() == Window.startOf(range.from()) && range.to() == Window.startOf(range.to());
        List<Period> periods = consecutive(range.to(), length, wholeHours ? EARLIER_PERIODS : 1);
        return builder(range).compareRanges(Phrases.minutes(range, clock.getZone()), periods, documents(range));
    }

    /** The minutes up to and including the present one. */
    public Report last(Duration length) {
        long end = clock.millis() + Duration.ofMinutes(1).toMillis();
        return range(end - length.toMillis(), end);
    }

    private static long startOfMinute(long time) {
        return Instant.ofEpochMilli(time).truncatedTo(ChronoUnit.MINUTES).toEpochMilli();
    }

    /** The last 24 hours, or if they had no traffic, the 24 hours that end with the newest traffic. */
    public Report latestDay() {
        long now = Window.startOf(clock.millis());
        long newest = store.latestHour(Set.of(DocumentType.QUERY), now + Window.MILLIS)
                .orElse(now);
        return now - newest < 24 * Window.MILLIS
                ? lastHours("Last 24 hours", 24)
                : hoursUpTo(
                        newest,
                        "Latest day with traffic",
                        24,
                        List.of(new Caveat(
                                "",
                                Caveat.Kind.OLD_TRAFFIC,
                                "No traffic of the last 24 hours is stored. This is the newest that there is.")));
    }

    private Report hoursUpTo(long lastHour, String title, int hours, List<Caveat> notes) {
        return compare(title, consecutive(lastHour + Window.MILLIS, hours * Window.MILLIS, EARLIER_PERIODS), notes);
    }

    private static List<Period> consecutive(long end, long length, int earlier) {
        return IntStream.rangeClosed(-earlier, 0)
                .mapToObj(offset -> new Period(end + (offset - 1) * length, end + offset * length))
                .toList();
    }

    private Report compare(String title, List<Period> periods, List<Caveat> notes) {
        Period shown = periods.get(periods.size() - 1);
        return builder(shown).caveats(notes).compare(title, periods, documents(shown));
    }

    /** The status is read first. Otherwise an analysis that ends in between would mark partial results as complete. */
    private ReportBuilder builder(Period shown) {
        return new ReportBuilder(ownership, rules)
                .clock(clock)
                .caveats(status(shown))
                .reveal(
                        revealOnNodes == null
                                ? RevealCommands.NONE
                                : RunRecords.commands(store.state(), revealOnNodes));
    }

    private ReportBuilder.Documents documents(Period shown) {
        return (period, detail, sink) -> {
            if (detail == Detail.FULL && period.holds(shown.from()) && period.to() >= shown.to()) {
                var rings = new NearestRings();
                store.read(period, clusters, detail, sink.andThen(rings));
                rings.read(store, period, sink);
            } else {
                store.read(period, clusters, detail, sink);
            }
        };
    }

    /** Whether logs of a week may still be waiting to be analysed. */
    public boolean isUnfinished(Week week) {
        return status(week.period(clock.getZone())).stream()
                .anyMatch(caveat -> caveat.kind() == Caveat.Kind.UNFINISHED);
    }

    private List<Caveat> status(Period period) {
        return AnalysisStatus.read(store.state()).stream()
                .flatMap(status -> status.caveats(period, clock).stream())
                .filter(caveat ->
                        clusters.isEmpty() || caveat.cluster().isEmpty() || clusters.contains(caveat.cluster()))
                .toList();
    }
}
