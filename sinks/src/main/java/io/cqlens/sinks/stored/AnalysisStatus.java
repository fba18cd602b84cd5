package io.cqlens.sinks.stored;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.cqlens.report.model.Caveat;
import io.cqlens.report.model.Period;
import io.cqlens.report.model.Phrases;
import io.cqlens.sinks.elasticsearch.StateRecords;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A server's last statement of whether the store holds everything that the agents have sent.
 *
 * @param time when it said so
 * @param running false if it said so as it stopped
 * @param inventoryProblems by cluster, why the inventory file is not the one in use
 * @param configurationProblem why the configuration file is not the one in use, or null
 */
public record AnalysisStatus(
        long time,
        boolean running,
        boolean caughtUp,
        Map<String, String> inventoryProblems,
        @Nullable String configurationProblem) {
    /** How often a running server writes the status again. */
    public static final Duration RENEWAL = Duration.ofMinutes(1);

    private static final long TRUSTED_MILLIS = RENEWAL.multipliedBy(5).toMillis();
    private static final String KEY = "analysis/v1/status";
    private static final ObjectMapper JSON =
            new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

    /** Returns false if another server wrote at the same moment. */
    public boolean saveTo(StateRecords records) {
        String value = JSON.valueToTree(this).toString();
        return records.get(KEY)
                .map(old -> records.replace(old, value))
                .orElseGet(() -> records.create(KEY, value))
                .isPresent();
    }

    static Optional<AnalysisStatus> read(StateRecords records) {
        return records.get(KEY).map(entry -> {
            try {
                return JSON.readValue(entry.value(), AnalysisStatus.class);
            } catch (JsonProcessingException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    List<Caveat> caveats(Period period, Clock clock) {
        List<Caveat> caveats = new ArrayList<>();
        boolean current = running && clock.millis() - time < TRUSTED_MILLIS;
        // A server that was killed, or that cannot write to the store, leaves a status that still says it runs.
        boolean lapsed = running && !current && period.to() > time;
        if (!caughtUp || lapsed) {
            caveats.add(new Caveat(
                    "",
                    Caveat.Kind.UNFINISHED,
                    current
                            ? "Logs are still being analysed, so counts are partial, and findings may yet appear or be"
                                    + " withdrawn."
                            : "These results may be partial: the analysis has not been heard from since "
                                    + Phrases.time(time, clock.getZone())
                                    + ". Check that cqlens server or cqlens run is up and can write to the store."));
        }
        if (current && configurationProblem != null) {
            caveats.add(new Caveat(
                    "",
                    Caveat.Kind.CONFIGURATION,
                    "The changed configuration cannot be used, so the last good one still applies: "
                            + configurationProblem));
        }
        inventoryProblems.forEach((cluster, problem) -> caveats.add(new Caveat(
                cluster,
                Caveat.Kind.TOPOLOGY,
                "The changed inventory cannot be used, so the last good one still applies: " + problem)));
        return caveats;
    }
}
