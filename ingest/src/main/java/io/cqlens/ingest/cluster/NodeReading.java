package io.cqlens.ingest.cluster;

import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.Event;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Observation;
import io.cqlens.core.event.Segment;
import io.cqlens.core.event.Source;
import io.cqlens.core.redact.Request;
import io.cqlens.core.redact.Secret;
import io.cqlens.core.reveal.ReplayedLogs.Logged;
import io.cqlens.core.slice.SliceOrigin;
import io.cqlens.core.topology.ReplicaMap;
import io.cqlens.ingest.entry.LogEntry;
import java.util.List;

/**
 * What one node's virtual tables said when they were asked.
 *
 * @param address the node's address in the ring
 * @param problem why some of them could not be read, as a line for the user; else empty
 */
public record NodeReading(String address, List<Observation> observations, String problem) {
    /** Each reading stands for a file of its own, with one record. */
    public Logged asLogged(String cluster, String node, long time, Secret secret, ClusterView view) {
        ReplicaMap ring = view.replicas();
        var origin = new SliceOrigin(
                new Source(cluster, node, LogKind.STATS),
                new Segment(time, "system_views"),
                secret.id(),
                ring == null ? null : ring.placement(address));
        Envelope envelope = LogEntry.ignored(1, time).envelope();
        return new Logged(origin, Request.ofReadings(envelope, observations), Event.observed(envelope, observations));
    }
}
