package io.cqlens.core.judge;

import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.KeyShare;
import io.cqlens.core.rules.ActiveRule;
import io.cqlens.core.rules.RuleTrait;
import io.cqlens.core.rules.all.Rules;
import io.cqlens.core.rules.table.TableHistory;
import io.cqlens.core.rules.table.TableRule;
import io.cqlens.core.rules.table.TableViolation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What the table rules about causes, or those about symptoms, found in one hour. One root cause gives one finding. */
record HourVerdict(List<Found> all) {
    record Found(ActiveRule<TableRule> rule, TableViolation violation) {
        boolean has(RuleTrait trait) {
            return rule.definition().has(trait);
        }
    }

    static HourVerdict of(List<ActiveRule<TableRule>> rules, TableHistory history, boolean symptoms) {
        List<Found> all = new ArrayList<>();
        for (ActiveRule<TableRule> rule : rules) {
            if (rule.rule().isSymptom() == symptoms) {
                rule.rule().judge(history).forEach(violation -> all.add(new Found(rule, violation)));
            }
        }
        return new HourVerdict(all);
    }

    /** By {@link HourOutline#name}. */
    Map<String, TableViolation> byName() {
        Map<String, TableViolation> byName = new HashMap<>();
        all.forEach(found ->
                byName.put(HourOutline.name(found.rule().id(), found.violation().shape()), found.violation()));
        return byName;
    }

    /** By shape id. */
    Map<String, Harm> harms() {
        Map<String, Harm> harms = new TreeMap<>();
        all.stream()
                .filter(found -> found.has(RuleTrait.MEASURES_HARM))
                .forEach(found -> harms.merge(
                        found.violation().shape(),
                        new Harm(
                                found.rule().severity(found.violation().severity()),
                                found.violation().message()),
                        Harm::plus));
        return harms;
    }

    List<KeyShare> hotKeys() {
        return all.stream()
                .filter(found -> found.has(RuleTrait.ALERTS_FOR_EACH_KEY))
                .flatMap(found -> found.violation().keys().stream())
                .toList();
    }

    /** The findings that no other one replaces. */
    List<FindingWindow> findings(HourFindings builder, List<FindingWindow> ofStatements) {
        Set<String> replaced = all.stream()
                .flatMap(found -> found.rule().rule().replaces().stream())
                .collect(Collectors.toSet());
        List<Found> kept = all.stream()
                .filter(found -> !replaced.contains(found.rule().id()))
                .toList();
        Set<String> explained = new HashSet<>();
        kept.stream()
                .filter(found -> found.has(RuleTrait.NAMES_CAUSE))
                .forEach(found -> explained.addAll(found.violation().tally().shapes()));
        ofStatements.stream()
                .filter(finding -> Rules.has(finding.rule(), RuleTrait.NAMES_CAUSE))
                .forEach(finding -> explained.addAll(finding.shapes()));
        return kept.stream()
                .filter(found -> !(found.has(RuleTrait.MEASURES_HARM)
                        && explained.contains(found.violation().shape())))
                .map(found -> builder.ofTable(found.rule(), found.violation()))
                .toList();
    }
}
