package io.cqlens.ingest;

import io.cqlens.ingest.discovery.Logs;
import io.cqlens.ingest.log.Bookmark;
import io.cqlens.ingest.log.RequestReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Follows one log on a clock that the test moves. */
public final class Follower implements AutoCloseable {
    private final Logs logs;
    private final RequestReader reader;
    private long now;

    public Follower(Path path) {
        this(path, Bookmark.START);
    }

    public Follower(Path path, Bookmark start) {
        logs = Logs.discover(List.of(path.toString()), "test", null, null, true);
        reader = RequestReader.of(logs.all().get(0), start, null, true, () -> now);
    }

    /** What comes out within two seconds. */
    public List<String> read() {
        return readFor(2_000);
    }

    public List<String> readFor(long millis) {
        List<String> texts = new ArrayList<>();
        for (long end = now + millis; now <= end; now += 250) {
            texts.addAll(take(Integer.MAX_VALUE));
        }
        return texts;
    }

    /** Up to so many requests, with no time passing. */
    public List<String> take(int count) {
        List<String> texts = new ArrayList<>();
        while (texts.size() < count && reader.peek() != null) {
            texts.add(new Reading.Row(logs.all().get(0).source(), reader.segment(), reader.peek()).text());
            reader.advance();
        }
        return texts;
    }

    /** Lets a second pass without reading, as an agent does while Kafka is down. */
    public void watch() {
        now += 1_000;
        reader.watch();
    }

    public List<String> gaps() {
        return reader.takeGaps().stream()
                .map(gap -> gap.file() + " " + gap.reason())
                .toList();
    }

    public boolean keepsNoFiles() {
        return reader.keepsNoFiles();
    }

    public Bookmark bookmark() {
        return reader.bookmark();
    }

    @Override
    public void close() {
        reader.close();
        logs.close();
    }
}
