package io.cqlens.sinks.alert;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.cqlens.sinks.alert.Episode.Course;
import io.cqlens.sinks.alert.Episode.Start;
import io.cqlens.sinks.alert.Episode.Topic;
import io.cqlens.sinks.elasticsearch.StateRecords;
import io.cqlens.sinks.elasticsearch.StateRecords.Entry;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.commons.io.function.Uncheck;

/** Tells a problem that goes on from one that has come back. All instances agree, as the store keeps the answer. */
final class Episodes {
    private static final String PREFIX = "episode/v1/";

    /** A method such as {@code isEmpty()} is not a field to store. */
    static final ObjectMapper JSON = new ObjectMapper()
            .setVisibility(PropertyAccessor.IS_GETTER, JsonAutoDetect.Visibility.NONE)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

    /** A sighting that changes nothing else is recorded no more often than this. */
    private static final long RECORD_EVERY = Duration.ofMinutes(20).toMillis();

    /** A shorter time between two sightings is only the rhythm of the pipeline. */
    private static final long SHORTEST_PAUSE = Duration.ofMinutes(3).toMillis();

    /** An episode stays in memory this long after its end, to see a relapse, and to announce the end even if a server dies. */
    private static final long AFTERMATH = Duration.ofMinutes(65).toMillis();

    private final StateRecords records;
    private final Map<Topic, Episode> known = new HashMap<>();
    private final Map<Topic, Long> sightings = new HashMap<>();
    private boolean loaded;

    Episodes(StateRecords records) {
        this.records = records;
    }

    /** Reads the stored episodes at first, and forgets those that are long over. */
    void refresh(long now) {
        if (!loaded) {
            records.list(PREFIX).stream()
                    .map(Episodes::parse)
                    .forEach(episode -> known.putIfAbsent(episode.topic(), episode));
            loaded = true;
        }
        known.values()
                .removeIf(episode -> now - AFTERMATH
                        > (episode.end() == null
                                ? lastSeen(episode) + episode.topic().quietMillis()
                                : episode.end().at()));
        sightings.keySet().retainAll(known.keySet());
    }

    /** The episodes that last or have just ended. */
    List<Episode> current() {
        return List.copyOf(known.values());
    }

    Optional<Episode> of(Topic topic) {
        return Optional.ofNullable(known.get(topic));
    }

    /** It may be later than the sighting that is recorded. */
    long lastSeen(Episode episode) {
        return Math.max(episode.course().lastSeen(), sightings.getOrDefault(episode.topic(), 0L));
    }

    /**
     * Records a sighting, and returns the episode that it belongs to. That has ended if the sighting came late.
     *
     * @param superseded picks an episode that this sighting must not continue
     * @param start makes the start of a new episode, given the one before
     */
    Episode sight(
            Topic topic, Course sighting, Predicate<Episode> superseded, Function<Optional<Episode>, Start> start) {
        long seen = sighting.lastSeen();
        Long previous = sightings.get(topic);
        Episode episode = known.get(topic);
        if (episode == null
                || previous == null
                || seen - previous >= SHORTEST_PAUSE
                || isNews(episode, sighting)
                || superseded.test(episode)) {
            episode = update(topic, stored -> {
                if (stored.isEmpty()) {
                    Start first = start.apply(stored);
                    return new Episode(
                            topic, first.named(startInRelease1(topic, seen).orElse(seen)), sighting, null);
                }
                Episode last = stored.get();
                long absence = seen - last.course().lastSeen();
                if (last.end() != null && (absence <= 0 || seen < last.end().at() - SHORTEST_PAUSE)) {
                    return last;
                }
                long gap = last.end() != null
                        ? absence
                        : previous == null ? absence - RECORD_EVERY : Math.min(absence, seen - previous);
                Course course =
                        last.course().followedBy(sighting, gap < SHORTEST_PAUSE || gap > topic.quietMillis() ? 0 : gap);
                return last.end() == null && absence <= topic.quietMillis() && !superseded.test(last)
                        ? last.with(course)
                        : new Episode(
                                topic,
                                start.apply(stored),
                                new Course(
                                        seen, course.pause(), course.pauseEnded(), sighting.worst(), course.frequent()),
                                null);
            });
        }
        sightings.merge(topic, seen, Math::max);
        return episode;
    }

    private static boolean isNews(Episode episode, Course sighting) {
        Course course = episode.course();
        return sighting.lastSeen() - course.lastSeen() >= (episode.end() == null ? RECORD_EVERY : 1)
                || !course.worst().atLeast(sighting.worst())
                || (sighting.frequent() && !course.frequent());
    }

    /** Changes an episode as it is stored now, unless another instance has ended it or started the next. */
    Episode change(Episode episode, UnaryOperator<Episode> change) {
        return update(episode.topic(), stored -> {
            Episode last = stored.orElse(episode);
            return last.end() == null && last.job().equals(episode.job()) ? change.apply(last) : last;
        });
    }

    private Episode update(Topic topic, Function<Optional<Episode>, Episode> change) {
        String key = PREFIX + topic.id();
        while (true) {
            Optional<Entry> entry = records.get(key);
            Optional<Episode> last = entry.map(Episodes::parse);
            Episode next = change.apply(last);
            String text = JSON.valueToTree(next).toString();
            if (last.equals(Optional.of(next))
                    || (entry.isEmpty() ? records.create(key, text) : records.replace(entry.get(), text)).isPresent()) {
                known.put(topic, next);
                return next;
            }
        }
    }

    /** Release 0.1.0 kept an episode as its first and last sighting. An upgrade must not repeat the alerts that it sent. */
    private Optional<Long> startInRelease1(Topic topic, long seen) {
        return records.get("alert/v1/" + topic.id())
                .map(entry -> entry.value().split(" "))
                .filter(times -> seen - Long.parseLong(times[1]) <= topic.quietMillis())
                .map(times -> Long.parseLong(times[0]));
    }

    private static Episode parse(Entry entry) {
        return Uncheck.get(() -> JSON.readValue(entry.value(), Episode.class));
    }
}
