package io.cqlens.core.redact;

import com.google.common.base.Splitter;
import io.cqlens.core.schema.Table;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a partition key, as a node prints it, back into its bytes. Each method gives null where it is not sure. */
final class LoggedKeys {
    private static final int LONGEST_TEXT = 140_000;
    private static final int MOST_GUESSES = 200;
    private static final Splitter AT_COLONS = Splitter.onPattern("(?<!\\\\):");

    private final Table table;
    private final int size;
    private final @Nullable Long token;
    private int guesses;

    /** @param token the key's Murmur3 token, if the message gives it */
    LoggedKeys(Table table, @Nullable Long token) {
        this.table = table;
        this.size = table.partitionKey().size();
        this.token = token;
    }

    /** From the form of messages about SSTables, such as {@code eu\:west:7} for the key ('eu:west', 7). */
    byte @Nullable [][] colonSeparated(String text) {
        if (size == 1) {
            return of(List.of(text));
        }
        List<String> parts = new ArrayList<>();
        for (String part : AT_COLONS.limit(size + 1).split(text)) {
            // A part that ends in a backslash or an exclamation mark gets an exclamation mark after it.
            parts.add(part.substring(0, part.length() - (part.endsWith("!") ? 1 : 0))
                    .replace("\\:", ":"));
        }
        return parts.size() == size ? of(parts) : null;
    }

    /** From the form of Cassandra 4.0's queries, such as {@code north, gate, 7}, in which nothing is escaped. */
    byte @Nullable [][] commaSeparated(String text) {
        List<byte[][]> readings = new ArrayList<>();
        split(text, 0, new ArrayList<>(), readings);
        boolean sure = readings.size() == 1 && (token != null || guesses < MOST_GUESSES);
        return sure && (token != null || isFaithful(text)) ? readings.get(0) : null;
    }

    /** From the text of each part, without quotes or escapes. */
    byte @Nullable [][] of(List<String> parts) {
        return token != null || parts.stream().allMatch(this::isFaithful) ? encode(parts) : null;
    }

    private void split(String text, int from, List<String> parts, List<byte[][]> readings) {
        if (parts.size() == size - 1) {
            parts.add(text.substring(from));
            byte[][] key = encode(parts);
            if (key != null) {
                readings.add(key);
            }
            parts.remove(size - 1);
            return;
        }
        for (int comma = text.indexOf(", ", from);
                comma >= 0 && guesses < MOST_GUESSES;
                comma = text.indexOf(", ", comma + 1)) {
            guesses++;
            parts.add(text.substring(from, comma));
            split(text, comma + 2, parts, readings);
            parts.remove(parts.size() - 1);
        }
    }

    /** A node whose log is not in UTF-8 writes a question mark for other letters, and a decimal loses its scale. */
    private boolean isFaithful(String text) {
        return text.indexOf('?') < 0
                && text.indexOf(0xFFFD) < 0
                && table.columns().subList(0, size).stream()
                        .noneMatch(column -> column.type().name().equals("decimal"));
    }

    private byte @Nullable [][] encode(List<String> parts) {
        byte[][] key = new byte[size][];
        for (int i = 0; i < size; i++) {
            String type = table.columns().get(i).type().name();
            String text = parts.get(i);
            if (text.length() > LONGEST_TEXT
                    || (type.equals("boolean") && !text.equals("true") && !text.equals("false"))) {
                return null;
            }
            byte[] part = Scalars.encode(
                    new Value.Text(type.equals("blob") && !text.startsWith("0x") ? "0x" + text : text), type);
            if (part == null) {
                return null;
            }
            key[i] = part;
        }
        return token == null || token == Murmur3.token(PartitionKey.bytes(key)) ? key : null;
    }
}
