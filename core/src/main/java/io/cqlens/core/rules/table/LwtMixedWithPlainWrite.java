package io.cqlens.core.rules.table;

import io.cqlens.core.document.Confidence;
import io.cqlens.core.document.Severity;
import io.cqlens.core.rules.Need;
import io.cqlens.core.rules.RuleDefinition;
import io.cqlens.core.rules.RuleTrait;
import io.cqlens.core.rules.advice.CqlText;
import io.cqlens.core.summary.FormTally;
import io.cqlens.core.summary.Metric;
import io.cqlens.core.summary.RowSample;
import io.cqlens.core.summary.RowWrite;
import io.cqlens.core.summary.Tally;
import io.cqlens.core.summary.Traffic;
import io.cqlens.core.summary.WriteForm;
import io.cqlens.core.summary.WrittenRow;
import io.cqlens.core.text.Numbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plain writes bypass Paxos and take their timestamps from another clock, so they can undo an LWT or be undone by it. */
record LwtMixedWithPlainWrite(long withinMillis) implements TableRule {
    static final RuleDefinition DEFINITION = new RuleDefinition(
            "lwt-mixed-with-plain-write",
            Severity.HIGH,
            Set.of(Need.SCHEMA, Need.VALUES),
            set -> new LwtMixedWithPlainWrite(set.whole("within_seconds", 60) * 1000),
            RuleTrait.SAMPLES_ROWS);

    private static final String FIX =
            "Make every write and delete of %s conditional, with IF EXISTS or IF NOT EXISTS where there is nothing else to test. A conditional delete needs the whole primary key, so replace a delete by a key prefix with one for each row.";

    @Override
    public @Nullable Need missing(TableHistory history) {
        return history.missingForWrites(table -> history.count(Metric.CONDITIONAL, 2) > 0, Metric.UNKEYED_WRITES);
    }

    @Override
    public List<TableViolation> judge(TableHistory history) {
        if (history.hour(0).count(Metric.WRITES) == 0 || history.count(Metric.CONDITIONAL, 2) == 0) {
            return List.of();
        }
        RowSample sample = history.trailingRows(2);
        List<WriteForm> plain = new ArrayList<>();
        for (WrittenRow row : sample.written().values()) {
            row.writes().stream()
                    .filter(write -> row.writes().stream().anyMatch(lwt -> clash(lwt, write, sample, history.start())))
                    .findFirst()
                    .ifPresent(write -> plain.add(sample.formOf(write)));
        }
        if (!plain.isEmpty()) {
            WriteForm first = plain.get(0);
            return violation(
                    history,
                    first,
                    Severity.HIGH,
                    Confidence.CONFIRMED,
                    "In " + TablePhrases.sampled(plain.size(), sample.written().size(), "row") + ", an LWT and a plain "
                            + verb(first) + " touch the same columns within " + Numbers.duration(withinMillis / 1000));
        }
        return fromShapes(history, sample);
    }

    /** The row sample misses a rare mix, and never holds a delete of many rows. */
    private List<TableViolation> fromShapes(TableHistory history, RowSample sample) {
        Traffic recent = history.trailing(2);
        List<WriteForm> lwts = recent.forms().values().stream()
                .map(FormTally::form)
                .filter(WriteForm::conditional)
                .toList();
        List<WriteForm> plain = history.hour(0).forms().values().stream()
                .sorted(Comparator.comparingLong(
                                (FormTally form) -> form.tally().count())
                        .reversed())
                .map(FormTally::form)
                .filter(form -> !form.conditional() && lwts.stream().anyMatch(lwt -> overlap(lwt, form)))
                .toList();
        if (plain.isEmpty()) {
            return List.of();
        }
        List<String> wideShapes = recent.tally(Metric.WIDE_DELETES).shapes();
        WriteForm wide = plain.stream()
                .filter(form -> form.action() == WriteForm.WriteKind.DELETE_ROWS && wideShapes.contains(form.shape()))
                .findFirst()
                .orElse(null);
        long met = history.hour(0).partitions().values().stream()
                .mapToLong(keys -> Arrays.stream(keys.deleted().keys())
                        .filter(key -> keys.conditional().weightOf(key) > 0)
                        .count())
                .sum();
        if (wide != null && met > 0) {
            return violation(
                    history,
                    wide,
                    Severity.HIGH,
                    Confidence.CONFIRMED,
                    "A plain DELETE removes a partition or a key prefix that an LWT wrote to in the same minute");
        }
        boolean sampleHoldsAll =
                wide == null && sample.coversWritesTo(Long.MAX_VALUE) && recent.count(Metric.UNKEYED_WRITES) == 0;
        WriteForm busiest = plain.get(0);
        return sampleHoldsAll
                ? List.of()
                : violation(
                        history,
                        busiest,
                        Severity.LOW,
                        Confidence.SUSPECTED,
                        "LWTs and a plain " + verb(busiest)
                                + " change the same columns. The logs do not show whether they meet in one row");
    }

    private static List<TableViolation> violation(
            TableHistory history, WriteForm plain, Severity severity, Confidence confidence, String message) {
        FormTally counted = history.hour(0).forms().get(plain.key());
        Tally tally = counted == null ? history.hour(0).tally(Metric.CONDITIONAL) : counted.tally();
        return List.of(TableViolation.of(
                severity,
                confidence,
                tally,
                message,
                FIX.formatted(columns(plain).isEmpty() ? "these rows" : CqlText.names(columns(plain)))));
    }

    private static String verb(WriteForm form) {
        return form.action() == WriteForm.WriteKind.INSERT || form.action() == WriteForm.WriteKind.UPDATE
                ? form.action().name()
                : "DELETE";
    }

    private boolean clash(RowWrite lwt, RowWrite plain, RowSample sample, long since) {
        WriteForm conditional = sample.formOf(lwt);
        WriteForm other = sample.formOf(plain);

        return conditional.conditional()
                && !other.conditional()
                && Math.abs(lwt.time() - plain.time()) <= withinMillis
                && Math.max(lwt.time(), plain.time()) >= since
                && overlap(conditional, other);
    }

    private static boolean overlap(WriteForm one, WriteForm other) {
        return one.action() == WriteForm.WriteKind.DELETE_ROWS
                || other.action() == WriteForm.WriteKind.DELETE_ROWS
                || !Collections.disjoint(columns(one), columns(other));
    }

    /** A value that may be unset counts only in a write that would otherwise do nothing. */
    private static List<String> columns(WriteForm form) {
        List<String> sure =
                Stream.concat(form.written().stream(), form.cleared().stream()).toList();
        return sure.isEmpty() ? form.unsure() : sure;
    }
}
