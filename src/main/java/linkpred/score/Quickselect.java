package linkpred.score;

import linkpred.run.Job;

/**
 * Sorts only as far as it takes to put the right links at the positions {@code first} to {@code last}. A long range takes
 * its pivot from a sample (Floyd and Rivest, 1975), so selecting is little more than one pass, and threads get even halves.
 */
record Quickselect(ScoredPairs links, int first, int last, Job job) {
    private static final int INSERTION_SORT_SIZE = 10;
    private static final int SAMPLED_SIZE = 256;
    private static final int SHARED_SIZE = 1 << 14;

    void sort(int from, int to) {
        while (to - from >= INSERTION_SORT_SIZE && from <= last && to >= first) {
            int split = links.partition(from, to, to - from < SAMPLED_SIZE ? anyOf(from, to) : sampled(from, to));
            if (to - from > SHARED_SIZE) {
                job.check();
                if (first <= split && split < last) {
                    sortBoth(from, split, to);
                    return;
                }
            }
            if (split - from < to - split) {
                sort(from, split);
                from = split + 1;
            } else {
                sort(split + 1, to);
                to = split;
            }
        }
        if (from <= last && to >= first) {
            insertionSort(from, to);
        }
    }

    private void sortBoth(int from, int split, int to) {
        job.forEach(2, half -> sort(half == 0 ? from : split + 1, half == 0 ? split : to));
    }

    /** Picked by a hash, so that no order of input is slow. It is never the last. */
    private int anyOf(int from, int to) {
        long scattered = ((links.pairKeyAt(from) + to) * 0x9E3779B97F4A7C15L) >>> 32;
        return from + (int) ((scattered * (to - from)) >>> 32);
    }

    /** To select, a link just on the middle's side of the one that is sought; otherwise about the middle one. */
    private int sampled(int from, int to) {
        int count = (int) Math.sqrt(to - from);
        for (int i = 0; i < count; i++) {
            links.swap(from + i, anyOf(from + i, to));
        }
        double share = first == last ? (double) (first - from) / (to - from) : 0.5;
        double margin = Math.signum(0.5 - share) * (1 + 2 * Math.sqrt(count * share * (1 - share)));
        int pivot = from + (int) Math.clamp(share * count + margin, 0, count - 1);
        new Quickselect(links, pivot, pivot, job).sort(from, from + count - 1);
        return pivot;
    }

    private void insertionSort(int from, int to) {
        for (int next = from + 1; next <= to; next++) {
            for (int link = next; link > from && links.isBetter(link, link - 1); link--) {
                links.swap(link, link - 1);
            }
        }
    }
}
