package io.cqlens.report.model;

import io.cqlens.core.document.Document;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.rules.RuleBook;
import io.cqlens.core.text.Numbers;
import io.cqlens.report.ownership.Ownership;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The nodes whose requests are missing because they did not log them. A running agent is no proof of logging: Cassandra
 * switches the full query log off when it restarts, and the agent's heartbeats go on.
 *
 * @param outages by cluster, with those that go on first
 * @param unlogged at most one for each cluster
 */
public record NodeCoverage(List<Outage> outages, List<Unlogged> unlogged) {
    public static final NodeCoverage NONE = new NodeCoverage(List.of(), List.of());

    /**
     * A time in which a log stayed empty, and neither sampling nor light traffic explains it.
     *
     * @param from the end of the last minute with a record, which may lie before the report's period
     * @param to when it resumed, or the last moment at which it is known to have been empty
     * @param ongoing whether it has not resumed
     */
    public record Outage(
            String cluster, String node, LogKind kind, long from, long to, boolean ongoing, Meanwhile meanwhile) {}

    /** What else logged during an outage, the strongest sign of missing requests first. */
    public enum Meanwhile {
        /** The same kind of log, or the probe, on another node. */
        PEERS,
        /** Only the other kind of log, as when every node's audit log outlasts a restart. */
        OTHER_LOG,
        NOTHING
    }

    /**
     * The nodes of a cluster that gave no record at all.
     *
     * @param count how many gave none, at the least
     * @param nodes their names. While there are unmatched logs, these are the nodes that they are among.
     * @param unmatched the logs' node names that could not be found in the ring
     */
    public record Unlogged(String cluster, int count, List<String> nodes, List<String> unmatched) {}

    /** Judges the logs and rings among some documents. A day or more of them shows a timer's rhythm best. */
    public static NodeCoverage of(Iterable<? extends Document> documents) {
        return new ReportBuilder(Ownership.NONE, new RuleBook(List.of(), List.of()))
                .build(documents)
                .nodeCoverage();
    }

    /** The same in sentences, with times in the given zone. */
    public List<Caveat> caveats(ZoneId zone) {
        List<Caveat> caveats = new ArrayList<>();
        Selection.groups(outages, outage -> List.of(outage.cluster(), outage.kind(), outage.ongoing()))
                .forEach(alike -> caveats.add(caveat(alike, zone)));
        unlogged.forEach(nodes -> caveats.add(new Caveat(nodes.cluster(), describe(nodes))));
        return caveats;
    }

    /** One caveat for outages of one kind of log in one cluster, which all go on or have all ended. */
    private static Caveat caveat(List<Outage> outages, ZoneId zone) {
        Outage first = outages.get(0);
        String where = Phrases.some(outages.stream()
                .map(outage -> outage.node() + " (" + Numbers.duration((outage.to() - outage.from()) / 1_000) + ", "
                        + (outage.ongoing()
                                ? "since " + Phrases.time(outage.from(), zone)
                                : Phrases.span(outage.from(), outage.to(), zone))
                        + ")")
                .toList());
        boolean fql = first.kind() == LogKind.FQL;
        boolean probe = first.kind() == LogKind.PROBE;
        String meanwhile =
                switch (Collections.min(outages.stream().map(Outage::meanwhile).toList())) {
                    case PEERS ->
                        " while other nodes went on logging. Unless it was down or had no clients, a node's"
                                + " requests of that time are missing from this log.";
                    case OTHER_LOG ->
                        probe
                                ? " while another query log went on."
                                : fql
                                        ? " while the audit log went on, which lacks values and consistency levels."
                                        : " while the full query log went on, which lacks roles and failures.";
                    case NOTHING ->
                        ". No node logged anything: unless the cluster was idle, all of its requests of"
                                + " that time are missing.";
                };
        String text = "The " + Phrases.log(first.kind())
                + (first.ongoing() ? " has stopped on " : " was interrupted on ") + where + meanwhile;
        if (!first.ongoing()) {
            return new Caveat(first.cluster(), text);
        }
        String remedy = probe
                ? " The node's system.log says why the probe is off."
                : fql
                        ? " A restart switches the log off; nodetool enablefullquerylog switches it on again."
                        : " Check audit_logging_options, or run nodetool enableauditlog.";
        return new Caveat(first.cluster(), Caveat.Kind.NOT_LOGGING, text + remedy);
    }

    private static String describe(Unlogged unlogged) {
        String count = Numbers.count(unlogged.count(), "node");
        String names = Phrases.some(unlogged.nodes());
        return unlogged.unmatched().isEmpty()
                ? "No log came from " + count + ", so any requests coordinated there are missing: " + names + "."
                : "No log came from at least " + count + " among " + names + ", so any requests coordinated there are"
                        + " missing. To tell which, name these logs by their nodes' addresses in the ring, with"
                        + " --node or ADDRESS=PATH: " + Phrases.some(unlogged.unmatched()) + ".";
    }
}
