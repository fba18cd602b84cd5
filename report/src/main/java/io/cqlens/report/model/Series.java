package io.cqlens.report.model;

import io.cqlens.core.document.RoleLoad;
import java.util.Collection;

/**
 * Traffic at each step of {@link Report#steps()}. An array that would hold only zeros is empty.
 *
 * @param requests every page of a read and every failure counted
 * @param millis the time of the successful ones
 */
public record Series(long[] requests, long[] failed, long[] millis) {
    private static final long[] ZEROS = {};
    public static final Series NONE = new Series(ZEROS, ZEROS, ZEROS);

    /** Adds up traffic. Most rows never fail, so an array is made only when it gets its first figure. */
    static final class Sum {
        private long[] requests = ZEROS;
        private long[] failed = ZEROS;
        private long[] millis = ZEROS;

        void add(Axis axis, long time, RoleLoad load) {
            int step = axis.index(time);
            if (step >= 0) {
                requests = add(requests, axis.size(), step, load.requests());
                failed = add(failed, axis.size(), step, load.failed());
                millis = add(millis, axis.size(), step, load.millis());
            }
        }

        void add(Series other) {
            requests = add(requests, other.requests);
            failed = add(failed, other.failed);
            millis = add(millis, other.millis);
        }

        Series total() {
            return new Series(requests, failed, millis);
        }

        private static long[] add(long[] figures, int size, int step, long amount) {
            if (amount == 0) {
                return figures;
            }
            long[] sum = figures.length == 0 ? new long[size] : figures;
            sum[step] += amount;
            return sum;
        }

        private static long[] add(long[] figures, long[] more) {
            long[] sum = figures;
            for (int step = 0; step < more.length; step++) {
                sum = add(sum, more.length, step, more[step]);
            }
            return sum;
        }
    }

    static Series ofQueries(Collection<Query> queries) {
        var sum = new Sum();
        queries.forEach(query -> sum.add(query.series()));
        return sum.total();
    }
}
