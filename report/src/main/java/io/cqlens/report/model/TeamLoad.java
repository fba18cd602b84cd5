package io.cqlens.report.model;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Sets;
import io.cqlens.core.document.Timing;
import io.cqlens.report.ownership.Ownership;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a team's queries add up to.
 *
 * @param team null for what no team owns
 * @param findings those that call for action
 * @param requests every page of a read and every failure counted
 */
public record TeamLoad(@Nullable String team, long findings, long requests, long failed, Timing time) {
    /** Most time first. */
    static List<TeamLoad> of(List<Finding> findings, List<Query> queries) {
        ListMultimap<String, Finding> open =
                Multimaps.index(Selection.keep(findings, Finding::isOpen), Selection::teamName);
        ListMultimap<String, Query> owned = Multimaps.index(queries, Selection::teamName);
        // Where time does not tell teams apart, the one with the worse finding stays ahead.
        return Sets.union(open.keySet(), owned.keySet()).stream()
                .map(name -> new TeamLoad(
                        name.equals(Ownership.UNOWNED) ? null : name,
                        open.get(name).size(),
                        owned.get(name).stream().mapToLong(Query::requests).sum(),
                        owned.get(name).stream().mapToLong(Query::failed).sum(),
                        Query.timeOf(owned.get(name))))
                .sorted(TimeRank.of(TeamLoad::time, team -> team.time().isKnown() ? team.requests() : 0))
                .toList();
    }
}
