package io.cqlens.report.format;

import io.cqlens.core.document.ChangeKind;
import io.cqlens.core.document.Timing;
import io.cqlens.core.schema.TableName;
import io.cqlens.core.text.Numbers;
import io.cqlens.report.model.Finding;
import io.cqlens.report.model.LoggedHarm;
import io.cqlens.report.model.Owned;
import io.cqlens.report.model.Phrases;
import io.cqlens.report.model.TimelineEntry;
import java.time.ZoneId;
import java.util.List;

/** The sentences about time, changes and the nodes' own logs. Each format escapes them in its own way. */
public final class IncidentText {
    /** Below this, a lower bound of the mean time says nothing. */
    private static final double TELLING_MILLIS = 1;

    private IncidentText() {}

    /** Such as "at least 21 s in all, median 56 ms, p99 149 ms". Empty if no log tells anything. */
    public static String time(Timing time) {
        if (!tells(time)) {
            return "";
        }
        String figures = Phrases.millis(time.totalMillis(), time.isMeasured()) + " in all";
        return time.meanMillis() < TELLING_MILLIS
                ? figures + ", under 1 ms a request"
                : figures + ", median " + percentile(time, 0.5) + ", p99 " + percentile(time, 0.99);
    }

    /** Such as "at least 21 s". Empty if no log tells anything. */
    static String total(Timing time) {
        return tells(time) ? Phrases.millis(time.totalMillis(), time.isMeasured()) : "";
    }

    static String percentile(Timing time, double share) {
        return tells(time) ? each(time.percentile(share), time) : "";
    }

    private static boolean tells(Timing time) {
        return time.isMeasured() || (time.isKnown() && time.meanMillis() >= TELLING_MILLIS);
    }

    private static String each(long millis, Timing time) {
        return millis == 0 && time.isMeasured() ? "under 1 ms" : Phrases.millis(millis, time.isMeasured());
    }

    /** When a finding was last seen, and how its queries did before and after. */
    public static String stop(Finding.Stop stop, ZoneId zone) {
        String when = "not seen since " + Phrases.time(stop.at(), zone);
        Timing before = stop.before();
        Timing after = stop.after();
        String then = before == null || !tells(before) ? "" : "took " + mean(before) + " on average";
        if (after == null || (after.requests() > 0 && (then.isEmpty() || !after.isKnown()))) {
            return then.isEmpty() ? when : when + "; its queries " + then;
        }
        String since = after.requests() == 0
                ? "have not run since"
                : tells(after)
                        ? mean(after) + " since"
                        : "have run " + Numbers.count(after.requests(), "time") + " since, with no sign of being slow";
        return when + "; its queries " + (then.isEmpty() ? since : then + " until then, and " + since);
    }

    private static String mean(Timing time) {
        return each(Math.round(time.meanMillis()), time);
    }

    /** Such as "shop.inbox, by mail_app from 10.0.0.7, team mail". */
    static String whereAndWho(TimelineEntry change, boolean fleet) {
        return place(change, fleet)
                + (change.key().isEmpty() ? "" : ", key " + change.key())
                + (change.roles().isEmpty()
                        ? ""
                        : ", by " + Phrases.some(change.roles().keySet()))
                + (change.clients().isEmpty()
                        ? ""
                        : " from " + Phrases.some(change.clients().keySet()))
                + team(change);
    }

    /** Such as "shop.inbox, on n1, 2027-01-01 14:05:10 to 14:09:02 UTC, sent by mail_app, team mail". */
    static String whereAndWho(LoggedHarm harm, boolean fleet, ZoneId zone) {
        String place = place(harm, fleet);
        return (place.isEmpty() ? "on " : place + ", on ")
                + Phrases.some(harm.nodes().keySet()) + ", "
                + Phrases.span(harm.firstSeen(), harm.lastSeen(), zone)
                + (harm.roles().isEmpty()
                        ? ""
                        : ", fits queries of " + Phrases.some(harm.roles().keySet()))
                + team(harm);
    }

    /** The query that changed. That of a schema change is only its kind, which the message has too. */
    static List<String> queryOf(TimelineEntry change) {
        return change.kind() == ChangeKind.SCHEMA || change.query().isEmpty() ? List.of() : List.of(change.query());
    }

    private static String place(Owned row, boolean fleet) {
        if (row.table().equals(TableName.NONE)) {
            return fleet ? "cluster " + row.cluster() : "";
        }
        return row.table() + (fleet ? " in " + row.cluster() : "");
    }

    private static String team(Owned row) {
        return row.team() == null ? "" : ", team " + row.team();
    }

    /** Says how many queries a digest leaves out; empty if none. */
    static String hidden(int system) {
        return system == 0
                ? ""
                : Numbers.number(system) + (system == 1 ? " system query is" : " system queries are")
                        + " not shown; the JSON result has them";
    }
}
