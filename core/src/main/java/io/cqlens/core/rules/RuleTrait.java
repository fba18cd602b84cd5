package io.cqlens.core.rules;

/** What sets a rule apart for alerts, {@code lint} or {@code reveal}, so that none of them has to know its id. */
public enum RuleTrait {
    /** Its fault lies in the racks, so its findings on all the keyspaces of a cluster are shown as one. */
    ABOUT_RACKS,
    /** Each new key of a finding is an alert. Rules whose keys rotate by design, such as time buckets, lack this. */
    ALERTS_FOR_EACH_KEY,
    /** Its findings count prepares, where other rules count executions. */
    COUNTS_PREPARES,
    /** A table rule that can suspect a fault from the text of the writes alone, so {@code lint} runs it. */
    SUSPECTS_FROM_TEXT,
    /** Its message gives a share of sampled rows, and its count is all the writes of the kind that it is about. */
    SAMPLES_ROWS,
    /** Its fault lies in stored data and shows only now and then, so an alert never calls it recovered. */
    OUTLASTS_SIGHTINGS,
    /** It reports that a shape is slow or fails, and not why. */
    MEASURES_HARM,
    /** It names a reason why a shape could be slow or fail, so its finding takes in that of a rule that measures this. */
    NAMES_CAUSE,
    /** Its findings count the events that nodes logged, where other rules count requests. */
    COUNTS_LOGGED_EVENTS
}
