package io.cqlens.sinks.alert;

import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.Severity;
import io.cqlens.core.rules.topology.TopologyRules;
import io.cqlens.report.model.Audience;
import io.cqlens.report.model.Selection;
import io.cqlens.report.ownership.Destination;
import io.cqlens.report.ownership.Ownership;
import io.cqlens.report.ownership.Recipients;
import io.cqlens.report.ownership.Team;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Decides who is told of an alert.
 *
 * @param databaseTeam the owner of findings about racks and replication
 */
public record AlertRouter(List<AlertRoute> routes, Ownership ownership, Recipients databaseTeam) {
    boolean wants(FindingWindow hour) {
        return routes.stream().anyMatch(route -> route.matches(hour, hour.severity()));
    }

    /** The alert as each destination gets it. One that a route names sees all of it, even if it is also a team's. */
    Map<Destination, Alert> route(Alert alert) {
        Map<Destination, Alert> copies = new LinkedHashMap<>();
        for (AlertRoute route : routes) {
            // A recovery goes to all who were told of the problem, so it is routed by the worst severity that the
            // problem had.
            Severity severity = alert.isRecovery()
                    ? alert.episode().course().worst()
                    : alert.hour().severity();
            if (route.matches(alert.hour(), severity) && (route.recoveries() || !alert.isRecovery())) {
                route.recipients().destinations().forEach(destination -> copies.put(destination, alert));
                if (route.team()) {
                    addOwner(alert, copies);
                }
            }
        }
        return copies;
    }

    private void addOwner(Alert alert, Map<Destination, Alert> copies) {
        if (TopologyRules.includes(alert.finding().rule())) {
            databaseTeam.destinations().forEach(destination -> copies.put(destination, alert));
        }
        for (Team team : Selection.keep(
                ownership.teams(), team -> team.name().equals(alert.finding().team()))) {
            Alert own = alert.shownTo(new Audience(team.name(), ownership));
            team.recipients().destinations().forEach(destination -> copies.putIfAbsent(destination, own));
        }
    }
}
