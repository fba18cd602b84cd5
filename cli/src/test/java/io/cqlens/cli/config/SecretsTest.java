package io.cqlens.cli.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cqlens.core.error.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecretsTest {
    private static final String TEXT = "0123456789abcdef-zq7";

    @TempDir
    Path home;

    @Test
    void makesTheUsersSecretOnceAndForTheOwnerAlone() throws IOException {
        long first = Secrets.user(config(Map.of())).id();

        assertThat(Secrets.user(config(Map.of("CQLENS_DATA_DIR", "/elsewhere"))).id())
                .isEqualTo(first);
        assertThat(Files.getPosixFilePermissions(home.resolve(".config/cqlens/secret")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void firstRunsAtTheSameMomentAgree() {
        assertThat(IntStream.range(0, 16)
                        .parallel()
                        .mapToLong(i -> Secrets.user(config(Map.of())).id())
                        .distinct())
                .hasSize(1);
        assertThat(home.resolve(".config/cqlens").toFile().list()).containsExactly("secret");
    }

    @Test
    void theAgentDoesNotFallBackOnTheUsersSecret() {
        Secrets.user(config(Map.of()));

        assertThatThrownBy(() -> Secrets.cluster(config(Map.of())))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("--secret-file");
    }

    @Test
    void aFileSavedOnWindowsHoldsTheSameSecretAsAVariable() throws IOException {
        Path file = Files.writeString(home.resolve("secret"), "\uFEFF" + TEXT + " \r\n");

        assertThat(Secrets.cluster(config(Map.of("CQLENS_SECRET_FILE", file.toString())))
                        .id())
                .isEqualTo(
                        Secrets.cluster(config(Map.of("CQLENS_SECRET", TEXT))).id())
                .isNotEqualTo(Secrets.user(config(Map.of())).id());
    }

    @Test
    void refusesAShortSecretWithoutShowingIt() {
        assertThatThrownBy(() -> Secrets.cluster(config(Map.of("CQLENS_SECRET", "zq7"))))
                .hasMessageContaining("shorter than 16")
                .hasMessageNotContaining("zq7");
    }

    @Test
    void aMissingConfiguredFileIsNotReplacedByANewSecret() {
        Path missing = home.resolve("missing");

        assertThatThrownBy(() -> Secrets.user(config(Map.of("CQLENS_SECRET_FILE", missing.toString()))))
                .hasMessage("CQLENS_SECRET_FILE: cannot read " + missing + ": no such file or directory");
        assertThat(home).isEmptyDirectory();
    }

    private Config config(Map<String, String> variables) {
        Map<String, String> environment = new HashMap<>(variables);
        environment.put("HOME", home.toString());
        return new Config(null, environment, Map.of());
    }
}
