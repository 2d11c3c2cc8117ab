package linkpred.evaluate;

import java.util.function.IntPredicate;
import linkpred.graph.Adjacency;
import linkpred.run.Job;
import linkpred.score.ScoreBuffer;

/**
 * A source's scores: those of its positives, and a frequency table of those of its negatives. Most negatives of a row
 * have one of a few scores, so a negative costs one look into a small hash table, and only each distinct score is rounded
 * and searched for. The table does not resolve collisions, so a score may have several entries.
 */
final class ScoredRow extends CandidateRow {
    private static final int SLOT_BITS = 11;

    /** One addition keeps two sums: the number of negatives in the upper half of a long, and twice their weight below. */
    private static final long ONE_NEGATIVE = 1L << Integer.SIZE;

    private final boolean triangular;
    private final IntPredicate ranked;
    private final Adjacency hidden;
    private final Job job;
    private final Scores positives;

    /** The frequency table. Each entry also has the unrounded score by which it is found. */
    private final Scores distinct;

    private double[] unrounded = {};
    private long[] sums = {};
    private final int[] entryOfSlot;

    /** What a negative adds to its entry, by twice its target's group, plus 1 if the target is above the source. */
    private final long[] increments;

    private boolean whole;

    /**
     * @param triangular whether a pair that lies in two rows counts in full in that of its higher node, and so need not
     *     be scored in the other
     * @param ranked the sources whose rows are wanted whole all the same, for {@link #countNegatives}
     */
    ScoredRow(RowReader reader, boolean triangular, IntPredicate ranked, Job job) {
        super(reader, job);
        this.triangular = triangular;
        this.ranked = ranked;
        this.job = job;
        hidden = split.positivesBySource();
        positives = new Scores(job);
        distinct = new Scores(job);
        entryOfSlot = job.ints(1 << SLOT_BITS);
        increments = job.longs(2L * weights.length);
    }

    @Override
    void start(int next) {
        super.start(next);
        whole = !triangular || ranked.test(source);
        for (int group = 0; group < weights.length; group++) {
            boolean toHigherNode = triangular && weights[group] == CandidateRows.IN_TWO_ROWS;
            increments[2 * group] = increment(weights[group] > 0, toHigherNode ? 1 : weights[group]);
            increments[2 * group + 1] = toHigherNode ? increment(whole, 0) : increments[2 * group];
        }
        distinct.clear();
        positives.clear();
        while (positives.size() < hidden.degree(source)) {
            positives.add(noEvidence, 0);
        }
    }

    private static long increment(boolean wanted, double weight) {
        return wanted ? ONE_NEGATIVE + (long) (2 * weight) : 0;
    }

    private long increment(int target) {
        return increments[2 * groups[target] + ((source - target) >>> (Integer.SIZE - 1))];
    }

    @Override
    public boolean wants(int target) {
        return isPositive(target) || increment(target) != 0;
    }

    @Override
    public int targetLimit() {
        return !whole && candidates.sharesAllPairs(source) ? source : Integer.MAX_VALUE;
    }

    @Override
    public boolean offer(int target, double score, int tie) {
        if (score <= noEvidence) {
            return false;
        }
        if (isPositive(target)) {
            setPositive(target, score, tie);
        } else if (increment(target) != 0) {
            int slot = slot(score, tie);
            int entry = holds(entryOfSlot[slot], score, tie) ? entryOfSlot[slot] : newEntry(slot, score, score, tie);
            sums[entry] += increment(target);
        }
        return true;
    }

    @Override
    public void offerAll(ScoreBuffer buffer) {
        int[] targets = buffer.targets();
        double[] rough = buffer.rough();
        int[] ties = buffer.ties();
        for (int i = 0, size = buffer.size(); i < size; i++) {
            long increment = increment(targets[i]);
            if (increment != 0) {
                int slot = slot(rough[i], ties[i]);
                int entry = entryOfSlot[slot];
                if (!holds(entry, rough[i], ties[i])) {
                    entry = newEntry(slot, rough[i], buffer.score(i), ties[i]);
                }
                sums[entry] += increment;
            } else if (isPositive(targets[i])) {
                setPositive(targets[i], buffer.score(i), ties[i]);
            }
        }
    }

    private void setPositive(int target, double score, int tie) {
        positives.set(hidden.find(source, target) - hidden.begin(source), score, tie);
    }

    /** Fibonacci hashing. */
    private static int slot(double score, int tie) {
        return (int) (((Double.doubleToRawLongBits(score) + tie) * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - SLOT_BITS));
    }

    /** The slots are never cleared, so one may still point to where an earlier row had an entry. */
    private boolean holds(int entry, double rough, int tie) {
        return entry < distinct.size() && unrounded[entry] == rough && distinct.tie(entry) == tie;
    }

    private int newEntry(int slot, double rough, double score, int tie) {
        int entry = distinct.size();
        distinct.add(score, tie);
        if (entry == sums.length) {
            unrounded = job.grow(unrounded, entry + 1L);
            sums = job.grow(sums, entry + 1L);
        }
        unrounded[entry] = rough;
        sums[entry] = 0;
        entryOfSlot[slot] = entry;
        return entry;
    }

    /** Of a whole row, in the order of {@link Split#positivesBySource}. One that was not offered has no evidence. */
    Scores positives() {
        return positives;
    }

    /** Adds each negative of a whole row to its bin, also those with no evidence. */
    void countNegatives(Thresholds thresholds, double[] bins) {
        long unscored = (long) candidates.size(source) - positives.size();
        for (int entry = 0; entry < distinct.size(); entry++) {
            long count = sums[entry] >>> Integer.SIZE;
            bins[thresholds.bin(distinct.score(entry), distinct.tie(entry))] += count;
            unscored -= count;
        }
        bins[thresholds.bin(noEvidence, 0)] += unscored;
    }

    /** Adds the weight of each negative with evidence to its bin, so many times. */
    void weighNegatives(Thresholds thresholds, int times, double[] bins) {
        for (int entry = 0; entry < distinct.size(); entry++) {
            long twiceTheWeight = sums[entry] & (ONE_NEGATIVE - 1);
            if (twiceTheWeight > 0) {
                bins[thresholds.bin(distinct.score(entry), distinct.tie(entry))] += 0.5 * times * twiceTheWeight;
            }
        }
    }
}
