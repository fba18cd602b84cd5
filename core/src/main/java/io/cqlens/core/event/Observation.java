package io.cqlens.core.event;

import io.cqlens.core.schema.TableName;

/** What a node says of itself, in its own logs or statistics, with every customer value taken out. */
public sealed interface Observation permits Evidence, Observation.OfTable, ClientApp {
    /** One reading of a table's statistics on one node. */
    record OfTable(TableName table, TableStats stats) implements Observation {}
}
