package io.cqlens.report.model;

import static java.util.Objects.requireNonNull;

import io.cqlens.core.document.RoleLoad;
import io.cqlens.core.event.ClientApp;
import java.util.List;
import java.util.Map;

/**
 * A role of one cluster, with what it sent.
 *
 * @param load the sum over its queries
 * @param timed whether a log gave the time of any of them
 * @param measured if not, the time is a lower bound
 * @param estimated whether failures or time of a query that other roles sent too were divided by requests
 * @param queries most time first
 * @param clients requests by address, busiest first: lower bounds, since each query names only its busiest clients
 * @param apps the software of its connections
 * @param teams those that own its queries
 */
public record Caller(
        String cluster,
        String role,
        RoleLoad load,
        boolean timed,
        boolean measured,
        boolean estimated,
        List<Query> queries,
        Map<String, Long> clients,
        List<ClientApp> apps,
        List<String> teams,
        Series series) {
    /** Its part of one of its queries. */
    public RoleLoad loadOf(Query query) {
        return requireNonNull(query.byRole().get(role)).load();
    }
}
