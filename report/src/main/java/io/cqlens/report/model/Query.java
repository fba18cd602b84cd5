package io.cqlens.report.model;

import com.google.common.collect.Maps;
import io.cqlens.core.document.ProbeCounts;
import io.cqlens.core.document.RoleLoad;
import io.cqlens.core.document.Timing;
import io.cqlens.core.schema.TableName;
import java.util.Collection;
import java.util.Comparator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A line of the query digest.
 *
 * @param share its part of all executions in its cluster, or in a team's report of the team's own
 * @param cost an estimate: executions times replicas touched
 * @param consistency executions by level, most used first
 * @param byRole what each role sent, busiest first
 * @param clients requests by client address, for the busiest few
 * @param firstSeen 0 if that is not known
 * @param probe null if the probe counted none of its requests
 */
public record Query(
        String cluster,
        TableName table,
        String shape,
        String query,
        String kind,
        long executions,
        double share,
        long pages,
        long failed,
        long prepares,
        long bytes,
        long cost,
        Map<String, Long> consistency,
        Map<String, RoleUse> byRole,
        Map<String, Long> clients,
        long firstSeen,
        long lastSeen,
        Timing time,
        @Nullable ProbeCounts probe,
        Series series,
        @Nullable String team)
        implements Owned {
    public static final Comparator<Query> HEAVIEST_FIRST = TimeRank.of(Query::time, Query::executions)
            .thenComparing(Comparator.comparingLong(Query::executions).reversed())
            .thenComparing(Query::cluster)
            .thenComparing(Query::query)
            .thenComparing(query -> query.table().toString());

    /**
     * One role's part of a query.
     *
     * @param estimated whether failures or time that several roles had together were divided by their requests
     */
    public record RoleUse(RoleLoad load, boolean estimated, Series series) {}

    /** The same figures, as one audience is shown them. */
    Query shownAs(String text, double part, Map<String, RoleUse> roles, Map<String, Long> addresses) {
        return new Query(
                cluster,
                table,
                shape,
                text,
                kind,
                executions,
                part,
                pages,
                failed,
                prepares,
                bytes,
                cost,
                consistency,
                roles,
                addresses,
                firstSeen,
                lastSeen,
                time,
                probe,
                series,
                team);
    }

    /** Requests by role, busiest first. */
    public Map<String, Long> roles() {
        return Maps.transformValues(byRole, use -> use.load().requests());
    }

    /** Every page of a read and every failure counted. */
    public long requests() {
        return pages + failed;
    }

    /** Whether it is on a system keyspace, or is the USE with which a driver opens each connection. */
    public boolean isSystem() {
        return TableName.isSystemKeyspace(table.keyspace()) || query.startsWith("USE ");
    }

    static Timing timeOf(Collection<Query> queries) {
        var sum = new Timing.Sum();
        queries.forEach(query -> sum.add(query.time()));
        return sum.total();
    }
}
