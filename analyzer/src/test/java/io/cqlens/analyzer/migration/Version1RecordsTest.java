package io.cqlens.analyzer.migration;

import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.core.document.Position;
import io.cqlens.core.skew.KeyCount;
import io.cqlens.core.skew.Sightings;
import io.cqlens.core.summary.FormTally;
import io.cqlens.core.summary.Metric;
import io.cqlens.core.summary.Tally;
import io.cqlens.core.summary.WriteForm;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class Version1RecordsTest {
    private static final Position PLACE = new Position("n1", "log", 7);

    @ParameterizedTest
    @CsvSource({"INSERT, COLLECTION_INSERTS", "UPDATE, COLLECTION_OVERWRITES"})
    void tellsInsertsOfACollectionFromUpdates(WriteForm.WriteKind kind, Metric metric) {
        var tally = new Tally(2_000, 10, 20, PLACE, List.of("a1"));
        var form = new WriteForm(
                "a1", kind, false, List.of("tags"), List.of(), List.of(), List.of(), WriteForm.Expiry.UNKNOWN, false);
        var old = new Version1Records.OldTraffic(
                null,
                0,
                Map.of(Metric.COLLECTION_OVERWRITES, tally),
                Map.of(),
                Map.of("1", new FormTally(form, tally, 0, 0)),
                Map.of(),
                Set.of());

        assertThat(Version1Records.traffic(old).metrics()).isEqualTo(Map.of(metric, tally));
    }

    @Test
    void aBusyKeyKeepsItsRequestsAloneAndBesideNewOnes() {
        var old = new KeyCount(1, 300, 400, 10, 20, List.of(), null);
        var later = new KeyCount(
                1, 50, 60, 30, 40, List.of(), new Sightings(50, 0, 30, PLACE, List.of("a1"), null, null, 0));
        var both = new Tally(350, 10, 40, PLACE, List.of("a1"));

        assertThat(Tally.of(List.of(old.plus(old)))).isEqualTo(new Tally(600, 10, 20, null, List.of()));
        assertThat(Tally.of(List.of(old, later))).isEqualTo(both);
        assertThat(Tally.of(List.of(old.plus(later)))).isEqualTo(both);
        assertThat(Tally.of(List.of(later.plus(old)))).isEqualTo(both);
    }
}
