package io.cqlens.core.summary;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.google.common.collect.Lists;
import io.cqlens.core.document.Ids;
import io.cqlens.core.document.Position;
import io.cqlens.core.event.Evidence;
import io.cqlens.core.event.EvidenceKind;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.ReadSignature;
import io.cqlens.core.stored.Stored;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The events of one kind, table and read that the nodes logged in one minute.
 *
 * @param nodes by node
 * @param sample the place of the first
 * @param keys the largest size by partition, for the few with the largest
 */
@Stored("kind detail read nodes largest first last sample keys")
public record EvidenceTally(
        EvidenceKind kind,
        String detail,
        @Nullable ReadSignature read,
        Map<String, OnNode> nodes,
        long largest,
        long first,
        long last,
        Position sample,
        Map<String, Long> keys) {
    private static final int KEYS = 8;

    /**
     * What each of a node's two logs held. {@code debug.log} repeats {@code system.log}, and either may be missing or
     * arrive late, so both are counted and the one that holds more stands for the minute.
     */
    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    @Stored("systemCount systemTotal debugCount debugTotal")
    public record OnNode(long systemCount, long systemTotal, long debugCount, long debugTotal) {
        OnNode plus(OnNode other) {
            return new OnNode(
                    systemCount + other.systemCount,
                    systemTotal + other.systemTotal,
                    debugCount + other.debugCount,
                    debugTotal + other.debugTotal);
        }

        public long count() {
            return Math.max(systemCount, debugCount);
        }

        long total() {
            return Math.max(systemTotal, debugTotal);
        }
    }

    public static EvidenceTally of(Evidence event, LogKind log, long time, Position place) {
        var counts = log == LogKind.DEBUG
                ? new OnNode(0, 0, event.count(), event.total())
                : new OnNode(event.count(), event.total(), 0, 0);
        return new EvidenceTally(
                event.kind(),
                event.detail(),
                event.read(),
                Map.of(place.node(), counts),
                event.largest(),
                time,
                time,
                place,
                event.key() == 0 ? Map.of() : Map.of(Ids.hex(event.key()), event.largest()));
    }

    /** The same for tallies that can be added. */
    public String id() {
        return read == null
                ? Ids.of(kind.ordinal(), detail)
                : Ids.of(
                        kind.ordinal(),
                        detail,
                        read.describe(),
                        read.cut(),
                        Lists.transform(
                                read.where(),
                                one -> one.column() + " " + one.operator().ordinal()));
    }

    public EvidenceTally plus(EvidenceTally other) {
        boolean earlier =
                first != other.first ? first < other.first : Position.LOG_ORDER.compare(sample, other.sample) < 0;
        return new EvidenceTally(
                kind,
                detail,
                read,
                Merge.maps(nodes, other.nodes, OnNode::plus),
                Math.max(largest, other.largest),
                Math.min(first, other.first),
                Math.max(last, other.last),
                earlier ? sample : other.sample,
                largestKeys(keys, other.keys));
    }

    public long count() {
        return nodes.values().stream().mapToLong(OnNode::count).sum();
    }

    public long total() {
        return nodes.values().stream().mapToLong(OnNode::total).sum();
    }

    public static Map<String, Long> largestKeys(Map<String, Long> one, Map<String, Long> other) {
        return Merge.busiest(Merge.maps(one, other, Math::max), KEYS);
    }
}
