package io.cqlens.report.model;

import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.cqlens.core.document.Callers;
import io.cqlens.core.document.ChangeWindow;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.EvidenceWindow;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.MinuteWindow;
import io.cqlens.core.document.ProbeCounts;
import io.cqlens.core.document.QueryWindow;
import io.cqlens.core.document.SourceWindow;
import io.cqlens.core.document.TableWindow;
import io.cqlens.core.document.Timing;
import io.cqlens.core.document.Window;
import io.cqlens.core.event.EvidenceKind;
import io.cqlens.core.rules.RuleTrait;
import io.cqlens.core.rules.all.Rules;
import io.cqlens.core.schema.TableName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One cluster's documents of an hour that lies only partly in a range. It takes the hour's documents, then its minutes,
 * and gives the documents that the part in the range would have had.
 */
final class EdgeHour {
    private static final int MINUTES = 60;

    private record ShapeKey(long generation, TableName table, String shape) {}

    /** One query's minutes. */
    private static final class ShapePart {
        /** Of every minute of the hour; the other fields cover the range. */
        final long[] requests = new long[MINUTES];

        final Timing.Sum time = new Timing.Sum();
        final Map<String, Long> roles = new TreeMap<>();
        final QueryWindow hour;
        long executions;
        long pages;
        long failed;
        long cost;
        long firstMinute = Long.MAX_VALUE;
        long lastMinute = Long.MIN_VALUE;

        ShapePart(QueryWindow hour) {
            this.hour = hour;
        }
    }

    private final long start;
    private final Period range;
    private final List<Document> documents = new ArrayList<>();
    private final Map<ShapeKey, ShapePart> shapes = new HashMap<>();
    private final ListMultimap<String, ShapePart> byShape = ArrayListMultimap.create();
    private final ListMultimap<TableName, ShapePart> byTable = ArrayListMultimap.create();
    private final ListMultimap<TableName, EvidenceWindow> evidence = ArrayListMultimap.create();
    private long requestsInMinutes;

    EdgeHour(long start, Period range) {
        this.start = start;
        this.range = range.within(new Period(start, start + Window.MILLIS));
    }

    /** An hour's documents and its minutes are not stored at quite the same moment, so a few requests may be lacking. */
    static boolean areComplete(long requestsInMinutes, long requestsInHours) {
        return requestsInMinutes >= 0.9 * requestsInHours;
    }

    void add(Document document) {
        documents.add(document);
        if (document instanceof QueryWindow hour && !hour.retracted()) {
            var part = new ShapePart(hour);
            shapes.put(new ShapeKey(hour.window().generation(), hour.table(), hour.shape()), part);
            byShape.put(hour.shape(), part);
            byTable.put(hour.table(), part);
        } else if (document instanceof EvidenceWindow hour) {
            evidence.put(hour.table(), hour);
        }
    }

    void add(MinuteWindow minute) {
        for (MinuteWindow.Query query : minute.queries()) {
            ShapePart part = shapes.get(new ShapeKey(minute.window().generation(), minute.table(), query.shape()));
            if (part == null) {
                continue;
            }
            requestsInMinutes += query.pages() + query.failed();
            part.requests[slot(minute.minute())] += query.pages() + query.failed();
            if (range.holds(minute.minute())) {
                part.executions += query.executions();
                part.pages += query.pages();
                part.failed += query.failed();
                part.cost += query.cost();
                part.time.add(query.time());
                query.roles().forEach((role, load) -> part.roles.merge(role, load.requests(), Long::sum));
                part.firstMinute = Math.min(part.firstMinute, minute.minute());
                part.lastMinute = Math.max(part.lastMinute, minute.minute());
            }
        }
    }

    int tables() {
        return byTable.keySet().size();
    }

    boolean hasItsMinutes() {
        return areComplete(requestsInMinutes, sum(shapes.values(), part -> part.hour.pages() + part.hour.failed()));
    }

    void readWhole(Consumer<Document> sink) {
        documents.forEach(sink);
    }

