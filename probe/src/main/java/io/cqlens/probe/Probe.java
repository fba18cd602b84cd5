package io.cqlens.probe;

import java.io.IOException;
import java.io.InputStream;
import java.util.Properties;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The entry point of {@code -javaagent}. An exception here would stop the JVM, and Cassandra has not yet set up its
 * logging or read its configuration. So all the work is left to a thread that waits for both.
 */
public final class Probe {
    static final String OFF = "cqlens probe is off: ";

    private static final Pattern KNOWN_VERSION = Pattern.compile("(?:4\\.0|4\\.1|5\\.0)(?:[.-].*)?");
    private static final String VERSION_FILE = "org/apache/cassandra/config/version.properties";

    /** Cassandra starts this thread after its logging and configuration, and seconds before it takes clients. */
    private static final String EARLY_THREAD = "COMMIT-LOG-ALLOCATOR";

    private static final long START_CHECK_MILLIS = 50;

    /** If that thread has not been seen by then, this release names it otherwise. */
    private static final long LONGEST_START_MILLIS = 60_000;

    private static final long CHECK_MILLIS = 500;

    private Probe() {}

    public static void premain(@Nullable String arguments) {
        try {
            Thread thread = new Thread(() -> run(arguments), "cqlens-probe");
            thread.setDaemon(true);
            thread.start();
        } catch (Throwable fault) {
            System.err.println(OFF + fault);
        }
    }

    /** Lets nothing escape, since Cassandra answers some uncaught errors by stopping the node. */
    private static void run(@Nullable String arguments) {
        ProbeSwitch.Hook hook = null;
        try {
            String version = cassandraVersion();
            if (version == null) {
                System.err.println(OFF + "this program is not Apache Cassandra");
                return;
            }
            boolean known = KNOWN_VERSION.matcher(version).matches();
            awaitStart();
            ProbeOptions options = ProbeOptions.parse(arguments);
            if (!known || options == null) {
                log(true, OFF + (known ? ProbeOptions.USAGE : "it knows Cassandra 4.0, 4.1 and 5.0, not " + version));
                return;
            }
            hook = new CassandraHook();
            ProbeSwitch power = new ProbeSwitch(options, hook);
            while (true) {
                power.check();
                Thread.sleep(CHECK_MILLIS);
            }
        } catch (Throwable fault) {
            giveUp(hook, fault);
        }
    }

    private static void giveUp(ProbeSwitch.@Nullable Hook hook, Throwable fault) {
        try {
            if (hook != null) {
                hook.detach();
            }
            log(true, OFF + ProbeSwitch.describe(fault));
        } catch (Throwable another) {
            System.err.println(OFF + fault.getClass().getName());
        }
    }

    static void log(boolean trouble, String line) {
        if (trouble) {
            LoggerFactory.getLogger(Probe.class).warn(line);
        } else {
            LoggerFactory.getLogger(Probe.class).info(line);
        }
    }

    /** Read from a resource, because asking one of Cassandra's classes would initialise it ahead of its time. */
    private static @Nullable String cassandraVersion() throws IOException {
        try (InputStream in = ClassLoader.getSystemResourceAsStream(VERSION_FILE)) {
            Properties properties = new Properties();
            if (in != null) {
                properties.load(in);
            }
            return properties.getProperty("CassandraVersion");
        }
    }

    private static void awaitStart() throws InterruptedException {
        for (long waited = 0; waited < LONGEST_START_MILLIS && !hasStarted(); waited += START_CHECK_MILLIS) {
            Thread.sleep(START_CHECK_MILLIS);
        }
    }

    private static boolean hasStarted() {
        ThreadGroup all = Thread.currentThread().getThreadGroup();
        while (all.getParent() != null) {
            all = all.getParent();
        }
        Thread[] threads = new Thread[2 * all.activeCount()];
        int count = all.enumerate(threads);
        for (int i = 0; i < count; i++) {
            if (threads[i].getName().contains(EARLY_THREAD)) {
                return true;
            }
        }
        return false;
    }
}
