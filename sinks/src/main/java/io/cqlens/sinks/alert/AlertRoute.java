package io.cqlens.sinks.alert;

import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.Severity;
import io.cqlens.core.rules.Glob;
import io.cqlens.report.ownership.Recipients;
import java.util.List;

/**
 * Which findings alert whom. Every route that matches is followed.
 *
 * @param severity the least severity that alerts
 * @param rules globs of rules; empty for all
 * @param clusters globs of clusters; empty for all
 * @param team whether the team that owns the finding is told
 * @param recipients who else is told, such as the database on-call
 * @param recoveries whether they are also told when a problem is over
 */
public record AlertRoute(
        Severity severity,
        List<String> rules,
        List<String> clusters,
        boolean team,
        Recipients recipients,
        boolean recoveries) {
    /** @param worst the severity to judge it by */
    boolean matches(FindingWindow finding, Severity worst) {
        return worst.atLeast(severity)
                && allows(rules, finding.rule())
                && allows(clusters, finding.window().cluster());
    }

    private static boolean allows(List<String> globs, String name) {
        return globs.isEmpty() || globs.stream().anyMatch(glob -> new Glob(glob).matches(name));
    }
}
