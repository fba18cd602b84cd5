package io.cqlens.core.event;

import java.util.List;

/**
 * The columns outside the primary key that one write touched, each list sorted by name.
 *
 * @param written given a value, or changed in part; a bound value that the log lacks counts here
 * @param nulled set to null, or deleted
 * @param unsure bound to zero bytes where that is a valid value, so either unset or empty; where zero bytes can only
 *     mean unset, the column is in no list
 */
public record Cells(List<String> written, List<String> nulled, List<String> unsure) {}
