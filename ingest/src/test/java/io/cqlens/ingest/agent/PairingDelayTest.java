package io.cqlens.ingest.agent;

import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.core.slice.Timeline;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class PairingDelayTest {
    private static final long NOW = 1_000_000;
    private static final PairingDelay.Preferred AT_END = new PairingDelay.Preferred(0, true);

    private final PairingDelay gate = new PairingDelay();

    @Test
    void admitsARecordOnceFqlIsPastItsTimeAndTheSlack() {
        assertThat(gate.admits(500, new PairingDelay.Preferred(500 + Timeline.SLACK_MILLIS, false), NOW))
                .isFalse();
        assertThat(gate.admits(500, new PairingDelay.Preferred(501 + Timeline.SLACK_MILLIS, false), NOW))
                .isTrue();
    }

    @Test
    void orOnceItIsOldAndFqlHasNothingMore() {
        assertThat(gate.admits(NOW, AT_END, NOW + PairingDelay.WAIT_MILLIS - 1)).isFalse();
        assertThat(gate.admits(NOW, AT_END, NOW + PairingDelay.WAIT_MILLIS)).isTrue();
    }

    @Test
    void aLogFromTheFutureIsHeldNoLongerThanAnyOther() {
        long future = NOW + Duration.ofDays(3_000).toMillis();

        assertThat(gate.admits(future, AT_END, NOW)).isFalse();
        assertThat(gate.admits(future, AT_END, NOW + PairingDelay.WAIT_MILLIS)).isTrue();
        assertThat(gate.admits(future + 1_000, AT_END, NOW + PairingDelay.WAIT_MILLIS + 1_000))
                .isTrue();
    }
}
