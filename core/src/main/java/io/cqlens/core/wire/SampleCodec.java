package io.cqlens.core.wire;

import com.google.common.primitives.Longs;
import io.cqlens.core.skew.KeySample;
import io.cqlens.core.stored.Stored;
import io.cqlens.core.summary.ReadRow;
import io.cqlens.core.summary.RowSample;
import io.cqlens.core.summary.RowWrite;
import io.cqlens.core.summary.WriteForm;
import io.cqlens.core.summary.WrittenRow;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;

/** Packs the samples, which are most of a slice. Keys are written whole, so that Kafka's compression finds those that several nodes have sampled. */
final class SampleCodec {
    /** A row sample whose rows are packed. They refer to forms and shapes by their places in these lists. */
    @Stored("rows forms shapes selections")
    record PackedRows(byte[] rows, List<WriteForm> forms, List<String> shapes, List<List<String>> selections) {}

    private SampleCodec() {}

    static byte[] pack(KeySample sample) {
        Output out = new Output();
        out.unsigned(Long.MAX_VALUE - sample.limit());
        writeKeys(sample.keys(), out);
        Arrays.stream(sample.weights()).forEach(out::unsigned);
        return out.toBytes();
    }

    static KeySample unpack(byte[] bytes) {
        Input in = new Input(bytes, 0);
        long limit = Long.MAX_VALUE - in.unsigned();
        long[] keys = readKeys(in);
        long[] weights = new long[keys.length];
        Arrays.setAll(weights, i -> in.unsigned());
        return new KeySample(keys, weights, limit);
    }

    static PackedRows pack(RowSample sample) {
        Output out = new Output();
        List<Long> forms = List.copyOf(sample.forms().keySet());
        List<String> shapes = List.copyOf(sample.selections().keySet());
        long base = sample.written().isEmpty()
                ? 0
                : sample.written().firstEntry().getValue().first();
        out.signed(base);
        out.unsigned(Long.MAX_VALUE - sample.writtenLimit());
        out.unsigned(Long.MAX_VALUE - sample.readLimit());
        writeKeys(Longs.toArray(sample.written().keySet()), out);
        for (WrittenRow row : sample.written().values()) {
            out.unsigned(row.count());
            out.signed(row.first() - base);
            out.unsigned(row.last() - row.first());
            out.list(row.writes(), write -> {
                out.unsigned(forms.indexOf(write.form()));
                out.unsigned(row.last() - write.time());
                out.signed(write.timestamp() - write.time() * 1000);
                out.signed(write.ttl());
            });
        }
        writeKeys(Longs.toArray(sample.read().keySet()), out);
        long[] time = {base};
        for (ReadRow row : sample.read().values()) {
            out.unsigned(row.count());
            out.list(row.reads(), read -> {
                out.signed(read.time() - time[0]);
                time[0] = read.time();
                out.unsigned(shapes.indexOf(read.shape()));
            });
        }
        return new PackedRows(
                out.toBytes(),
                List.copyOf(sample.forms().values()),
                shapes,
                List.copyOf(sample.selections().values()));
    }

    static RowSample unpack(PackedRows packed) {
        Input in = new Input(packed.rows(), 0);
        long[] ids = packed.forms().stream().mapToLong(WriteForm::id).toArray();
        long base = in.signed();
        var sample = new RowSample(
                new TreeMap<>(),
                new TreeMap<>(),
                new TreeMap<>(),
                new TreeMap<>(),
                Long.MAX_VALUE - in.unsigned(),
                Long.MAX_VALUE - in.unsigned());
        for (long key : readKeys(in)) {
            long count = in.unsigned();
            long first = base + in.signed();
            long last = first + in.unsigned();
            sample.written().put(key, new WrittenRow(count, first, last, in.list(() -> {
                long form = ids[in.below(ids.length)];
                long time = last - in.unsigned();
                return new RowWrite(form, time * 1000 + in.signed(), time, (int) in.signed());
            })));
        }
        long[] time = {base};
        for (long key : readKeys(in)) {
            sample.read().put(key, new ReadRow(in.unsigned(), in.list(() -> {
                time[0] += in.signed();
                return new ReadRow.Read(
                        time[0], packed.shapes().get(in.below(packed.shapes().size())));
            })));
        }
        for (int i = 0; i < ids.length; i++) {
            sample.forms().put(ids[i], packed.forms().get(i));
        }
        for (int i = 0; i < packed.shapes().size(); i++) {
            sample.selections().put(packed.shapes().get(i), packed.selections().get(i));
        }
        return sample;
    }

    private static void writeKeys(long[] keys, Output out) {
        out.unsigned(keys.length);
        Arrays.stream(keys).forEach(out::fixed);
    }

    private static long[] readKeys(Input in) {
        long[] keys = new long[in.count()];
        Arrays.setAll(keys, i -> in.fixed());
        return keys;
    }
}
