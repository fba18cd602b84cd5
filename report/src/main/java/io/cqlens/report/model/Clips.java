package io.cqlens.report.model;

import com.google.common.collect.Maps;
import io.cqlens.core.document.Callers;
import io.cqlens.core.document.EvidenceWindow;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.KeyShare;
import io.cqlens.core.document.SourceWindow;
import io.cqlens.core.document.TableWindow;
import io.cqlens.core.document.Timing;
import io.cqlens.core.event.LogKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Cuts an hour's documents down to a range. What is not kept by the minute shrinks in proportion. */
final class Clips {
    private Clips() {}

    static @Nullable EvidenceWindow evidence(EvidenceWindow hour, Period range) {
        List<EvidenceWindow.Minute> minutes = Selection.keep(hour.minutes(), minute -> range.holds(minute.start()));
        if (minutes.isEmpty()) {
            return null;
        }
        long count = minutes.stream().mapToLong(EvidenceWindow.Minute::count).sum();
        return new EvidenceWindow(
                hour.window(),
                hour.evidence(),
                hour.table(),
                hour.kind(),
                hour.detail(),
                hour.read(),
                count,
                minutes.stream().mapToLong(EvidenceWindow.Minute::total).sum(),
                minutes.stream().mapToLong(EvidenceWindow.Minute::largest).max().orElseThrow(),
                Math.max(hour.firstSeen(), minutes.get(0).start()),
                Math.min(hour.lastSeen(), minutes.get(minutes.size() - 1).start() + Axis.MINUTE - 1),
                hour.sample(),
                scaled(hour.nodes(), (double) count / Math.max(1, hour.count())),
                minutes,
                hour.shapes(),
                hour.callers(),
                hour.keys());
    }

    /** Null if nothing of it is left. */
    static @Nullable FindingWindow finding(FindingWindow hour, Period range, long count, long failed, Timing time) {
        if (count + failed == 0) {
            return null;
        }
        double share = (double) (count + failed) / (hour.count() + hour.failed());
        return new FindingWindow(
                hour.window(),
                hour.finding(),
                hour.rule(),
                hour.severity(),
                hour.confidence(),
                hour.table(),
                hour.tableKey(),
                hour.shapes(),
                hour.query(),
                count,
                failed,
                Math.round(hour.cost() * share),
                Math.max(hour.firstSeen(), range.from()),
                Math.min(hour.lastSeen(), range.to() - 1),
                hour.sample(),
                hour.message(),
                hour.fix(),
                keys(hour.keys(), range, share),
                scaled(hour.callers(), share),
                hour.callersInferred(),
                false,
                hour.library(),
                time);
    }

    /** A report takes a table's failures and time from its queries, so those are left out. */
    static @Nullable TableWindow table(TableWindow hour, Period range, long reads, long writes) {
        if (reads + writes == 0 && !hour.stats().isKnown()) {
            return null;
        }
        List<Double> shares = new ArrayList<>();
        for (double share : hour.topShares()) {
            long from = hour.window().start() + shares.size() * Axis.FIVE_MINUTES;
            shares.add(from < range.to() && from + Axis.FIVE_MINUTES > range.from() ? share : -1);
        }
        return new TableWindow(
                hour.window(),
                hour.table(),
                hour.tableKey(),
                reads,
                writes,
                Math.min(hour.fromFql(), reads + writes),
                Math.min(hour.distinctKeys(), reads + writes),
                keys(hour.topReads(), range, (double) reads / Math.max(1, hour.reads())),
                keys(hour.topWrites(), range, (double) writes / Math.max(1, hour.writes())),
                shares,
                reads + writes == 0 ? List.of() : hour.notEvaluated(),
                0,
                Timing.NONE,
                hour.stats());
    }

