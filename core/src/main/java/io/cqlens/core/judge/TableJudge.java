package io.cqlens.core.judge;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import com.google.common.collect.Sets;
import io.cqlens.core.change.Changes;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.NotEvaluated;
import io.cqlens.core.document.Window;
import io.cqlens.core.message.Update;
import io.cqlens.core.rules.ActiveRule;
import io.cqlens.core.rules.Need;
import io.cqlens.core.rules.RuleBook;
import io.cqlens.core.rules.table.TableHistory;
import io.cqlens.core.rules.table.TableRule;
import io.cqlens.core.state.Tick;
import io.cqlens.core.stored.Stored;
import io.cqlens.core.summary.KeyMinute;
import io.cqlens.core.summary.Metric;
import io.cqlens.core.summary.Traffic;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Judges the hours of a table that new data may have changed, one hour at a time and in order.
 *
 * <p>The rules about causes run first. Those about symptoms run once the causes of the hour and the next are known,
 * since a symptom is reported only if no cause accounts for it.
 */
final class TableJudge {
    /** The other nodes' slices of the same minute arrive within this time. */
    private static final long SETTLE_MILLIS = 4_000;

    private static final long INTERVAL_MILLIS = 20_000;

    /**
     * The work that a table is waiting for, as the starts of hours.
     *
     * @param changed those that have new data
     * @param early those of them whose first minutes changed, which the hour before looks into
     * @param judged when the table last had no work left
     * @param stale those whose own data is the same, though something that they look at has changed
     * @param symptoms those whose causes are judged, and whose symptoms are not
     * @param minutes the starts of the minutes that have new data
     */
    @Stored("hours early judged stale symptoms minutes")
    record Pending(
            NavigableSet<Long> changed,
            Set<Long> early,
            long judged,
            NavigableSet<Long> stale,
            NavigableSet<Long> symptoms,
            NavigableSet<Long> minutes) {
        Pending {
            stale = requireNonNullElseGet(stale, TreeSet::new);
            symptoms = requireNonNullElseGet(symptoms, TreeSet::new);
            minutes = requireNonNullElseGet(minutes, TreeSet::new);
        }

        static Pending none(long judged) {
            return new Pending(
                    new TreeSet<>(), new TreeSet<>(), judged, new TreeSet<>(), new TreeSet<>(), new TreeSet<>());
        }

        boolean isEmpty() {
            return changed.isEmpty() && stale.isEmpty() && symptoms.isEmpty();
        }
    }

    private final RuleBook rules;
    private final JudgeState state;
    private final Publisher publisher;

    TableJudge(RuleBook rules, JudgeState state, Publisher publisher) {
        this.rules = rules;
        this.state = state;
        this.publisher = publisher;
    }

    /** Notes that an hour has new data, in these of its minutes. */
    void changed(TableHour hour, List<Long> minutes) {
        boolean early = minutes.stream()
                .anyMatch(minute -> minute - hour.start() < TableHistory.LOOK_AHEAD_MINUTES * KeyMinute.MILLIS);
        plan(hour, pending -> {
            boolean newlyEarly = early && pending.early().add(hour.start());
            boolean newMinutes = pending.minutes().addAll(minutes);
            return pending.changed().add(hour.start()) || newlyEarly || newMinutes;
        });
    }

    /** Notes that something that an hour looks at has changed. */
    void stale(TableHour hour) {
        plan(hour, pending -> pending.stale().add(hour.start()));
    }

    private void plan(TableHour hour, Predicate<Pending> addWork) {
        Pending pending = state.pending.get(hour.tableId(), Pending.none(0));
        if (pending.isEmpty()) {
            long due = Math.max(state.now() + SETTLE_MILLIS, pending.judged() + INTERVAL_MILLIS);
            state.tablesToJudge.plan(due, hour.tableId(), hour);
        }
        if (addWork.test(pending)) {
            state.pending.put(hour.tableId(), pending);
        }
    }

