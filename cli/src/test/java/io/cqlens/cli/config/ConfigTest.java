package io.cqlens.cli.config;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cqlens.cli.ConfiguredCommand;
import io.cqlens.core.document.Severity;
import io.cqlens.core.error.BadInputException;
import io.cqlens.core.rules.Library;
import io.cqlens.core.rules.RuleOverride;
import io.cqlens.report.ownership.Mute;
import io.cqlens.sinks.alert.AlertRoute;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;
import picocli.CommandLine.Command;

class ConfigTest {
    @TempDir
    Path directory;

    @Command
    static final class WithSchema extends ConfiguredCommand {
        WithSchema() {
            take(Flag.SCHEMA);
        }

        @Override
        public Integer call() {
            return 0;
        }

        List<Path> schema() {
            return loadConfig().schemaAndRing().schema();
        }
    }

    @Test
    void flagsBeatVariablesWhichBeatTheFile() throws IOException {
        Path file = write("cluster: file\nnode: file\nkafka: {topic_prefix: file}");
        Map<String, String> variables = Map.of("CQLENS_CLUSTER", "variable", "CQLENS_NODE", "variable");

        Config config = new Config(file, variables, Map.of(Flag.CLUSTER, List.of("flag")));

        assertThat(List.of(config.cluster(), config.node(), config.topicPrefix()))
                .containsExactly("flag", "variable", "file");
    }

    @Test
    void takesInACommandsOwnFlagsAsTyped() throws IOException {
        WithSchema command = new WithSchema();
        new CommandLine(command)
                .parseArgs("--config", write("schema: x.cql").toString(), "--schema", "a,b.cql", "--schema=c.cql");

        assertThat(command.schema()).containsExactly(Path.of("a,b.cql"), Path.of("c.cql"));
    }

    @Test
    void anEmptyFlagIsAMistakeThoughAnEmptyKeyIsLeftOut() throws IOException {
        Path file = write("cluster:");

        assertThat(new Config(file, Map.of(), Map.of()).cluster()).isEqualTo("default");
        assertThatThrownBy(new Config(file, Map.of(), Map.of(Flag.CLUSTER, List.of("")))::cluster)
                .hasMessage("--cluster: the value is missing");
    }

    @Test
    void aSecretsFileBeatsTheSecretOnlyFromAStrongerLayer() throws IOException {
        Path secret = Files.writeString(directory.resolve("secret"), "in a file");

        assertThat(new Config(write("secret: outright"), Map.of("CQLENS_SECRET_FILE", secret.toString()), Map.of())
                        .secret())
                .contains("in a file");
        assertThatThrownBy(load("{secret: outright, secret_file: secret}")::secret)
                .hasMessageContaining("not both");
    }

    @Test
    void everyFlagSetsAKey() {
        assertThat(Flag.values()).extracting(flag -> flag.key).isSubsetOf(Layers.KEYS);
    }

    @Test
    void pathsStartFromTheFile() throws IOException {
        Config config = load("""
                logs: [fql, node-2=logs/audit.log, /var/fql]
                data_dir: state
                clusters: {prod-osaka: {inventory: osaka.csv}}
                kafka: {servers: "k:9092", properties: {ssl.truststore.location: ca.pem}}
                """);

        assertThat(config.logs())
                .containsExactly(directory + "/fql", "node-2=" + directory + "/logs/audit.log", "/var/fql");
        assertThat(config.dataDir()).isEqualTo(directory.resolve("state"));
        assertThat(config.inventories()).isEqualTo(Map.of("prod-osaka", directory.resolve("osaka.csv")));
        assertThat(config.kafka().properties()).containsEntry("ssl.truststore.location", directory + "/ca.pem");
    }

    @Test
    void withNothingConfiguredThereIsNothingToConnectToAndPortsAreOnLoopback() throws IOException {
        Config config = load("# all commented out\nkafka:\nteams:\n");

        assertThat(Arrays.asList(config.kafka(), config.search(), config.kibana(), config.mail()))
                .containsOnlyNulls();
        assertThat(config.metricsAddress(1).getAddress().isLoopbackAddress()).isTrue();
        assertThat(config.live().address()).isEqualTo("127.0.0.1");
    }

