package io.cqlens.probe;

import io.cqlens.probe.ring.RingFile;
import io.cqlens.probe.ring.RingHeader;
import io.cqlens.probe.ring.RingWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Turns the probe on and off by what its directory holds, and logs one line for each change. After a fault it stays off
 * until someone has switched it off and on, so that a fault cannot repeat by itself.
 */
final class ProbeSwitch {
    /** What the switch needs of Cassandra. */
    interface Hook {
        /** The node's address, or empty. */
        String host();

        /** Has every request from now on written to the ring. */
        void attach(RingWriter ring, Consumer<Throwable> onFault);

        /** Does nothing unless it is attached. */
        void detach();

        void log(boolean trouble, String line);
    }

    private final ProbeOptions options;
    private final Path offFile;
    private final Hook hook;
    private @Nullable RingFile ring;
    private boolean attached;
    private String lastLine = "";
    private volatile @Nullable Throwable fault;

    ProbeSwitch(ProbeOptions options, Hook hook) {
        this.options = options;
        this.hook = hook;
        offFile = options.directory.resolve(RingHeader.OFF_FILE);
    }

    /** Looks at the directory once. Only one thread may call it. */
    void check() throws IOException {
        if (ring != null && !ring.isInPlace()) {
            detach();
            ring.close();
            ring = null;
        }
        Throwable known = fault;
        if (!Files.isDirectory(options.directory)) {
            turnOff(true, options.directory + " is not a directory; the probe starts once it is");
            fault = null;
        } else if (Files.exists(offFile)) {
            turnOff(false, offFile + " exists; delete it to turn the probe on");
            fault = null;
        } else if (known != null) {
            turnOffAfter(known);
        } else if (!attached) {
            try {
                turnOn();
            } catch (Throwable e) {
                fault = e;
                turnOffAfter(e);
            }
        }
    }

    private void turnOn() throws IOException {
        if (ring == null) {
            ring = RingFile.open(options.directory, options.bytes, hook.host());
        }
        ring.writer().markPause();
        hook.attach(ring.writer(), first -> fault = fault == null ? first : fault);
        attached = true;
        log(
                false,
                "cqlens probe is on: " + options.directory.resolve(RingHeader.FILE_NAME) + ", " + (options.bytes >> 20)
                        + " MiB");
    }

    private void turnOffAfter(Throwable cause) {
        turnOff(true, describe(cause) + "; to try again, create " + offFile + " and delete it two seconds later");
    }

    private void turnOff(boolean trouble, String why) {
        detach();
        log(trouble, Probe.OFF + why);
    }

    private void detach() {
        hook.detach();
        attached = false;
    }

    private void log(boolean trouble, String line) {
        if (!line.equals(lastLine)) {
            lastLine = line;
            hook.log(trouble, line);
        }
    }

    /** The message of anything but a file's error could quote a request, so only its place is given. */
    static String describe(Throwable fault) {
        if (fault instanceof IOException) {
            return fault.getClass() == IOException.class ? String.valueOf(fault.getMessage()) : fault.toString();
        }
        StackTraceElement[] stack = fault.getStackTrace();
        return "it failed with " + fault.getClass().getName() + (stack.length == 0 ? "" : " at " + stack[0]);
    }
}
