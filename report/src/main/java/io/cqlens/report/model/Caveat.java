package io.cqlens.report.model;

/**
 * Something that limits how far a report can be trusted.
 *
 * @param place the table or cluster that it concerns, and so which teams see it; no cluster for the whole report
 */
public record Caveat(ClusterTable place, Kind kind, String text) {
    /** In the order in which caveats are shown. */
    public enum Kind {
        /** So much of a log is unparsed or skipped that the result must not pass a check. */
        UNREAD,
        /** Logs are still being analysed. */
        UNFINISHED,
        /** Two clusters go by one name. */
        MIXED_CLUSTERS,
        /** A log has stopped and not resumed. */
        NOT_LOGGING,
        /** An edit of the configuration is not in use. */
        CONFIGURATION,
        /** The period shown is an old one, because nothing newer is stored. */
        OLD_TRAFFIC,
        /** The range that was asked for has no record, or an hour at its end is counted whole. */
        RANGE,
        /** A cluster gave only its nodes' own logs or statistics. */
        NO_QUERY_LOG,
        /** It limits what the topology rules say. */
        TOPOLOGY,
        OTHER,
        /** Text in a linted file looks like CQL and was not judged. */
        NOT_CHECKED
    }

    public Caveat(String cluster, Kind kind, String text) {
        this(ClusterTable.wholeCluster(cluster), kind, text);
    }

    public Caveat(String cluster, String text) {
        this(cluster, Kind.OTHER, text);
    }

    public String cluster() {
        return place.cluster();
    }

    /** Whether it puts the whole result in doubt, and so comes before everything else. */
    public boolean leads() {
        return kind.compareTo(Kind.NOT_LOGGING) <= 0;
    }
}
