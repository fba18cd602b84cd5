package io.cqlens.sinks.delivery;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.cqlens.core.text.Numbers;
import io.cqlens.report.format.ReportText;
import io.cqlens.report.format.ReportText.Fact;
import io.cqlens.report.format.ShapeIndex;
import io.cqlens.report.model.BusyKey;
import io.cqlens.report.model.Finding;
import io.cqlens.report.model.FindingGroup;
import io.cqlens.report.model.Phrases;
import io.cqlens.report.model.Report;
import io.cqlens.report.model.RevealCommands;
import io.cqlens.report.model.Selection;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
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
    public record Entry(
            Finding finding,
            String message,
            List<String> queries,
            List<Fact> facts,
            RevealCommands.@Nullable Command reveal) {
        private static final Set<String> WEEKLY = Set.of("seen", "time", "mute");
        private static final int KEYS_SHOWN = 3;

        /**
         * For a developer, to whom replicas and addresses say little.
         *
         * @param message empty if the entry before has the same
         */
        static Entry weekly(Finding finding, String message, Report.Heading heading, ShapeIndex shapes) {
            List<Fact> facts = new ArrayList<>(
                    Selection.keep(ReportText.of(finding, heading), fact -> WEEKLY.contains(fact.label())));
            if (!finding.roles().isEmpty()) {
                facts.add(new Fact("sent by", Phrases.some(finding.roles().keySet())));
            }
            for (BusyKey key : Iterables.limit(finding.keys(), KEYS_SHOWN)) {
                String share = ", with " + Numbers.percent(key.share()) + " of the requests";
                facts.add(new Fact("partition", key.id() + (finding.countsLoggedEvents() ? "" : share)));
            }
            return new Entry(
                    finding,
                    message,
                    shapes.queriesOf(finding),
                    facts,
                    heading.reveal().of(finding));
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
     * @param why why it hurts; null for a recovery, and where an earlier item has said so
     */
    public record Item(
            FindingGroup group,
            List<SharedFix> fixes,
            String news,
            boolean recovered,
            @Nullable String why) {
        private static final int SHOWN = 3;

        public static Item of(Entry entry, String news, boolean recovered) {
            return new Item(
                    new FindingGroup(List.of(entry.finding())),
                    List.of(new SharedFix(List.of(entry))),
                    news,
                    recovered,
                    recovered ? null : ReportText.why(entry.finding().rule()));
        }

        public static Item of(FindingGroup group, Report.Heading heading, ShapeIndex shapes, boolean explain) {
            List<SharedFix> fixes = new ArrayList<>();
            for (List<Finding> alike :
                    new FindingGroup(group.members().stream().limit(SHOWN).toList()).byFix()) {
                List<Entry> entries = new ArrayList<>();
                String before = "";
                for (Finding finding : alike) {
                    entries.add(Entry.weekly(
                            finding, finding.message().equals(before) ? "" : finding.message(), heading, shapes));
                    before = finding.message();
                }
                fixes.add(new SharedFix(entries));
            }
            return new Item(
                    group,
                    fixes,
                    "",
                    false,
                    explain ? ReportText.why(group.worst().rule()) : null);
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

        public List<Fact> ofTable() {
            return ReportText.of(group);
        }

        /** A sentence on the findings that are not shown, if there are any. */
        public @Nullable String rest() {
            int more = group.members().size() - SHOWN;
            return more > 0
                    ? "The full report has " + Numbers.count(more, "more such finding") + " on this table."
                    : null;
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
