package io.cqlens.core.lint;

import java.util.List;

/** Searches for any of some words in one pass, whatever their case. A pass for each word took a third of a large run. */
final class Mentions {
    private static final int HASHES = 1 << 15;

    private final List<String> words;
    private final boolean[] openings = new boolean[HASHES];

    /** @param words of three characters or more */
    Mentions(List<String> words) {
        this.words = words;
        for (String word : words) {
            openings[next(next(next(0, word.charAt(0)), word.charAt(1)), word.charAt(2))] = true;
        }
    }

    boolean areIn(String text) {
        int hash = 0;
        for (int i = 0; i < text.length(); i++) {
            hash = next(hash, text.charAt(i));
            if (openings[hash] && startsAt(text, i - 2)) {
                return true;
            }
        }
        return false;
    }

    private boolean startsAt(String text, int index) {
        for (String word : words) {
            if (text.regionMatches(true, index, word, 0, word.length())) {
                return true;
            }
        }
        return false;
    }

    /** A hash of the last three characters. Their five lowest bits are the same in both cases. */
    private static int next(int hash, char c) {
        return (hash << 5 | (c & 31)) & (HASHES - 1);
    }
}
