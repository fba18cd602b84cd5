package io.cqlens.core.event;

import io.cqlens.core.schema.TableName;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One redacted request.
 *
 * @param shape null where there is no CQL or it did not parse
 * @param operations one for each read or write, so one for each member of a batch; empty for other statements
 * @param literals a keyed hash of the literals in the text that bind markers could replace, or 0 if it has none;
 *     token bounds and DDL have none
 * @param change null unless it changed a table's definition
 * @param observations what a record of the node's own logs says; such an event has no shape
 */
public record Event(
        Envelope envelope,
        @Nullable Shape shape,
        List<Operation> operations,
        long literals,
        @Nullable DefinitionChange change,
        List<Observation> observations) {
    public static Event observed(Envelope envelope, List<Observation> observations) {
        return new Event(envelope, null, List.of(), 0, null, observations);
    }

    public Event(Envelope envelope, @Nullable Shape shape, List<Operation> operations, long literals) {
        this(envelope, shape, operations, literals, null, List.of());
    }

    /** The tables that it read, wrote or redefined, and the views that its writes reached. */
    public List<TableName> tables() {
        List<TableName> tables = new ArrayList<>();
        for (Operation operation : operations) {
            tables.add(operation.statement().table());
            operation
                    .clues()
                    .viewWrites()
                    .forEach(write -> tables.add(write.view().name()));
        }
        if (change != null) {
            tables.add(change.table());
        }
        for (Observation observation : observations) {
            if (observation instanceof Evidence evidence) {
                tables.add(evidence.table());
            }
        }
        return tables;
    }
}
