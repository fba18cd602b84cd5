package io.cqlens.core.judge;

import io.cqlens.core.document.SourceWindow;
import io.cqlens.core.message.ClusterSnapshot;
import io.cqlens.core.message.Update;
import io.cqlens.core.rules.table.TableHistory;
import io.cqlens.core.state.Agenda;
import io.cqlens.core.state.Id;
import io.cqlens.core.state.State;
import io.cqlens.core.state.StateStore;
import io.cqlens.core.state.StateTable;
import io.cqlens.core.summary.KeyMinute;
import io.cqlens.core.summary.RowSample;
import io.cqlens.core.summary.Traffic;
import io.cqlens.core.summary.Violations;
import java.time.Duration;

/** Every record that the judge stores, and how long it stays. The names are stored too, and version 1 chose most of them. */
final class JudgeState extends State {
    /** How long an hour takes late data, counted from when it last got any. */
    static final Duration OPEN_FOR =
            Duration.ofHours(TableHistory.HORIZON_HOURS).plusDays(1);

    // By table and hour. These are deleted by Hours, since an hour's records go together.
    final StateTable<Hours.Head> heads = table("head", Hours.Head.class);
    final StateTable<Traffic> traffic = table("traffic", Traffic.class);
    final StateTable<RowSample> rows = table("rows", RowSample.class);
    final StateTable<HourOutline> outlines = table("digest", HourOutline.class);
    final StateTable<Violations> violations = table("breaches", Violations.class);
    /** And by slice: the updates that are not in the sums yet. */
    final StateTable<Update.TableUpdate> updates = table("open", Update.TableUpdate.class);
    /** And by kind of document. */
    final StateTable<Publisher.Published> published = table("published", Publisher.Published.class);

    // By table and minute, deleted by Hours too.
    final StateTable<KeyMinute> notableKeys = table("minute", KeyMinute.class);
    final StateTable<KeyMinute> allKeys = table("minute-whole", KeyMinute.class);

    /** By cluster, hour and table: the hours that still take data. */
    final StateTable<TableHour> tablesOfHours = table("tables", TableHour.class);
    /** By table, for good. */
    final StateTable<Hours.Past> pasts = table("past", Hours.Past.class);
    /** By table, for good. */
    final StateTable<TableJudge.Pending> pending = table("pending", TableJudge.Pending.class);
    /** By table. */
    final StateTable<TableReadings> readings = table("readings", TableReadings.class, OPEN_FOR);

    /** By cluster and hour. */
    final StateTable<NodeMinutes.LoggedMinutes> nodeMinutes =
            table("attendance", NodeMinutes.LoggedMinutes.class, OPEN_FOR.multipliedBy(2));

    /** By cluster and hour. */
    final StateTable<TopologyJudge.RingHour> topologies = table("topology", TopologyJudge.RingHour.class, OPEN_FOR);
    /** By cluster and hour. */
    final StateTable<Publisher.Published> publishedTopologies = table("topology", Publisher.Published.class, OPEN_FOR);
    /** By cluster. */
    final StateTable<TopologyJudge.Latest> latestTopologies =
            table("latest-topology", TopologyJudge.Latest.class, OPEN_FOR);
    /** By cluster and a hash of the ring. */
    final StateTable<ClusterSnapshot> rings = table("ring", ClusterSnapshot.class, OPEN_FOR.plusDays(1));
    /** By cluster and a hash of the ring. */
    final StateTable<StoredRings.Members> ringMembers =
            table("ring-members", StoredRings.Members.class, OPEN_FOR.plusDays(1));

    final Agenda<TableHour> tablesToJudge = agenda("judge", TableHour.class);
    final Agenda<TableHour> newViolations = agenda("breached", TableHour.class);
    final Agenda<TableHour> hoursToExpire = agenda("expire", TableHour.class);
    final Agenda<SourceWindow> sourcesToPublish = agenda("sources", SourceWindow.class);
    final Agenda<Id> topologiesToJudge = agenda("judge-topology", Id.class);

    JudgeState(StateStore store) {
        super(store, "expire-key");
    }
}
