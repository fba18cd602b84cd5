package io.cqlens.analyzer.streams;

import static io.cqlens.analyzer.topics.Topics.CLASSIFIER;
import static io.cqlens.analyzer.topics.Topics.JUDGE;

import io.cqlens.analyzer.state.KeyValueState;
import io.cqlens.analyzer.topics.Topics;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.KStream;
import org.apache.kafka.streams.kstream.Named;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.kstream.Repartitioned;

/** Slices by node, the classifier, updates by cluster, the judge, documents by id. */
final class AnalyzerTopology {
    private static final Serde<String> KEYS = Serdes.String();
    private static final Serde<byte[]> VALUES = Serdes.ByteArray();

    private AnalyzerTopology() {}

    static Topology build(Topics topics, AnalysisSettings settings, Meters meters) {
        StageProcessor.WorkFactory<ClassifyWork.Classified> classify =
                (context, rules, state) -> new ClassifyWork(context, rules, settings, state, meters);
        StageProcessor.WorkFactory<byte[]> judge =
                (context, rules, state) -> new JudgeWork(context, rules, settings, state, meters);

        var builder = new StreamsBuilder()
                .addStateStore(KeyValueState.builder(CLASSIFIER))
                .addStateStore(KeyValueState.builder(JUDGE));
        KStream<String, ClassifyWork.Classified> classified = builder.stream(
                        topics.events(), Consumed.with(KEYS, VALUES))
                .process(
                        () -> new StageProcessor<>(CLASSIFIER, settings.rules(), classify),
                        Named.as(CLASSIFIER),
                        CLASSIFIER);
        classified
                .filter((key, output) -> output.setAside())
                .mapValues(ClassifyWork.Classified::bytes)
                .to(topics.deadLetters(), Produced.with(KEYS, VALUES));
        classified
                .filterNot((key, output) -> output.setAside())
                .mapValues(ClassifyWork.Classified::bytes)
                .repartition(Repartitioned.with(KEYS, VALUES).withName(Topics.UPDATES))
                .process(() -> new StageProcessor<>(JUDGE, settings.rules(), judge), Named.as(JUDGE), JUDGE)
                .to(topics.documents(), Produced.with(KEYS, VALUES));
        return builder.build();
    }
}
