package io.cqlens.report.model;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.Severity;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.schema.TableName;
import io.cqlens.report.fixture.Samples;
import io.cqlens.report.fixture.ThreeRacks;
import io.cqlens.report.format.ReportText;
import io.cqlens.report.ownership.Mute;
import io.cqlens.report.ownership.Ownership;
import java.net.URI;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class FaultPartsTest {
    private static final LocalDate UNTIL = LocalDate.of(2999, 1, 1);
    private static final String RULE = "rack-physical-mismatch";

    private final List<Document> ring =
            ThreeRacks.judged(0, ThreeRacks.UNSAFE, true, List.of("shop", "school", "social"));

    @Test
    void oneSharedHostIsOneFindingWhateverTheKeyspaces() {
        Finding fault = only(ring);

        assertThat(fault.subject()).isEqualTo("cluster prod");
        assertThat(fault.keyspaces()).containsExactly("school", "shop", "social");
        assertThat(fault.message()).contains("of keyspace school", "It also affects keyspaces shop, social");
        assertThat(only(Lists.asList(Samples.log(Samples.HOUR, "n1", LogKind.FQL, 1), ring.toArray(Document[]::new)))
                        .trend())
                .containsExactly(1);
        assertThat(only(Lists.reverse(ring))).usingRecursiveComparison().isEqualTo(fault);
        assertThat(only(ThreeRacks.judged(0, ThreeRacks.UNSAFE)).id()).isEqualTo(fault.id());
    }

    @Test
    void itNamesTheKeyspacesOfTheNewestRing() {
        List<Document> hours = new ArrayList<>(ThreeRacks.judged(1, ThreeRacks.UNSAFE, true, List.of("shop")));
        hours.addAll(ring);

        assertThat(only(hours).keyspaces()).containsExactly("shop");
        assertThat(only(Lists.reverse(hours)).keyspaces()).containsExactly("shop");
    }

    @Test
    void itIsMutedByItsIdOrOnceAllItsKeyspacesAre() {
        Finding partly = only(ring, new Mute(new Mute.RuleOnTables(RULE, "school.*", "*"), "test data", UNTIL, null));
        assertThat(partly.muted()).isFalse();
        assertThat(partly.keyspaces()).containsExactly("shop", "social");

        assertThat(only(ring, new Mute(new Mute.RuleOnTables(RULE, "s*.*", "*"), "test data", UNTIL, null))
                        .muted())
                .isTrue();
        assertThat(only(ring, new Mute(new Mute.OneFinding(partly.id()), "moving", UNTIL, null))
                        .muted())
                .isTrue();
    }

    @Test
    void aQuorumOfTwoIsOneFindingForItsKeyspaceThatANewerRingDoesNotEnd() {
        List<Document> documents = new ArrayList<>(ThreeRacks.judged(1, ThreeRacks.SAFE));
        for (String table : List.of("orders", "carts")) {
            documents.add(Samples.finding(
                    Samples.HOUR, "replication-unsafe", Severity.HIGH, new TableName("shop", table), 7));
        }
        Finding fault = only(documents);

        assertThat(fault.subject()).isEqualTo("shop");
        assertThat(fault.count()).isEqualTo(14);
        assertThat(fault.shapes()).hasSize(2);
    }

    @Test
    void aMuteByIdLeavesTheOtherFindingsOfItsRuleAndTable() {
        var mute =
                new Mute(new Mute.OneFinding("total"), "nightly", UNTIL, URI.create("https://tickets.example.org/7"));
        Report report = new ReportBuilder(new Ownership(List.of(), List.of(mute)), Samples.RULES)
                .build(List.of(Samples.scan("total", Severity.HIGH, "a"), Samples.scan("state", Severity.HIGH, "a")));

        assertThat(report.open()).extracting(Finding::id).containsExactly("state");
        assertThat(ReportText.mute(report.muted().get(0).mute(), true))
                .isEqualTo("until 2999-01-01: nightly, https://tickets.example.org/7");
    }

    private static Finding only(List<Document> documents, Mute... mutes) {
        return Iterables.getOnlyElement(new ReportBuilder(new Ownership(List.of(), List.of(mutes)), Samples.RULES)
                .build(documents)
                .findings());
    }
}
