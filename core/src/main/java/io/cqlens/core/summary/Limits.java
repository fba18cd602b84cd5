package io.cqlens.core.summary;

/** The caps on what is kept for one table in one hour. Each counts the entries of {@link Tiers}. */
final class Limits {
    /** Query shapes, and findings of one statement rule. */
    static final int SHAPES = 2000;
    /** Roles or client addresses of one shape. */
    static final int NAMES = 256;
    /** Kinds of write that the TTL rules compare. */
    static final int FORMS = 512;
    /** Shapes named behind a table finding. */
    static final int SHAPES_OF_FINDING = 16;

    /** Changes to the table's definition. */
    static final int SCHEMA_CHANGES = 256;

    /** Pairs of a shape and a client in one minute. */
    static final int MINUTE_CALLERS = 16;

    /** Roles of one shape in one minute. */
    static final int MINUTE_ROLES = 32;

    private Limits() {}
}
