package io.cqlens.core.classify;

import io.cqlens.core.document.Ids;
import io.cqlens.core.document.SourceWindow;
import io.cqlens.core.event.Source;
import io.cqlens.core.message.RingOutline;
import io.cqlens.core.message.RingPiece;
import io.cqlens.core.rules.table.TableHistory;
import io.cqlens.core.state.Agenda;
import io.cqlens.core.state.Id;
import io.cqlens.core.state.State;
import io.cqlens.core.state.StateStore;
import io.cqlens.core.state.StateTable;
import java.time.Duration;

/** Every record that the first stage stores, and how long it stays. */
final class ClassifierState extends State {
    /** By source, and by a part of the file's id. */
    final StateTable<RepeatFilter.Files> files;
    /** By source and gap id. */
    final StateTable<Id> gaps;
    /** By node and hour. */
    final StateTable<OtherLog.CountedTimes> claims;
    /** By source and hour: the closed slices, heartbeats and gaps. */
    final StateTable<SourceWindow> sources;
    /**
     * The same for the logs that hold no requests. Their records are in no total, so an hour that comes later than any rule
     * looks back may as well replace the earlier sum.
     */
    final StateTable<SourceWindow> nodeSources;

    /** By source and hour. */
    final StateTable<SourceSums.OpenSlices> openSlices;
    /** By cluster and piece id. */
    final StateTable<RingPiece> ringPieces;
    /** By cluster and hour, until it is assembled. */
    final StateTable<RingOutline> ringOutlines;

    final Agenda<Id> sourcesToReport;
    final Agenda<Id> ringsToAssemble;

    /** @param retention how long results are stored, and so how long a resent slice must be recognised */
    ClassifierState(StateStore store, Duration retention) {
        super(store, "expire");
        files = table("files", RepeatFilter.Files.class, retention);
        gaps = table("gap", Id.class, retention);
        claims = table("claims", OtherLog.CountedTimes.class, retention);
        sources = table("source", SourceWindow.class, retention);
        nodeSources = table("source", SourceWindow.class, Duration.ofHours(TableHistory.HORIZON_HOURS));
        openSlices = table("source-open", SourceSums.OpenSlices.class, retention);
        ringPieces = table("ring-piece", RingPiece.class, RingPiece.RESENT_WITHIN.multipliedBy(2));
        ringOutlines = table("outline", RingOutline.class);
        sourcesToReport = agenda("report-source", Id.class);
        ringsToAssemble = agenda("assemble", Id.class);
    }

    static String idOf(Source source) {
        return Ids.of(source.cluster(), source.node(), source.kind());
    }
}
