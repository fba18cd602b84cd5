package io.cqlens.core.classify;

import io.cqlens.core.document.Ids;
import io.cqlens.core.document.SourceWindow;
import io.cqlens.core.event.Source;
import io.cqlens.core.message.Gap;
import io.cqlens.core.message.Slice;
import io.cqlens.core.message.Update;
import io.cqlens.core.state.Id;
import io.cqlens.core.state.StateTable;
import io.cqlens.core.state.Tick;
import io.cqlens.core.stored.Stored;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Adds up what was read from each log in each hour. */
final class SourceSums {
    private static final long REPORT_EVERY_MILLIS = 5_000;

    /** The latest revision of each slice that is still open, by its id. */
    @Stored("slices")
    record OpenSlices(Map<String, SourceWindow> slices) {
        static final OpenSlices NONE = new OpenSlices(Map.of());
    }

    private final ClassifierState state;

    SourceSums(ClassifierState state) {
        this.state = state;
    }

    void add(Slice slice) {
        String id = id(slice.read());
        Map<String, SourceWindow> open =
                new TreeMap<>(state.openSlices.get(id, OpenSlices.NONE).slices());
        if (slice.stage() == Slice.Stage.OPEN) {
            open.put(slice.id(), slice.read());
            state.openSlices.put(id, new OpenSlices(open));
            report(id);
            return;
        }
        if (open.remove(slice.id()) != null) {
            state.openSlices.put(id, new OpenSlices(open));
        }
        add(slice.read());
    }

    void add(Gap gap) {
        String id = ClassifierState.idOf(gap.source()) + "/" + Ids.hex(gap.id());
        if (state.gaps.get(id) == null) {
            state.gaps.put(id, new Id(gap.file()));
            add(gap.asRead());
        }
    }

    void add(SourceWindow read) {
        String id = id(read);
        SourceWindow before = state.sources.get(id);
        (read.kind().holdsRequests() ? state.sources : state.nodeSources)
                .put(id, before == null ? read : before.plus(read));
        report(id);
    }

    void tick(Tick tick, Consumer<Update> out) {
        state.sourcesToReport.run(
                tick,
                task -> Stream.concat(
                                Stream.ofNullable(state.sources.get(task.id())),
                                state.openSlices.get(task.id(), OpenSlices.NONE).slices().values().stream())
                        .reduce(SourceWindow::plus)
                        .ifPresent(sum -> out.accept(new Update.SourceUpdate(sum))));
    }

    private void report(String id) {
        state.sourcesToReport.plan((state.now() / REPORT_EVERY_MILLIS + 1) * REPORT_EVERY_MILLIS, id, new Id(id));
    }

    private static String id(SourceWindow read) {
        Source source = new Source(read.window().cluster(), read.node(), read.kind());
        return ClassifierState.idOf(source) + "/"
                + StateTable.sortable(read.window().start());
    }
}
