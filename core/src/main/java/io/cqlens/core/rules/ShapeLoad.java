package io.cqlens.core.rules;

import io.cqlens.core.document.Severity;

/**
 * The requests of one shape that broke a statement rule in one hour.
 *
 * @param requests the failed ones included
 * @param continued whether the logs show a second page of any read of this shape
 */
public record ShapeLoad(long requests, long failed, boolean continued, TableScale table) {
    private static final int RARE = 10;

    /** Whether it looks like someone at a prompt or a job that runs now and then, and did no visible harm. */
    public boolean isRare() {
        return requests < RARE && failed == 0;
    }

    /** Grades a search of the whole table by the table's real size, where a node has given it. */
    public Violation gradeScan(Violation scan) {
        if (table.size() == TableScale.Size.SMALL && failed == 0) {
            return scan.at(Severity.LOW)
                    .adding("No node holds more than 1 MiB of the table, so this is cheap until it grows");
        }
        return table.size() == TableScale.Size.LARGE ? scan.adding("A node holds over 1 GiB of the table") : scan;
    }
}
