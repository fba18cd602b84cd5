package io.cqlens.testkit;

import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The probe's jar, for a node to load. */
public final class ProbeJar {
    private static final String ENTRY_POINT = "io.cqlens.probe.Probe";

    private ProbeJar() {}

    /** The JVM option that loads the probe from this JVM's class path, with these options of its own. */
    public static String option(String options) {
        Path location;
        try {
            location = Path.of(Class.forName(ENTRY_POINT)
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
        } catch (ClassNotFoundException | URISyntaxException e) {
            throw new IllegalStateException("The probe is not on the class path", e);
        }
        return "-javaagent:" + (Files.isDirectory(location) ? pack(location) : location) + "=" + options;
    }

    /** A build that stops before {@code package} has only the classes. */
    private static Path pack(Path classes) {
        Path manifest = Io.write(classes.resolveSibling("unpackaged.mf"), "Premain-Class: " + ENTRY_POINT + "\n");
        Path jar = classes.resolveSibling("unpackaged.jar");
        Io.run(List.of(Io.tool(Io.JAVA_HOME, "jar"), "cfm", "" + jar, "" + manifest, "-C", "" + classes, "."));
        return jar;
    }
}