    /** Publishes an hour's statement findings, which need nothing from other hours. */
    void publishViolations(TableHour hour, Consumer<Document> out) {
        Hours.Head head = state.heads.get(hour.id());
        if (head != null && !head.sealed()) {
            TableSums sums = new TableSums(state);
            List<Update.TableUpdate> waiting = sums.waiting(hour);
            var documents = new HourFindings(
                    head.window(hour),
                    hour.table(),
                    sums.traffic(hour, waiting).byName(),
                    new HourMinutes(sums.minutes(hour, waiting)),
                    state.readings.get(hour.tableId(), TableReadings.NONE).scale(),
                    state.outlines.get(hour.id(), HourOutline.NONE).harms());
            publish(hour, "/statement", documents.ofStatements(sums.violations(hour, waiting), rules), out);
        }
    }

    /** Works on a table for as long as the tick has time, and puts it back on the agenda if work is left. */
    void judge(TableHour table, Tick tick, Consumer<Document> out) {
        Pending pending = state.pending.get(table.tableId(), Pending.none(0));
        pending.early().forEach(start -> pending.stale().add(start - Window.MILLIS));
        pending.early().clear();
        pending.stale().addAll(pending.changed());
        if (!pending.isEmpty()) {
            Round round = new Round(table, pending, out);
            do {
                round.judgeNextHour();
            } while (!pending.isEmpty() && tick.hasTime().getAsBoolean());
        }
        state.pending.put(table.tableId(), pending.isEmpty() ? Pending.none(tick.now()) : pending);
        if (!pending.isEmpty()) {
            state.tablesToJudge.plan(tick.now(), table.tableId(), table);
        }
    }

    private void publish(TableHour hour, String kind, List<? extends Document> documents, Consumer<Document> out) {
        publisher.publish(state.published, hour.id() + kind, documents, out);
    }

    /** The work on one table within one tick, which reads each stored record once. */
    private final class Round {
        private final TableHour table;
        private final Pending pending;
        private final Consumer<Document> out;
        private final TableState stored;
        private final List<ActiveRule<TableRule>> active;
        /** The hours that can be judged again, and are not yet waiting for that. */
        private final NavigableSet<Long> settled = new TreeSet<>();

        Round(TableHour table, Pending pending, Consumer<Document> out) {
            this.table = table;
            this.pending = pending;
            this.out = out;
            NavigableSet<Long> all = new TreeSet<>(Sets.union(pending.stale(), pending.symptoms()));
            stored = new TableState(state, table, all.first(), all.last());
            active = table.table().holdsUserData()
                    ? rules.rules(TableRule.class, table.cluster(), table.table())
                    : List.of();
            stored.heads().forEach((start, head) -> {
                if (!head.sealed() && !pending.stale().contains(start)) {
                    settled.add(start);
                }
            });
        }

        void judgeNextHour() {
            Long next = pending.stale().pollFirst();
            if (next != null) {
                boolean changed = pending.changed().remove(next);
                if (isOpen(next)) {
                    judgeCauses(table.at(next), changed);
                }
            }
            long causesKnownBefore =
                    pending.stale().isEmpty() ? Long.MAX_VALUE : pending.stale().first() - Window.MILLIS;
            NavigableSet<Long> ready = pending.symptoms().headSet(causesKnownBefore, false);
            for (Long start = ready.pollFirst(); start != null; start = ready.pollFirst()) {
                TableHour hour = table.at(start);
                if (isOpen(start)) {
                    stored.noteReach(start, false, () -> judgeSymptoms(hour));
                }
            }
        }

        private boolean isOpen(long start) {
            Hours.Head head = stored.heads().get(start);
            return head != null && !head.sealed();
        }

