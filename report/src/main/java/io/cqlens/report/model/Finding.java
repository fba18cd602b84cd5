package io.cqlens.report.model;

import io.cqlens.core.document.Confidence;
import io.cqlens.core.document.Position;
import io.cqlens.core.document.Severity;
import io.cqlens.core.document.Timing;
import io.cqlens.core.rules.RuleTrait;
import io.cqlens.core.rules.all.Rules;
import io.cqlens.core.schema.TableName;
import io.cqlens.report.ownership.Mute;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A finding over a period. One that is resolved or has no data holds the figures of the last period that showed it.
 *
 * @param cost an estimate: executions times replicas touched
 * @param roles requests by role, busiest first
 * @param clients requests by client address, for the busiest few
 * @param callersInferred whether roles and clients are those of the same shapes, and so only may be responsible
 * @param mute the mute that matches, even if it has expired
 * @param change null in a report that is compared with nothing
 * @param trend the count at each step of {@link Report#hours()}
 * @param time that of its queries; not known if it is about only a small part of their requests
 * @param estimated whether its counts are a share of those of an hour that lies only partly in the period
 * @param stop null unless the logs show that it has stopped
 * @param fixed whether it stopped within a period of the store, and so calls for no action
 * @param keyspaces those that a fault of the racks affects; empty for any other finding
 */
public record Finding(
        String id,
        String cluster,
        String rule,
        Severity severity,
        Confidence confidence,
        TableName table,
        String tableKey,
        @Nullable String query,
        List<String> shapes,
        long count,
        long failed,
        long cost,
        long firstSeen,
        long lastSeen,
        @Nullable Position sample,
        String message,
        String fix,
        List<BusyKey> keys,
        Map<String, Long> roles,
        Map<String, Long> clients,
        boolean callersInferred,
        @Nullable String team,
        @Nullable Mute mute,
        boolean muted,
        @Nullable Change change,
        long[] trend,
        Timing time,
        boolean estimated,
        @Nullable Stop stop,
        boolean fixed,
        List<String> keyspaces)
        implements Owned {

    /** What is still happening comes before all that is fixed. */
    static final Comparator<Finding> WORST_FIRST = Comparator.comparing(Finding::fixed)
            .thenComparing(Finding::severity)
            .thenComparing(TimeRank.of(Finding::time, Finding::cost))
            .thenComparing(Comparator.comparingLong(Finding::cost).reversed())
            .thenComparing(Finding::rule)
            .thenComparing(finding -> finding.table().toString())
            .thenComparing(Finding::id);

    /** @param previousCount the count of the last earlier period that showed it, or 0 */
    public record Change(Lifecycle state, long previousCount) {}

    /**
     * The end of a finding. The timings have totals, but no percentiles.
     *
     * @param at when it was last seen
     * @param before its queries while it held; null if they are not known
     * @param after the same queries since then; null if they are not known
     */
    public record Stop(
            long at, @Nullable Timing before, @Nullable Timing after) {}

    /** Whether its count is of the events that nodes logged, and its keys have no counts. */
    public boolean countsLoggedEvents() {
        return Rules.has(rule, RuleTrait.COUNTS_LOGGED_EVENTS);
    }

    public boolean is(Lifecycle state) {
        return change != null && change.state() == state;
    }

    /** Whether it calls for action. */
    public boolean isOpen() {
        return !muted && !fixed;
    }

    /** Those that succeeded and those that failed. */
    public long requests() {
        return count + failed;
    }

    /** The first line of the fix, which is prose. */
    public String advice() {
        return fix.split("\n", 2)[0];
    }

    /** The rest of the fix, if there is any. */
    public @Nullable String fixCql() {
        int end = fix.indexOf('\n');
        return end < 0 ? null : fix.substring(end + 1);
    }

    /** The table or keyspace, or the cluster for a finding about all of it. */
    public String subject() {
        return table.equals(TableName.NONE) ? "cluster " + cluster : table.toString();
    }
}
