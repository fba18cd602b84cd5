package io.cqlens.sinks.delivery;

/** Why a notification is sent. Of the alerts that share one, the kind that comes first here names it. */
public enum NotificationKind {
    /** A known finding's query has started to fail. */
    FAILING,
    /** A known finding's query has slowed down. */
    SLOWER,
    /** A finding that had recovered is back. */
    RETURNED,
    NEW,
    /** A finding has stopped, or its query no longer fails or is quick again. It never shares a notification with a problem. */
    RECOVERED,
    WEEKLY
}
