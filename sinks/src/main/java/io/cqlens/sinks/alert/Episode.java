package io.cqlens.sinks.alert;

import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.Severity;
import io.cqlens.core.schema.TableName;
import io.cqlens.report.ownership.Faults;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * One stretch of a problem, from its first sighting until it is over. It is stored as JSON under these names.
 *
 * @param end null while it lasts
 */
record Episode(
        Topic topic, Start start, Course course, @Nullable End end) {
    /** How long a finding must be absent to be new again. A weekly job's bad query is not news each week. */
    static final Duration MEMORY = Duration.ofDays(8);

    /**
     * What an episode is about.
     *
     * @param key the pseudonym of one hot key of the finding, or empty
     * @param symptom that of one of the finding's queries, or null
     */
    record Topic(
            String cluster,
            TableName table,
            String finding,
            String key,
            @Nullable Symptom symptom) {
        static Topic of(FindingWindow hour) {
            return new Topic(hour.window().cluster(), Faults.subject(hour), Faults.id(hour), "", null);
        }

        Topic ofKey(String pseudonym) {
            return new Topic(cluster, table, finding, pseudonym, null);
        }

        Topic of(Symptom suffered) {
            return new Topic(cluster, table, finding, "", suffered);
        }

        String id() {
            return finding + (key.isEmpty() ? "" : "-" + key) + (symptom == null ? "" : "-" + symptom);
        }

        /** After this long without a sighting, the next one starts a new episode whether or not the last recovered. */
        long quietMillis() {
            return (symptom != null ? Duration.ofHours(2) : key.isEmpty() ? MEMORY : Duration.ofHours(6)).toMillis();
        }
    }

    /**
     * @param seen the first sighting, which names the episode
     * @param began when the problem began, or a little after that if it is not {@code exact}
     * @param noticed the server's time at the first sighting
     * @param returned whether the episode before it had recovered
     * @param failing whether it failed from the first, so that its failures need no alert of their own
     * @param onset for a symptom, what it was like
     */
    record Start(
            long seen,
            long began,
            boolean exact,
            long noticed,
            boolean returned,
            boolean failing,
            @Nullable Onset onset) {
        Start named(long earlier) {
            return new Start(earlier, began, exact, noticed, returned, failing, onset);
        }
    }

    /**
     * @param pause the longest recent time between two sightings, also across earlier episodes
     * @param pauseEnded when a pause of about that length was last seen
     * @param frequent whether it was ever so frequent that its absence means something
     */
    record Course(long lastSeen, long pause, long pauseEnded, Severity worst, boolean frequent) {
        Course followedBy(Course next, long gap) {
            long kept = next.lastSeen - pauseEnded > MEMORY.toMillis() ? 0 : pause;
            return new Course(
                    Math.max(lastSeen, next.lastSeen),
                    Math.max(kept, gap),
                    2 * gap >= kept ? next.lastSeen : pauseEnded,
                    worst.atLeast(next.worst) ? worst : next.worst,
                    frequent || next.frequent);
        }

        Course seenAt(long time) {
            return new Course(Math.max(lastSeen, time), pause, pauseEnded, worst, frequent);
        }
    }

    /** @param announced false if there is nothing to tell, as when later data withdrew the finding */
    record End(long at, boolean announced) {}

    Episode with(Course next) {
        return new Episode(topic, start, next, end);
    }

    /** Names the alert of its start. Release 0.1.0 recorded what it had sent under the same name. */
    String job() {
        return "alert/v1/" + topic.id() + "/" + start.seen();
    }
}
