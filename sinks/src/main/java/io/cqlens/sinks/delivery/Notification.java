package io.cqlens.sinks.delivery;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import io.cqlens.core.text.Numbers;
import io.cqlens.report.format.ReportText;
import io.cqlens.report.model.Finding;
import io.cqlens.report.model.FindingGroup;
import io.cqlens.report.model.Report;
import io.cqlens.report.model.Selection;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A weekly report or an alert, before it is laid out for mail or chat. All of it is plain text.
 *
 * @param opening paragraphs before the findings
 * @param closing paragraphs after them
 * @param link the same on the live page
 */
public record Notification(
        NotificationKind kind,
        String subject,
        List<String> opening,
        List<Item> items,
        List<String> closing,
        @Nullable URI link,
        @Nullable Attachment attachment) {

    /** A finding, with what to say of it. */
    public record Entry(Finding finding, String message, List<String> queries, List<ReportText.Fact> facts) {
        private static final Set<String> BRIEF = Set.of("seen", "time", "partition", "roles", "mute");

        public static Entry of(Finding finding, Report.Heading heading) {
            var facts = Selection.keep(ReportText.of(finding, heading), fact -> BRIEF.contains(fact.label()));
            return new Entry(
                    finding,
                    finding.message(),
                    Stream.ofNullable(finding.query()).toList(),
                    facts);
        }
    }

    /** Findings that have the same fix. */
    public record SharedFix(List<Entry> entries) {
        public String advice() {
            return ReportText.advice(Lists.transform(entries, Entry::finding));
        }

        public @Nullable String cql() {
            return entries.get(0).finding().fixCql();
        }
    }

    /**
     * What stands under one heading.
     *
     * @param fixes the worst few of the group's findings
     * @param news what has happened to them, to follow the title; may be empty
     * @param recovered whether that is good news, which has neither a severity nor a fix
     */
    public record Item(FindingGroup group, List<SharedFix> fixes, String news, boolean recovered) {
        private static final int SHOWN = 3;

        public static Item of(Entry entry, String news, boolean recovered) {
            return new Item(
                    new FindingGroup(List.of(entry.finding())),
                    List.of(new SharedFix(List.of(entry))),
                    news,
                    recovered);
        }

        public static Item of(FindingGroup group, Report.Heading heading) {
            var shown = new FindingGroup(group.members().stream().limit(SHOWN).toList());
            return new Item(
                    group,
                    shown.byFix().stream()
                            .map(alike -> new SharedFix(alike.stream()
                                    .map(finding -> Entry.of(finding, heading))
                                    .toList()))
                            .toList(),
                    "",
                    false);
        }

        public Finding worst() {
            return group.worst();
        }

        public String title() {
            String states = group.members().stream()
                    .map(Finding::change)
                    .filter(Objects::nonNull)
                    .map(change -> change.state().label())
                    .distinct()
                    .collect(joining(", "));
            return worst().rule() + " on " + ReportText.place(worst()) + (states.isEmpty() ? "" : " (" + states + ")")
                    + (news.isEmpty() ? "" : " " + news);
        }

        public List<ReportText.Fact> ofTable() {
            return ReportText.of(group);
        }

        /** A sentence on the findings that are not shown, if there are any. */
        public @Nullable String rest() {
            int more = group.members().size() - SHOWN;
            return more > 0
                    ? "The full report has " + Numbers.count(more, "more such finding") + " on this table."
                    : null;
        }

        public String why() {
            return ReportText.why(worst().rule());
        }

        /** For the mail template. */
        public String colour() {
            if (recovered) {
                return "#1d7a46";
            }
            return switch (worst().severity()) {
                case CRITICAL -> "#b9183f";
                case HIGH -> "#c9500f";
                case MEDIUM -> "#96700a";
                case LOW -> "#54709b";
            };
        }

        public String badge() {
            return recovered ? "RECOVERED" : worst().severity().name();
        }

        String headline() {
            return "[" + badge().toLowerCase(Locale.ROOT) + "] " + title();
        }
    }

    /** An HTML page. */
    public record Attachment(String name, String html) {}
}
