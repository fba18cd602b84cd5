package io.cqlens.report.ownership;

import java.net.URI;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * An accepted finding: it stays listed, but neither alerts nor fails a run.
 *
 * @param until the last day on which it holds, or null if it has no end
 * @param ticket where the work on it is tracked
 */
public record Mute(
        Target target,
        String reason,
        @Nullable LocalDate until,
        @Nullable URI ticket) {
    /** The findings that a mute is for. */
    public sealed interface Target {}

    public record OneFinding(String id) implements Target {
        @Override
        public String toString() {
            return "finding " + id;
        }
    }

    /**
     * @param table a {@code keyspace.table} glob
     * @param cluster a glob
     */
    public record RuleOnTables(String rule, String table, String cluster) implements Target {
        @Override
        public String toString() {
            return rule + " on " + table;
        }
    }

    public boolean holdsOn(LocalDate day) {
        return until == null || !day.isAfter(until);
    }
}
