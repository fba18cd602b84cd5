package io.cqlens.probe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.probe.ring.RingFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Starts the probe in a JVM of its own, where it cannot work. The program must run on, with one line from it. */
@Timeout(60)
class ProbeTest {
    /** Stands for the node: it has the thread that the probe waits for, and ends once the probe has given up. */
    public static final class Program {
        public static void main(String[] arguments) throws InterruptedException {
            Thread.currentThread().setName("COMMIT-LOG-ALLOCATOR");
            Probe.premain(arguments[0]);
            for (Thread thread : Thread.getAllStackTraces().keySet()) {
                if (thread.getName().equals("cqlens-probe")) {
                    thread.join();
                }
            }
            System.out.println("still serving");
        }

        private Program() {}
    }

    /** Prints what the switch logs. */
    public static final class Switching {
        public static void main(String[] arguments) throws IOException {
            var node = new ProbeSwitchTest.Node();
            var power = new ProbeSwitch(ProbeOptions.parse(arguments[0]), node);
            power.check();
            power.check();
            node.lines.forEach(System.out::println);
        }

        private Switching() {}
    }

    @TempDir
    Path root;

    @Test
    void anUnknownVersionOfCassandra() throws Exception {
        assertThat(run("", Program.class, release("5.1-beta1"), root.toString()))
                .satisfiesExactly(
                        line -> assertThat(line).contains("WARN", "is off: it knows", "not 5.1-beta1"),
                        line -> assertThat(line).isEqualTo("still serving"));
        assertThat(root.resolve("requests.ring")).doesNotExist();
    }

    @Test
    void aKnownVersionThatLacksWhatTheProbeCalls() throws Exception {
        assertThat(run("", Program.class, release("5.0.99"), root.toString()))
                .satisfiesExactly(
                        line -> assertThat(line).contains("WARN", "is off: it failed with", "NoClassDefFoundError"),
                        line -> assertThat(line).isEqualTo("still serving"));
    }

    @Test
    void aProgramThatIsNotCassandra() throws Exception {
        assertThat(run("", Program.class, root, root.toString()))
                .containsExactly("cqlens probe is off: this program is not Apache Cassandra", "still serving");
    }

    @Test
    void aDirectoryThatRunsOutOfRoomIsLeftEmpty() throws Exception {
        assertThat(run("ulimit -f 512;", Switching.class, root, root + ",mib=8"))
                .singleElement()
                .asString()
                .contains("WARN", "is off: File too large");
        assertThat(root).isEmptyDirectory();
    }

    @Test
    void aDirectoryThatAnotherNodeUses() throws Exception {
        try (RingFile first = RingFile.open(root, 1 << 20, "")) {
            assertThat(run("", Switching.class, root, root + ",mib=2"))
                    .singleElement()
                    .asString()
                    .contains("WARN", "is off: another node writes to this directory");
            assertThat(first.isInPlace()).isTrue();
        }
    }

    private Path release(String version) throws IOException {
        Path config = Files.createDirectories(root.resolve("release/org/apache/cassandra/config"));
        Files.writeString(config.resolve("version.properties"), "CassandraVersion=" + version);
        return root.resolve("release");
    }

    /** On this test's class path without Cassandra. */
    private static List<String> run(String limit, Class<?> main, Path classes, String options) throws Exception {
        String classPath = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !entry.contains("cassandra-all"))
                .collect(Collectors.joining(File.pathSeparator, classes + File.pathSeparator, ""));
        var builder = new ProcessBuilder(
                        "sh",
                        "-c",
                        limit + " exec \"$@\"",
                        "sh",
                        System.getProperty("java.home") + "/bin/java",
                        "-XX:-UsePerfData",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        classPath,
                        main.getName(),
                        options)
                .redirectErrorStream(true);
        builder.environment().remove("JAVA_TOOL_OPTIONS");
        builder.environment().put("LC_ALL", "C");
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output.lines().toList();
    }
}
