package io.cqlens.analyzer.streams;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import io.cqlens.analyzer.topics.Topics;
import io.cqlens.core.event.BatchType;
import io.cqlens.core.event.Consistency;
import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.Event;
import io.cqlens.core.event.EventBatch;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.event.Segment;
import io.cqlens.core.event.Source;
import io.cqlens.core.event.Write;
import io.cqlens.core.message.Slice;
import io.cqlens.core.redact.Redactor;
import io.cqlens.core.redact.Request;
import io.cqlens.core.redact.Secret;
import io.cqlens.core.rules.RuleBook;
import io.cqlens.core.rules.all.Rules;
import io.cqlens.core.schema.SchemaLoader;
import io.cqlens.core.slice.Summariser;
import io.cqlens.core.slice.Timeline;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.LongStream;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.TopologyTestDriver;

/** Batches of reads that break consistency-all, a third of them on one hot key. */
final class Batches {
    static final AnalysisSettings SETTINGS = new AnalysisSettings(
            Suppliers.ofInstance(new RuleBook(Rules.ALL, List.of())), cluster -> null, Duration.ofDays(90));

    private static final long START = Instant.parse("2020-03-02T10:00:00Z").toEpochMilli();
    private static final Secret SECRET = Secret.of(new byte[32]);
    private static final String SCHEMA = "CREATE TABLE shop.items (id int PRIMARY KEY, name text);";

    private Batches() {}

    /** The whole topology, under the rules that these batches break. */
    static TopologyTestDriver driver(Topics topics, Path state, MeterRegistry registry, Instant now) {
        var properties = new Properties();
        properties.put(StreamsConfig.APPLICATION_ID_CONFIG, topics.analyzerGroup());
        properties.put(StreamsConfig.STATE_DIR_CONFIG, state.toString());
        return new TopologyTestDriver(AnalyzerTopology.build(topics, SETTINGS, new Meters(registry)), properties, now);
    }

    /** The records from one number to another, both included, of a node's only log file. */
    static EventBatch of(String node, long first, long last) {
        var redactor = new Redactor(SECRET, SchemaLoader.load(SCHEMA).schema());
        List<Event> events = LongStream.rangeClosed(first, last)
                .mapToObj(record -> redactor.redact(read(record)))
                .toList();
        return new EventBatch(
                new Source("prod", node, LogKind.FQL), new Segment(1, "log.cq4"), SECRET.id(), null, events);
    }

    /** What an agent sends for a log, ending in a revision of its open slice. */
    static List<Slice> slices(EventBatch log, Slice.Stage last) {
        List<Slice> slices = new ArrayList<>();
        var summariser = new Summariser(LogKind.FQL, new Timeline(), slices::add);
        summariser.add(log);
        summariser.send(last);
        return slices;
    }

    private static Request read(long record) {
        String cql = "SELECT name FROM shop.items WHERE id = " + (record % 3 == 0 ? 0 : record);
        var envelope = new Envelope(
                record,
                1,
                START + record * 20,
                Outcome.EXECUTED,
                "",
                BatchType.NONE,
                Consistency.ALL,
                100,
                false,
                null,
                Envelope.NOT_TIMED,
                null);
        var query = new Request.Cql(cql.getBytes(UTF_8), List.of(), false);
        return new Request(envelope, null, List.of(query), Write.NO_TIMESTAMP);
    }
}
