package io.cqlens.sinks.elasticsearch;

import io.cqlens.core.error.BadInputException;
import io.cqlens.core.error.UnreachableException;
import io.cqlens.report.ownership.Ownership;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/**
 * Writes the documents in the dead-letter topic to the store. Each goes under the version that it was published with,
 * so the store itself refuses one that it has, or has a later revision of. The topic is left as it is.
 */
public final class DeadLetterReplay {
    /**
     * What became of the letters.
     *
     * @param superseded those of which the store had the same revision or a later one
     * @param refused those that the store does not take now, by its answer
     * @param expired those older than the store's retention, which may have deleted a later revision since
     * @param foreign those that hold no document
     * @param newer those in the format of a later release
     */
    public record Result(
            long written, long superseded, Map<String, Long> refused, long expired, long foreign, long newer) {}

    private final SearchStore store;
    private final Ownership teams;

    private final Map<String, Long> refused = new TreeMap<>();
    private long written;
    private long superseded;
    private long expired;
    private long foreign;
    private long newer;

    private DeadLetterReplay(SearchStore store, Ownership teams) {
        this.store = store;
        this.teams = teams;
    }

    /** Makes one pass, and returns when what it wrote is visible to searches. */
    public static Result run(SinkTopics topics, SearchStore store, Ownership teams) {
        var replay = new DeadLetterReplay(store, teams);
        try (var reader = new TopicReader(topics, topics.deadLetters())) {
            List<TopicPartition> partitions = reader.partitions();
            if (partitions.isEmpty()) {
                throw new BadInputException(
                        "Kafka has no topic " + topics.deadLetters() + ": check kafka.topic_prefix");
            }
            reader.read(partitions, replay::write);
        } catch (KafkaException e) {
            throw new UnreachableException("Cannot read the topic " + topics.deadLetters() + ": " + e.getMessage(), e);
        }
        if (replay.written > 0) {
            store.refresh();
        }
        return new Result(
                replay.written, replay.superseded, replay.refused, replay.expired, replay.foreign, replay.newer);
    }

    private void write(ConsumerRecords<byte[], byte[]> letters) {
        List<Revision> revisions = new ArrayList<>();
        for (ConsumerRecord<byte[], byte[]> letter : letters) {
            try {
                Optional<Revision> revision = Revision.in(letter);
                if (revision.isEmpty()) {
                    foreign++;
                } else if (revision.get()
                        .published()
                        .isBefore(store.retainedSince(revision.get().document()))) {
                    expired++;
                } else {
                    revisions.add(revision.get());
                }
            } catch (BadInputException newerFormat) {
                newer++;
            }
        }
        for (WriteResult result : store.write(revisions, teams)) {
            switch (result.outcome()) {
                case WRITTEN -> written++;
                case SUPERSEDED -> superseded++;
                case RETRY, REJECTED -> refused.merge(result.describe(), 1L, Long::sum);
            }
        }
    }
}
