package io.cqlens.sinks.elasticsearch;

import com.google.common.collect.Comparators;
import io.cqlens.core.error.BadInputException;
import java.time.Duration;

/**
 * The search server and what cqlens keeps in it.
 *
 * @param indexPrefix the start of every index, alias and template name
 * @param retention how long an index is kept after the last write to it
 * @param minuteRetention the same for the indices of minutes
 */
public record SearchSettings(Endpoint endpoint, String indexPrefix, Duration retention, Duration minuteRetention) {
    public static final String DEFAULT_PREFIX = "cqlens";
    public static final Duration DEFAULT_RETENTION = Duration.ofDays(90);
    private static final Duration DEFAULT_MINUTE_RETENTION = Duration.ofDays(14);

    public SearchSettings {
        checkPrefix(indexPrefix);
        if (Comparators.min(retention, minuteRetention).compareTo(Duration.ofDays(1)) < 0) {
            throw new BadInputException("The retention of Elasticsearch indices must be at least one day");
        }
    }

    /** Keeps minutes for the default time, but no longer than the hours. */
    public SearchSettings(Endpoint endpoint, String indexPrefix, Duration retention) {
        this(endpoint, indexPrefix, retention, Comparators.min(retention, DEFAULT_MINUTE_RETENTION));
    }

    public SearchSettings withMinuteRetention(Duration kept) {
        return new SearchSettings(endpoint, indexPrefix, retention, kept);
    }

    /** The defaults, for a server that needs no credentials. */
    public static SearchSettings of(String url) {
        return new SearchSettings(Endpoint.of(url), DEFAULT_PREFIX, DEFAULT_RETENTION);
    }

    public SearchSettings withPrefix(String prefix) {
        return new SearchSettings(endpoint, prefix, retention, minuteRetention);
    }

    /** Retention deletes by this prefix, so a wildcard or a comma in it would reach other people's indices. */
    public static void checkPrefix(String prefix) {
        if (!prefix.matches("[a-z0-9][a-z0-9_.-]{0,99}")) {
            throw new BadInputException("The index prefix must start with a small letter or a digit, and hold at most"
                    + " 100 small letters, digits, '-', '_' and '.'");
        }
    }
}
