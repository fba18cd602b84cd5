package io.cqlens.cli.config;

import io.cqlens.core.document.Severity;
import io.cqlens.report.ownership.Ownership;
import io.cqlens.report.ownership.Recipients;
import io.cqlens.report.ownership.Team;
import io.cqlens.sinks.alert.AlertRoute;
import io.cqlens.sinks.delivery.MailSettings;
import io.cqlens.sinks.delivery.MailSettings.Security;
import io.cqlens.sinks.delivery.Network;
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
            Section entry = team(value);
            String name = entry.required("name").text();
            if (name.equals(Ownership.UNOWNED) || name.equals(Ownership.DATABASE)) {
                throw value.error("reports use this name for what no application team owns; choose another");
            }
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

    private static Section team(SettingValue value) {
        return value.fields(
                "name",
                "owns",
                "roles",
                "clusters",
                "email",
                "webhook",
                "webhook_file",
                "token",
                "token_file",
                "groups");
    }

    /** Emptying or deleting a token's file revokes it. As an error, it would leave a running server with the old token. */
    private static LiveSettings.TeamAccess access(SettingValue value) {
        Section entry = team(value);
        boolean revoked =
                entry.get("token_file").filter(SettingValue::namesBlankFile).isPresent();
        return new LiveSettings.TeamAccess(
                entry.required("name").text(),
                revoked ? "" : entry.secret("token").map(SettingValue::text).orElse(null),
                entry.words("groups", SettingValue::text));
    }

    private static LiveSettings.@Nullable SignOn signOn(Section keys) {
        List<Network> proxies = keys.words(
                "live.sso.proxies",
                proxy -> Network.parse(proxy.text())
                        .filter(network -> network.bits() > 0)
                        .orElseThrow(
                                () -> proxy.error(
                                        "expected the proxy's IP address, or a network such as 10.0.3.0/24 in which nothing else runs")));
        if (proxies.isEmpty()) {
            keys.get("live.sso.header")
                    .or(() -> keys.get("live.sso.database_groups"))
                    .ifPresent(given -> {
                        throw given.error(
                                "live.sso.proxies is missing: the header is trusted only from those addresses");
                    });
            return null;
        }
        return new LiveSettings.SignOn(
                proxies,
                keys.read(
                        "live.sso.header",
                        it -> it.matching("[\\w-]+", "a header's name, such as X-Forwarded-Groups"),
                        "X-Forwarded-Groups"),
                keys.words("live.sso.database_groups", SettingValue::text));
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
                recipients(keys, "reports."),
                keys.read(
                        "reports.reveal",
                        it -> it.matching(".*\\{id}.*", "a command on one line, with {id} where the key's id goes"),
                        WeeklySettings.DEFAULT.reveal()));
    }

    static LiveSettings live(Section keys) {
        return new LiveSettings(
                keys.read("live.address", SettingValue::text, LiveSettings.DEFAULT.address()),
                keys.read("live.port", SettingValue::port, LiveSettings.DEFAULT.port()),
                keys.secret("live.token").map(SettingValue::text).orElse(null),
                keys.readOrNull("live.url", DeliverySections::url),
                keys.list("teams", DeliverySections::access),
                signOn(keys));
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

    static URI url(SettingValue value) {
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
