package io.cqlens.core.judge;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import io.cqlens.core.document.Callers;
import io.cqlens.core.document.Confidence;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.Ids;
import io.cqlens.core.document.Timing;
import io.cqlens.core.document.Window;
import io.cqlens.core.event.Statement;
import io.cqlens.core.rules.ActiveRule;
import io.cqlens.core.rules.Library;
import io.cqlens.core.rules.RuleBook;
import io.cqlens.core.rules.RuleTrait;
import io.cqlens.core.rules.ShapeLoad;
import io.cqlens.core.rules.StatementRule;
import io.cqlens.core.rules.TableScale;
import io.cqlens.core.rules.TableWorkload;
import io.cqlens.core.rules.Violation;
import io.cqlens.core.rules.table.TableRule;
import io.cqlens.core.rules.table.TableViolation;
import io.cqlens.core.schema.Table;
import io.cqlens.core.schema.TableName;
import io.cqlens.core.skew.Spread;
import io.cqlens.core.summary.Cost;
import io.cqlens.core.summary.Partitions;
import io.cqlens.core.summary.Scope;
import io.cqlens.core.summary.ShapeTally;
import io.cqlens.core.summary.Tally;
import io.cqlens.core.summary.Tiers;
import io.cqlens.core.summary.Traffic;
import io.cqlens.core.summary.ViolationSum;
import io.cqlens.core.summary.Violations;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Builds the findings of one table and hour.
 *
 * @param harms by shape id
 */
