package linkpred.evaluate;

import java.util.Arrays;
import linkpred.run.Job;
import linkpred.score.ScoreBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Counts a row's negatives into the buckets of some {@link Levels}, in halves of pairs, and keeps none. Most pairs have one
 * of a few scores, so the buckets of recent rough scores are remembered, which spares both the rounding and the search.
 */
final class CountedRow extends CandidateRow {
    private static final int MEMORY_BITS = 11;
    private static final int BLOCK = 256;

    private final Levels levels;
    private final long[] buckets;
    private final RankCounter.@Nullable Tally rivals;

    /** What a pair counts for, by twice its target's kind, plus 1 if that is higher than the source. */
    private final long[] worths = new long[2 * EITHER_END + 2];
    /** Pairs of longs: the bits of a rough score, and its tie-break above its bucket. */
    private final long[] memory;

    private final int[] bars;
    /** The buckets of the block at hand, and some positions in it. */
    private final int[] places = new int[BLOCK];

    private final int[] picked = new int[BLOCK];

    CountedRow(Sweep sweep, boolean once, Levels levels, long[] buckets, RankCounter.@Nullable Tally rivals, Job job) {
        super(sweep, once, job);
        this.rivals = rivals;
        this.bars = rivals == null ? job.ints(kinds.length) : rivals.bars;
        this.levels = levels;
        this.buckets = buckets;
        this.memory = job.longs(2L << MEMORY_BITS);
    }

    /** For a row that stands for so many. */
    void weigh(long weight) {
        Arrays.fill(worths, 2 * TARGET, worths.length, 2 * weight);
        worths[2 * EITHER_END] = isShared(EITHER_END) && !leavesHigher(EITHER_END) ? weight : 2 * weight;
        worths[2 * EITHER_END + 1] = leavesHigher(EITHER_END) ? 0 : worths[2 * EITHER_END];
    }

    private long worth(int target) {
        return worths[2 * kinds[target] + ((source - target) >>> 31)];
    }

    @Override
    public double floor() {
        return Double.NEGATIVE_INFINITY;
    }

    @Override
    public int targetLimit() {
        return leavesHigher(EITHER_END) && candidates.allTargetsAreSources() ? source : Integer.MAX_VALUE;
    }

    @Override
    public boolean offer(int target, double score, int tie) {
        if (score > noEvidence && worth(target) > 0) {
            int bucket = levels.bucket(score, tie);
            buckets[bucket] += worth(target);
            contend(target, bucket);
        }
        return score > noEvidence;
    }

    private void contend(int target, int bucket) {
        if (rivals != null && worth(target) > 0) {
            rivals.add(source, bucket);
            if (isShared(kinds[target])) {
                rivals.add(target, bucket);
            }
        }
    }

    /** In blocks, by loops that hold no call and no branch that is hard to foresee. */
    @Override
    public void offerAll(ScoreBuffer drafts) {
        for (int from = 0; from < drafts.size(); from += BLOCK) {
            int count = Math.min(BLOCK, drafts.size() - from);
            for (int i = 0, unknown = remember(drafts, from, count); i < unknown; i++) {
                places[picked[i]] = learn(drafts, from + picked[i]);
            }
            for (int i = 0, contenders = count(drafts.targets(), from, count); i < contenders; i++) {
                contend(drafts.targets()[from + picked[i]], places[picked[i]]);
            }
        }
    }

    /** Takes the places from memory, and picks those that it does not hold. Returns how many. */
    private int remember(ScoreBuffer drafts, int from, int count) {
        double[] rough = drafts.rough();
        int[] ties = drafts.ties();
        int unknown = 0;
        for (int i = 0; i < count; i++) {
            long bits = Double.doubleToRawLongBits(rough[from + i]);
            int slot = slot(bits, ties[from + i]);
            long known = memory[slot + 1];
            long difference = (memory[slot] ^ bits) | ((known >>> Integer.SIZE) ^ ties[from + i]);
            places[i] = (int) known;
            picked[unknown] = i;
            unknown += (int) (-difference >>> 63);
        }
        return unknown;
    }

    private int learn(ScoreBuffer drafts, int position) {
        long bits = Double.doubleToRawLongBits(drafts.rough()[position]);
        int tie = drafts.ties()[position];
        int slot = slot(bits, tie);
        if (memory[slot] != bits || memory[slot + 1] >>> Integer.SIZE != tie) {
            memory[slot] = bits;
            memory[slot + 1] = (long) tie << Integer.SIZE | levels.bucket(drafts.score(position), tie);
        }
        return (int) memory[slot + 1];
    }

    private static int slot(long bits, int tie) {
        return 2 * (int) (((bits + tie) * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - MEMORY_BITS));
    }

    /** Counts the places, and picks those that reach the bar of one of their ends. Returns how many. */
    private int count(int[] targets, int from, int count) {
        int ownBar = bars[source];
        int contenders = 0;
        for (int i = 0; i < count; i++) {
            int target = targets[from + i];
            buckets[places[i]] += worth(target);
            picked[contenders] = i;
            contenders += ~Math.max(ownBar - places[i], bars[target] - places[i]) >>> 31;
        }
        return contenders;
    }
}
