package io.cqlens.core.production;

import com.google.common.collect.Maps;
import io.cqlens.core.document.Callers;
import io.cqlens.core.text.Numbers;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How often production runs what a finding is about.
 *
 * @param shapes the ids of the production queries that were counted, busiest first
 * @param query the text of the busiest, or null if there is none
 * @param seconds the time that the logs cover; with several clusters, the longest
 * @param perSecond the mean over that time, added up over the clusters
 */
public record ProductionUse(
        Match match,
        List<String> shapes,
        @Nullable String query,
        long executions,
        long seconds,
        double perSecond,
        List<String> teams,
        List<String> roles) {
    public enum Match {
        /** The same shape. */
        SHAPE,
        /** Queries that restrict and write the same columns of the same table. */
        STRUCTURE,
        /** All queries of the table, for a finding that is about no one query. */
        TABLE,
        /** The queries that use what a migration drops. */
        USE,
        NONE
    }

    private static final int NAMES_SHOWN = 5;

    /** The sentence that a finding's message gains. */
    public String sentence() {
        return switch (match) {
            case SHAPE, USE -> "In production it " + often();
            case STRUCTURE -> "In production a query of the same structure " + often();
            case TABLE -> "In production a query on this table " + often();
            case NONE -> "It was not seen in " + Numbers.duration(seconds) + " of production traffic";
        };
    }

    /** Such as "runs 4 times a second (380 times in 90 seconds)". */
    public String often() {
        if (executions == 0) {
            return "is prepared, but did not run in " + Numbers.duration(seconds);
        }
        String total = Numbers.count(executions, "time") + " in " + Numbers.duration(seconds);
        // One run says little of a rate.
        return executions == 1
                ? "ran once in " + Numbers.duration(seconds)
                : "runs " + Numbers.rate(perSecond) + " (" + total + ")";
    }

    /** A result names a query's roles without their counts, so each is given the same. */
    public Callers callers() {
        return new Callers(Maps.toMap(roles, role -> 1L), Map.of());
    }

    /** Such as "team checkout; role shop_app", or empty if the traffic names neither. */
    public String owner() {
        return Stream.of(named("team", teams), named("role", roles))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("; "));
    }

    private static String named(String noun, List<String> names) {
        return names.isEmpty() ? "" : noun + (names.size() == 1 ? " " : "s ") + Numbers.some(names, NAMES_SHOWN);
    }
}
