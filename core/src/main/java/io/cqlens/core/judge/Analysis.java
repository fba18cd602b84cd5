package io.cqlens.core.judge;

import io.cqlens.core.classify.SliceUpdates;
import io.cqlens.core.document.ChangeWindow;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.SourceWindow;
import io.cqlens.core.document.Window;
import io.cqlens.core.event.EventBatch;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Source;
import io.cqlens.core.message.ClusterSnapshot;
import io.cqlens.core.message.Slice;
import io.cqlens.core.message.Update;
import io.cqlens.core.rules.RuleBook;
import io.cqlens.core.schema.TableName;
import io.cqlens.core.slice.Summariser;
import io.cqlens.core.slice.Timeline;
import io.cqlens.core.state.MemoryStore;
import io.cqlens.core.state.Tick;
import io.cqlens.core.topology.Inventory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The whole pipeline in memory, for one pass over files. It gives the documents that a server would store. */
public final class Analysis {
    /** Adding many updates to a sum at once costs far less than adding each. */
    private static final int UPDATES_HELD = 1000;

    private record HourId(String cluster, TableName table, long start) {}

    /** A judge, with the updates that wait for it. */
    private static final class Feed {
        final Judge judge;
        private final Map<HourId, List<Update.TableUpdate>> held = new LinkedHashMap<>();
        private int heldCount;

        Feed(RuleBook rules, Function<String, @Nullable Inventory> inventories) {
            judge = new Judge(rules, inventories, new MemoryStore(), Publisher.EVERYTHING);
        }

        void add(long minute, Update update) {
            if (update instanceof Update.TableUpdate table) {
                var hour = new HourId(table.cluster(), table.sums().table(), Window.startOf(minute));
                held.computeIfAbsent(hour, unseen -> new ArrayList<>()).add(table);
                heldCount++;
            } else if (update instanceof Update.NodeMinute logged) {
                judge.add(logged);
            }
        }

        void endSlice() {
            if (heldCount >= UPDATES_HELD) {
                addHeld();
            }
        }

        void finish(Consumer<Document> out) {
            addHeld();
            judge.tick(Tick.draining(0), out);
        }

        private void addHeld() {
            held.forEach(
                    (hour, closed) -> judge.add(new TableHour(hour.cluster(), hour.table(), hour.start()), closed));
            held.clear();
            heldCount = 0;
        }
    }

    private final long since;
    private final long until;
    private final Feed inRange;

    /** It also sees the traffic before the range, since a change is one only against that. Null if nothing is before. */
    private final @Nullable Feed withPast;

    private final SliceUpdates updates;
    private final Map<List<String>, Timeline> timelines = new HashMap<>();
    private final Map<Source, Summariser> summarisers = new LinkedHashMap<>();
    private final Map<List<Object>, SourceWindow> sources = new LinkedHashMap<>();

    public Analysis(RuleBook rules, Function<String, @Nullable Inventory> inventories) {
        this(rules, inventories, Long.MIN_VALUE, Long.MAX_VALUE);
    }

    /** Counts the minutes that start from {@code since} on and before {@code until}. Rings, table statistics and gaps count whatever their time. */
    public Analysis(RuleBook rules, Function<String, @Nullable Inventory> inventories, long since, long until) {
        this.since = since;
        this.until = until;
        inRange = new Feed(rules, inventories);
        withPast = since == Long.MIN_VALUE ? null : new Feed(rules, inventories);
        updates = new SliceUpdates(rules);
    }

    /** Takes a log's next events. A node's logs must come in the order of {@link LogKind#PREFERENCE}. */
    public void accept(EventBatch batch) {
        Source source = batch.source();
        summarisers
                .computeIfAbsent(source, unseen -> {
                    Timeline timeline =
                            timelines.computeIfAbsent(List.of(source.cluster(), source.node()), node -> new Timeline());
                    return new Summariser(source.kind(), timeline, this::add);
                })
                .add(batch);
    }

    /** Says that a log has no more events, which frees the memory of its last slice. */
    public void end(Source source) {
        Summariser summariser = summarisers.remove(source);
        if (summariser != null) {
            summariser.close();
        }
    }

    /** Takes a gap or a heartbeat. */
    public void accept(SourceWindow read) {
        sources.merge(List.of(read.window(), read.node(), read.kind()), read, SourceWindow::plus);
    }

    public void accept(ClusterSnapshot snapshot) {
        feeds(true).forEach(feed -> feed.judge.accept(new Update.RingUpdate(snapshot), 0));
    }

    public List<Document> finish() {
        List.copyOf(summarisers.keySet()).forEach(this::end);
        List<Document> documents = new ArrayList<>(sources.values());
        inRange.finish(documents::add);
        if (withPast != null) {
            documents.removeIf(ChangeWindow.class::isInstance);
            withPast.finish(document -> {
                if (document instanceof ChangeWindow change && change.at() >= since) {
                    documents.add(change);
                }
            });
        }
        return documents;
    }

    private void add(Slice slice) {
        // Records that are too damaged to have a time may be of any minute.
        boolean timeless =
                slice.source().kind() == LogKind.STATS || slice.read().minutes() == 0;
        if (!timeless && slice.minute() >= until) {
            return;
        }
        boolean counts = timeless || slice.minute() >= since;
        if (counts) {
            accept(slice.read());
        }
        List<Feed> feeds = feeds(counts);
        updates.send(slice, slice.groups(), update -> feeds.forEach(feed -> feed.add(slice.minute(), update)));
        feeds.forEach(Feed::endSlice);
    }

    private List<Feed> feeds(boolean counts) {
        return Stream.of(counts ? inRange : null, withPast)
                .filter(Objects::nonNull)
                .toList();
    }
}
