package io.cqlens.server.runtime;

import com.google.common.util.concurrent.Runnables;
import io.cqlens.report.model.Phrases;
import io.cqlens.sinks.alert.AlertRouter;
import io.cqlens.sinks.alert.Alerter;
import io.cqlens.sinks.delivery.NotificationSender;
import io.cqlens.sinks.delivery.PeriodicTask;
import io.cqlens.sinks.elasticsearch.SearchStore;
import io.cqlens.sinks.live.LiveServer;
import io.cqlens.sinks.live.LiveSettings;
import io.cqlens.sinks.stored.StoredReports;
import io.cqlens.sinks.weekly.WeeklyScheduler;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts the live page, the roll-ups, the weekly reports and the alerts, and keeps them in step with the configuration. */
final class Reporting {
    private static final Logger LOG = LoggerFactory.getLogger(Reporting.class);

    private Reporting() {}

    /** Returns the page's address. */
    static URI start(Reloader reloader, SearchStore store, Lifetime lifetime) {
        SettingsInForce first = reloader.current();
        LiveServer page = lifetime.own(LiveServer.start(live(first), reports(first, store)));
        lifetime.own(reloader.follow(next -> page.apply(live(next), reports(next, store))));
        lifetime.own(new PeriodicTask("first screens", Duration.ofHours(1), () -> {
            var unused = page.saveFirstScreen();
        }));
        lifetime.own(new PeriodicTask("roll-ups", Duration.ofMinutes(1), store::updateRollups));
        lifetime.own(new PeriodicTask(
                "weekly reports", Duration.ofMinutes(1), reloader.renewed(settings -> weekly(settings, store))));
        lifetime.own(new PeriodicTask(
                "alerts", Duration.ofSeconds(10), reloader.renewed(settings -> alerts(settings, store))));
        // Kibana cannot reach the embedded store.
        if (first.source().search() != null) {
            lifetime.own(new PeriodicTask(
                    "mutes in Kibana",
                    Duration.ofSeconds(10),
                    reloader.renewed(
                            settings -> () -> store.applyMutes(settings.ownership(), LocalDate.now(clock(settings))))));
        }
        return page.url();
    }

    private static LiveSettings live(SettingsInForce settings) {
        LiveSettings live = settings.delivery().get().live();
        live.revoked()
                .forEach(team -> LOG.warn(
                        "The token file of team {} is empty or missing, so no token or link opens its data",
                        Phrases.visible(team)));
        return live;
    }

    private static Clock clock(SettingsInForce settings) {
        return Clock.system(settings.delivery().get().weekly().zone());
    }

    private static StoredReports reports(SettingsInForce settings, SearchStore store) {
        return new StoredReports(store, settings.ownership(), settings.rules(), clock(settings))
                .revealing(settings.delivery().get().weekly().reveal());
    }

    private static Runnable weekly(SettingsInForce settings, SearchStore store) {
        SettingsInForce.Delivery delivery = settings.delivery().get();
        NotificationSender sender = delivery.sender();
        if (sender == null || !delivery.sendsWeekly()) {
            return Runnables.doNothing();
        }
        return new WeeklyScheduler(
                delivery.weekly(),
                settings.ownership().teams(),
                delivery.live(),
                reports(settings, store),
                store.state(),
                sender,
                clock(settings))::sendWhatIsDue;
    }

    private static Runnable alerts(SettingsInForce settings, SearchStore store) {
        SettingsInForce.Delivery delivery = settings.delivery().get();
        NotificationSender sender = delivery.sender();
        if (sender == null || delivery.routes().isEmpty()) {
            return Runnables.doNothing();
        }
        var router = new AlertRouter(
                delivery.routes(), settings.ownership(), delivery.weekly().overview());
        return new Alerter(
                        router,
                        delivery.weekly().reveal(),
                        settings.rules(),
                        delivery.live(),
                        store,
                        sender,
                        clock(settings))::poll;
    }
}
