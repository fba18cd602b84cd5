package io.cqlens.core.slice;

/** How a request counts where a node has more than one of the probe, FQL and an audit log. */
public enum Admission {
    COUNTED,
    /** An audit record of a request that FQL also holds. It gives only its role and client. */
    PAIRED,
    /** An FQL record of a request that the audit log has already counted. Only the rules that need FQL see it. */
    LATE,
    /** The probe and another log both hold it, and it has been counted from the other of the two. It gives nothing. */
    REPEATED
}
