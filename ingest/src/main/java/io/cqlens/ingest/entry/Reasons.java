package io.cqlens.ingest.entry;

/** The codes under which unreadable records and lost logs are counted. */
public final class Reasons {
    public static final String DAMAGED_RECORD = "damaged-record";
    public static final String DAMAGED_FILE = "damaged-file";
    public static final String HALF_WRITTEN = "half-written-record";
    public static final String CUT_SHORT = "statement-cut-short";
    public static final String TOO_LARGE = "record-too-large";
    public static final String UNKNOWN_LAYOUT = "unknown-layout";
    public static final String NO_STATEMENT = "no-statement-logged";
    public static final String UNREADABLE_FILE = "unreadable-file";
    public static final String EXPANSION_LIMIT = "expansion-limit";
    public static final String DELETED_UNREAD = "deleted-unread";
    public static final String DELETED_AT_ROLL = "deleted-at-roll";
    public static final String OVERWRITTEN = "overwritten";

    private Reasons() {}
}
