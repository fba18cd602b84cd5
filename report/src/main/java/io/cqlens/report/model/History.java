package io.cqlens.report.model;

import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.rules.Need;
import io.cqlens.core.rules.Rule;
import io.cqlens.core.rules.RuleBook;
import io.cqlens.core.rules.RuleDefinition;
import io.cqlens.report.model.Finding.Change;
import io.cqlens.report.ownership.Faults;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows findings through consecutive periods, oldest first, to give each its place in the lifecycle. */
final class History {
    private static final double WORSE_RATE = 1.5;
    /** Two executions becoming three is no trend. */
    private static final long WORSE_MINIMUM = 10;

    private record Sighting(FindingTally tally, PeriodEvidence period, boolean resolved) {}

    private final RuleBook rules;

    private final Map<String, Sighting> lastSightings = new LinkedHashMap<>();

    /** The clusters of which an earlier period had a log or a ring. */
    private final Set<String> known = new HashSet<>();

    History(RuleBook rules) {
        this.rules = rules;
    }

    static Set<Need> needs(RuleBook rules, String id) {
        return rules.definitions().stream()
                .filter(rule -> rule.id().equals(id))
                .findFirst()
                .map(RuleDefinition::needs)
                .orElse(Set.of());
    }

    /** Whether any period so far had something to compare with. */
    boolean hasPast() {
        return !known.isEmpty();
    }

    /**
     * Moves on by one period, and gives the findings that it shows and those that it was the first to lack. Each has the
     * figures of the last period that showed it. A finding of a cluster's first period has no change.
     */
    Map<FindingTally, @Nullable Change> advance(PeriodTally tally) {
        var period = new PeriodEvidence(tally);
        Map<FindingTally, @Nullable Change> changes = new LinkedHashMap<>();
        tally.findings.forEach((id, finding) -> {
            Sighting last = lastSightings.put(id, new Sighting(finding, period, false));
            if (last == null) {
                changes.put(finding, known.contains(finding.cluster()) ? new Change(Lifecycle.NEW, 0) : null);
            } else {
                finding.follow(last.tally());
                changes.put(
                        finding,
                        new Change(compare(last, finding, period), last.tally().count()));
            }
        });
        lastSightings.replaceAll((id, last) -> {
            if (last.resolved() || tally.findings.containsKey(id)) {
                return last;
            }
            Lifecycle state = couldHaveShown(period, last) ? Lifecycle.RESOLVED : Lifecycle.NO_DATA;
            changes.put(last.tally(), new Change(state, last.tally().count()));
            return new Sighting(last.tally(), last.period(), state == Lifecycle.RESOLVED);
        });
        tally.logs.forEach((source, log) -> {
            if (log.coverage(false).sum().records() > 0) {
                known.add(source.cluster());
            }
        });
        known.addAll(tally.topologies.keySet());
        tally.findings.values().forEach(finding -> known.add(finding.cluster()));
        return changes;
    }

    private Lifecycle compare(Sighting last, FindingTally now, PeriodEvidence period) {
        if (last.resolved()) {
            return Lifecycle.REGRESSED;
        }
        Set<Need> needed = needs(rules, now.telling().rule());
        boolean moreSevere =
                !last.tally().telling().severity().atLeast(now.telling().severity());
        boolean moreOften = now.attempts() >= WORSE_MINIMUM
                && period.rate(now, needed) >= WORSE_RATE * last.period().rate(last.tally(), needed);
        return moreSevere || moreOften ? Lifecycle.WORSE : Lifecycle.ONGOING;
    }

    private boolean couldHaveShown(PeriodEvidence period, Sighting last) {
        FindingWindow finding = last.tally().telling();
        boolean enabled = rules.rules(Rule.class, finding.window().cluster(), finding.table()).stream()
                .anyMatch(rule -> rule.definition().id().equals(finding.rule()));
        if (!enabled) {
            return false;
        }
        return Faults.describesRing(finding)
                ? period.judgedTopology(finding)
                : period.loggedAsWellAs(last.period(), finding, needs(rules, finding.rule()));
    }
}
