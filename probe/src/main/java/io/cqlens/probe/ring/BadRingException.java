package io.cqlens.probe.ring;

import java.io.IOException;

/** A file that cannot be read as a ring. The message is worded to follow the file's name. */
public final class BadRingException extends IOException {
    private static final long serialVersionUID = 1L;

    private final boolean otherVersion;

    private BadRingException(String message, boolean otherVersion) {
        super(message);
        this.otherVersion = otherVersion;
    }

    static BadRingException damaged() {
        return new BadRingException("is damaged or incomplete", false);
    }

    static BadRingException ofVersion(int version) {
        return new BadRingException(
                "is a probe's ring of version " + version + ", and this cqlens reads version " + RingHeader.VERSION
                        + "; use the probe and the agent of one release",
                true);
    }

    /** If not, the probe may only be in the middle of making the file. */
    public boolean isOfOtherVersion() {
        return otherVersion;
    }
}
