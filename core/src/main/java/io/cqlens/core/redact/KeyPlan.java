package io.cqlens.core.redact;

import com.google.common.math.IntMath;
import io.cqlens.core.cql.ColumnChange;
import io.cqlens.core.cql.Parsed;
import io.cqlens.core.cql.Relation;
import io.cqlens.core.event.Keys;
import io.cqlens.core.event.Statement.Operator;
import io.cqlens.core.schema.Column;
import io.cqlens.core.schema.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the partitions and the row that each execution of one statement names. */
final class KeyPlan {
    private static final long[] NO_PARTITIONS = Keys.UNKNOWN.partitions();

    private final Table table;

    /** One for each column of the partition key, or none if any of them is not pinned. */
    private final KeyRestriction[] partition;

    private final KeyRestriction[] clustering;
    private final boolean wholeRow;
    private final boolean onePartition;

    KeyPlan(Parsed.Access access, Table table) {
        this.table = table;
        Map<String, KeyRestriction> pins = pins(access, table);
        List<KeyRestriction> partitionPins = new ArrayList<>();
        boolean pinned = true;
        boolean in = false;
        for (String column : table.partitionKey()) {
            KeyRestriction pin = pins.get(column);
            pinned &= pin != null && !pin.tuples();
            if (pin != null) {
                partitionPins.add(pin);
                in |= pin.in();
            }
        }
        List<KeyRestriction> clusteringPins = new ArrayList<>();
        List<String> covered = new ArrayList<>();
        for (String column : table.clustering()) {
            KeyRestriction pin = pins.get(column);
            if (pin != null) {
                clusteringPins.add(pin);
                covered.addAll(pin.columns());
            }
        }
        this.partition = pinned ? partitionPins.toArray(new KeyRestriction[0]) : new KeyRestriction[0];
        this.clustering = clusteringPins.toArray(new KeyRestriction[0]);
        this.wholeRow = covered.equals(table.clustering());
        this.onePartition = pinned && !in;
    }

    /** Each pin under the name of its first column. */
    private static Map<String, KeyRestriction> pins(Parsed.Access access, Table table) {
        Map<String, KeyRestriction> pins = new HashMap<>();
        for (Relation relation : access.where()) {
            Operator operator = Structure.operator(relation);
            if (operator == Operator.EQ || operator == Operator.IN) {
                pins.putIfAbsent(relation.columns().get(0), KeyRestriction.of(relation, table));
            }
        }
        // An UPDATE cannot set its own table's key, but it can set that of a view.
        if (access instanceof Parsed.Mutation insert && insert.verb() != Parsed.Verb.DELETE) {
            for (ColumnChange change : insert.changes()) {
                pins.put(change.column(), KeyRestriction.of(change.column(), table, change.value()));
            }
            if (insert.json() != null) {
                for (Column column : table.columns()) {
                    pins.put(column.name(), KeyRestriction.of(column.name(), table, null));
                }
            }
        }
        return pins;
    }

    Keys keys(Bindings bindings, Pseudonyms pseudonyms) {
        if (!onePartition) {
            return ofAlternatives(bindings, pseudonyms);
        }
        byte[][] parts = new byte[partition.length][];
        for (int i = 0; i < parts.length; i++) {
            byte[] part = Encoder.encode(partition[i].value(bindings), partition[i].type());
            if (part == null) {
                return withRows(NO_PARTITIONS, 1, List.of(), bindings, pseudonyms);
            }
            parts[i] = part;
        }
        long[] pseudonym = {pseudonyms.partition(table, parts)};
        return withRows(pseudonym, 1, pseudonyms.replicas(table, parts), bindings, pseudonyms);
    }

    private Keys ofAlternatives(Bindings bindings, Pseudonyms pseudonyms) {
        List<List<byte[]>> known = new ArrayList<>();
        int count = partition.length == 0 ? 0 : 1;
        boolean allKnown = true;
        for (KeyRestriction pin : partition) {
            KeyRestriction.Choices choices = pin.choices(bindings);
            known.add(choices.known());
            count = IntMath.saturatedMultiply(count, choices.count());
            allKnown &= choices.known().size() == choices.count();
        }
        long[] listed = allKnown && count <= Keys.MAX_LISTED ? new long[count] : NO_PARTITIONS;
        List<String> replicas = List.of();
        for (int combination = 0; combination < listed.length; combination++) {
            byte[][] parts = new byte[partition.length][];
            for (int i = parts.length - 1, rest = combination; i >= 0; i--) {
                parts[i] = known.get(i).get(rest % known.get(i).size());
                rest /= known.get(i).size();
            }
            listed[combination] = pseudonyms.partition(table, parts);
            replicas = count == 1 ? pseudonyms.replicas(table, parts) : replicas;
        }
        return withRows(listed, count, replicas, bindings, pseudonyms);
    }

    private Keys withRows(long[] listed, int count, List<String> replicas, Bindings bindings, Pseudonyms pseudonyms) {
        long row = wholeRow && listed.length == 1 ? listed[0] : 0;
        int rows = 1;
        for (KeyRestriction pin : clustering) {
            byte[] value = null;
            if (pin.in()) {
                KeyRestriction.Choices choices = pin.choices(bindings);
                rows = IntMath.saturatedMultiply(rows, choices.count());
                if (choices.count() == 1 && choices.known().size() == 1) {
                    value = choices.known().get(0);
                }
            } else if (row != 0) {
                value = Encoder.encode(pin.value(bindings), pin.type());
            }
            row = row == 0 || value == null ? 0 : extend(row, value, pin, pseudonyms);
        }
        return new Keys(listed, count, rows, row, replicas);
    }

    /** Takes a tuple apart, so that {@code (a, b) = (1, 2)} names the row that {@code a = 1 AND b = 2} does. */
    private static long extend(long row, byte[] value, KeyRestriction pin, Pseudonyms pseudonyms) {
        if (!pin.tuples()) {
            return pseudonyms.extend(row, value);
        }
        List<byte @Nullable []> parts = ValueParts.split(value, false);
        if (parts == null || parts.size() != pin.columns().size()) {
            return 0;
        }
        long longer = row;
        for (byte[] part : parts) {
            if (part == null) {
                return 0;
            }
            longer = pseudonyms.extend(longer, part);
        }
        return longer;
    }
}
