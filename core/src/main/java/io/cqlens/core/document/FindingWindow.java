package io.cqlens.core.document;

import static java.util.Objects.requireNonNullElse;

import io.cqlens.core.schema.TableName;
import io.cqlens.core.stored.Stored;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A finding in one hour. Over several hours, counts, costs, callers and keys add up; the worst severity and the surest
 * confidence hold; and the message and fix are those of the hour that is worst, then surest, then busiest.
 *
 * @param finding the finding's id, the same in every hour
 * @param table for a finding about a keyspace or the cluster, the table name or both names are empty
 * @param tableKey the table's primary key, or empty if unknown
 * @param shapes the ids of the query shapes behind it
 * @param query the redacted shape, or null for a rule that is not about one shape
 * @param count exact for a statement rule, a lower bound for a table rule, 0 for a topology rule
 * @param cost an estimate: executions times replicas touched
 * @param callersInferred whether the callers are those of the same shapes, and so only may be responsible
 * @param retracted whether later data withdrew it; its counts are then 0, and readers ignore it
 * @param library the name of the library that the table belongs to, or empty
 * @param time that of its shapes in this hour; not known if the finding is about only a small part of their requests
 */
@Stored(
        as = "FindingWindow",
        value =
                "window finding rule severity confidence table tableKey shapes query count failed cost firstSeen lastSeen sample message fix keys callers callersInferred retracted library time")
public record FindingWindow(
        Window window,
        String finding,
        String rule,
        Severity severity,
        Confidence confidence,
        TableName table,
        String tableKey,
        List<String> shapes,
        @Nullable String query,
        long count,
        long failed,
        long cost,
        long firstSeen,
        long lastSeen,
        @Nullable Position sample,
        String message,
        String fix,
        List<KeyShare> keys,
        Callers callers,
        boolean callersInferred,
        boolean retracted,
        String library,
        Timing time)
        implements Document {
    public FindingWindow {
        library = requireNonNullElse(library, "");
        time = requireNonNullElse(time, Timing.NONE);
    }

    @Override
    public String subject() {
        return finding;
    }

    /** The document that withdraws this one. It has no words, since the judge keeps it ready for every open finding. */
    public FindingWindow retract() {
        return new FindingWindow(
                window,
                finding,
                rule,
                severity,
                confidence,
                table,
                "",
                List.of(),
                null,
                0,
                0,
                0,
                firstSeen,
                lastSeen,
                null,
                "",
                "",
                List.of(),
                Callers.NONE,
                false,
                true,
                "",
                Timing.NONE);
    }
}
