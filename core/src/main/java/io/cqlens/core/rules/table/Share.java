package io.cqlens.core.rules.table;

import io.cqlens.core.rules.RuleDefinition;
import io.cqlens.core.summary.Metric;
import io.cqlens.core.text.Numbers;
import org.jspecify.annotations.Nullable;

/** A part of a table's traffic that has grown past a limit. */
record Share(long part, long whole) {
    /**
     * The share over the last day, if there is enough traffic and it is over the limit. The share must also be over the
     * limit in the current hour, so that a fixed problem clears at once. That test is skipped when the earlier hours had
     * too little traffic to raise the finding.
     */
    static @Nullable Share of(
            TableHistory history, RuleDefinition rule, Metric part, Metric whole, long minWhole, double limit) {
        long inPart = history.count(part, TableHistory.DAY_HOURS);
        if (inPart == 0) {
            return null;
        }
        Share day = new Share(inPart, history.count(whole, TableHistory.DAY_HOURS));
        long recent = history.hour(0).count(whole);
        boolean unjudged = day.whole - recent < minWhole
                && history.hoursSinceFinding(rule.id(), "", TableHistory.DAY_HOURS) == TableHistory.DAY_HOURS;
        boolean goesOn = unjudged || history.hour(0).count(part) > limit * recent;
        return goesOn && day.whole >= minWhole && day.part > limit * day.whole ? day : null;
    }

    String describe(String noun) {
        return Numbers.percent((double) part / whole) + " of " + Numbers.count(whole, noun);
    }
}
