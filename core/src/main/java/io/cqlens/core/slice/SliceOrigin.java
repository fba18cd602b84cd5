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
 */
public record SliceOrigin(
        Source source,
        Segment segment,
        long secretId,
        @Nullable Placement placement) {
    public static SliceOrigin of(EventBatch batch) {
        return new SliceOrigin(batch.source(), batch.segment(), batch.secretId(), batch.placement());
    }

    String file() {
        return segment.file();
    }

    Scope scope() {
        return placement == null
                ? new Scope("", source.kind().forKeys(), secretId, 0)
                : new Scope(placement.datacenter(), source.kind().forKeys(), secretId, placement.nodes());
    }
}
