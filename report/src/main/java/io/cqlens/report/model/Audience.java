package io.cqlens.report.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.cqlens.core.document.Callers;
import io.cqlens.core.event.Statement;
import io.cqlens.core.text.Numbers;
import io.cqlens.core.wire.Definitions;
import io.cqlens.report.ownership.Ownership;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Whom a row is shown to. A team's own row can still hold something of another team: a batch that also writes to its
 * tables, or its role among the callers. A team is shown that they exist, and not their names.
 *
 * @param team null for the database team, which sees everything
 */
public record Audience(@Nullable String team, Ownership ownership) {
    /** Stands for the roles that other teams list. */
    public static final String OTHER_TEAMS = "(other teams)";

    private static final String BATCH = "BATCH ";

    public Finding finding(Finding row) {
        Callers callers = callers(row.cluster(), new Callers(row.roles(), row.clients()));
        return new Finding(
                row.id(),
                row.cluster(),
                row.rule(),
                row.severity(),
                row.confidence(),
                row.table(),
                row.tableKey(),
                row.query() == null
                        ? null
                        : text(row.cluster(), row.query(), row.roles().keySet()),
                row.shapes(),
                row.count(),
                row.failed(),
                row.cost(),
                row.firstSeen(),
                row.lastSeen(),
                row.sample(),
                row.message(),
                row.fix(),
                row.keys().stream().map(key -> key(row.cluster(), key)).toList(),
                callers.roles(),
                callers.clients(),
                row.callersInferred(),
                row.team(),
                row.mute(),
                row.muted(),
                row.change(),
                row.trend(),
                row.time(),
                row.estimated(),
                row.stop(),
                row.fixed(),
                row.keyspaces());
    }

    public BusyKey key(String cluster, BusyKey key) {
        Callers callers = callers(cluster, new Callers(key.roles(), key.clients()));
        return new BusyKey(
                key.id(),
                key.count(),
                key.share(),
                key.perSecond(),
                key.replicas(),
                key.firstSeen(),
                key.lastSeen(),
                callers.roles(),
                callers.clients(),
                key.value());
    }

    /** No log says which address belongs to which role, so the addresses go where another team's role is among them. */
    public Callers callers(String cluster, Callers all) {
        Map<String, Long> roles = renamed(cluster, all.roles(), Long::sum);
        return roles.containsKey(OTHER_TEAMS) ? new Callers(roles, Map.of()) : all;
    }

    /** A query's text, in which a batch keeps only its statements on the team's own tables. */
    public String text(String cluster, String query, Collection<String> roles) {
        if (team == null || !query.endsWith("APPLY BATCH")) {
            return query;
        }
        List<Statement> members = Definitions.shape(query.getBytes(UTF_8)).statements();
        Collection<String> ownRoles =
                roles.stream().filter(role -> !isOfAnother(cluster, role)).toList();
        List<Statement> own =
                Selection.keep(members, member -> team.equals(ownership.team(cluster, member.table(), ownRoles)));
        if (own.size() == members.size()) {
            return query;
        }
        return query.substring(0, query.indexOf(BATCH) + BATCH.length())
                + own.stream().map(member -> member.text() + "; ").collect(joining())
                + "/* and " + Numbers.count(members.size() - own.size(), "statement")
                + " outside this team's tables */ APPLY BATCH";
    }

    Query query(Query row) {
        Map<String, Query.RoleUse> roles = renamed(row.cluster(), row.byRole(), Audience::sum);
        return row.shownAs(
                text(row.cluster(), row.query(), row.byRole().keySet()),
                row.share(),
                roles,
                roles.containsKey(OTHER_TEAMS) ? Map.of() : row.clients());
    }

    TimelineEntry change(TimelineEntry row) {
        Callers callers = callers(row.cluster(), new Callers(row.roles(), row.clients()));
        return new TimelineEntry(
                row.kind(),
                row.at(),
                row.cluster(),
                row.table(),
                row.shape(),
                text(row.cluster(), row.query(), row.roles().keySet()),
                row.key(),
                row.message(),
                callers.roles(),
                callers.clients(),
                row.team());
    }

    LoggedHarm harm(LoggedHarm row) {
        return new LoggedHarm(
                row.id(),
                row.cluster(),
                row.table(),
                row.kind(),
                row.detail(),
                row.read(),
                row.count(),
                row.total(),
                row.largest(),
                row.firstSeen(),
                row.lastSeen(),
                row.sample(),
                row.nodes(),
                row.shapes(),
                renamed(row.cluster(), row.roles(), Long::sum),
                row.keys(),
                row.trend(),
                row.team());
    }

    private <V> Map<String, V> renamed(String cluster, Map<String, V> byRole, BinaryOperator<V> sum) {
        Map<String, V> shown = new LinkedHashMap<>();
        byRole.forEach((role, value) -> shown.merge(isOfAnother(cluster, role) ? OTHER_TEAMS : role, value, sum));
        return shown;
    }

    private boolean isOfAnother(String cluster, String role) {
        return team != null && ownership.isRoleOfAnother(team, cluster, role);
    }

    private static Query.RoleUse sum(Query.RoleUse one, Query.RoleUse other) {
        var series = new Series.Sum();
        series.add(one.series());
        series.add(other.series());
        return new Query.RoleUse(one.load().plus(other.load()), one.estimated() || other.estimated(), series.total());
    }
}
