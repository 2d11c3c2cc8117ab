package linkpred.evaluate;

import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import linkpred.graph.Adjacency;
import linkpred.graph.Order;
import linkpred.graph.Pairs;
import linkpred.run.Job;

/**
 * Ranks each source's positives among its negatives while those are counted in any order, so that no row is read twice.
 * Places are buckets of the {@link Levels}. A positive that k negatives beat is given up, and negatives below the last
 * positive that is left cost one comparison.
 */
final class RankCounter {
    private final Adjacency hidden;
    private final int topK;
    /** Where a source's positives are in {@link #hidden}, their buckets in rising order. */
    private final int[] places;

    private final Queue<Tally> tallies = new ConcurrentLinkedQueue<>();

    /** The scores are those of the split's positives, and the same in both orders of a pair. */
    RankCounter(Split split, Scores scores, Levels levels, int topK, Job job) {
        this.hidden = split.positivesBySource();
        this.topK = topK;
        places = job.ints(hidden.entryCount());
        Pairs positives = split.positives();
        for (int pair = 0; pair < positives.size(); pair++) {
            int one = positives.source(pair);
            int other = positives.target(pair);
            int bucket = levels.bucket(scores.score(pair), scores.tie(pair));
            places[hidden.find(one, other)] = bucket;
            if (split.candidates().allowsSwapped(one, other)) {
                places[hidden.find(other, one)] = bucket;
            }
            job.checkAt(pair);
        }
        for (int source = 0; source < hidden.nodeCount(); source++) {
            if (hidden.degree(source) > 1) {
                Arrays.sort(places, hidden.begin(source), hidden.end(source));
            }
        }
    }

    Tally forThread(Job job) {
        Tally tally = new Tally(job);
        tallies.add(tally);
        return tally;
    }

    /** One thread's counts. Those for a place are at the first of the source's positives that have it. */
    final class Tally {
        /** For each source, the bucket of its last positive that is left, or −1. */
        final int[] bars;
        /** For each source, the negatives above its bar. */
        private final int[] ahead;
        /** The negatives between a place and the one above it, and those at it. */
        private final int[] between;

        private final int[] tied;

        private Tally(Job job) {
            bars = job.ints(hidden.nodeCount());
            ahead = job.ints(bars.length);
            between = job.ints(places.length);
            tied = job.ints(places.length);
            for (int source = 0; source < bars.length; source++) {
                bars[source] = hidden.degree(source) == 0 ? -1 : places[hidden.end(source) - 1];
            }
        }

        /** Takes a negative in the source's row. */
        void add(int source, int bucket) {
            if (bucket > bars[source]) {
                return;
            }
            int entry = firstFrom(source, bucket);
            (places[entry] == bucket ? tied : between)[entry]++;
            ahead[source] += bucket < bars[source] ? 1 : 0;
            while (bars[source] >= 0 && ahead[source] >= topK) {
                int lost = firstFrom(source, bars[source]);
                bars[source] = lost == hidden.begin(source) ? -1 : places[lost - 1];
                ahead[source] -= between[lost] + tied[firstFrom(source, bars[source])];
            }
        }
    }

    /** The entry of the source's first positive in this bucket or a worse one. */
    private int firstFrom(int source, int bucket) {
        return Order.firstWhere(hidden.begin(source), hidden.end(source), entry -> places[entry] >= bucket);
    }

    /**
     * The share of a source's positives among its best k, on average over the orders of tied pairs.
     *
     * @param unscored the bucket of the pairs with no evidence, which were not counted
     */
    double recall(int source, int unscored, CandidateRows candidates) {
        double found = 0;
        long above = 0;
        for (int first = hidden.begin(source), next; first < hidden.end(source) && above < topK; first = next) {
            next = firstFrom(source, places[first] + 1);
            int positives = next - first;
            long equal = positives;
            for (Tally tally : tallies) {
                above += tally.between[first];
                equal += tally.tied[first];
            }
            if (above < topK) {
                equal = places[first] == unscored ? candidates.size(source) - above : equal;
                found += positives * Math.min(1, (double) (topK - above) / equal);
            }
            above += equal;
        }
        return found / hidden.degree(source);
    }
}
