package io.cqlens.core.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.core.rules.all.RuleDocs;
import io.cqlens.core.rules.all.Rules;
import io.cqlens.core.rules.gate.GateRules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class RuleDocsTest {
    private static final Path FOLDER = Path.of(System.getProperty("cqlens.root"), "docs", "rules");

    static Stream<String> rules() {
        return Rules.ALL.stream().map(RuleDefinition::id);
    }

    /** The examples of the others are run through the lint command, in TrafficTest. */
    static Stream<String> rulesOfTheAnalysis() {
        return Rules.ALL.stream().filter(rule -> !GateRules.ALL.contains(rule)).map(RuleDefinition::id);
    }

    @ParameterizedTest
    @MethodSource("rulesOfTheAnalysis")
    void theBadExampleBreaksItsRuleAndTheGoodOneBreaksNone(String id) {
        RuleDoc doc = RuleDocs.find(id).orElseThrow();
        DocExample example = new DocExample();

        assertThat(example.play(doc.section("Bad"))).as("bad example").contains(id);
        assertThat(example.play(doc.section("Good"))).as("good example").isEmpty();
    }

    @ParameterizedTest
    @MethodSource("rules")
    void hasEveryHeadingAndTheRulesOwnThresholds(String id) {
        RuleDoc doc = RuleDocs.find(id).orElseThrow();
        Map<String, Double> documented = Pattern.compile("(?m)^\\| `(\\w+)` \\| ([\\d.,]+) \\|")
                .matcher(doc.section("Thresholds"))
                .results()
                .collect(Collectors.toMap(
                        row -> row.group(1), row -> Double.valueOf(row.group(2).replace(",", ""))));

        assertThat(doc.text().lines().filter(line -> line.startsWith("## ")).map(line -> line.substring(3)))
                .containsExactly(
                        "What it finds",
                        "Why it hurts",
                        "Bad",
                        "Good",
                        "When it is acceptable",
                        "Guardrail",
                        "Thresholds");
        assertThat(doc.summary()).endsWith(".").hasSizeLessThan(120);
        assertThat(doc.why()).endsWith(".").doesNotContain("\n", "`");
        assertThat(documented).isEqualTo(Rules.find(id).orElseThrow().thresholds());
    }

    @Test
    void theIndexListsEveryRuleAndNoPageIsLeftOver() throws IOException {
        String index = Files.readString(FOLDER.resolve("README.md"));

        assertThat(Rules.ALL)
                .allSatisfy(rule -> assertThat(index)
                        .contains("| [%s](%<s.md) | %s |"
                                .formatted(rule.id(), rule.severity().name().toLowerCase(Locale.ROOT))));
        try (Stream<Path> pages = Files.list(FOLDER)) {
            assertThat(pages.map(page -> page.getFileName().toString().replace(".md", "")))
                    .containsExactlyInAnyOrderElementsOf(
                            Stream.concat(rules(), Stream.of("README")).toList());
        }
    }

    @ParameterizedTest
    @CsvSource({"consistency-al, consistency-all", "Large_In, large-in", "filtering, filtering-without-partition-key"})
    void suggestsTheNearestRuleForAnUnknownName(String typed, String meant) {
        assertThat(RuleDocs.find(typed)).isEmpty();
        assertThat(Rules.nearest(typed)).isEqualTo(meant);
    }
}