    /** @param estimated takes the id of each finding whose counts are estimates */
    void readClipped(Consumer<Document> sink, Consumer<String> estimated) {
        shapes.values().stream()
                .filter(part -> part.pages + part.failed > 0)
                .map(EdgeHour::query)
                .forEach(sink);
        List<SourceWindow> logs = new ArrayList<>();
        for (Document document : documents) {
            Document clipped = null;
            if (document instanceof SourceWindow hour) {
                logs.add(hour);
            } else if (document instanceof TableWindow hour) {
                clipped = table(hour);
            } else if (document instanceof FindingWindow hour && !hour.retracted()) {
                clipped = finding(hour, estimated);
            } else if (document instanceof EvidenceWindow hour) {
                clipped = Clips.evidence(hour, range);
            } else if (document instanceof ChangeWindow change && range.holds(change.at())) {
                clipped = document;
            }
            if (clipped != null) {
                sink.accept(clipped);
            }
        }
        long statements = inRange(sum(logs, SourceWindow::statements), part -> part.pages, QueryWindow::pages);
        long failed = inRange(sum(logs, SourceWindow::failed), part -> part.failed, QueryWindow::failed);
        Clips.logs(logs, range, statements, failed).forEach(sink);
    }

    /** Requests without a query, such as those refused for their syntax, are in no minute, and are taken to follow the rest. */
    private long inRange(long logged, ToLongFunction<ShapePart> inRange, ToLongFunction<QueryWindow> inHour) {
        Collection<ShapePart> all = shapes.values();
        long withoutQuery = Math.max(0, logged - sum(all, part -> inHour.applyAsLong(part.hour)));
        double share = requestsInMinutes == 0
                ? (double) (range.to() - range.from()) / Window.MILLIS
                : (double) sum(all, part -> part.pages + part.failed) / requestsInMinutes;
        return sum(all, inRange) + Math.round(withoutQuery * share);
    }

    private static QueryWindow query(ShapePart part) {
        QueryWindow hour = part.hour;
        double share = (double) (part.pages + part.failed) / Math.max(1, hour.pages() + hour.failed());
        double executed = (double) part.executions / Math.max(1, hour.executions());
        ProbeCounts probe = hour.probe();
        return new QueryWindow(
                hour.window(),
                hour.table(),
                hour.shape(),
                hour.query(),
                hour.kind(),
                part.executions,
                part.pages,
                part.failed,
                Math.round(hour.prepares() * share),
                Math.round(hour.bytes() * executed),
                part.cost,
                Clips.scaled(hour.consistency(), executed),
                new Callers(part.roles, Clips.scaled(hour.callers().clients(), share)),
                Math.max(hour.firstSeen(), part.firstMinute),
                Math.min(hour.lastSeen(), part.lastMinute + Axis.MINUTE - 1),
                part.time.total(),
                probe == null ? null : probe.scaled((double) part.pages / Math.max(1, hour.pages())));
    }

    private @Nullable TableWindow table(TableWindow hour) {
        List<ShapePart> own = Selection.keep(
                byTable.get(hour.table()), part -> part.hour.window().equals(hour.window()));
        List<ShapePart> reads = Selection.keep(own, part -> part.hour.kind().equals("select"));
        List<ShapePart> writes = Selection.keep(
                own, part -> Set.of("insert", "update", "delete", "batch").contains(part.hour.kind()));
        long filed = sum(writes, part -> part.hour.executions());
        long written = Math.round(Math.min(filed, hour.writes()) * executedShare(writes));
        if (hour.writes() > filed) {
            // A batch is filed under only one of its tables, so the minutes do not say when it wrote to the others.
            List<ShapePart> batches = shapes.values().stream()
                    .filter(part -> part.hour.kind().equals("batch"))
                    .toList();
            written += Math.round((hour.writes() - filed) * executedShare(batches.isEmpty() ? writes : batches));
        }
        return Clips.table(hour, range, Math.round(hour.reads() * executedShare(reads)), written);
    }

