package io.cqlens.cli.config;

import io.cqlens.core.document.Severity;
import io.cqlens.core.rules.Glob;
import io.cqlens.core.rules.RuleDefinition;
import io.cqlens.core.rules.RuleOverride;
import io.cqlens.core.rules.all.Rules;
import io.cqlens.report.ownership.Mute;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads {@code rules} and {@code mutes}, whose entries each apply to one rule on some tables. */
final class RuleSections {
    private RuleSections() {}

    static RuleOverride override(SettingValue value) {
        Section entry = value.fields("rule", "cluster", "keyspace", "table", "enabled", "severity", "thresholds");
        RuleDefinition rule = rule(entry.required("rule"));
        Map<String, Double> thresholds = new HashMap<>();
        entry.get("thresholds")
                .map(given -> given.fields("threshold", rule.thresholds().keySet()))
                .ifPresent(given -> given.byName().forEach((name, number) -> thresholds.put(name, number.number())));
        boolean off = entry.read("severity", SettingValue::text, "").equalsIgnoreCase("off");
        Boolean enabled = off ? Boolean.FALSE : entry.readOrNull("enabled", SettingValue::bool);
        Severity severity = off ? null : entry.readOrNull("severity", RuleSections::severity);
        return new RuleOverride(rule.id(), cluster(entry), tables(entry), enabled, severity, Map.copyOf(thresholds));
    }

    static Mute mute(SettingValue value) {
        Section entry = value.fields("id", "rule", "cluster", "keyspace", "table", "reason", "until", "ticket");
        return new Mute(
                target(value, entry),
                entry.required("reason").text(),
                entry.required("until").date(),
                entry.readOrNull("ticket", DeliverySections::url));
    }

    private static Mute.Target target(SettingValue value, Section entry) {
        Optional<SettingValue> id = entry.evenIfEmpty("id");
        if (id.isPresent()) {
            if (Stream.of("rule", "cluster", "keyspace", "table")
                    .anyMatch(key -> entry.get(key).isPresent())) {
                throw value.error("give either the `id` of one finding, or a `rule` with its tables, but not both");
            }
            return new Mute.OneFinding(id.get()
                    .matching("\\p{XDigit}{16}", "the 16 hex digits of a finding's id")
                    .toLowerCase(Locale.ROOT));
        }
        if (entry.get("keyspace").isEmpty() && entry.get("table").isEmpty()) {
            throw value.error("`table` is missing; \"*\" mutes the rule for every table");
        }
        return new Mute.RuleOnTables(rule(entry.required("rule")).id(), tables(entry), cluster(entry));
    }

    static Severity severity(SettingValue value) {
        return value.oneOf("severity", Severity.class);
    }

    static String ruleGlob(SettingValue value) {
        boolean matches = Rules.ALL.stream().map(RuleDefinition::id).anyMatch(new Glob(value.text())::matches);
        return matches ? value.text() : rule(value).id();
    }

    /** What could match no table is refused, since nothing else would say so. Cassandra's names are ASCII words. */
    static String tableGlob(SettingValue value) {
        String glob = value.text().replace("\"", "");
        if (!glob.matches("[\\w*]+\\.[\\w*]+|\\w*\\*[\\w*]*")) {
            throw value.error("expected keyspace.table; for a whole keyspace write KEYSPACE.*");
        }
        return glob;
    }

    private static RuleDefinition rule(SettingValue value) {
        List<String> ids = Rules.ALL.stream().map(RuleDefinition::id).toList();
        return Rules.ALL.get(ids.indexOf(value.oneOf("rule", ids)));
    }

    /** The glob of an entry's {@code keyspace} and {@code table}, of which either or both may be given. */
    private static String tables(Section entry) {
        Optional<SettingValue> table = entry.evenIfEmpty("table");
        return entry.evenIfEmpty("keyspace")
                .map(keyspace ->
                        name(keyspace) + "." + table.map(RuleSections::name).orElse("*"))
                .orElseGet(() -> table.map(RuleSections::tableGlob).orElse("*"));
    }

    private static String cluster(Section entry) {
        return entry.evenIfEmpty("cluster").map(SettingValue::text).orElse("*");
    }

    private static String name(SettingValue value) {
        return value.matching("[\\w*]+", "one name of letters, digits, _ and *, with no dot");
    }
}
