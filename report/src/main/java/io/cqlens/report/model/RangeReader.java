package io.cqlens.report.model;

import io.cqlens.core.document.Document;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.MinuteWindow;
import io.cqlens.core.document.TopologyWindow;
import io.cqlens.core.document.Window;
import io.cqlens.report.ownership.Faults;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Reads the documents of a range of minutes: whole hours as they are, and those at its ends clipped. */
final class RangeReader {
    /** Reading more minute documents at once would keep a page waiting for many seconds. */
    static final long MOST_MINUTE_DOCUMENTS = 100_000;

    private final ReportBuilder.Documents documents;
    private final ZoneId zone;

    RangeReader(ReportBuilder.Documents documents, ZoneId zone) {
        this.documents = documents;
        this.zone = zone;
    }

    /**
     * @param unclipped is given every hour whole
     * @return what is to be said of the ends
     */
    List<Caveat> read(Period range, Detail detail, PeriodTally tally, Consumer<Document> unclipped) {
        Period hours = range.wholeHours();
        Map<Long, Map<String, EdgeHour>> edges = new TreeMap<>();
        for (long end : List.of(range.from(), range.to())) {
            if (end != Window.startOf(end)) {
                edges.put(Window.startOf(end), new TreeMap<>());
            }
        }
        // Clipping needs the queries, which an outline lacks.
        documents.read(hours, edges.isEmpty() ? detail : Detail.FULL, document -> {
            unclipped.accept(document);
            long start = document.window().start();
            Map<String, EdgeHour> clusters = edges.get(start);
            if (clusters == null || isAboutRing(document)) {
                tally.accept(document);
            } else {
                clusters.computeIfAbsent(document.window().cluster(), unused -> new EdgeHour(start, range))
                        .add(document);
            }
        });
        List<Caveat> caveats = new ArrayList<>();
        edges.forEach((start, clusters) -> clip(start, clusters, tally, caveats));
        return caveats;
    }

    private static boolean isAboutRing(Document document) {
        return document instanceof TopologyWindow
                || (document instanceof FindingWindow finding && Faults.describesRing(finding));
    }

    private void clip(long start, Map<String, EdgeHour> clusters, PeriodTally tally, List<Caveat> caveats) {
        long most = clusters.values().stream().mapToLong(EdgeHour::tables).sum() * Window.MILLIS / Axis.MINUTE;
        String whole = "The hour from " + Phrases.minute(start, zone)
                + " is counted whole, though it lies only partly in this period, because ";
        if (most > MOST_MINUTE_DOCUMENTS) {
            clusters.values().forEach(hour -> hour.readWhole(tally));
            caveats.add(new Caveat(
                    "",
                    Caveat.Kind.RANGE,
                    whole + "it has too many tables to be read by the minute. Choose one cluster for exact figures."));
            return;
        }
        if (most > 0) {
            documents.read(new Period(start, start + Window.MILLIS), Detail.MINUTES, document -> {
                EdgeHour hour = clusters.get(document.window().cluster());
                if (hour != null
                        && document instanceof MinuteWindow minute
                        && minute.window().start() == start) {
                    hour.add(minute);
                }
            });
        }
        clusters.forEach((cluster, hour) -> {
            if (hour.hasItsMinutes()) {
                hour.readClipped(tally, tally.estimated::add);
            } else {
                hour.readWhole(tally);
                caveats.add(new Caveat(
                        cluster,
                        Caveat.Kind.RANGE,
                        whole + "its minutes are not stored. They are kept for a shorter time than hours."));
            }
        });
    }
}
