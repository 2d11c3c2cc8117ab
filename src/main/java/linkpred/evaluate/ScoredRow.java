package linkpred.evaluate;

import it.unimi.dsi.fastutil.doubles.DoubleHeapPriorityQueue;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import linkpred.graph.Adjacency;
import linkpred.graph.NodeSet;
import linkpred.measure.Row;
import linkpred.run.Job;
import linkpred.run.Key;

/** All that a kernel offers for one source, sorted into positives and negatives. What it does not offer ranks last. */
final class ScoredRow implements Row {
    private static final byte EXCLUDED = 0;
    private static final byte POSITIVE = 1;
    private static final byte TARGET = 2;
    private static final byte EITHER_END = 3;

    private final Sweep sweep;
    private final Adjacency hidden;
    private final double noEvidence;
    private final Sweep.Wanted wanted;
    private final boolean once;
    /** What each node is to the current source, so that an offer costs one look-up and no search. */
    private final byte[] kinds;

    private final Scores positives;
    private final Scores unshared;
    private final Scores shared;
    private final IntArrayList sharedWith = new IntArrayList();
    private final DoubleHeapPriorityQueue best = new DoubleHeapPriorityQueue();
    private int source = -1;
    private boolean eitherEnd;
    private double floor;

    ScoredRow(Sweep sweep, Sweep.Wanted wanted, Job job) {
        this.sweep = sweep;
        this.wanted = wanted;
        once = wanted.once();
        hidden = sweep.split().positivesBySource();
        noEvidence = sweep.scorer().noEvidence();
        kinds = new byte
                [job.reserveArray(
                        hidden.nodeCount(),
                        1 + Integer.BYTES + (wanted.best() < hidden.nodeCount() ? Double.BYTES : 0))];
        for (int node = 0; node < kinds.length; node++) {
            reset(node);
        }
        positives = new Scores(job);
        unshared = new Scores(job);
        shared = new Scores(job);
    }

    private void reset(int node) {
        CandidateRows candidates = sweep.candidates();
        kinds[node] = candidates.isEitherEnd(node) ? EITHER_END : candidates.isTarget(node) ? TARGET : EXCLUDED;
    }

    void start(int next) {
        if (source >= 0) {
            sweep.candidates().forEachExcluded(source, this::reset);
            sweep.split().forEachPositive(source, this::reset);
        }
        source = next;
        floor = wanted.floor();
        best.clear();
        eitherEnd = sweep.candidates().isEitherEnd(source);
        positives.clear();
        unshared.clear();
        shared.clear();
        sharedWith.clear();
        sweep.candidates().forEachExcluded(source, target -> kinds[target] = EXCLUDED);
        sweep.split().forEachPositive(source, target -> {
            kinds[target] = POSITIVE;
            positives.add(noEvidence, 0);
        });
    }

    /** In the order of the source's row in {@link Split#positivesBySource}. */
    Scores positives() {
        return positives;
    }

    /** The negatives with evidence that lie in this row alone. */
    Scores unshared() {
        return unshared;
    }

    /** The negatives with evidence that lie in their target's row too. */
    Scores shared() {
        return shared;
    }

    int sharedWith(int position) {
        return sharedWith.getInt(position);
    }

    @Override
    public int source() {
        return source;
    }

    @Override
    public double floor() {
        return floor;
    }

    @Override
    public int limit() {
        return Key.UNLIMITED;
    }

    @Override
    public NodeSet targets() {
        return sweep.split().candidates().targets();
    }

    @Override
    public boolean wants(int target) {
        return kinds[target] != EXCLUDED && (!eitherEnd || kinds[target] != EITHER_END || owns(target));
    }

    private boolean owns(int target) {
        return !once || wanted.search().owns(source, target);
    }

    @Override
    public boolean offer(int target, double score, int tie) {
        if (score <= noEvidence || score < floor) {
            return false;
        }
        byte kind = kinds[target];
        if (kind != EXCLUDED && wanted.best() < kinds.length && score > floor) {
            raiseFloor(score);
        }
        if (kind == EITHER_END && eitherEnd) {
            if (owns(target)) {
                shared.add(score, tie);
                sharedWith.add(target);
            }
        } else if (kind == POSITIVE) {
            positives.set(hidden.find(source, target) - hidden.begin(source), score, tie);
        } else if (kind != EXCLUDED) {
            unshared.add(score, tie);
        }
        return true;
    }

    private void raiseFloor(double score) {
        if (best.size() == wanted.best()) {
            best.dequeueDouble();
        }
        best.enqueue(score);
        if (best.size() == wanted.best()) {
            floor = best.firstDouble();
        }
    }
}
