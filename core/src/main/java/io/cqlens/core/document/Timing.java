package io.cqlens.core.document;

import com.datadoghq.sketch.ddsketch.DDSketch;
import com.datadoghq.sketch.ddsketch.encoding.ByteArrayInput;
import com.datadoghq.sketch.ddsketch.encoding.GrowingByteArrayOutput;
import com.datadoghq.sketch.ddsketch.encoding.Input;
import com.datadoghq.sketch.ddsketch.encoding.VarEncodingHelper;
import com.datadoghq.sketch.ddsketch.mapping.CubicallyInterpolatedMapping;
import com.datadoghq.sketch.ddsketch.mapping.IndexMapping;
import com.datadoghq.sketch.ddsketch.store.Bin;
import com.datadoghq.sketch.ddsketch.store.UnboundedSizeDenseStore;
import io.cqlens.core.stored.Stored;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.Iterator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How long some successful requests took. Sums are exact and the same in any order, and percentiles are within 4%.
 *
 * @param requests all of them, each page counted, whether or not a log gave their time
 * @param timed those that have a time
 * @param measured those whose time a log measured; that of the others is a lower bound
 * @param sketch the times above zero, as the bins of a DDSketch in base64
 */
@Stored("requests timed measured totalMillis maxMillis sketch")
public record Timing(long requests, long timed, long measured, long totalMillis, long maxMillis, String sketch) {
    public static final Timing NONE = new Timing(0, 0, 0, 0, 0, "");

    /** Stored sketches do not name their mapping, so it can never change. */
    private static final IndexMapping BUCKETS = new CubicallyInterpolatedMapping(0.04);

    private static final int MOST_BINS = BUCKETS.index((double) Long.MAX_VALUE) + 1;

    /** A node's two logs never begin and end at quite the same request. */
    private static final double NEARLY_ALL = 0.95;

    public boolean isKnown() {
        return timed > 0;
    }

    /** If not, every figure is a lower bound, and must be shown as one. */
    public boolean isMeasured() {
        return isKnown() && measured >= NEARLY_ALL * Math.max(requests, timed);
    }

    public double meanMillis() {
        return (double) totalMillis / Math.max(1, timed);
    }

    /** The time that this share of the timed requests did not pass, such as 0.5 for the median. */
    public long percentile(double share) {
        if (maxMillis == 0) {
            return 0;
        }
        DDSketch all = decoded();
        all.accept(0, timed - all.getCount());
        return Math.min(maxMillis, Math.round(all.getValueAtQuantile(share)));
    }

    /** About how many took this long or longer. */
    public long countFrom(long millis) {
        if (millis <= 0 || maxMillis < millis) {
            return millis <= 0 ? timed : 0;
        }
        int lowest = BUCKETS.index((double) millis);
        return Math.round(decoded()
                .getPositiveValueStore()
                .getStream()
                .filter(bin -> bin.getIndex() >= lowest)
                .mapToDouble(bin -> bin.getCount())
                .sum());
    }

    /** The same times, as those of so many requests. */
    public Timing of(long count) {
        return new Timing(count, timed, measured, totalMillis, maxMillis, sketch);
    }

    public Timing plus(Timing other) {
        return new Sum().add(this).add(other).total();
    }

    private DDSketch decoded() {
        return mergeInto(new DDSketch(BUCKETS, UnboundedSizeDenseStore::new), sketch);
    }

    private static DDSketch mergeInto(DDSketch sum, String encoded) {
        try {
            Input in = ByteArrayInput.wrap(Base64.getDecoder().decode(encoded));
            for (int index = -1; in.hasRemaining(); ) {
                long bin = VarEncodingHelper.decodeUnsignedVarLong(in);
                index += 1 + ((bin & 1) == 0 ? 0 : Math.toIntExact(VarEncodingHelper.decodeUnsignedVarLong(in)));
                Objects.checkIndex(index, MOST_BINS);
                sum.getPositiveValueStore().add(index, bin >>> 1);
            }
            return sum;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Adds up single requests and other timings. */
    public static final class Sum {
        private long requests;
        private long timed;
        private long measured;
        private long totalMillis;
        private long maxMillis;

        /** Most sums have at most one part with any time in it, which then need not be decoded. */
        private String only = "";

        private @Nullable DDSketch merged;

        /** Adds one request's time, but does not count it among the {@code requests}. */
        public void add(long millis, boolean isMeasured) {
            timed++;
            measured += isMeasured ? 1 : 0;
            if (millis > 0) {
                totalMillis += millis;
                maxMillis = Math.max(maxMillis, millis);
                merged().accept((double) millis);
            }
        }

        public Sum add(Timing part) {
            requests += part.requests;
            timed += part.timed;
            measured += part.measured;
            totalMillis += part.totalMillis;
            maxMillis = Math.max(maxMillis, part.maxMillis);
            if (merged == null && only.isEmpty()) {
                only = part.sketch;
            } else if (!part.sketch.isEmpty()) {
                merged = mergeInto(merged(), part.sketch);
            }
            return this;
        }

        public Timing total() {
            return new Timing(
                    requests, timed, measured, totalMillis, maxMillis, merged == null ? only : encode(merged));
        }

        private DDSketch merged() {
            if (merged == null) {
                merged = mergeInto(new DDSketch(BUCKETS, UnboundedSizeDenseStore::new), only);
            }
            return merged;
        }

        /**
         * Each bin's count, with a bit that says whether the number of empty bins before it follows. The library's own form
         * allows fractions as counts, and takes nearly twice the room.
         */
        private static String encode(DDSketch sketch) {
            var out = GrowingByteArrayOutput.withDefaultInitialCapacity();
            try {
                int previous = -1;
                for (Iterator<Bin> bins = sketch.getPositiveValueStore().getAscendingIterator(); bins.hasNext(); ) {
                    Bin bin = bins.next();
                    int skipped = bin.getIndex() - previous - 1;
                    VarEncodingHelper.encodeUnsignedVarLong(out, (long) bin.getCount() << 1 | Integer.signum(skipped));
                    if (skipped > 0) {
                        VarEncodingHelper.encodeUnsignedVarLong(out, skipped);
                    }
                    previous = bin.getIndex();
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return Base64.getEncoder().encodeToString(out.trimmedCopy());
        }
    }
}
