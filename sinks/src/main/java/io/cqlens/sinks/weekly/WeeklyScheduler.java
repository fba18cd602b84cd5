package io.cqlens.sinks.weekly;

import io.cqlens.report.ownership.Destination;
import io.cqlens.report.ownership.Team;
import io.cqlens.sinks.delivery.Claims;
import io.cqlens.sinks.delivery.DeliveryException;
import io.cqlens.sinks.delivery.NotificationSender;
import io.cqlens.sinks.elasticsearch.StateRecords;
import io.cqlens.sinks.elasticsearch.StateRecords.Entry;
import io.cqlens.sinks.live.LiveSettings;
import io.cqlens.sinks.stored.StoredReports;
import io.cqlens.sinks.stored.Week;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends each week's reports once. The store holds the oldest week still owed, so weeks that fell due while no server
 * ran are caught up, and a claim for each notification, so that a retry or another instance sends only what is missing.
 */
public final class WeeklyScheduler {
    private static final Logger LOG = LoggerFactory.getLogger(WeeklyScheduler.class);
    private static final String OLDEST_OWED = "weekly/v1/oldest-owed";
    private static final Duration WEEK_LEASE = Duration.ofMinutes(30);
    private static final Duration NOTIFICATION_LEASE = Duration.ofMinutes(5);
    private static final Duration RETRY_PAUSE = Duration.ofMinutes(15);
    /** Six days of retries, so that a week is settled before the next is due. */
    private static final int ATTEMPTS = 6 * 24 * 4;

    /** A report waits this long for a backlog, and then goes out with a warning. */
    private static final Duration BACKLOG_PATIENCE = Duration.ofHours(1);

    private final WeeklySettings settings;
    private final List<Team> teams;
    private final LiveSettings live;
    private final StoredReports reports;
    private final StateRecords records;
    private final Claims claims;
    private final NotificationSender sender;
    private final Clock clock;
    private final Map<Week, Instant> firstDue = new HashMap<>();

    public WeeklyScheduler(
            WeeklySettings settings,
            List<Team> teams,
            LiveSettings live,
            StoredReports reports,
            StateRecords records,
            NotificationSender sender,
            Clock clock) {
        this.settings = settings;
        this.teams = teams;
        this.live = live;
        this.reports = reports;
        this.records = records;
        this.sender = sender;
        this.clock = clock;
        claims = new Claims(records, clock);
    }

    public void sendWhatIsDue() {
        Week firstNotDue = firstNotDue();
        // The first start owes nothing yet: it would only mail every team that last week had no data.
        Optional<Entry> owed = records.get(OLDEST_OWED).or(() -> records.create(OLDEST_OWED, firstNotDue.toString()));
        if (owed.isEmpty()) {
            return;
        }
        Week oldest = Week.parse(owed.get().value());
        Week stillOwed = oldest;
        for (Week week = oldest; week.monday().isBefore(firstNotDue.monday()); week = week.plus(1)) {
            if (settle(week) && week.equals(stillOwed)) {
                stillOwed = week.plus(1);
            }
        }
        if (!stillOwed.equals(oldest)) {
            records.replace(owed.get(), stillOwed.toString());
        }
    }

    private Week firstNotDue() {
        var now = clock.instant().atZone(settings.zone());
        Week current = Week.containing(now);
        var due = current.monday().with(settings.day()).atTime(settings.time()).atZone(settings.zone());
        return now.isBefore(due) ? current.plus(-1) : current;
    }

    /** Whether nothing more is owed for the week. */
    private boolean settle(Week week) {
        Instant due = firstDue.computeIfAbsent(week, unused -> clock.instant());
        if (clock.instant().isBefore(due.plus(BACKLOG_PATIENCE)) && reports.isUnfinished(week)) {
            return false;
        }
        Claims.Answer answer = claims.take("weekly/" + week, WEEK_LEASE);
        if (!(answer instanceof Claims.Lease lease)) {
            return answer == Claims.Refusal.FINISHED;
        }
        boolean complete = true;
        for (WeeklyReport weekly : WeeklyReport.of(reports.week(week), teams, settings.overview())) {
            for (Destination destination : weekly.recipients().destinations()) {
                complete &= deliver(week, weekly, destination);
            }
        }
        if (!complete && lease.attempt() < ATTEMPTS) {
            claims.retryAfter(lease, RETRY_PAUSE);
            return false;
        }
        if (!complete) {
            LOG.error(
                    "Gave up on the undelivered reports of {}; `cqlens report --week {} --send` sends it", week, week);
        }
        claims.finish(List.of(lease));
        return true;
    }

    private boolean deliver(Week week, WeeklyReport weekly, Destination destination) {
        Claims.Answer answer =
                claims.take("weekly/" + week + "/" + weekly.audience() + "/" + destination.id(), NOTIFICATION_LEASE);
        if (!(answer instanceof Claims.Lease lease)) {
            return answer == Claims.Refusal.FINISHED;
        }
        try {
            sender.send(destination, weekly.notification(live));
        } catch (DeliveryException e) {
            LOG.warn("{} ({}) did not reach {}: {}", week, weekly.audience(), destination, e.getMessage());
            claims.retryAfter(lease, Duration.ZERO);
            return false;
        }
        claims.finish(List.of(lease));
        LOG.info("Sent {} ({}) to {}", week, weekly.audience(), destination);
        return true;
    }
}
