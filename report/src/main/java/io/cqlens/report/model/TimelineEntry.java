package io.cqlens.report.model;

import io.cqlens.core.document.ChangeKind;
import io.cqlens.core.document.ChangeWindow;
import io.cqlens.core.schema.TableName;
import io.cqlens.core.summary.Merge;
import io.cqlens.report.ownership.Ownership;
import java.util.Comparator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Something that changed in one minute.
 *
 * @param shape the id of the query that changed; empty if it is not known. That of a schema change is no listed query.
 * @param key the pseudonym of a key that turned hot, or else empty
 * @param roles requests by role, busiest first
 * @param clients requests by client address, for the busiest few
 */
public record TimelineEntry(
        ChangeKind kind,
        long at,
        String cluster,
        TableName table,
        String shape,
        String query,
        String key,
        String message,
        Map<String, Long> roles,
        Map<String, Long> clients,
        @Nullable String team)
        implements Owned {
    static final Comparator<TimelineEntry> IN_ORDER = Comparator.comparingLong(TimelineEntry::at)
            .thenComparing(TimelineEntry::place, ClusterTable.BY_NAME)
            .thenComparing(TimelineEntry::kind)
            .thenComparing(TimelineEntry::query)
            .thenComparing(TimelineEntry::key);

    static TimelineEntry of(ChangeWindow change, Ownership ownership) {
        String cluster = change.window().cluster();
        Map<String, Long> roles = change.callers().roles();
        return new TimelineEntry(
                change.kind(),
                change.at(),
                cluster,
                change.table(),
                change.shape(),
                change.query(),
                change.key(),
                change.message(),
                Merge.busiest(roles, roles.size()),
                Merge.busiest(change.callers().clients(), FindingTally.CLIENTS_SHOWN),
                ownership.team(cluster, change.table(), roles.keySet()));
    }
}
