package io.cqlens.report.ownership;

import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.Ids;
import io.cqlens.core.rules.RuleTrait;
import io.cqlens.core.rules.all.Rules;
import io.cqlens.core.rules.topology.TopologyRules;
import io.cqlens.core.schema.TableName;

/**
 * Tells which stored findings are one fault. Racks that share a host are stored as a finding for each keyspace, and a
 * quorum of two copies as one for each query, but the database team has one thing to mend.
 */
public final class Faults {
    private Faults() {}

    /** The id under which the finding is shown and muted. */
    public static String id(FindingWindow hour) {
        TableName subject = subject(hour);
        return subject.equals(hour.table())
                ? hour.finding()
                : Ids.finding(hour.window().cluster(), hour.rule(), subject, "fault");
    }

    /** What has to be changed: a table, a keyspace, or with {@link TableName#NONE} the cluster. */
    public static TableName subject(FindingWindow hour) {
        if (!TopologyRules.includes(hour.rule())) {
            return hour.table();
        }
        return Rules.has(hour.rule(), RuleTrait.ABOUT_RACKS)
                ? TableName.NONE
                : new TableName(hour.table().keyspace(), "");
    }

    /** Whether it describes the state of a ring, where other findings describe an hour's traffic. */
    public static boolean describesRing(FindingWindow hour) {
        return TopologyRules.includes(hour.rule()) && hour.table().table().isEmpty();
    }
}
