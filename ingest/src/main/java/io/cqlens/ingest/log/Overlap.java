package io.cqlens.ingest.log;

import java.util.Arrays;
import java.util.stream.LongStream;

/**
 * Decides whether one file of a node begins within another, and so may repeat its records.
 *
 * <p>Equal records alone do not tell. A busy client sends one prepared statement many times in a millisecond, and
 * records are stamped when they start, so the two sides of an ordinary rotation hold equal records too.
 */
final class Overlap implements LogFile.Scanner {
    /** Longer than any request takes under Cassandra's default timeouts, so no rotation reaches this far back. */
    static final long SURE_MILLIS = 15_000;

    private static final int FEWEST_IF_ROTATED = 8;

    private final long[] beginning;
    /** Bit n is set if the earlier file's latest n + 1 records are the later file's first. */
    private int matches;

    private int matchesBeforeLast;

    /** @param beginning the fingerprints of the later file's first records */
    Overlap(long[] beginning) {
        this.beginning = beginning;
    }

    /** Takes the earlier file's next record, and stops once the whole beginning has been found. */
    @Override
    public boolean record(long time, long fingerprint) {
        int equal = 0;
        for (int i = 0; i < beginning.length; i++) {
            equal |= beginning[i] == (fingerprint & ~FingerprintFiles.REPEATED) ? 1 << i : 0;
        }
        matchesBeforeLast = matches;
        matches = (matches << 1 | 1) & equal;
        return length(matches) < beginning.length;
    }

    /**
     * Whether the later file begins with the same run of records that the earlier one holds, or ends in. The earlier
     * file's last record may differ, since a copy can be taken in the middle of a line.
     *
     * @param rotated whether one logger wrote both files, so that a short run is more likely chance than a copy
     */
    boolean isFound(boolean rotated) {
        int run = Math.max(length(matches), length(matchesBeforeLast));
        boolean varied = LongStream.of(Arrays.copyOf(beginning, run)).distinct().count() > 1;
        boolean wholeFile = run == beginning.length && run < LogFile.BEGINNING;
        return rotated ? varied && run >= FEWEST_IF_ROTATED : varied || wholeFile;
    }

    private static int length(int matches) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(matches);
    }
}
