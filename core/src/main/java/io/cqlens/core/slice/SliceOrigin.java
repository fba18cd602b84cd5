package io.cqlens.core.slice;

import io.cqlens.core.event.EventBatch;
import io.cqlens.core.event.Placement;
import io.cqlens.core.event.Segment;
import io.cqlens.core.event.Source;
import io.cqlens.core.summary.Scope;
import org.jspecify.annotations.Nullable;

/**
 * Where a slice's records come from.
 *
 * @param secretId identifies the secret behind the pseudonyms
 * @param placement null where the ring is not known
 * @param scope follows from the others, as its id does. Every minute of every table refers to both, so they are made once
 */
public record SliceOrigin(
        Source source,
        Segment segment,
        long secretId,
        @Nullable Placement placement,
        Scope scope,
        String scopeId) {
    public SliceOrigin(Source source, Segment segment, long secretId, @Nullable Placement placement) {
        this(
                source,
                segment,
                secretId,
                placement,
                scopeOf(source, secretId, placement),
                scopeOf(source, secretId, placement).id());
    }

    public static SliceOrigin of(EventBatch batch) {
        return new SliceOrigin(batch.source(), batch.segment(), batch.secretId(), batch.placement());
    }

    String file() {
        return segment.file();
    }

    private static Scope scopeOf(Source source, long secretId, @Nullable Placement placement) {
        return placement == null
                ? new Scope("", source.kind().forKeys(), secretId, 0)
                : new Scope(placement.datacenter(), source.kind().forKeys(), secretId, placement.nodes());
    }
}