    @Test
    void readsRuleChanges() throws IOException {
        Config config = load("""
                rules:
                  - {rule: large-in, keyspace: shop, severity: LOW, thresholds: {max_partitions: 1_000}}
                  - {rule: Full_Table_Scan, cluster: "dev-*", table: shop.countries, enabled: no}
                  - {rule: consistency-any, severity: off}
                """);

        assertThat(config.ruleBook().overrides())
                .containsExactly(
                        new RuleOverride("large-in", "*", "shop.*", null, Severity.LOW, Map.of("max_partitions", 1e3)),
                        new RuleOverride("full-table-scan", "dev-*", "shop.countries", false, null, Map.of()),
                        new RuleOverride("consistency-any", "*", "*", false, null, Map.of()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"2027-06-30", "2027/6/30", "'2027.06.30'"})
    void aMuteLastsThroughItsLastDay(String until) throws IOException {
        var ownership = load("mutes: [{rule: large-in, table: shop.*, reason: small, until: " + until + "}]")
                .ownership();
        Mute mute = ownership.mutes().get(0);

        assertThat(mute.holdsOn(LocalDate.of(2027, 6, 30))).isTrue();
        assertThat(mute.holdsOn(LocalDate.of(2027, 7, 1))).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"retention: 90d, 14", "retention: 7d, 7", "minute_retention: 30d, 30"})
    void minutesHaveARetentionOfTheirOwn(String setting, int days) throws IOException {
        assertThat(load("elasticsearch: {url: 'http://es', index_prefix: a, " + setting + "}")
                        .search()
                        .minuteRetention())
                .isEqualTo(Duration.ofDays(days));
    }

    @Test
    void aRouteMayLeaveOutRecoveries() throws IOException {
        assertThat(load("alerts: [{team: true}, {team: true, recoveries: false}]")
                        .alerts())
                .extracting(AlertRoute::recoveries)
                .containsExactly(true, false);
    }

    @Test
    void readsFilesAsEditorsSaveThem() throws IOException {
        String text =
                "\uFEFF---\r\n\r\nCluster:\u00a0大阪 \r\nElasticsearch:\r\n  URL: http://es:9200\r\n  Retention: 2 weeks\r\n";
        Path utf16 = Files.writeString(directory.resolve("utf16.yaml"), text, UTF_16LE);

        for (Config config : List.of(load(text), new Config(utf16, Map.of(), Map.of()))) {
            assertThat(config.cluster()).isEqualTo("大阪");
            assertThat(config.search().retention()).isEqualTo(Duration.ofDays(14));
        }
        Path latin1 = Files.writeString(directory.resolve("latin1.yaml"), "cluster: zürich", ISO_8859_1);
        assertThatThrownBy(() -> new Config(latin1, Map.of(), Map.of())).hasMessageContaining("save it as UTF-8");
    }

