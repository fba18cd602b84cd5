package io.cqlens.ingest.tablestats;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cqlens.core.event.Observation;
import io.cqlens.core.event.TableStats;
import io.cqlens.core.schema.TableName;
import io.cqlens.ingest.Reading;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableStatsCursorTest {
    private static final Observation INBOX = new Observation.OfTable(
            new TableName("shop", "inbox"), new TableStats(2_560, 7, 943_127, 61_214, 4_698, -1));
    private static final String TEXT = """
            Total number of tables: 44
            ----------------
            Keyspace : shop
            \tRead Latency: 0.3182801799882848 ms
            \t\tTable: inbox
            \t\tSSTable count: 1
            \t\tSpace used (live): 1536
            \t\tNumber of partitions (estimate): 7
            \t\tMemtable data size: 1024
            \t\tLocal read latency: 4.698 ms
            \t\tLocal write latency: NaN ms
            \t\tCompacted partition maximum bytes: 943127
            \t\tMaximum tombstones per slice (last five minutes): 61214
            \t\tTop partitions by size (last update: 2027-01-01T01:00:00Z):
            \t\t  Table: zq7
            \t\t  Space used (live): 5

            \t\tTable (index): inbox.by_seq
            \t\tSSTable count: 1
            \t\tCompacted partition maximum bytes: 99999999

            ----------------
            """;

    @TempDir
    Path folder;

    @Test
    void givesEachTableAtTheFilesTimeAndNoKeyOrIndex() throws IOException {
        Path file = Files.setLastModifiedTime(
                Files.writeString(folder.resolve("out"), TEXT), FileTime.fromMillis(1_800_000_000_000L));

        assertThat(Reading.of(file).observed()).singleElement().satisfies(row -> {
            assertThat(row.request().observations()).containsExactly(INBOX);
            assertThat(row.envelope().time()).isEqualTo(1_800_000_000_000L);
        });
    }

    @Test
    void readsItAsPeopleSaveIt() throws IOException {
        for (String text : List.of(
                TEXT.replace("1536", "1,5 KiB").replace("1024", "1024 bytes").replace("4.698", "4,698"),
                "\ufeff" + TEXT.replace("\n", "\r\n"),
                "ops@db1:~$ nodetool cfstats\n" + TEXT.replace("\t", "    ") + "ops@db1:~$ ",
                TEXT.replace("Keyspace : shop\n", "").replace("Table: inbox", "Table: shop.inbox"),
                TEXT.replace("61214", "3") + TEXT)) {
            assertThat(readings(Files.writeString(folder.resolve("out"), text)))
                    .as(text)
                    .containsExactly(INBOX);
        }
        assertThat(readings(Files.writeString(folder.resolve("out"), TEXT, UTF_16)))
                .containsExactly(INBOX);
    }

    @Test
    void readsJsonAndYamlWithoutTheirKeys() throws IOException {
        String json = """
                {"total_number_of_tables":44,"shop":{"read_latency_ms":NaN,"tables":{"inbox":{"space_used_live":"1536",
                "top_size_partitions":{"zq7":"5","space_used_live":"5"},"number_of_partitions_estimate":7,
                "memtable_data_size":"1024","local_read_latency_ms":"4.698","local_write_latency_ms":"NaN",
                "compacted_partition_maximum_bytes":943127,"maximum_tombstones_per_slice_last_five_minutes":61214}}}}
                """;
        String yaml = """
                total_number_of_tables: 44
                shop:
                  tables:
                    inbox:
                      space_used_live: '1536'
                      top_size_partitions:
                        zq7: '5'
                        space_used_live: '5'
                      number_of_partitions_estimate: 7
                      memtable_data_size: 1 KiB
                      local_read_latency_ms: '4.698'
                      compacted_partition_maximum_bytes: 943127
                      maximum_tombstones_per_slice_last_five_minutes: 61214
                """;

        assertThat(readings(Files.writeString(folder.resolve("json"), json))).containsExactly(INBOX);
        assertThat(readings(Files.writeString(folder.resolve("yaml"), yaml))).containsExactly(INBOX);
    }

    @Test
    void refusesAFilePastTheLimit() throws IOException {
        Path file = Files.writeString(folder.resolve("out"), TEXT.repeat((17 << 20) / TEXT.length()));

        assertThatThrownBy(() -> Reading.of(file)).hasMessageContaining("over 16 MiB");
    }

    private static List<Observation> readings(Path file) {
        return Reading.of(file).observed().get(0).request().observations();
    }
}
