package io.cqlens.cli.config;

import io.cqlens.core.document.Severity;
import io.cqlens.report.ownership.Recipients;
import io.cqlens.report.ownership.Team;
import io.cqlens.sinks.alert.AlertRoute;
import io.cqlens.sinks.delivery.MailSettings;
import io.cqlens.sinks.delivery.MailSettings.Security;
import io.cqlens.sinks.live.LiveSettings;
import io.cqlens.sinks.weekly.WeeklySettings;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reads how results reach people: {@code teams}, {@code mail}, {@code reports}, {@code alerts} and {@code live}. */
final class DeliverySections {
    private DeliverySections() {}

    static List<Team> teams(Section keys) {
        // Each team's report is a file, and some file systems ignore case.
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        return keys.list("teams", value -> {
            Section entry = value.fields("name", "owns", "roles", "clusters", "email", "webhook", "webhook_file");
            String name = entry.required("name").text();
            if (!names.add(name)) {
                throw value.error("an earlier team has the same name; merge the two");
            }
            return new Team(
                    name,
                    entry.words("owns", RuleSections::tableGlob),
                    entry.words("roles", SettingValue::text),
                    entry.words("clusters", SettingValue::text),
                    recipients(entry, ""));
        });
    }

    static @Nullable MailSettings mail(Section keys) {
        SettingValue host = keys.get("mail.host").orElse(null);
        if (host == null) {
            return null;
        }
        Security security = keys.read("mail.security", it -> it.oneOf("security", Security.class), Security.STARTTLS);
        return new MailSettings(
                host.text(),
                keys.read("mail.port", SettingValue::port, security == Security.TLS ? 465 : 587),
                security,
                keys.readOrNull("mail.username", SettingValue::text),
                keys.password("mail.password"),
                address(keys.get("mail.from").orElseThrow(() -> host.error("mail.from is missing"))));
    }

    static WeeklySettings weekly(Section keys) {
        return new WeeklySettings(
                keys.read("reports.zone", DeliverySections::zone, WeeklySettings.DEFAULT.zone()),
                keys.read("reports.day", day -> day.oneOf("day", DayOfWeek.class), WeeklySettings.DEFAULT.day()),
                keys.read("reports.time", DeliverySections::time, WeeklySettings.DEFAULT.time()),
                recipients(keys, "reports."));
    }

    static LiveSettings live(Section keys) {
        return new LiveSettings(
                keys.read("live.address", SettingValue::text, LiveSettings.DEFAULT.address()),
                keys.read("live.port", SettingValue::port, LiveSettings.DEFAULT.port()),
                keys.secret("live.token").map(SettingValue::text).orElse(null),
                keys.readOrNull("live.url", DeliverySections::url));
    }

    static AlertRoute alert(SettingValue value) {
        Section entry =
                value.fields("severity", "rules", "clusters", "team", "recoveries", "email", "webhook", "webhook_file");
        AlertRoute route = new AlertRoute(
                entry.read("severity", RuleSections::severity, Severity.HIGH),
                entry.words("rules", RuleSections::ruleGlob),
                entry.words("clusters", SettingValue::text),
                entry.read("team", SettingValue::bool, false),
                recipients(entry, ""),
                entry.read("recoveries", SettingValue::bool, true));
        if (!route.team() && route.recipients().isEmpty()) {
            throw value.error("this alert reaches nobody; add `team: true`, `email` or `webhook`");
        }
        return route;
    }

    private static Recipients recipients(Section keys, String prefix) {
        return new Recipients(
                keys.words(prefix + "email", DeliverySections::address),
                keys.secret(prefix + "webhook").map(DeliverySections::url).orElse(null));
    }

    private static String address(SettingValue value) {
        return value.matching(
                "[^\\s@<>]+@[^\\s@<>]+|[^\\p{Cc}@<>]*<[^\\s@<>]+@[^\\s@<>]+>",
                "a mail address, such as dba@example.org");
    }

    private static URI url(SettingValue value) {
        String expected = "expected a URL that starts with https:// or http://";
        try {
            URI url = new URI(value.text());
            if (!value.text().matches("https?://.+") || url.getHost() == null || url.getPort() > 65535) {
                throw value.error(expected);
            }
            if (url.getUserInfo() != null) {
                throw value.error("a user and password in a URL would show in messages; use the keys for them");
            }
            return url;
        } catch (URISyntaxException e) {
            throw value.error(expected);
        }
    }

    static ZoneId zone(SettingValue value) {
        try {
            return ZoneId.of(value.text());
        } catch (DateTimeException e) {
            return ZoneId.of(value.oneOf("time zone", ZoneId.getAvailableZoneIds()));
        }
    }

    private static LocalTime time(SettingValue value) {
        try {
            return LocalTime.parse(value.text(), DateTimeFormatter.ofPattern("H:mm[:ss]"));
        } catch (DateTimeException e) {
            throw value.error("expected a time on the 24-hour clock, such as 08:00");
        }
    }
}
