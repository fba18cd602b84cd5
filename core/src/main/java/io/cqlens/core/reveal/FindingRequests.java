package io.cqlens.core.reveal;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.Ids;
import io.cqlens.core.event.Clues;
import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.Event;
import io.cqlens.core.event.Evidence;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.event.RequestFacts;
import io.cqlens.core.event.Shape;
import io.cqlens.core.judge.Analysis;
import io.cqlens.core.rules.ActiveRule;
import io.cqlens.core.rules.Need;
import io.cqlens.core.rules.RuleBook;
import io.cqlens.core.rules.RuleTrait;
import io.cqlens.core.rules.StatementRule;
import io.cqlens.core.rules.all.Rules;
import io.cqlens.core.rules.statement.StatementChecker;
import io.cqlens.core.rules.table.TableRule;
import io.cqlens.core.schema.TableName;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Selects the requests that caused a finding, and the nodes' messages that it counts.
 *
 * @param reproduced false if these logs alone do not raise a table rule's finding, in which case the filter accepts all
 *     of the table's requests
 */
record FindingRequests(Predicate<ReplayedLogs.Logged> filter, boolean reproduced) {
    static FindingRequests of(FindingSubject subject, RuleBook rules, ReplayedLogs replay) {
        String cluster = replay.clusterName();
        boolean perStatement = rules.rules(StatementRule.class, cluster, subject.table()).stream()
                .anyMatch(rule -> rule.id().equals(subject.rule()));
        if (perStatement) {
            StatementChecker checker = new StatementChecker(rules, cluster);
            return new FindingRequests(logged -> breaks(subject, checker, logged), true);
        }
        Set<String> shapes = new HashSet<>();
        Set<String> keys = new HashSet<>();
        RangeSet<Long> times = TreeRangeSet.create();
        for (Document document : replay.analyse(new Analysis(rules, name -> null), () -> {})) {
            if (document instanceof FindingWindow hour && hour.finding().equals(subject.id())) {
                times.add(Range.closed(hour.firstSeen(), Math.max(hour.firstSeen(), hour.lastSeen())));
                shapes.addAll(hour.shapes());
                hour.keys().forEach(key -> keys.add(key.id()));
            }
        }
        boolean reproduced = !times.isEmpty();
        Predicate<Event> filter = event -> isAmong(subject, shapes, keys, event);
        if (Rules.has(subject.rule(), RuleTrait.COUNTS_LOGGED_EVENTS)) {
            List<TableRule> own = rules.rules(TableRule.class, cluster, subject.table()).stream()
                    .filter(rule -> rule.id().equals(subject.rule()))
                    .map(ActiveRule::rule)
                    .toList();
            // With neither a shape nor a key to go by, every request of the table would be blamed.
            boolean tied = !shapes.isEmpty() || !keys.isEmpty();
            Set<String> onlyKeys = shapes.isEmpty() ? keys : Set.of();
            filter = event -> isCounted(own, subject.table(), event)
                    || (tied && isAmong(subject, shapes, hasValues(event) ? keys : onlyKeys, event));
        } else if (reproduced && Rules.has(subject.rule(), RuleTrait.MEASURES_HARM)) {
            // The same query was harmless at other times, and those requests would fill the list.
            boolean failures = needs(subject, Need.FAILURES);
            filter = filter.and(event -> times.contains(event.envelope().time())
                    && (!failures || event.envelope().failedOnReplicas()));
        }
        Predicate<Event> chosen = filter;
        return new FindingRequests(logged -> chosen.test(logged.event()), reproduced);
    }

    /** An audit log has no bound values, so there a request of the right shape may be for any key. */
    private static boolean hasValues(Event event) {
        return event.operations().stream()
                .anyMatch(operation -> operation.keys().partitions().length > 0);
    }

    private static boolean needs(FindingSubject subject, Need need) {
        return Rules.find(subject.rule())
                .filter(rule -> rule.needs().contains(need))
                .isPresent();
    }

    private static boolean isCounted(List<TableRule> rules, TableName table, Event event) {
        return event.observations().stream()
                .anyMatch(observation -> observation instanceof Evidence evidence
                        && evidence.table().equals(table)
                        && rules.stream().anyMatch(rule -> rule.counts(evidence.kind())));
    }

    private static boolean breaks(FindingSubject subject, StatementChecker checker, ReplayedLogs.Logged logged) {
        List<String> broken = new ArrayList<>();
        RequestFacts facts = RequestFacts.of(logged.event());
        if (facts != null && hasShape(logged.event(), Set.of(subject.shape()))) {
            checker.check(facts, logged.origin().placement(), (rule, table, violation) -> {
                if (table.equals(subject.table())) {
                    broken.add(rule.id());
                }
            });
        }
        return broken.contains(subject.rule());
    }

    /** An empty set of shapes or keys restricts nothing. */
    private static boolean isAmong(FindingSubject subject, Set<String> shapes, Set<String> keys, Event event) {
        Envelope envelope = event.envelope();
        boolean counted = Rules.has(subject.rule(), RuleTrait.COUNTS_PREPARES)
                ? envelope.outcome() == Outcome.PREPARED
                : (envelope.outcome() == Outcome.EXECUTED || envelope.outcome() == Outcome.FAILED)
                        && !envelope.laterPage();
        if (!counted || !hasShape(event, subject.shape().isEmpty() ? shapes : Set.of(subject.shape()))) {
            return false;
        }

        return event.tables().contains(subject.table())
                && (keys.isEmpty()
                        || event.operations().stream()
                                .flatMap(operation ->
                                        operation.statement().table().equals(subject.table())
                                                ? Stream.of(operation.keys())
                                                : operation.clues().viewWrites().stream()
                                                        .filter(write -> write.view()
                                                                .name()
                                                                .equals(subject.table()))
                                                        .map(Clues.ViewWrite::keys))
                                .flatMapToLong(named -> Arrays.stream(named.partitions()))
                                .mapToObj(Ids::hex)
                                .anyMatch(keys::contains));
    }

    private static boolean hasShape(Event event, Set<String> shapes) {
        Shape shape = event.shape();
        return shape != null && (shapes.isEmpty() || shapes.contains(Ids.hex(shape.id())));
    }
}
