package io.cqlens.core.document;

import io.cqlens.core.event.EvidenceKind;
import io.cqlens.core.schema.TableName;
import io.cqlens.core.stored.Stored;
import java.util.List;
import java.util.Map;

/**
 * One kind of harm that the nodes logged in one hour, for one table and one kind of read.
 *
 * @param table {@link TableName#NONE} for what concerns a whole node
 * @param detail such as the name of a guardrail, or empty
 * @param read the logged read in words, or empty
 * @param evidence an id that is the same in every hour
 * @param count the events, each once, whichever of a node's logs held it
 * @param total the sum of their sizes, in the unit of the kind
 * @param nodes the events by node, for the few that logged most
 * @param minutes those that have events, oldest first
 * @param shapes the ids of the query shapes that fit it
 * @param callers those of these shapes
 * @param keys the pseudonyms of the partitions with the largest sizes
 */
@Stored(
        as = "EvidenceWindow",
        value =
                "window evidence table kind detail read count total largest firstSeen lastSeen sample nodes minutes shapes callers keys")
public record EvidenceWindow(
        Window window,
        String evidence,
        TableName table,
        EvidenceKind kind,
        String detail,
        String read,
        long count,
        long total,
        long largest,
        long firstSeen,
        long lastSeen,
        Position sample,
        Map<String, Long> nodes,
        List<Minute> minutes,
        List<String> shapes,
        Callers callers,
        List<String> keys)
        implements Document {
    @Stored("start count total largest")
    public record Minute(long start, long count, long total, long largest) {}

    @Override
    public String subject() {
        return evidence;
    }
}
