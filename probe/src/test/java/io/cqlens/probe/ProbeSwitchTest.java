package io.cqlens.probe;

import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.probe.ring.RingFile;
import io.cqlens.probe.ring.RingWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProbeSwitchTest {
    static final class Node implements ProbeSwitch.Hook {
        final List<String> lines = new ArrayList<>();
        RingWriter ring;
        Consumer<Throwable> onFault;

        @Override
        public String host() {
            return "";
        }

        @Override
        public void attach(RingWriter writer, Consumer<Throwable> faults) {
            assertThat(ring)
                    .as("a second listener would count every request twice")
                    .isNull();
            ring = writer;
            onFault = faults;
        }

        @Override
        public void detach() {
            ring = null;
        }

        @Override
        public void log(boolean trouble, String line) {
            lines.add((trouble ? "WARN " : "INFO ") + line);
        }
    }

    @TempDir
    Path root;

    private final Node node = new Node();

    @Test
    void aMissingDirectoryIsOneLineAndTheProbeStartsOnceItIsThere() throws IOException {
        ProbeSwitch power = in(root.resolve("later"));
        check(power);
        assertThat(node.ring).isNull();
        assertThat(node.lines).singleElement().asString().matches("WARN .* is off: .*later is not a directory.*");

        Files.createDirectory(root.resolve("later"));
        check(power);
        assertThat(node.ring).isNotNull();
        assertThat(node.lines).hasSize(2).last().asString().matches("INFO .* is on: .*requests.ring, 1 MiB");
    }

    @Test
    void theOffFileSwitchesItOffAndOnWithTheSameRing() throws IOException {
        ProbeSwitch power = in(root);
        check(power);
        RingWriter first = node.ring;

        Files.createFile(root.resolve("off"));
        check(power);
        assertThat(node.ring).isNull();

        Files.delete(root.resolve("off"));
        check(power);
        assertThat(node.ring).isNotNull().isSameAs(first);
        assertThat(node.lines).hasSize(3).allMatch(line -> line.startsWith("INFO"));
    }

    @Test
    void aFaultOnARequestsThreadIsOneLineWithoutItsMessageAndLastsUntilItIsSwitched() throws IOException {
        ProbeSwitch power = in(root);
        check(power);

        node.onFault.accept(new IllegalStateException("zq7"));
        node.onFault.accept(new OutOfMemoryError());
        check(power);
        assertThat(node.ring).isNull();
        assertThat(node.lines)
                .hasSize(2)
                .last()
                .asString()
                .contains("WARN", "IllegalStateException at io.cqlens.probe.ProbeSwitchTest")
                .doesNotContain("zq7");

        Files.createFile(root.resolve("off"));
        check(power);
        Files.delete(root.resolve("off"));
        check(power);
        assertThat(node.ring).isNotNull();
    }

    @Test
    void theListenerThrowsNothingAndStopsAtItsFirstFault() throws IOException {
        List<Throwable> faults = new ArrayList<>();
        try (RingFile ring = RingFile.open(root, 1 << 20, "")) {
            var listener = new RequestListener(ring.writer(), faults::add);

            listener.prepareFailure(null, "SELECT", null, new RuntimeException());
            listener.batchFailure(null, null, null, null, null, null, new RuntimeException());
        }

        assertThat(faults).hasSize(1);
    }

    @Test
    void aDeletedRingIsMadeAnew() throws IOException {
        ProbeSwitch power = in(root);
        check(power);
        RingWriter first = node.ring;

        Files.delete(root.resolve("requests.ring"));
        check(power);

        assertThat(node.ring).isNotNull().isNotSameAs(first);
        assertThat(root.resolve("requests.ring")).exists();
    }

    @ParameterizedTest
    @NullSource
    @ValueSource(strings = {"", "/ring,mib=0", "/ring,mib=1025", "/ring,mib=", "/ring,size=1", ",mib=1"})
    void badOptionsAreRefused(String options) {
        assertThat(ProbeOptions.parse(options)).isNull();
    }

    private ProbeSwitch in(Path directory) {
        return new ProbeSwitch(ProbeOptions.parse(directory + ",mib=1"), node);
    }

    /** Looking again must change nothing. */
    private static void check(ProbeSwitch power) throws IOException {
        for (int i = 0; i < 3; i++) {
            power.check();
        }
    }
}
