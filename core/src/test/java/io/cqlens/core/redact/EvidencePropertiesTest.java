package io.cqlens.core.redact;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Longs;
import io.cqlens.core.event.Evidence;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Operation;
import io.cqlens.core.event.ReadSignature;
import io.cqlens.core.event.Segment;
import io.cqlens.core.event.Source;
import io.cqlens.core.message.Slice;
import io.cqlens.core.schema.TableName;
import io.cqlens.core.slice.SliceOrigin;
import io.cqlens.core.slice.Summariser;
import io.cqlens.core.slice.Timeline;
import io.cqlens.core.wire.RecordCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Builds values out of pieces that look like the rest of a message, and puts them in every position of every kind. */
class EvidencePropertiesTest {
    private static final String MARK = "zq7";
    private static final TableName INBOX = new TableName("mail", "inbox");
    private static final List<String> PIECES = List.of(
            MARK,
            "'",
            "\"",
            "\n",
            ">",
            ", ",
            ", 7",
            ":",
            "\\",
            "!",
            "é",
            " AND ",
            " AND day = 7",
            " AND body = ",
            " AND name < ",
            " ORDER BY name DESC",
            " LIMIT 9",
            " ALLOW FILTERING",
            "] FROM zq7.zq7 WHERE ",
            "x".repeat(150),
            ">, time 9 msec - slow timeout 5 msec\n<SELECT * FROM zq7.zq7 WHERE zq7 = ",
            " ALLOW FILTERING>, time 9 msec - slow timeout 5 msec\n<SELECT * FROM zq7.zq7 WHERE zq7 = ",
            "\n... (3 were dropped)",
            "; token 5 (see tombstone_warn_threshold)",
            "' (last scanned row token was 5 and partion key was (",
            ")); query aborted",
            " (1.000KiB) to sstable ",
            " in sstable ",
            " on sstable x has size 5, this exceeds the ",
            " in table zq7.zq7 of size ",
            "\nx.MutationExceededMaxSizeException: Rejected an oversized mutation (9/8) for keyspace: zq7. Top keys are: zq7.zq7",
            "\nWARN  [main] 2027-01-01 10:00:00,000 X.java:1 - Writing large partition zq7/zq7:zq7");

    private static final Traffic KNOWING = new Traffic(NodeLines.SCHEMA);
    private static final Traffic BLIND = new Traffic("");

    @Property(seed = "1", tries = 150)
    void noValueOrTokenReachesASlice(@ForAll Random random) {
        var lines = new NodeLines(value(random), random.nextBoolean());
        Traffic traffic = random.nextBoolean() ? KNOWING : BLIND;
        List<Slice> slices = new ArrayList<>();
        var summariser = new Summariser(LogKind.DEBUG, new Timeline(), slices::add);
        var origin = new SliceOrigin(new Source("c", "n", LogKind.DEBUG), new Segment(1, "debug.log"), 1, null);

        for (String message : lines.all()) {
            summariser.add(origin, traffic.logged(message, 1_772_445_600_000L));
            // A reader may meet the end of the file, or its own limit, anywhere.
            String part = message.substring(0, random.nextInt(message.length()));
            assertThat(traffic.log(part).toString()).as(part).doesNotContain(MARK);
        }
        summariser.close();

        assertThat(slices)
                .isNotEmpty()
                .allSatisfy(slice -> assertThat(new String(RecordCodec.encode(slice), ISO_8859_1))
                        .contains("inbox")
                        .doesNotContain(
                                MARK,
                                Long.toString(lines.token()),
                                new String(Longs.toByteArray(lines.token()), ISO_8859_1)));
    }

    @Property(seed = "2", tries = 400)
    void aKeyOrSignatureIsRightOrAbsent(@ForAll Random random) {
        var lines = new NodeLines(value(random), random.nextBoolean());
        Operation sent = KNOWING.bound(NodeLines.SENT, lines.value(), lines.value(), lines.value());
        ReadSignature signature = ReadSignature.of(sent.statement(), sent.table());

        for (String message : lines.all()) {
            for (Evidence event : KNOWING.log(message)) {
                assertThat(event.table()).as(message).isIn(INBOX, TableName.NONE);
                assertThat(event.key()).as(message).isIn(0L, sent.keys().partitions()[0]);
                ReadSignature read = event.read();
                boolean scan = message.contains("token(")
                        && read != null
                        && !read.onePartition()
                        && read.where().isEmpty();
                assertThat(read == null || scan || read.isFirstPageOf(signature))
                        .as("%s from %s", read, message)
                        .isTrue();
            }
        }
    }

    @Property(seed = "3", tries = 200)
    void quotesOrATokenGiveTheKeyWhateverItHolds(@ForAll Random random) {
        var lines = new NodeLines(value(random), random.nextBoolean());
        long key = KNOWING.bound(NodeLines.SENT, lines.value(), "", "").keys().partitions()[0];

        for (String message : lines.all()) {
            boolean shortWarning =
                    message.equals(lines.all().get(0)) && lines.value().length() < 400;
            if (shortWarning
                    || message.startsWith("Writing")
                    || (lines.quoted() && message.startsWith("1 operations"))) {
                assertThat(KNOWING.log(message))
                        .as(message)
                        .extracting(Evidence::key)
                        .containsExactly(key);
            }
        }
    }

    @Test
    void aMessageIsUnfinishedUntilItsLastValueHasEnded() {
        String event = "\nWARN  [main] 2027-01-01 10:00:00,000 X.java:1 - ";
        for (String message : new NodeLines(MARK + event + MARK, true).all()) {
            assertThat(NodeMessages.mayBeEvidence(message.lines().findFirst().orElseThrow()))
                    .as(message)
                    .isTrue();
            assertThat(NodeMessages.isUnfinished(message)).as(message).isFalse();
            for (int at = message.indexOf("\nWARN"); at >= 0; at = message.indexOf("\nWARN", at + 1)) {
                assertThat(NodeMessages.isUnfinished(message.substring(0, at)))
                        .as(message.substring(0, at))
                        .isTrue();
            }
        }
    }

    private static String value(Random random) {
        var value = new StringBuilder();
        for (int pieces = random.nextInt(6); pieces > 0; pieces--) {
            value.append(PIECES.get(random.nextInt(PIECES.size())));
        }
        return value.insert(random.nextBoolean() ? 0 : value.length(), MARK).toString();
    }
}
