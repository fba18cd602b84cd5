package io.cqlens.server.runtime;

import com.google.common.base.Suppliers;
import io.cqlens.core.rules.RuleBook;
import io.cqlens.report.ownership.Ownership;
import io.cqlens.server.settings.ServerSettings;
import io.cqlens.sinks.alert.AlertRoute;
import io.cqlens.sinks.delivery.NotificationSender;
import io.cqlens.sinks.live.LiveSettings;
import io.cqlens.sinks.weekly.WeeklySettings;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One reading of the settings that can change while a server runs.
 *
 * @param delivery read when it is first asked for, so that a single pass needs none of its secrets
 */
record SettingsInForce(
        ServerSettings source,
        RuleBook rules,
        Ownership ownership,
        Map<String, Path> inventories,
        Supplier<Delivery> delivery) {
    /** @param sender null if nothing is sent to anybody */
    record Delivery(
            LiveSettings live,
            WeeklySettings weekly,
            boolean sendsWeekly,
            List<AlertRoute> routes,
            @Nullable NotificationSender sender) {}

    static SettingsInForce read(ServerSettings settings, RuleBook rules) {
        Ownership ownership = settings.ownership();
        return new SettingsInForce(settings, rules, ownership, settings.inventories(), Suppliers.memoize(() -> {
            WeeklySettings weekly = settings.weekly();
            List<AlertRoute> routes = settings.alerts();
            boolean sendsWeekly = !weekly.overview().isEmpty()
                    || ownership.teams().stream()
                            .anyMatch(team -> !team.recipients().isEmpty());
            return new Delivery(
                    settings.live(),
                    weekly,
                    sendsWeekly,
                    routes,
                    sendsWeekly || !routes.isEmpty() ? new NotificationSender(settings.mail()) : null);
        }));
    }
}
