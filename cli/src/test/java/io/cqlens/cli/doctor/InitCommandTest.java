package io.cqlens.cli.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.cli.Main;
import io.cqlens.cli.config.Config;
import io.cqlens.cli.config.Secrets;
import io.cqlens.testkit.CassandraNode;
import io.cqlens.testkit.Ports;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InitCommandTest {
    @TempDir
    Path directory;

    @Test
    void neverOverwrites() throws IOException {
        Path target = directory.resolve("new folder");
        assertThat(init(target)).contains("Wrote");
        Path file = target.resolve("cqlens.yaml");
        long secret = Secrets.cluster(new Config(file, Map.of(), Map.of())).id();
        Files.writeString(file, "secret_file: cqlens.secret\ncluster: edited");

        assertThat(init(target)).contains("Kept").doesNotContain("Wrote");

        Config config = new Config(file, Map.of(), Map.of());
        assertThat(config.cluster()).isEqualTo("edited");
        assertThat(Secrets.cluster(config).id()).isEqualTo(secret);
    }

    @Test
    void everyCommentedExampleWorksOnceUncommented() throws IOException {
        init(directory);
        Path file = directory.resolve("cqlens.yaml");
        Files.writeString(file, Files.readString(file).replaceAll("(?m)^#(?=\\w|  )", ""));
        for (String secret : List.of("cassandra.password", "kafka.properties", "elasticsearch.key", "smtp.password")) {
            Files.writeString(directory.resolve(secret), "x");
        }

        Config config = new Config(file, Map.of(), Map.of());

        assertThat(config.cassandra().tls()).isNotNull();
        assertThat(config.kafka().servers()).isEqualTo("kafka-1:9092,kafka-2:9092");
        assertThat(config.search().endpoint().apiKey()).isEqualTo("x");
        assertThat(config.inventories().get(config.cluster())).hasFileName("osaka.csv");
        assertThat(config.ruleBook().overrides()).hasSize(2);
        assertThat(config.ownership().teams()).hasSize(1);
        assertThat(config.mail().port()).isEqualTo(587);
        assertThat(config.weekly().zone()).hasToString("Asia/Tokyo");
        assertThat(config.alerts()).hasSize(1);
    }

    @Test
    void takesTheClustersNameFromANodeAndKeepsAnExistingFile() {
        String node = CassandraNode.shared().hostAndPort();

        init(directory, "--cassandra", node);

        Config config = new Config(directory.resolve("cqlens.yaml"), Map.of(), Map.of());
        assertThat(config.cluster()).isEqualTo("test");
        assertThat(config.cassandra().contactPoints()).containsExactly(node);
        assertThat(init(directory, "--cassandra", node)).contains("Kept", "add: cluster: \"test\"");
    }

    @Test
    void writesNothingIfTheNodeDoesNotAnswer() {
        var out = new PrintWriter(new StringWriter());

        assertThat(Main.run(out, out, "init", directory.toString(), "--cassandra", "127.0.0.1:" + Ports.free()))
                .isEqualTo(3);
        assertThat(directory).isEmptyDirectory();
    }

    private static String init(Path target, String... options) {
        StringWriter out = new StringWriter();
        String[] command = Stream.concat(Stream.of("init", target.toString()), Stream.of(options))
                .toArray(String[]::new);
        assertThat(Main.run(new PrintWriter(out), new PrintWriter(out), command))
                .isZero();
        return out.toString();
    }
}
