package io.cqlens.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When ./cqlens builds and what it hands to Java, seen by recorders. .ci/check-archives runs it with the real two. */
class LauncherTest {
    private static final String LAUNCH = "cli/src/dist/lib/launch.sh";

    @TempDir
    Path directory;

    private Path checkout;
    private Path source;

    @BeforeEach
    void layOutACheckout() throws IOException {
        checkout = directory.resolve("my checkout");
        for (String script : List.of("cqlens", LAUNCH)) {
            Files.createDirectories(checkout.resolve(script).getParent());
            Files.copy(
                    Path.of(System.getProperty("cqlens.root"), script),
                    checkout.resolve(script),
                    StandardCopyOption.COPY_ATTRIBUTES);
        }
        Files.createSymbolicLink(directory.resolve("link"), Path.of("my checkout/cqlens"));
        source = write("my checkout/core/src/main/A.java", "one");
        write("jdk/release", "JAVA_VERSION=\"17.0.2\"\n");
        write("jdk/bin/java", "#!/bin/sh\nprintf '%s\\n' \"$@\"\n");
        write("jdk/bin/mvn", """
                #!/bin/sh
                echo build | tee -a ../builds
                sleep 0.2
                ! grep -q broken core/src/main/A.java && mkdir -p cli/target/stage/lib && : >cli/target/cqlens-cli.jar
                """);
    }

    @Test
    void buildsOnlyWhenTheSourcesHaveChanged() throws Exception {
        assertThat(launch(Map.of(), "explain")).doesNotContain("build");
        Files.writeString(source, "one");
        launch(Map.of(), "explain");
        assertThat(builds()).isEqualTo(1);

        Files.writeString(source, "two");
        launch(Map.of(), "explain");
        Files.move(source, source.resolveSibling("B.java"));
        launch(Map.of(), "explain");
        assertThat(builds()).isEqualTo(3);
    }

    @Test
    void twoAtOnceShareOneBuild() throws Exception {
        for (Process process : List.of(start(Map.of(), "explain"), start(Map.of(), "explain"))) {
            assertThat(process.waitFor()).isZero();
        }
        assertThat(builds()).isEqualTo(1);
    }

    @Test
    void aFailedBuildNeitherRunsTheOldProgramNorLooksLikeFindings() throws Exception {
        launch(Map.of(), "explain");
        Files.writeString(source, "broken");

        Process process = start(Map.of(), "explain");

        assertThat(process.inputReader().lines()).isEmpty();
        assertThat(process.waitFor()).isEqualTo(70);
    }

    @Test
    void passesArgumentsAsTheyAre() throws Exception {
        assertThat(launch(Map.of(), "lint", "a b", "*", ""))
                .contains("-Dcqlens.home=" + checkout.toRealPath())
                .endsWith("lint", "a b", "*", "");
    }

    @Test
    void theUsersHeapAndCollectorReplaceItsOwn() throws Exception {
        assertThat(launch(Map.of(), "agent")).contains("-Xms128m", "-Xmx512m", "-XX:+UseSerialGC");
        assertThat(launch(Map.of("CQLENS_JAVA_OPTS", "-Xms1g -XX:+UseZGC"), "agent"))
                .contains("-Xms1g", "-XX:+UseZGC")
                .doesNotContain("-Xmx512m", "-XX:+UseSerialGC");
    }

    /** Java does not start if the least free share of the heap is above the most. */
    @Test
    void theUsersFreeShareOfTheHeapReplacesItsOwn() throws Exception {
        assertThat(launch(Map.of(), "analyze")).contains("-XX:MinHeapFreeRatio=65");
        assertThat(launch(Map.of("JAVA_TOOL_OPTIONS", "-XX:MinHeapFreeRatio=10 -XX:MaxHeapFreeRatio=20"), "analyze"))
                .noneMatch(argument -> argument.contains("MinHeapFreeRatio"));
    }

    @Test
    void theUsersJarsComeAfterItsOwn() throws Exception {
        for (String command : List.of("agent", "server", "doctor")) {
            assertThat(launch(Map.of("CQLENS_CLASSPATH", "/opt/my jars/*"), command))
                    .anyMatch(argument -> argument.endsWith("/*:/opt/my jars/*"));
        }
    }

    @Test
    void refusesAnOldJava() throws Exception {
        write("jdk/release", "JAVA_VERSION=\"1.8.0_412\"\n");

        Process process = start(Map.of(), "explain");

        assertThat(process.errorReader().lines()).anyMatch(line -> line.contains("not Java 17 or later"));
        assertThat(process.waitFor()).isEqualTo(2);
    }

    private List<String> launch(Map<String, String> variables, String... args) throws Exception {
        Process process = start(variables, args);
        List<String> lines = process.inputReader().lines().toList();
        assertThat(process.waitFor()).isZero();
        return lines;
    }

    private Process start(Map<String, String> variables, String... args) throws IOException {
        List<String> command = new ArrayList<>(List.of("./link"));
        command.addAll(List.of(args));
        ProcessBuilder builder = new ProcessBuilder(command).directory(directory.toFile());
        builder.environment().clear();
        builder.environment().put("PATH", directory.resolve("jdk/bin") + ":" + System.getenv("PATH"));
        builder.environment().putAll(variables);
        return builder.start();
    }

    private int builds() throws IOException {
        return Files.readAllLines(directory.resolve("builds")).size();
    }

    private Path write(String name, String text) throws IOException {
        Path file = directory.resolve(name);
        Files.createDirectories(file.getParent());
        assertThat(Files.writeString(file, text).toFile().setExecutable(true)).isTrue();
        return file;
    }
}
