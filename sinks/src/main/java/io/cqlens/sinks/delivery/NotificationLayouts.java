package io.cqlens.sinks.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import com.google.common.io.Resources;
import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import io.cqlens.report.format.ReportText;
import io.cqlens.report.model.Phrases;
import io.cqlens.report.model.Selection;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Lays a notification out for mail and for chat, so that whatever names it holds stay text. */
final class NotificationLayouts {
    private static final int CHAT_ITEMS = 5;
    private static final int CHAT_LINE = 600;
    private static final int CHAT_ADVICE = 1_200;
    private static final int CHAT_SUMMARY_LINE = 120;
    private static final Set<String> ESSENTIAL = Set.of("began", "roles", "clients");

    /** For all the CQL under one heading. */
    private static final int CHAT_CQL = 4_500;

    /** Findings get no more than a summary past this length, since Mattermost holds a post to 16,383 characters. */
    private static final int CHAT_DETAILS = 10_000;

    private static final URL TEMPLATE = Resources.getResource(NotificationLayouts.class, "notification.html");
    private static final Template HTML = Mustache.compiler()
            .nullValue("")
            .emptyStringIsFalse(true)
            .compile(Uncheck.get(() -> Resources.toString(TEMPLATE, UTF_8)));

    private NotificationLayouts() {}

    static String html(Notification notification) {
        return HTML.execute(notification);
    }

    static String text(Notification notification) {
        List<String> lines = new ArrayList<>(notification.opening());
        for (Notification.Item item : notification.items()) {
            lines.addAll(List.of("", item.headline()));
            facts(item.ofTable()).forEach(line -> lines.add("  " + line));
            for (Notification.SharedFix fix : item.fixes()) {
                evidence(fix).forEach(line -> lines.add("  " + line));
                if (!item.recovered()) {
                    lines.add("  fix: " + fix.advice());
                    Stream.ofNullable(fix.cql()).flatMap(String::lines).forEach(line -> lines.add("    " + line));
                }
            }
            Stream.ofNullable(item.rest()).forEach(line -> lines.add("  " + line));
            Stream.ofNullable(item.why()).forEach(why -> lines.add("  why: " + why));
        }
        lines.add("");
        lines.addAll(notification.closing());
        if (notification.link() != null) {
            lines.add("Full report: " + notification.link());
        }
        return lines.stream().map(Phrases::visible).collect(joining("\n", "", "\n"));
    }

    static String chat(Notification notification) {
        var text = new StringBuilder(
                chatLines(Stream.concat(Stream.of(notification.subject()), notification.opening().stream())));
        List<Notification.Item> items = notification.items();
        int detailed = 0;
        for (Notification.Item item : Iterables.limit(items, CHAT_ITEMS)) {
            String details = chatDetails(item);
            if (text.length() + details.length() > CHAT_DETAILS) {
                break;
            }
            text.append(details);
            detailed++;
        }
        text.append('\n');
        items.stream().skip(detailed).forEach(item -> text.append(chatSummary(item, notification.kind())));
        text.append(chatLines(notification.closing().stream()));
        return (notification.link() == null
                        ? text.toString()
                        : text + "<" + notification.link().toASCIIString() + ">")
                .stripTrailing();
    }

    private static String chatDetails(Notification.Item item) {
        var text =
                new StringBuilder("\n" + chatLines(Stream.concat(Stream.of(item.headline()), facts(item.ofTable()))));
        for (Notification.SharedFix fix : item.fixes()) {
            text.append(chatLines(evidence(fix)));
            if (!item.recovered()) {
                text.append(chatLine("fix: " + fix.advice(), CHAT_ADVICE))
                        .append(chatCql(fix.cql(), CHAT_CQL / item.fixes().size()));
            }
        }
        return text + chatLines(Stream.ofNullable(item.rest()));
    }

    /** An alert for which there is little room still names its query, its beginning and its callers. */
    private static String chatSummary(Notification.Item item, NotificationKind kind) {
        Notification.Entry entry = item.fixes().get(0).entries().get(0);
        Stream<String> essentials = kind == NotificationKind.WEEKLY
                ? Stream.of()
                : Stream.concat(
                        entry.queries().stream().limit(1),
                        facts(Selection.keep(entry.facts(), fact -> ESSENTIAL.contains(fact.label()))));
        return Stream.concat(Stream.of(item.headline()), essentials)
                .map(line -> chatLine(line, CHAT_SUMMARY_LINE))
                .collect(joining());
    }

    /** CQL is there to be copied, so the reader is told if it had to be cut or changed. */
    private static String chatCql(@Nullable String cql, int room) {
        if (cql == null) {
            return "";
        }
        String escaped =
                cql.lines().map(line -> chatText(Phrases.visible(line))).collect(joining("\n"));
        String shown = StringUtils.abbreviate(escaped, room);
        boolean whole = escaped.length() <= room && escaped.indexOf('\u200b') < 0;
        return "```\n" + shown + "\n```\n"
                + (whole ? "" : "Chat cannot show this CQL exactly: copy it from the full report.\n");
    }

    private static Stream<String> evidence(Notification.SharedFix fix) {
        return fix.entries().stream()
                .flatMap(entry -> Streams.concat(
                        Stream.of(entry.message()).filter(message -> !message.isEmpty()),
                        entry.queries().stream(),
                        facts(entry.facts()),
                        Stream.ofNullable(entry.reveal())
                                .flatMap(reveal -> Stream.of(reveal.instruction() + ":", "  " + reveal.line()))));
    }

    private static Stream<String> facts(List<ReportText.Fact> facts) {
        return facts.stream().map(fact -> fact.label() + ": " + fact.text());
    }

    private static String chatLines(Stream<String> lines) {
        return lines.map(line -> chatLine(line, CHAT_LINE)).collect(joining());
    }

    /** A long line loses its middle, since a query ends with its table and its WHERE clause. */
    private static String chatLine(String line, int room) {
        return StringUtils.abbreviateMiddle(chatText(Phrases.visible(line)), " ... ", room) + "\n";
    }

    /**
     * Slack makes mentions and links of angle brackets. Mattermost and Rocket.Chat also make them of an at sign and of
     * Markdown's brackets, which a zero-width space breaks. It also keeps backticks from ending a block of code.
     */
    private static String chatText(String line) {
        return StringUtils.replaceEach(line, new String[] {"&", "<", ">", "@", "](", "`"}, new String[] {
            "&amp;", "&lt;", "&gt;", "@\u200b", "]\u200b(", "`\u200b"
        });
    }
}
