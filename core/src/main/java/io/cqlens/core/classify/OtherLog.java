package io.cqlens.core.classify;

import com.google.common.collect.Maps;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import io.cqlens.core.document.Ids;
import io.cqlens.core.document.SourceWindow;
import io.cqlens.core.document.Window;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.event.Source;
import io.cqlens.core.message.Slice;
import io.cqlens.core.slice.Timeline;
import io.cqlens.core.state.StateTable;
import io.cqlens.core.stored.Stored;
import io.cqlens.core.summary.BusyKeys;
import io.cqlens.core.summary.Channel;
import io.cqlens.core.summary.KeyMinute;
import io.cqlens.core.summary.Metric;
import io.cqlens.core.summary.RequestGroup;
import io.cqlens.core.summary.RowSample;
import io.cqlens.core.summary.ShapeTally;
import io.cqlens.core.summary.TableSlice;
import io.cqlens.core.summary.TimeRange;
import io.cqlens.core.summary.TimeRanges;
import io.cqlens.core.summary.Traffic;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Keeps two of a node's query logs from counting the same requests when they were not paired on the node, as happens if
 * two agents read them. A slice cannot be split, so one that overlaps what the other log has counted counts no traffic.
 */
public final class OtherLog {
    /** The times of one hour for which each of a node's logs has counted the traffic. */
    @Stored("fql audit probe")
    public record CountedTimes(TimeRanges fql, TimeRanges audit, TimeRanges probe) {
        static final CountedTimes NONE = new CountedTimes(TimeRanges.NONE, TimeRanges.NONE, TimeRanges.NONE);

        public List<TimeRange> of(LogKind kind) {
            return (kind == LogKind.FQL ? fql : kind == LogKind.PROBE ? probe : audit).list();
        }

        CountedTimes with(LogKind kind, TimeRanges ranges) {
            return new CountedTimes(
                    kind == LogKind.FQL ? ranges : fql,
                    kind == LogKind.AUDIT ? ranges : audit,
                    kind == LogKind.PROBE ? ranges : probe);
        }
    }

    private final ClassifierState state;

    OtherLog(ClassifierState state) {
        this.state = state;
    }

    public CountedTimes claims(Source source, long time) {
        return state.claims.get(id(source, time), CountedTimes.NONE);
    }

    /** Notes that a log counts the traffic of some times in the hour that holds {@code time}. */
    public void claim(Source source, long time, List<TimeRange> ranges) {
        CountedTimes known = claims(source, time);
        RangeSet<Long> own = TimeRange.setOf(known.of(source.kind()));
        ranges.forEach(range -> range.addTo(own, Timeline.SLACK_MILLIS));
        state.claims.put(id(source, time), known.with(source.kind(), new TimeRanges(TimeRange.listOf(own))));
    }

    /** The slice as it is to be counted. */
    Slice admit(Slice slice) {
        CountedTimes known = claims(slice.source(), slice.minute());
        LogKind kind = slice.source().kind();
        Set<Range<Long>> own = TimeRange.setOf(slice.counted()).asRanges();
        for (LogKind other : List.of(LogKind.PROBE, LogKind.FQL, LogKind.AUDIT)) {
            RangeSet<Long> counted = TimeRange.setOf(known.of(other));
            if (other != kind && own.stream().anyMatch(counted::intersects)) {
                return kind == LogKind.PROBE || other == LogKind.PROBE
                        ? keeping(slice, slice.read().asRepeated(), List.of(), List.of())
                        : withoutTraffic(slice, kind == LogKind.FQL);
            }
        }
        if (!slice.counted().isEmpty()) {
            claim(slice.source(), slice.minute(), slice.counted());
        }
        return slice;
    }

    private static Slice withoutTraffic(Slice slice, boolean fql) {
        List<RequestGroup> groups = slice.groups().stream()
                .filter(group -> fql || group.facts().outcome() == Outcome.FAILED)
                .map(group -> fql ? group.asAlreadyCounted() : group)
                .toList();
        return keeping(
                slice,
                slice.read().asPaired(),
                groups,
                slice.tables().stream().map(OtherLog::withoutTraffic).toList());
    }

    /** The same stretch of log, which holds only these and claims no time. */
    private static Slice keeping(Slice slice, SourceWindow read, List<RequestGroup> groups, List<TableSlice> tables) {
        return new Slice(
                slice.source(),
                slice.segment(),
                slice.first(),
                slice.last(),
                slice.stage(),
                slice.minute(),
                slice.placement(),
                read,
                List.of(),
                groups,
                tables);
    }

    /** Keeps what only an audit log tells: callers, failures, measured times, prepares and who changed the schema. */
    private static TableSlice withoutTraffic(TableSlice table) {
        Traffic all = table.traffic();
        Traffic kept = new Traffic(
                null,
                Long.MIN_VALUE,
                Maps.filterKeys(all.metrics(), metric -> metric == Metric.WITH_CALLERS || metric == Metric.PREPARES),
                Maps.transformValues(all.shapes(), ShapeTally::withoutExecutions),
                Map.of(),
                Map.of(),
                all.changes());
        Map<String, BusyKeys> prepares = Maps.transformValues(
                table.keys().scopes(),
                keys -> new BusyKeys(keys.scope(), Maps.filterKeys(keys.channels(), Channel.PREPARES::equals)));
        return new TableSlice(
                table.table(),
                kept,
                new KeyMinute(
                        table.keys().start(),
                        prepares,
                        table.keys().callers(),
                        table.keys().load().withoutExecutions()),
                RowSample.NONE);
    }

    private static String id(Source source, long time) {
        return Ids.of(source.cluster(), source.node()) + "/" + StateTable.sortable(Window.startOf(time));
    }
}
