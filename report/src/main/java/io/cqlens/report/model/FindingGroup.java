package io.cqlens.report.model;

import java.util.List;

/**
 * One rule's findings on one table, which a report shows under one heading.
 *
 * @param members worst first
 */
public record FindingGroup(List<Finding> members) {
    /** Given findings that are worst first, each group stands where its worst member did. */
    public static List<FindingGroup> of(List<Finding> findings) {
        return Selection.groups(findings, finding -> List.of(finding.rule(), finding.place())).stream()
                .map(FindingGroup::new)
                .toList();
    }

    public Finding worst() {
        return members.get(0);
    }

    /** The members, with those that have the same fix together. */
    public List<List<Finding>> byFix() {
        return Selection.groups(members, Finding::fix);
    }
}
