package io.cqlens.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.JacksonAnnotationIntrospector;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.cqlens.cli.config.Config;
import io.cqlens.cli.doctor.Doctor;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.PersistentVolumeClaimSpec;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.VolumeMount;
import io.fabric8.kubernetes.api.model.apps.StatefulSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds deploy/ to the real flags and keys, and to Kubernetes' model. .ci/validate-deploy runs the other tools. */
class DeployTest {
    private static final Path DEPLOY = Path.of(System.getProperty("cqlens.root"), "deploy");
    private static final YAMLMapper YAML = new YAMLMapper();
    /** The model keeps unknown fields through a catch-all setter. Without it, they are refused. */
    private static final YAMLMapper STRICT =
            YAMLMapper.builder().annotationIntrospector(new NoCatchAll()).build();

    /** It can stand for a password, a token or a webhook. */
    private static final String CREDENTIAL = "https://example.org/0123456789abcdef";

    private static final Map<String, Class<?>> KINDS =
            Map.of("ConfigMap", ConfigMap.class, "Service", Service.class, "StatefulSet", StatefulSet.class);

    @TempDir
    Path directory;

    @Test
    void manifestsHoldOnlyFieldsThatKubernetesKnows() throws IOException {
        List<Object> resources = new ArrayList<>();
        for (JsonNode manifest : manifests()) {
            if (!manifest.get("kind").asText().equals("CassandraDatacenter")) {
                resources.add(STRICT.treeToValue(
                        manifest, KINDS.get(manifest.get("kind").asText())));
            }
        }

        assertThat(resources).hasSize(6);
    }

    @Test
    void podsMountVolumesThatExistAndRunRealCommands() throws Exception {
        for (StatefulSet set : resources(StatefulSet.class)) {
            assertSound(
                    set.getSpec().getTemplate().getSpec(),
                    set.getSpec().getVolumeClaimTemplates().stream()
                            .map(claim -> claim.getMetadata().getName())
                            .toList());
        }
    }

    @Test
    void configMapsHoldValidConfigurations() throws IOException {
        Map<String, String> files = resources(ConfigMap.class).get(0).getData();

        for (String name : List.of("agent.yaml", "server.yaml")) {
            Config config = new Config(Files.writeString(directory.resolve(name), files.get(name)), Map.of(), Map.of());
            assertThat(config.kafka().servers()).isEqualTo("kafka:9092");
        }
    }

    @Test
    void composePublishesOnLoopbackAndSetsRealVariables() throws Exception {
        JsonNode services =
                YAML.readTree(DEPLOY.resolve("compose.yaml").toFile()).get("services");
        assertThat(services.findValues("ports").stream().flatMap(JsonNode::valueStream))
                .isNotEmpty()
                .allMatch(port -> port.asText().startsWith("127.0.0.1:"));
        for (String name : List.of("agent", "server", "dashboards")) {
            assertParses(services.get(name)
                    .get("command")
                    .valueStream()
                    .map(JsonNode::asText)
                    .toList());
        }

        Config agent = environmentOf(services.get("agent"));
        Config server = environmentOf(services.get("server"));
        assertThat(agent.cassandra().contactPoints()).containsExactly("cassandra:9042");
        assertThat(agent.secret()).isPresent();
        assertThat(agent.kafka()).isNotNull().isEqualTo(server.kafka());
        assertThat(server.search().endpoint()).hasToString("http://elasticsearch:9200");
        assertThat(server.live().token()).isNotNull();
    }

    @Test
    void unitsRunRealCommands() throws Exception {
        for (String unit : List.of("cqlens-agent.service", "cqlens-server.service")) {
            List<String> words = Files.readAllLines(DEPLOY.resolve("systemd").resolve(unit)).stream()
                    .filter(line -> line.startsWith("ExecStart="))
                    .flatMap(line -> List.of(line.split(" ")).stream().skip(1))
                    .toList();
            assertParses(words);
        }
    }