record HourFindings(
        Window window,
        TableName name,
        Traffic traffic,
        HourMinutes minutes,
        TableScale scale,
        Map<String, Harm> harms) {
    /** Each statement rule has a last word on its violations, now that the hour's whole traffic is known. */
    List<FindingWindow> ofStatements(Violations violations, RuleBook book) {
        if (violations.byRule().isEmpty()) {
            return List.of();
        }
        Map<String, ActiveRule<StatementRule>> rules =
                Maps.uniqueIndex(book.rules(StatementRule.class, window.cluster(), name), ActiveRule::id);
        Supplier<TableWorkload> workload = Suppliers.memoize(this::workload);
        List<FindingWindow> findings = new ArrayList<>();
        for (ViolationSum sum : violations.all()) {
            ViolationSum.Wording wording = sum.wording();
            var worst = new Violation(wording.severity(), wording.magnitude(), wording.message(), wording.fix());
            ActiveRule<StatementRule> rule = rules.get(sum.rule());
            Violation reviewed =
                    rule == null || sum.shape().equals(Tiers.OTHER) ? worst : review(rule, worst, sum, workload);
            if (reviewed != null) {
                findings.add(finding(sum, reviewed));
            }
        }
        return findings;
    }

    private @Nullable Violation review(
            ActiveRule<StatementRule> rule, Violation worst, ViolationSum sum, Supplier<TableWorkload> workload) {
        ShapeTally shape = traffic.shapes().get(sum.shape());
        Statement statement = Workloads.shape(sum.query()).statements().get(0);
        Violation graded = rule.rule()
                .grade(
                        worst,
                        statement,
                        new ShapeLoad(
                                sum.tally().count(),
                                sum.failed(),
                                shape != null && shape.pages() > shape.executions(),
                                scale));
        if (graded == null) {
            return null;
        }
        String fix = traffic.table() == null ? null : rule.rule().fix(statement, workload);
        return rule.rated(withHarm(rule, fix == null ? graded : graded.withFix(fix), List.of(sum.shape())));
    }

    private Violation withHarm(ActiveRule<?> rule, Violation found, List<String> shapes) {
        return rule.definition().has(RuleTrait.NAMES_CAUSE) ? Harm.addTo(found, shapes, harms) : found;
    }

    /** The time of whole shapes says little of a finding about a small part of their requests. */
    private Timing time(List<String> shapes, long requests) {
        long all = total(shapes, shape -> shape.executions() + shape.failed());
        return 2 * requests >= all ? minutes.time(shapes) : Timing.NONE;
    }

    private long total(List<String> shapes, ToLongFunction<ShapeTally> count) {
        return shapes.stream()
                .map(traffic.shapes()::get)
                .filter(Objects::nonNull)
                .mapToLong(count)
                .sum();
    }

    private TableWorkload workload() {
        Table table = requireNonNull(traffic.table());
        Spread spread = traffic.partitions().values().stream()
                .map(Partitions::scope)
                .max(Comparator.comparingInt(Scope::nodes))
                .map(scope -> Spread.of(scope.nodes(), scope.replicasOf(table), scope.nodes()))
                .orElse(Spread.UNKNOWN);
        return Workloads.of(table, List.of(traffic), spread);
    }

    private FindingWindow finding(ViolationSum sum, Violation wording) {
        Tally tally = sum.tally();
        long count = tally.count() - sum.failed();
        ShapeTally shape = traffic.shapes().get(sum.shape());
        // FQL names nobody, so its findings take the callers of the same shape in the audit log.
        boolean borrowed = shape != null && sum.callers().named() < tally.count();
        Callers callers = shape != null && borrowed ? shape.callers() : sum.callers();
        boolean inferred = shape != null && borrowed && !callers.roles().isEmpty() && count < shape.executions();
        return new FindingWindow(
                window,
                Ids.finding(window.cluster(), sum.rule(), name, sum.shape()),
                sum.rule(),
                wording.severity(),
                Confidence.CONFIRMED,
                name,
                sum.tableKey(),
                List.of(sum.shape()),
                sum.query(),
                count,
                sum.failed(),
                sum.cost(),
                tally.first(),
                tally.last(),
                tally.sample(),
                wording.message(),
                Library.fix(sum.library(), wording.fix(), true),
                List.of(),
                HourDocuments.shorten(callers),
                inferred,
                false,
                sum.library(),
                time(List.of(sum.shape()), tally.count()));
    }

    FindingWindow ofTable(ActiveRule<TableRule> rule, TableViolation violation) {
        Tally tally = violation.tally();
        Callers callers = HourDocuments.callersOf(tally.shapes(), traffic);
        TableViolation.Senders senders = violation.senders();
        Table table = traffic.table();
        String library = Library.nameFor(table);
        boolean logged = rule.definition().has(RuleTrait.COUNTS_LOGGED_EVENTS);
        boolean measured = logged || rule.definition().has(RuleTrait.MEASURES_HARM);
        ShapeTally subject = traffic.shapes()
                .get(logged && tally.shapes().size() == 1 ? tally.shapes().get(0) : violation.shape());
        Violation wording = rule.rated(withHarm(
                rule, new Violation(violation.severity(), 0, violation.message(), violation.fix()), tally.shapes()));
        // Only some of a shape's requests reach the node's log, so any one of several roles may have sent them.
        boolean inferred = subject == null
                ? !callers.roles().isEmpty() && !oneRoleSentAll(tally, callers)
                : logged && callers.roles().size() > 1;
        return new FindingWindow(
                window,
                Ids.finding(window.cluster(), rule.id(), name, violation.shape()),
                rule.id(),
                wording.severity(),
                violation.confidence(),
                name,
                table == null ? "" : table.describeKey(),
                tally.shapes(),
                subject == null ? null : subject.text(),
                tally.count() - violation.failed(),
                violation.failed(),
                tally.count() * Cost.replicasOf(table),
                tally.first(),
                tally.last(),
                tally.sample(),
                wording.message(),
                Library.fix(library, violation.fix(), subject != null),
                violation.keys(),
                senders == null
                        ? within(violation.keys().isEmpty() ? Long.MAX_VALUE : tally.count(), callers)
                        : senders.callers().brief(),
                senders == null ? inferred : senders.inferred(),
                false,
                library,
                measured ? minutes.time(tally.shapes()) : time(tally.shapes(), tally.count()));
    }

    /** Whichever requests of these shapes are at fault, they are then that role's. */
    private boolean oneRoleSentAll(Tally tally, Callers callers) {
        long requests = total(tally.shapes(), shape -> shape.pages() + shape.failed());
        return callers.roles().size() == 1 && callers.named() >= Math.max(requests, tally.count());
    }

    /** Scales down the callers of whole shapes, so that they account for no more requests than the keys took. */
    private static Callers within(long requests, Callers callers) {
        long all = callers.named();
        Function<Long, Long> scaled = count -> Math.max(1, Math.round((double) count * requests / all));
        return all <= requests
                ? callers
                : new Callers(
                        new TreeMap<>(Maps.transformValues(callers.roles(), scaled::apply)),
                        new LinkedHashMap<>(Maps.transformValues(callers.clients(), scaled::apply)));
    }
}