    private @Nullable FindingWindow finding(FindingWindow hour, Consumer<String> estimated) {
        // Such as a reading of a large partition, which holds whenever it was taken.
        if (hour.count() + hour.failed() == 0) {
            return hour;
        }
        if (hour.lastSeen() < range.from() || hour.firstSeen() >= range.to()) {
            return null;
        }
        List<ShapePart> own = hour.shapes().stream()
                .flatMap(shape -> byShape.get(shape).stream())
                .filter(part -> part.hour.window().equals(hour.window()))
                .toList();
        var sum = new Timing.Sum();
        own.forEach(part -> sum.add(part.time.total()));
        Timing time = hour.time().isKnown() ? sum.total() : Timing.NONE;
        if (range.holds(hour.firstSeen()) && range.holds(hour.lastSeen())) {
            return Clips.finding(hour, range, hour.count(), hour.failed(), time);
        }
        List<EvidenceWindow> events = eventsBehind(hour);
        if (!events.isEmpty()) {
            List<EvidenceWindow> inside = events.stream()
                    .map(all -> Clips.evidence(all, range))
                    .filter(Objects::nonNull)
                    .toList();
            return Clips.finding(hour, range, sum(inside, EvidenceWindow::count), 0, time);
        }
        boolean everyRequest = !Rules.has(hour.rule(), RuleTrait.COUNTS_PREPARES)
                && (hour.count() == 0 || hour.count() == sum(own, part -> part.hour.executions()))
                && (hour.failed() == 0 || hour.failed() == sum(own, part -> part.hour.failed()));
        if (everyRequest) {
            long count = hour.count() == 0 ? 0 : sum(own, part -> part.executions);
            return Clips.finding(hour, range, count, hour.failed() == 0 ? 0 : sum(own, part -> part.failed), time);
        }
        double share = shareWhileActive(hour, own);
        FindingWindow clipped =
                Clips.finding(hour, range, Math.round(hour.count() * share), Math.round(hour.failed() * share), time);
        if (clipped != null) {
            estimated.accept(hour.finding());
        }
        return clipped;
    }

    /** The logged events that add up to a finding's count: the table's tombstone reads, or those of another kind. */
    private List<EvidenceWindow> eventsBehind(FindingWindow finding) {
        if (!Rules.has(finding.rule(), RuleTrait.COUNTS_LOGGED_EVENTS)) {
            return List.of();
        }
        return evidence.get(finding.table()).stream()
                .filter(hour -> hour.window().equals(finding.window()))
                .collect(groupingBy(
                        hour -> hour.kind().isTombstoneRead() ? EvidenceKind.TOMBSTONE_WARNING : hour.kind()))
                .values()
                .stream()
                .filter(alike -> sum(alike, EvidenceWindow::count) == finding.count()
                        && alike.stream().anyMatch(hour -> hour.firstSeen() == finding.firstSeen()))
                .findFirst()
                .orElse(List.of());
    }

    /** The range's share of the requests of a finding's queries while it held, or else of that time itself. */
    private double shareWhileActive(FindingWindow finding, List<ShapePart> own) {
        int first = slot(finding.firstSeen());
        int last = slot(finding.lastSeen());
        int[] active = IntStream.rangeClosed(first, last).toArray();
        int[] inside = IntStream.of(active)
                .filter(minute -> range.holds(start + minute * Axis.MINUTE))
                .toArray();
        long all = requests(own, active);
        return all == 0 ? (double) inside.length / (last - first + 1) : (double) requests(own, inside) / all;
    }

    private static long requests(List<ShapePart> parts, int[] minutes) {
        return sum(
                parts,
                part -> IntStream.of(minutes)
                        .mapToLong(minute -> part.requests[minute])
                        .sum());
    }

    private int slot(long time) {
        return (int) Math.max(0, Math.min(MINUTES - 1, (time - start) / Axis.MINUTE));
    }

    private static double executedShare(Collection<ShapePart> parts) {
        return (double) sum(parts, part -> part.executions) / Math.max(1, sum(parts, part -> part.hour.executions()));
    }

    private static <T> long sum(Collection<T> items, ToLongFunction<T> figure) {
        return items.stream().mapToLong(figure).sum();
    }
}
