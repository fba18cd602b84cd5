package io.cqlens.probe.ring;

/**
 * The layout of one request in the ring, in big-endian order. A name is a short with its length and then UTF-8. A later
 * release may append fields without a new {@link RingHeader#VERSION}, and readers pass over them.
 *
 * <pre>
 * long   when it started, or when it failed, in epoch milliseconds
 * byte   QUERY, EXECUTE, PREPARE, or the kind of batch
 * byte   flags
 * byte   the protocol's code for its consistency level, or -1
 * int    the page size, or -1
 * long   the client's write timestamp, or NO_TIMESTAMP
 * int    how many milliseconds it took, or -1
 * int    the rows that a SELECT returned
 * int    the protocol's error code, or SUCCEEDED
 * name   the start of the error's message
 * name   the connection's keyspace
 * short  the client's port
 * short  the length of the next six fields together
 * name   the client's address, as 4 or 16 bytes
 * name   the role; the driver's name and version; the application's name and version
 * int    the number of statements, and for each:
 *   int    the length of its text, and then the text
 *   int    the number of its values, or NO_VALUES, and for each:
 *     int    its length and then its bytes; or NULL; or SIZE_ONLY, an int with its size and an int with its elements
 * </pre>
 */
public final class RecordFormat {
    public static final int QUERY = 0;
    public static final int EXECUTE = 1;
    public static final int PREPARE = 2;
    public static final int LOGGED_BATCH = 3;
    public static final int UNLOGGED_BATCH = 4;
    public static final int COUNTER_BATCH = 5;

    /** A flag: the request continues a paged read. */
    public static final int LATER_PAGE = 1;

    /** A flag: it was a lightweight transaction whose condition did not hold. */
    public static final int NOT_APPLIED = 2;

    /** A flag: its statements are left out, because they do not fit in a frame. */
    public static final int TOO_LARGE = 4;

    public static final long NO_TIMESTAMP = Long.MIN_VALUE;
    public static final int SUCCEEDED = -1;
    public static final int NO_VALUES = -1;
    public static final int NULL = -1;
    public static final int SIZE_ONLY = -2;

    private RecordFormat() {}
}
