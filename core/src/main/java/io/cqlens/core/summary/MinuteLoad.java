package io.cqlens.core.summary;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.cqlens.core.event.TableStats;
import io.cqlens.core.stored.Stored;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a table's queries did in one minute, and what the nodes said of the table then.
 *
 * @param evidence by {@link EvidenceTally#id}
 */
@JsonFormat(shape = JsonFormat.Shape.ARRAY)
@Stored("queries evidence stats")
public record MinuteLoad(
        Queries queries,
        Map<String, EvidenceTally> evidence,
        @Nullable TableStats stats) {
    public MinuteLoad {
        evidence = Merge.compact(evidence);
    }

    public static final MinuteLoad NONE = new MinuteLoad(new Queries(Map.of()), Map.of(), null);

    /** @param ranked by shape id with its {@link Tiers tier} */
    public record Queries(Map<String, ShapeMinute> ranked) {
        public Queries {
            ranked = Merge.compact(ranked);
        }
    }

    /** By shape id. */
    public Map<String, ShapeMinute> shapes() {
        return Tiers.byName(queries.ranked(), ShapeMinute::plus);
    }

    public MinuteLoad withoutExecutions() {
        return new MinuteLoad(
                new Queries(Maps.transformValues(queries.ranked(), ShapeMinute::withoutExecutions)), evidence, stats);
    }

    static MinuteLoad sum(List<MinuteLoad> parts) {
        Map<String, EvidenceTally> evidence = new TreeMap<>();
        TableStats stats = null;
        for (MinuteLoad part : parts) {
            part.evidence.forEach((id, tally) -> evidence.merge(id, tally, EvidenceTally::plus));
            if (part.stats != null) {
                stats = stats == null ? part.stats : stats.max(part.stats);
            }
        }
        return new MinuteLoad(
                new Queries(Tiers.sum(
                        Lists.transform(parts, part -> part.queries.ranked()),
                        ShapeMinute::plus,
                        Limits.SHAPES,
                        shape -> shape)),
                evidence,
                stats);
    }
}
