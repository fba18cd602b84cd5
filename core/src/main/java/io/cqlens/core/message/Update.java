package io.cqlens.core.message;

import io.cqlens.core.document.SourceWindow;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.stored.Stored;
import io.cqlens.core.summary.TableSlice;
import io.cqlens.core.summary.Violations;
import org.jspecify.annotations.Nullable;

/** What the first stage sends to the judge. Updates add up the same in any order, but one node's stay in sequence. */
public sealed interface Update {
    /** The Kafka key. The judge weighs each table against what all the nodes of its cluster logged. */
    String cluster();

    /**
     * One table's part of a slice, with what the statement rules found in it.
     *
     * @param slice the slice's id; a later revision replaces an earlier one
     */
    @Stored(as = "Summary", value = "cluster slice stage sums violations")
    record TableUpdate(String cluster, String slice, Slice.Stage stage, TableSlice sums, Violations violations)
            implements Update {}

    /**
     * A node logged traffic in a minute.
     *
     * @param datacenter null if the node knows no ring
     */
    @Stored(as = "Logged", value = "cluster datacenter log node minute")
    record NodeMinute(String cluster, @Nullable String datacenter, LogKind log, String node, long minute)
            implements Update {}

    /** What has been read from one log, ready to be stored. */
    @Stored(as = "Read", value = "source")
    record SourceUpdate(SourceWindow source) implements Update {
        @Override
        public String cluster() {
            return source.window().cluster();
        }
    }

    /** A ring to run the topology rules on. */
    @Stored(as = "Surveyed", value = "snapshot")
    record RingUpdate(ClusterSnapshot snapshot) implements Update {
        @Override
        public String cluster() {
            return snapshot.cluster();
        }
    }
}