    /**
     * One cluster's logs. Minutes name no node, so the cluster's successful and failed requests in the range are dealt
     * out among its logs, and add up exactly.
     */
    static List<SourceWindow> logs(List<SourceWindow> hours, Period range, long allStatements, long allFailed) {
        long[] statements = dealOut(hours, range, SourceWindow::statements, allStatements);
        long[] failed = dealOut(hours, range, SourceWindow::failed, allFailed);
        return IntStream.range(0, hours.size())
                .mapToObj(index -> log(hours.get(index), range, statements[index], failed[index]))
                .filter(log -> log.records() + log.gaps() + log.heartbeat() > 0)
                .toList();
    }

    private static long[] dealOut(
            List<SourceWindow> hours, Period range, ToLongFunction<SourceWindow> figure, long total) {
        ToDoubleFunction<SourceWindow> weight = hour -> figure.applyAsLong(hour) * shareOfMinutes(hour, range);
        double weights = hours.stream().mapToDouble(weight).sum();

        long[] parts = new long[hours.size()];
        double weightSoFar = 0;
        long dealt = 0;
        for (int index = 0; index < parts.length && weights > 0; index++) {
            weightSoFar += weight.applyAsDouble(hours.get(index));
            parts[index] = Math.round(weightSoFar / weights * (double) total) - dealt;
            dealt += parts[index];
        }
        return parts;
    }

    private static SourceWindow log(SourceWindow hour, Period range, long statements, long failed) {
        // A reading describes a state, and stands for the whole of its hour.
        if (hour.kind() == LogKind.STATS) {
            return hour;
        }
        long minutes = minutesIn(hour, range);
        long start = hour.window().start();
        double share = shareOfMinutes(hour, range);
        long others = hour.records() - hour.statements() - hour.failed();
        return new SourceWindow(
                hour.window(),
                hour.node(),
                hour.kind(),
                statements + failed + (long) Math.ceil(others * share),
                statements,
                failed,
                Math.round((double) hour.unparsed() * statements / Math.max(1, hour.statements())),
                Math.round(hour.skipped() * share),
                Math.round(hour.paired() * share),
                Math.round(hour.late() * share),
                hour.gaps(),
                minutes,
                minutes == 0
                        ? 0
                        : Math.max(hour.firstSeen(), start + Long.numberOfTrailingZeros(minutes) * Axis.MINUTE),
                minutes == 0
                        ? 0
                        : Math.min(
                                hour.lastSeen(),
                                start + (Long.SIZE - Long.numberOfLeadingZeros(minutes)) * Axis.MINUTE - 1),
                hour.heartbeat(),
                hour.lagMillis(),
                hour.reasons(),
                hour.problems(),
                hour.secrets(),
                hour.address(),
                hour.apps());
    }

    private static long minutesIn(SourceWindow hour, Period range) {
        long from = (range.from() - hour.window().start()) / Axis.MINUTE;
        long to = (range.to() - hour.window().start()) / Axis.MINUTE;
        return hour.minutes() & ((1L << to) - (1L << from));
    }

    private static double shareOfMinutes(SourceWindow hour, Period range) {
        return (double) Long.bitCount(minutesIn(hour, range)) / Math.max(1, Long.bitCount(hour.minutes()));
    }

    private static List<KeyShare> keys(List<KeyShare> keys, Period range, double share) {
        return keys.stream()
                .filter(key ->
                        share > 0 && (key.first() == 0 || (key.first() < range.to() && key.last() >= range.from())))
                .map(key -> new KeyShare(
                        key.id(),
                        Math.round(key.count() * share),
                        Math.round(key.total() * share),
                        key.perSecond(),
                        key.replicas(),
                        key.first() == 0 ? 0 : Math.max(key.first(), range.from()),
                        Math.min(key.last(), range.to() - 1),
                        scaled(key.callers(), share),
                        key.hotShare()))
                .toList();
    }

    private static Callers scaled(Callers callers, double share) {
        return new Callers(scaled(callers.roles(), share), scaled(callers.clients(), share));
    }

    static Map<String, Long> scaled(Map<String, Long> counts, double share) {
        return share == 0 ? Map.of() : Maps.transformValues(counts, count -> Math.max(1, Math.round(count * share)));
    }
}
