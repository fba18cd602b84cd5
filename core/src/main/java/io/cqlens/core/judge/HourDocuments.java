package io.cqlens.core.judge;

import io.cqlens.core.document.Callers;
import io.cqlens.core.document.EvidenceWindow;
import io.cqlens.core.document.Ids;
import io.cqlens.core.document.KeyShare;
import io.cqlens.core.document.NotEvaluated;
import io.cqlens.core.document.QueryWindow;
import io.cqlens.core.document.TableWindow;
import io.cqlens.core.document.Window;
import io.cqlens.core.event.ReadSignature;
import io.cqlens.core.rules.table.LoggedEvents;
import io.cqlens.core.schema.Table;
import io.cqlens.core.schema.TableName;
import io.cqlens.core.skew.KeyCounts;
import io.cqlens.core.skew.KeySample;
import io.cqlens.core.summary.Channel;
import io.cqlens.core.summary.EvidenceTally;
import io.cqlens.core.summary.KeyMinute;
import io.cqlens.core.summary.Merge;
import io.cqlens.core.summary.Metric;
import io.cqlens.core.summary.Partitions;
import io.cqlens.core.summary.ShapeTally;
import io.cqlens.core.summary.Tally;
import io.cqlens.core.summary.Tiers;
import io.cqlens.core.summary.Traffic;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;

/** Builds the documents of one table and hour that describe its traffic. */
record HourDocuments(Window window, TableName name, Traffic traffic, HourMinutes minutes) {
    private static final int NODES = 10;

    private static final int TOP_KEYS = 10;
    private static final int MINUTES_PER_SHARE = 5;
    private static final int MIN_REQUESTS_FOR_SHARE = 100;

    List<QueryWindow> queries() {
        List<QueryWindow> queries = new ArrayList<>();
        traffic.shapes().forEach((id, shape) -> {
            if (!shape.kind().isEmpty() && shape.records() > 0) {
                boolean ran = shape.seen().sample() != null;
                queries.add(new QueryWindow(
                        window,
                        name,
                        id,
                        shape.text(),
                        shape.kind(),
                        shape.executions(),
                        shape.pages(),
                        shape.failed(),
                        shape.prepares(),
                        shape.bytes(),
                        shape.cost(),
                        shape.consistency(),
                        shorten(shape.callers()),
                        ran ? shape.seen().first() : 0,
                        ran ? shape.seen().last() : 0,
                        minutes.time(id).of(shape.pages()),
                        shape.probe()));
            }
        });
        return queries;
    }

    EvidenceWindow evidence(LoggedEvents events) {
        EvidenceTally first = events.earliest();
        ReadSignature read = first.read();
        Tally all = events.tally();
        List<EvidenceWindow.Minute> byMinute = new ArrayList<>();
        events.minutes()
                .forEach((start, minute) -> byMinute.add(
                        new EvidenceWindow.Minute(start, minute.count(), minute.total(), minute.largest())));
        return new EvidenceWindow(
                window,
                Ids.of(window.cluster(), name.keyspace(), name.table(), first.id()),
                name,
                first.kind(),
                first.detail(),
                read == null ? "" : read.describe(),
                all.count(),
                byMinute.stream().mapToLong(EvidenceWindow.Minute::total).sum(),
                events.largest(),
                all.first(),
                all.last(),
                first.sample(),
                Merge.busiest(events.byNode(), NODES),
                byMinute,
                events.shapes(),
                callersOf(events.shapes(), traffic),
                List.copyOf(events.keys().keySet()));
    }

    TableWindow table(HourOutline outline, List<NotEvaluated> notEvaluated) {
        KeySample touched = KeySample.NONE;
        for (Partitions partitions : traffic.partitions().values()) {
            touched = touched.plus(partitions.read()).plus(partitions.written());
        }
        List<Double> shares = new ArrayList<>();
        long step = MINUTES_PER_SHARE * KeyMinute.MILLIS;
        for (long from = window.start(); from < window.start() + Window.MILLIS; from += step) {
            Collection<KeyMinute> period =
                    minutes.byStart.subMap(from, from + step).values();
            shares.add(
                    touched.distinct() == 0
                            ? -1
                            : Math.max(topShare(period, Channel.READS), topShare(period, Channel.WRITES)));
        }
        return new TableWindow(
                window,
                name,
                tableKey(),
                traffic.count(Metric.READS),
                traffic.count(Metric.WRITES),
                traffic.count(Metric.WITH_VALUES),
                touched.distinct(),
                top(outline.on(Channel.READS)),
                top(outline.on(Channel.WRITES)),
                shares,
                notEvaluated,
                traffic.shapes().values().stream().mapToLong(ShapeTally::failed).sum(),
                minutes.time(minutes.byShape().keySet()),
                minutes.stats());
    }

    private static double topShare(Collection<KeyMinute> minutes, Channel channel) {
        List<KeyCounts> parts = new ArrayList<>();
        long total = 0;
        for (KeyMinute minute : minutes) {
            KeyCounts part = minute.on(channel);
            parts.add(part);
            total += part.total();
        }
        return total < MIN_REQUESTS_FOR_SHARE ? -1 : KeyCounts.sum(parts).topShare();
    }

    private static List<KeyShare> top(KeyCounts counts) {
        return counts.top(TOP_KEYS).keys().stream()
                .map(key -> key.shareOf(counts.total()))
                .toList();
    }

    private String tableKey() {
        Table table = traffic.table();
        return table == null ? "" : table.describeKey();
    }

    static Callers callersOf(List<String> shapes, Traffic traffic) {
        return shorten(shapes.stream()
                .map(traffic.shapes()::get)
                .filter(Objects::nonNull)
                .map(ShapeTally::callers)
                .reduce(Callers.NONE, Merge::callers));
    }

    static Callers shorten(Callers callers) {
        return new Callers(Tiers.byName(callers.roles(), Long::sum), Tiers.byName(callers.clients(), Long::sum))
                .brief();
    }
}