        private void judgeCauses(TableHour hour, boolean changed) {
            long start = hour.start();
            if (changed) {
                stored.settle(start);
            }
            HourOutline before = stored.hour(start).outline();
            HourOutline keys = changed
                    ? HourOutline.of(
                            stored.hour(start).traffic.get(),
                            stored.hour(start).minutes().byStart.values())
                    : before;
            stored.hour(start).preview(keys);
            stored.noteReach(start, true, () -> {
                var view = new HourView(stored, start);
                HourVerdict verdict = HourVerdict.of(active, view, false);
                Map<String, Harm> harms = verdict.harms();
                HourOutline after = keys.withFindings(verdict.byName(), harms);
                if (changed || !after.equals(before)) {
                    stored.hour(start).save(after);
                }
                HourFindings findings = findings(hour, harms);
                List<FindingWindow> ofStatements = List.of();
                if (changed || !harms.isEmpty() || !before.harms().isEmpty()) {
                    ofStatements = findings.ofStatements(stored.hour(start).violations(), rules);
                    publish(hour, "/statement", ofStatements, out);
                }
                publish(hour, "/cause", verdict.findings(findings, ofStatements), out);
                if (changed) {
                    publishTraffic(hour, view);
                }
            });
            HourOutline after = stored.hour(start).outline();
            pending.symptoms().add(start);
            if (!after.explained().equals(before.explained())) {
                pending.symptoms().add(start - Window.MILLIS);
            }
            if (changed || !after.fired().equals(before.fired())) {
                for (var later = settled.tailSet(start, false).iterator(); later.hasNext(); ) {
                    Hours.Head head = requireNonNull(stored.heads().get(later.next()));
                    if (head.looksBackTo(start)) {
                        pending.stale().add(head.start());
                        later.remove();
                    }
                }
            }
        }

        /** The timeline is made here too, since it tells when the keys turned hot. */
        private void judgeSymptoms(TableHour hour) {
            if (!hour.table().holdsUserData()) {
                return;
            }
            var view = new HourView(stored, hour.start());
            HourVerdict verdict = HourVerdict.of(active, view, true);
            List<Document> all = new ArrayList<>(verdict.findings(findings(hour, Map.of()), List.of()));
            all.addAll(new Changes(view, window(hour), hour.table()).find(verdict.hotKeys()));
            publish(hour, "/symptom", all, out);
        }

        private void publishTraffic(TableHour hour, HourView view) {
            TableState.HourRecords records = stored.hour(hour.start());
            Traffic traffic = records.traffic.get();
            var documents = new HourDocuments(window(hour), hour.table(), traffic, records.minutes());
            List<Document> all = new ArrayList<>(documents.queries());
            view.evidence().forEach(events -> all.add(documents.evidence(events)));
            boolean used = traffic.count(Metric.READS) + traffic.count(Metric.WRITES) > 0;
            if (hour.table().holdsUserData() && (used || view.stats().isKnown())) {
                List<NotEvaluated> notEvaluated =
                        new ArrayList<>(records.violations().notEvaluated());
                for (ActiveRule<TableRule> rule : active) {
                    Need need = used ? rule.rule().missing(view) : null;
                    if (need != null) {
                        notEvaluated.add(new NotEvaluated(rule.id(), need.reason()));
                    }
                }
                all.add(documents.table(records.outline(), notEvaluated));
            }
            publish(hour, "/traffic", all, out);
            // Remembering each minute as it was published would cost as much as the minute itself.
            Set<Long> changed = pending.minutes().subSet(hour.start(), hour.start() + Window.MILLIS);
            records.minutes()
                    .documents(
                            window(hour),
                            hour.table(),
                            minute -> publisher == Publisher.EVERYTHING || changed.contains(minute))
                    .forEach(out);
            changed.clear();
        }

        private HourFindings findings(TableHour hour, Map<String, Harm> harms) {
            TableState.HourRecords records = stored.hour(hour.start());
            return new HourFindings(
                    window(hour), hour.table(), records.traffic.get(), records.minutes(), stored.scale(), harms);
        }

        private Window window(TableHour hour) {
            return requireNonNull(stored.heads().get(hour.start())).window(hour);
        }
    }
}
