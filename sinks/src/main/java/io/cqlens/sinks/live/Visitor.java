package io.cqlens.sinks.live;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whose data a request may see.
 *
 * @param teams for one who does not see all; empty if they have signed on and belong to no team
 */
record Visitor(boolean seesAll, List<String> teams) {
    static final Visitor DATABASE_TEAM = new Visitor(true, List.of());

    /** The team to show for the one that was asked for, where an empty name stands for all. Null if it is refused. */
    @Nullable
    String choose(String asked) {
        if (seesAll || teams.contains(asked)) {
            return asked;
        }
        return asked.isEmpty() && !teams.isEmpty() ? teams.get(0) : null;
    }
}