    @ParameterizedTest
    @ValueSource(strings = {"no", "010", "1.10", "12:30"})
    void aNameStaysAsWritten(String name) throws IOException {
        assertThat(load("cluster: " + name).cluster()).isEqualTo(name);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            clustr: a                                                | did you mean "cluster"?
            kafka: {server: zq7}                                     | did you mean "servers"?
            rules: [{rule: large-inn}]                               | did you mean "large-in"?
            rules: [{rule: large-in, thresholds: {max_partition: 1}}] | did you mean "max_partitions"?
            rules: [{rule: large-in, thresholds: {max_partitions: '1,000'}}] | with no comma
            rules: [{rule: large-in, severity: hihg}]                | did you mean "high"?
            rules: [{rule: large-in, table: orders}]                 | expected keyspace.table
            rules: [{rule: large-in, keyspace: shop.}]               | with no dot
            rules: [{rule: large-in, keyspace: , enabled: false}]    | the value is missing
            ```                                                      | remove the ```
            node: b                                                  | is given twice
            NODE: b                                                  | is given twice
            teams: [{name: a}, {name: A}]                            | same name
            teams: [{name: a, owns: [*.x]}]                          | put quotes
            teams: [{name: a, webhook: 'file:///zq7'}]               | https://
            teams: [{name: a, email: zq7}]                           | mail address
            mutes: [{rule: large-in, table: a.b, until: 2027-01-01}] | `reason` is missing
            mutes: [{rule: large-in, table: a.b, reason: r, until: 01/02/2027}] | year first
            mutes: [{rule: large-in, table: a.b, reason: r, until: 2027-02-30}] | year first
            mutes: [{id: zq7, reason: r, until: 2027-01-01}]         | 16 hex digits
            mutes: [{id: 0123456789abcdef, rule: large-in}]          | not both
            mutes: [{id: 0123456789abcdef, reason: r, until: 2027-01-01, ticket: 'javascript:zq7'}] | https://
            teams: [{name: (database)}]                              | choose another
            live: {sso: {proxies: proxy.zq7.org}}                    | IP address
            live: {sso: {proxies: 0.0.0.0/0}}                        | nothing else runs
            live: {sso: {database_groups: dba}}                      | live.sso.proxies is missing
            reports: {reveal: cqlens reveal}                         | with {id}
            alerts: [{severity: high}]                               | reaches nobody
            alerts: [{team: true, rules: [larg-in]}]                 | did you mean "large-in"?
            reports: {zone: Asia/Tokio}                              | did you mean "Asia/Tokyo"?
            live: {port: 70000}                                      | from 0 to 65535
            kafka: SASL_SSL://zq7@kafka:9092                         | expected HOST:PORT
            elasticsearch: https://user:zq7@es:9200                  | user or password
            elasticsearch: {url: 'http://es', retention: 90}         | with its unit
            mail: {password:zq7}                                     | unknown key
            mail: {password: 'zq7}                                   | not valid YAML
            secret: [zq7]                                            | expected a single value
            teams: &a [*a]                                           | nested too deeply
            """)
    void aMistakeIsNamedWithItsLineAndNoSecret(String line, String advice) throws IOException {
        Path file = write("node: a\n" + line);

        assertThatThrownBy(() -> readEverything(new Config(file, Map.of(), Map.of())))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith(file + ":2: ")
                .hasMessageContaining(advice)
                .hasMessageNotContaining("zq7")
                .hasMessageNotContaining("\n");
    }

    @Test
    void refusesAliasesThatExpandWithoutBound() {
        StringBuilder yaml = new StringBuilder("a0: &a0 [x]\n");
        for (int i = 1; i < 12; i++) {
            yaml.append(
                    "a%d: &a%d [%s]\n".formatted(i, i, "*a%d,".formatted(i - 1).repeat(9)));
        }

        assertThatThrownBy(() -> load(yaml.toString())).hasMessageContaining("aliases expand too far");
    }

    @Test
    void secretsComeFromFilesOrVariablesAndAreNeverShown() throws IOException {
        Files.writeString(directory.resolve("password"), "zq7 file\r\n");
        Files.writeString(directory.resolve("hook"), "https://chat.example.org/zq7\n");
        Files.writeString(directory.resolve("kafka.properties"), "bootstrap.servers=k:9092\nssl.key.password=zq7\n");
        Path file = write("""
                kafka: {properties_file: kafka.properties}
                elasticsearch: {url: "https://es:9200", username: u, password_file: password}
                mail: {host: smtp, from: a@example.org, username: u, password_file: missing}
                live: {token: zq7}
                teams: [{name: a, webhook_file: hook}]
                """);

        Config config = new Config(file, Map.of("CQLENS_MAIL_PASSWORD", "zq7 variable"), Map.of());

        assertThat(config.search().endpoint().password()).isEqualTo("zq7 file");
        assertThat(config.mail().password()).isEqualTo("zq7 variable");
        assertThat(config.kafka().properties()).containsEntry("ssl.key.password", "zq7");
        assertThat(readEverything(config).toString()).contains("k:9092").doesNotContain("zq7");
    }

    @Test
    void refusesAMistypedVariableButNotThoseOfKubernetes() {
        assertThatThrownBy(() -> new Config(null, Map.of("CQLENS_CLUSTR", "a"), Map.of()))
                .hasMessageContaining("did you mean CQLENS_CLUSTER?");

        Config config = new Config(
                null, Map.of("CQLENS_PORT", "tcp://10.0.0.1:80", "CQLENS_SERVICE_HOST", "10.0.0.1"), Map.of());

        assertThat(config.live().port()).isEqualTo(8642);
    }

    @Test
    void everyKeyIsDocumented() throws IOException {
        String page = Files.readString(Path.of(System.getProperty("cqlens.root"), "docs/configuration.md"));

        assertThat(Layers.KEYS).allSatisfy(key -> assertThat(page).contains("`" + key + "`"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"1234567890123e10", "0000000000000123", "'ABCDEF0123456789'"})
    void aFindingsIdIsNeverTakenForANumber(String id) throws IOException {
        Mute mute = load("mutes: [{id: " + id + ", reason: r, until: 2027-01-01, ticket: }]")
                .ownership()
                .mutes()
                .get(0);

        assertThat(mute.target())
                .isEqualTo(new Mute.OneFinding(id.replace("'", "").toLowerCase(Locale.ROOT)));
    }

    @Test
    void everyLibraryIsDocumentedWithItsTables() throws IOException {
        List<String> page = Files.readAllLines(Path.of(System.getProperty("cqlens.root"), "docs/configuration.md"));

        assertThat(Library.ALL)
                .allSatisfy(library -> assertThat(page)
                        .anySatisfy(row -> assertThat(row)
                                .startsWithIgnoringCase(
                                        "| " + library.name() + " | " + (library.bookkeeping() ? "yes" : "no"))
                                .contains(library.tables().keySet().stream()
                                        .map(table -> "`" + table + "`")
                                        .toList())));
    }

    private static List<Object> readEverything(Config config) {
        config.secret();
        return Arrays.asList(
                config,
                config.kafka(),
                config.search(),
                config.ruleBook().overrides(),
                config.ownership().teams(),
                config.mail(),
                config.weekly(),
                config.alerts(),
                config.live());
    }

    private Config load(String yaml) throws IOException {
        return new Config(write(yaml), Map.of(), Map.of());
    }

    private Path write(String yaml) throws IOException {
        return Files.writeString(directory.resolve("cqlens.yaml"), yaml);
    }
}
