package io.cqlens.core.rules.table;

import io.cqlens.core.document.Confidence;
import io.cqlens.core.document.ProbeCounts;
import io.cqlens.core.document.Severity;
import io.cqlens.core.rules.RuleDefinition;
import io.cqlens.core.skew.KeySample;
import io.cqlens.core.summary.ShapeTally;
import io.cqlens.core.summary.Tally;
import io.cqlens.core.text.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Values are pasted into the text, so the server parses each request anew and the driver cannot route it by its key. */
record LiteralsNotBound(long minTexts) implements TableRule {
    static final RuleDefinition DEFINITION = new RuleDefinition(
            "literals-not-bound", Severity.LOW, Set.of(), set -> new LiteralsNotBound(set.whole("min_texts", 100)));

    @Override
    public List<TableViolation> judge(TableHistory history) {
        List<TableViolation> verdicts = new ArrayList<>();
        history.hour(0).shapes().forEach((id, recent) -> {
            if (recent.withLiterals().count() == 0 || recent.kind().isEmpty()) {
                return;
            }
            KeySample texts = KeySample.NONE;
            Tally uncounted = Tally.NONE;
            int uncountedHours = history.hoursSinceFinding(DEFINITION.id(), id, TableHistory.DAY_HOURS);
            for (int ago = 0; ago < TableHistory.DAY_HOURS; ago++) {
                ShapeTally shape = history.hour(ago).shapes().get(id);
                texts = shape == null ? texts : texts.plus(shape.literals());
                uncounted = shape == null || ago >= uncountedHours ? uncounted : uncounted.plus(shape.withLiterals());
            }
            // One text in this hour is a constant now, whatever came before.
            if (texts.distinct() >= minTexts
                    && (recent.literals().distinct() > 1
                            || recent.withLiterals().count() == 1)) {
                String count = texts.distinct() < KeySample.CAPACITY
                        ? Numbers.number(texts.distinct())
                        : "over " + (KeySample.CAPACITY - 1);
                verdicts.add(TableViolation.of(
                                Severity.LOW,
                                Confidence.CONFIRMED,
                                uncounted,
                                "Arrives as " + count + " texts that differ only in their literals"
                                        + howSent(recent.probe()),
                                "Prepare the statement once, with a bind marker in place of each value, and bind the values.")
                        .about(id));
            }
        });
        return verdicts;
    }

    private static String howSent(@Nullable ProbeCounts probe) {
        return probe == null || probe.unprepared() == 0
                ? ""
                : ", and " + Numbers.number(probe.unprepared()) + " of " + Numbers.count(probe.requests(), "request")
                        + " in the hour came unprepared";
    }
}
