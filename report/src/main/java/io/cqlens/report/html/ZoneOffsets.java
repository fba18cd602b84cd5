package io.cqlens.report.html;

import com.google.common.collect.Comparators;
import io.cqlens.report.format.Json;
import io.cqlens.report.model.Report;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.List;

/** Tells the page its zone's offsets from UTC, because browsers know fewer zones than Java does. */
final class ZoneOffsets {
    /** A reader may type a time outside the period that is shown. */
    private static final Duration MARGIN = Duration.ofDays(400);

    /** A record with a wild time can stretch a period over many centuries. */
    private static final int MAX_OFFSETS = 200;

    private ZoneOffsets() {}

    /** Each offset with the time from which it holds, oldest first. */
    static List<Json> of(Report.Heading heading) {
        ZoneRules rules = heading.zone().getRules();
        Instant first = Instant.ofEpochMilli(heading.period().from()).minus(MARGIN);
        Instant last = Comparators.max(Instant.ofEpochMilli(heading.period().to()), heading.generated())
                .plus(MARGIN);
        List<Json> offsets = new ArrayList<>(List.of(offset(first, rules.getOffset(first))));
        for (ZoneOffsetTransition change = rules.nextTransition(first);
                change != null && change.getInstant().isBefore(last) && offsets.size() < MAX_OFFSETS;
                change = rules.nextTransition(change.getInstant())) {
            offsets.add(offset(change.getInstant(), change.getOffsetAfter()));
        }
        return offsets;
    }

    private static Json offset(Instant from, ZoneOffset offset) {
        return new Json().put("from", from.toEpochMilli()).put("millis", offset.getTotalSeconds() * 1000L);
    }
}