    @Test
    void unitsHandOverEverySecretFileAsACredential() throws IOException {
        Map<String, String> agent = credentialsOf("cqlens-agent.service");
        agent.putAll(Map.of("CQLENS_CASSANDRA", "node", "CQLENS_CASSANDRA_USERNAME", "cqlens"));
        Config onNode = new Config(null, agent, Map.of());
        assertThat(onNode.cassandra().password()).isEqualTo(CREDENTIAL);
        assertThat(onNode.cassandra().tls().keystore()).exists();
        assertThat(onNode.cassandra().tls().keystorePassword()).isEqualTo(CREDENTIAL);
        assertThat(Path.of(onNode.kafka().properties().get("ssl.keystore.location")))
                .exists();

        Map<String, String> server = credentialsOf("cqlens-server.service");
        server.putAll(Map.of(
                "CQLENS_ELASTICSEARCH_URL", "https://search",
                "CQLENS_MAIL_HOST", "smtp",
                "CQLENS_MAIL_FROM", "a@example.org",
                "CQLENS_MAIL_USERNAME", "cqlens"));
        String password = server.remove("CQLENS_ELASTICSEARCH_PASSWORD_FILE");
        Config onServer = new Config(null, server, Map.of());
        assertThat(onServer.search().endpoint().apiKey()).isEqualTo(CREDENTIAL);
        assertThat(onServer.live().token()).isEqualTo(CREDENTIAL);
        assertThat(onServer.mail().password()).isEqualTo(CREDENTIAL);
        assertThat(onServer.weekly().overview().webhook()).hasToString(CREDENTIAL);
        assertThat(Path.of(onServer.kafka().properties().get("ssl.keystore.location")))
                .exists();
        assertThat(Path.of(password)).hasContent(CREDENTIAL);
    }

    /** Does what systemd does with a unit's optional lines, and returns the variables that they set. */
    private Map<String, String> credentialsOf(String unit) throws IOException {
        Path copies = Files.createDirectory(directory.resolve(unit));
        Map<String, String> variables = new HashMap<>();
        for (String line : Files.readAllLines(DEPLOY.resolve("systemd").resolve(unit))) {
            String[] words = line.split("[=:]", 3);
            if (words[0].equals("#LoadCredential")) {
                Files.writeString(
                        copies.resolve(words[1]),
                        words[1].endsWith(".properties")
                                ? "bootstrap.servers=kafka:9092\nssl.keystore.location=kafka.keystore"
                                : CREDENTIAL);
            } else if (words[0].equals("#Environment")) {
                variables.put(words[1], words[2].replace("/run/credentials/%n", copies.toString()));
            }
        }
        return variables;
    }

    @Test
    void theOperatorsRecipeHasAValidPodThatReadsTheDirectoryThatCassandraWrites() throws Exception {
        JsonNode spec = datacenter();
        PodSpec pod = STRICT.treeToValue(spec.get("podTemplateSpec"), PodTemplateSpec.class)
                .getSpec();
        STRICT.treeToValue(spec.at("/storageConfig/cassandraDataVolumeClaimSpec"), PersistentVolumeClaimSpec.class);
        // The operator mounts its volume server-data at /var/lib/cassandra, and server-logs at /var/log/cassandra.
        assertSound(pod, List.of("server-data", "server-logs"));
        assertThat(pod.getContainers())
                .extracting(Container::getName)
                .containsExactly("cassandra", "cqlens-fql", "cqlens-agent");
        String written = spec.at("/config/cassandra-yaml/full_query_logging_options/log_dir")
                .asText();
        for (Container sidecar : pod.getContainers().subList(1, 3)) {
            assertThat(sidecar.getVolumeMounts())
                    .filteredOn(mount -> mount.getName().equals("server-data"))
                    .extracting(mount -> "/var/lib/cassandra/" + mount.getSubPath(), VolumeMount::getMountPath)
                    .containsExactly(tuple(written, "/fql"));
        }

        Map<String, String> variables = new HashMap<>();
        pod.getContainers()
                .get(2)
                .getEnv()
                .forEach(variable -> variables.put(
                        variable.getName(), Objects.requireNonNullElse(variable.getValue(), "from the pod")));
        String file = resources(ConfigMap.class).get(0).getData().get("agent.yaml");
        Config agent = new Config(Files.writeString(directory.resolve("agent.yaml"), file), variables, Map.of());
        assertThat(agent.logs()).containsExactly("/fql", "/logs");
        assertThat(pod.getContainers().get(2).getVolumeMounts())
                .extracting(VolumeMount::getMountPath)
                .containsAll(agent.logs());
        assertThat(agent.cluster()).isEqualTo(spec.get("clusterName").asText());
        assertThat(agent.cassandra().password()).isEqualTo("from the pod");
    }

    @Test
    void doctorAcceptsTheLogSettingsThatTheOperatorIsGiven() throws IOException {
        Path yaml = Files.writeString(
                directory.resolve("cassandra.yaml"),
                YAML.writeValueAsString(datacenter().at("/config/cassandra-yaml")) + "cluster_name: prod\n");

        assertThat(Doctor.run(directory, "", "--cassandra-yaml", yaml.toString())
                        .output())
                .contains("max_log_size is out of reach")
                .doesNotContain("WARN fql");
    }

