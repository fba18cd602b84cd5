package io.cqlens.sinks.alert;

/**
 * How a query began to fail or to be slow.
 *
 * @param level the symptom's figure up to which the query is well again
 * @param announced false if the finding's own alert tells of it, or it is too old to be news
 */
record Onset(String shape, double level, boolean announced) {}
