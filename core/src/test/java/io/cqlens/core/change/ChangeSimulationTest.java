package io.cqlens.core.change;

import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.core.document.ChangeKind;
import io.cqlens.core.document.ChangeWindow;
import io.cqlens.core.event.Client;
import io.cqlens.core.event.Event;
import io.cqlens.core.event.EventBatch;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Segment;
import io.cqlens.core.event.Source;
import io.cqlens.core.judge.Analysis;
import io.cqlens.core.redact.Redactor;
import io.cqlens.core.rules.RuleBook;
import io.cqlens.core.rules.RuleTester;
import io.cqlens.core.rules.Sent;
import io.cqlens.core.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Days of ordinary traffic, through the real summariser and judge. docs/accuracy.md gives the figures for many runs, which
 * {@code -Druns=N} prints.
 */
@Tag("slow")
class ChangeSimulationTest {
    private static final int RUNS = Integer.getInteger("runs", 1);
    private static final int DAY = 24 * 60;
    private static final Client CLIENT = new Client("app", "192.0.2.1", 1);

    /** The mean requests in each minute. A job's first run is a change, so those are counted from the second day. */
    enum Rhythm {
        RARE(minute -> 0.2, 0),
        STEADY(minute -> 40, 0),
        DAILY_WAVE(minute -> 44 + 36 * Math.sin(2 * Math.PI * minute / DAY), 0),
        OFFICE_HOURS(minute -> minute % DAY >= 540 && minute % DAY < 1020 ? 100 : 5, DAY),
        EVERY_TEN_MINUTES(minute -> minute % 10 == 0 ? 200 : 0, DAY),
        HOURLY(minute -> minute % 60 < 2 ? 300 : 2, DAY),
        NIGHTLY(minute -> minute % DAY >= 120 && minute % DAY < 140 ? 500 : 0, DAY);

        @SuppressWarnings("ImmutableEnumChecker") // It is a pure function.
        final IntToDoubleFunction rate;

        final int countedFrom;

        Rhythm(IntToDoubleFunction rate, int countedFrom) {
            this.rate = rate;
            this.countedFrom = countedFrom;
        }
    }

    @Test
    void steadyAndDailyTrafficRaisesNoChange() {
        Map<String, Integer> alarms = new TreeMap<>();
        for (int seed = 0; seed < RUNS; seed++) {
            Random random = new Random(seed);
            var log = new Log(random, random.nextInt(DAY));
            for (int minute = log.first; minute < log.first + 2 * DAY; minute++) {
                for (Rhythm rhythm : Rhythm.values()) {
                    log.add(rhythm.name(), minute, rhythm.rate.applyAsDouble(minute), 1, 0.005);
                }
                log.endMinute();
            }
            log.changes().stream()
                    .filter(change -> log.minuteOf(change)
                            >= log.first + Rhythm.valueOf(change.table().table().toUpperCase(Locale.ROOT)).countedFrom)
                    .forEach(change -> alarms.merge(
                            change.table().table() + " " + change.kind().id(), 1, Integer::sum));
        }
        System.out.println("False alarms in " + RUNS + " runs: " + alarms);

        assertThat(alarms.values().stream().mapToInt(count -> count).sum()).isLessThanOrEqualTo(RUNS / 20);
    }

    @ParameterizedTest
    @CsvSource({"RATE, 10, 1, 0.005", "LATENCY, 1, 20, 0.005", "FAILURES, 1, 1, 0.3"})
    void aRealChangeIsFoundInItsMinute(ChangeKind kind, double rate, double slowdown, double failures) {
        int found = 0;
        for (int seed = 0; seed < 10 * RUNS; seed++) {
            Random random = new Random(seed);
            var log = new Log(random, random.nextInt(DAY));
            int at = log.first + 70;
            for (int minute = log.first; minute < at + 5; minute++) {
                log.add("other", minute, 200, 1, 0.005);
                log.add(
                        "changed",
                        minute,
                        minute < at ? 100 : 100 * rate,
                        minute < at ? 1 : slowdown,
                        minute < at ? 0.005 : failures);
                log.endMinute();
            }
            found += log.changes().stream()
                            .anyMatch(change -> change.kind() == kind && Math.abs(log.minuteOf(change) - at) <= 1)
                    ? 1
                    : 0;
        }
        System.out.println(kind.id() + " found in " + found + " of " + 10 * RUNS + " runs");

        assertThat(found).isGreaterThanOrEqualTo(9 * RUNS);
    }

    /** One node's text audit log. Each minute's rate varies by about a fifth, and the times have a long tail. */
    private static final class Log {
        final int first;
        private final Random random;
        private final Redactor redactor = new Redactor(RuleTester.SECRET, Schema.EMPTY);
        private final Analysis analysis = new Analysis(new RuleBook(List.of(), List.of()), cluster -> null);
        private final List<Map.Entry<Long, Sent>> ofMinute = new ArrayList<>();
        private long records;

        Log(Random random, int first) {
            this.random = random;
            this.first = first;
        }

        void add(String table, int minute, double rate, double slowdown, double failures) {
            double gap = 60_000 / (rate * Math.exp(0.2 * random.nextGaussian()));
            for (double at = gap * random.nextExponential(); at < 60_000; at += gap * random.nextExponential()) {
                long time = Sent.NOW + minute * 60_000L + (long) at;
                Sent request = Sent.audit("SELECT v FROM k." + table + " WHERE id = ?")
                        .from(CLIENT)
                        .time(time);
                ofMinute.add(Map.entry(
                        time,
                        random.nextDouble() < failures
                                ? request.failed("timeout")
                                : request.took((int) (3 * slowdown * Math.exp(random.nextGaussian())))));
            }
        }

        void endMinute() {
            ofMinute.sort(Map.Entry.comparingByKey());
            List<Event> events = ofMinute.stream()
                    .map(sent -> redactor.redact(sent.getValue().request(++records)))
                    .toList();
            analysis.accept(new EventBatch(
                    new Source(RuleTester.CLUSTER, "n0", LogKind.AUDIT), new Segment(1, "log"), 0, null, events));
            ofMinute.clear();
        }

        List<ChangeWindow> changes() {
            return analysis.finish().stream()
                    .filter(ChangeWindow.class::isInstance)
                    .map(ChangeWindow.class::cast)
                    .toList();
        }

        long minuteOf(ChangeWindow change) {
            return (change.at() - Sent.NOW) / 60_000;
        }
    }
}