    @Test
    void theScriptDeletesTheOldestLogFilesAndNothingElse() throws Exception {
        Path log = Files.createDirectory(directory.resolve("a log"));
        List<String> others = List.of("metadata.cq4t", "notes.cq4", "schema.cql");
        for (String name : Stream.concat(others.stream(), IntStream.range(0, 6).mapToObj(DeployTest::minute))
                .toList()) {
            Files.write(log.resolve(name), new byte[1 << 20]);
            Files.setLastModifiedTime(
                    log.resolve(name), FileTime.from(Instant.now().minus(Duration.ofHours(2))));
        }

        assertThat(prune(log, Map.of("FQL_MAX_BYTES", "4GiB"))).hasSize(9);
        assertThat(prune(log, Map.of("FQL_MAX_BYTES", "" + (9 << 19))))
                .hasSize(7)
                .doesNotContain(minute(0), minute(1));
        assertThat(prune(log, Map.of("FQL_MAX_HOURS", "1")))
                .hasSize(5)
                .containsAll(others)
                .contains(minute(4), minute(5));
    }

    private static String minute(int minute) {
        return "20260101-100" + minute + ".cq4";
    }

    /** Runs the script until it has made one round or refused its settings, and returns the names that are left. */
    private static List<String> prune(Path log, Map<String, String> settings) throws Exception {
        var builder =
                new ProcessBuilder("sh", DEPLOY.resolve("systemd/cqlens-fql").toString(), "prune");
        builder.environment().putAll(settings);
        builder.environment().putAll(Map.of("FQL_DIR", log.toString(), "FQL_CHECK_SECONDS", "1"));
        Process script = builder.start();
        while (script.isAlive() && !Files.exists(log.resolve("cqlens-fql-prune"))) {
            Thread.sleep(10);
        }
        script.destroy();
        script.waitFor();
        return List.of(log.toFile().list());
    }

    private static void assertSound(PodSpec pod, List<String> claims) throws ClassNotFoundException {
        List<String> volumes = new ArrayList<>(claims);
        pod.getVolumes().forEach(volume -> volumes.add(volume.getName()));
        for (Container container : pod.getContainers()) {
            assertThat(container.getVolumeMounts())
                    .extracting(VolumeMount::getName)
                    .isSubsetOf(volumes);
            if (!container.getArgs().isEmpty()) {
                assertParses(container.getArgs());
            }
            container.getCommand().stream()
                    .filter(word -> word.startsWith("/opt/cqlens/deploy/"))
                    .forEach(word -> assertThat(DEPLOY.resolve(word.replace("/opt/cqlens/deploy/", "")))
                            .exists());
        }
    }

    private static JsonNode datacenter() throws IOException {
        return YAML.readTree(DEPLOY.resolve("kubernetes/cass-operator.yaml").toFile())
                .get("spec");
    }

    private static void assertParses(List<String> words) throws ClassNotFoundException {
        String[] args = words.subList(1, words.size()).toArray(String[]::new);
        assertThat(Main.commandLine(Subcommand.named(words.get(0)))
                        .parseArgs(args)
                        .unmatched())
                .isEmpty();
    }

    private static Config environmentOf(JsonNode service) {
        Map<String, String> variables = new HashMap<>();
        service.get("environment").forEachEntry((name, value) -> variables.put(name, value.asText()));
        return new Config(null, variables, Map.of());
    }

    private static <T> List<T> resources(Class<T> kind) throws IOException {
        List<T> found = manifests().stream()
                .filter(manifest -> manifest.get("kind").asText().equals(kind.getSimpleName()))
                .map(manifest -> YAML.convertValue(manifest, kind))
                .toList();
        assertThat(found).isNotEmpty();
        return found;
    }

    private static List<JsonNode> manifests() throws IOException {
        List<JsonNode> manifests = new ArrayList<>();
        try (var files = Files.newDirectoryStream(DEPLOY.resolve("kubernetes"), "*.yaml")) {
            for (Path file : files) {
                manifests.addAll(YAML.readerFor(JsonNode.class)
                        .<JsonNode>readValues(file.toFile())
                        .readAll());
            }
        }
        return manifests;
    }

    private static final class NoCatchAll extends JacksonAnnotationIntrospector {
        private static final long serialVersionUID = 1L;

        @Override
        public Boolean hasAnySetter(Annotated member) {
            return false;
        }
    }
}
