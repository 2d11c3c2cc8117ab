package linkpred.rank;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.stream.DoubleStream;
import linkpred.graph.Pairs;
import linkpred.run.Job;
import linkpred.run.Key;
import linkpred.score.Collector;
import linkpred.score.Floor;
import linkpred.score.ScoreBounds;
import linkpred.score.ScoredPairs;
import linkpred.score.Scorer;
import org.jspecify.annotations.Nullable;

/**
 * The exact best n links of all, by the threshold algorithm (Fagin, Lotem and Naor, 2001). Sources are visited by
 * falling bound, in growing batches; all threads share the floor, and the search ends at the first source whose bound
 * is below it. The floor only prunes: it never changes a score.
 */
final class TopN {
    private static final int FEW_SOURCES = 16;
    private static final int COST_SAMPLES = 16;
    private static final int BATCH_GROWTH = 6;
    private static final double MOST_STEPS_PER_BATCH = 2e9;
    /** Bounds get this long to start pruning before a job is judged to be out of reach. */
    private static final double TRIAL_NANOS = 2e9;

    /** A sample takes one in so many sources. */
    private static final int SAMPLE_STRIDE = 32;
    /** An estimated floor is that of a list this much longer, and longer still by some standard deviations. */
    private static final double SAMPLE_MARGIN = 1.25;

    private static final int SEEN_BYTES = 4 * Long.BYTES;

    private final Scorer scorer;
    private final Candidates candidates;
    private final Limits limits;
    private final Job job;
    private final SourceOrder order;
    private final RowRunner runner;
    /** Whether a pair can come in both orders, with different scores. */
    private final boolean bothOrders;

    private final boolean byTarget;
    private final int kept;

    /** Those of the pass at hand, which visits one in {@code stride} of the sources. */
    private SharedTopN shared;

    private int stride = 1;

    TopN(Scorer scorer, Candidates candidates, Limits limits, Job job) {
        this.scorer = scorer;
        this.candidates = candidates;
        this.limits = limits;
        this.job = job;
        boolean unordered = !limits.bySource() && !scorer.graph().directed();
        boolean halved = unordered && scorer.symmetric();
        boolean once = halved && candidates.isSymmetric();
        bothOrders = unordered && !scorer.symmetric();
        // The best n pairs, each in its better order, are among the best 2n rows.
        kept = (int) Math.min(Key.UNLIMITED, (bothOrders ? 2L : 1L) * limits.topN());
        boolean many = candidates.sources().size() > FEW_SOURCES
                || candidates.sources().size() == scorer.graph().nodeCount();
        // A source's best k cannot be told from the rows of targets.
        byTarget = many && scorer.searchesByTarget() && !limits.bySource();
        order = many && scorer.searchesByTarget() == byTarget
                ? SourceOrder.ofAll(scorer, once, job).within(candidates.constraints(), job)
                : SourceOrder.unbounded(scorer, candidates.sources(), job);
        ScoreBounds bounds = order.scoreBounds();
        RowCollector.Ownership ownership = once
                ? bounds::owns
                : (source, target) -> !halved || source < target || !candidates.allowsSwapped(source, target);
        int perRow = Math.min(kept, limits.topK());
        RowCollector.End end =
                byTarget ? RowCollector.End.TARGET : once ? RowCollector.End.EITHER : RowCollector.End.SOURCE;
        runner = new RowRunner(
                () -> bounds.kernel(scorer, job),
                () -> new Reader(new RowCollector(candidates, scorer.noEvidence(), perRow, ownership, end, job)),
                job);
        shared = new SharedTopN(1, limits.threshold(), job);
    }

    /** The answer, whose memory {@code holder} holds. */
    Links find(Job holder) {
        job.requireWithinReach(
                order.scoreBounds().expectedCost(kept, limits.threshold(), candidates.sources(), job), scorer.advice());
        boolean samples = kept != Key.UNLIMITED
                && order.size() > SAMPLE_STRIDE * FEW_SOURCES
                && order.scoreBounds().samplesFloorFor(kept);
        double[] trials = order.scoreBounds().trialFloors();
        if (samples) {
            double estimated = sampledFloor(trials);
            trials = DoubleStream.concat(
                            DoubleStream.of(estimated), DoubleStream.of(trials).filter(trial -> trial < estimated))
                    .toArray();
        }
        ScoredPairs best = best(kept, 1, trials, job);
        return new Links(bothOrders ? eachPairOnce(best, limits.topN(), job, holder) : best.heldBy(holder));
    }

    private double sampledFloor(double[] trials) {
        double expected = (double) kept / SAMPLE_STRIDE;
        int count = (int) (1 + SAMPLE_MARGIN * expected + 2 * Math.sqrt(expected));
        try (Job scratch = job.step()) {
            ScoredPairs best = best(count, SAMPLE_STRIDE, trials, scratch);
            return best.size() == count ? best.score(count - 1) : limits.threshold();
        }
    }

    /** The best so many links of one in so many sources. A trial floor has served if that many reach it. */
    private ScoredPairs best(int count, int stride, double[] trials, Job holder) {
        for (double trial : trials) {
            if (trial > limits.threshold() && count != Key.UNLIMITED) {
                try (Job attempt = job.step()) {
                    ScoredPairs best = above(new SharedTopN(count, trial, attempt), stride);
                    if (best.size() == count) {
                        return best.heldBy(holder);
                    }
                }
            }
        }
        return above(new SharedTopN(count, limits.threshold(), holder), stride);
    }

    private ScoredPairs above(SharedTopN shared, int stride) {
        this.shared = shared;
        this.stride = stride;
        long began = System.nanoTime();
        int position = 0;
        for (int end; position < (end = order.end(position, shared.floor())); ) {
            job.progress(position, end);
            int wanted = (int) Math.min(end, Math.max((long) BATCH_GROWTH * position, (long) FEW_SOURCES * stride));
            double cost = meanCost(position, wanted, shared) / stride;
            int grain = RowRunner.grain(cost);
            double affordable = Math.min(wanted - position, MOST_STEPS_PER_BATCH / cost);
            int batchEnd = (int) Math.min(end, position + Math.max(affordable, (double) grain * job.concurrency()));
            long batchBegan = System.nanoTime();
            runner.run(position, batchEnd, grain);
            long now = System.nanoTime();
            if (now - began > TRIAL_NANOS) {
                requireRestWithinReach(
                        batchEnd,
                        shared,
                        (double) (now - batchBegan) * job.concurrency() * stride / (batchEnd - position));
            }
            position = batchEnd;
        }
        return shared.sorted();
    }

    private double meanCost(int from, int to, SharedTopN shared) {
        double floor = shared.floor().score();
        return RowRunner.meanCost(
                from, to, COST_SAMPLES, at -> order.scoreBounds().rowCost(scorer, order.source(at), floor));
    }

    /** The estimate knows nothing of what a floor saves within a row, so the pace so far must agree with it. */
    private void requireRestWithinReach(int position, SharedTopN shared, double nanosPerSource) {
        int end = order.end(position, shared.floor());
        if (position < kept && kept < end) {
            // Until it has seen a source for each link, the floor may yet rise as far as the bounds allow.
            end = order.end(position, Floor.at(order.bound(kept)));
        }
        double share =
                Math.min(1, (double) (byTarget ? candidates.targets() : candidates.sources()).size() / order.size());
        double each = Math.min(nanosPerSource, share * meanCost(position, end, shared));
        job.requireWithinReach(each * (end - position), scorer.advice());
    }

    /** The first n of a sorted list, less each pair that has come before in its other order. */
    static ScoredPairs eachPairOnce(ScoredPairs best, int n, Job job, Job holder) {
        ScoredPairs answer = new ScoredPairs(holder);
        job.reserve((long) SEEN_BYTES * best.size());
        LongSet seen = new LongOpenHashSet(best.size());
        for (int link = 0; link < best.size() && answer.size() < n; link++) {
            if (seen.add(Pairs.pack(
                    Math.min(best.source(link), best.target(link)), Math.max(best.source(link), best.target(link))))) {
                answer.add(best.source(link), best.target(link), best.score(link), best.tie(link));
            }
        }
        return answer;
    }

    private final class Reader implements RowRunner.Reader {
        private final RowCollector row;

        Reader(RowCollector row) {
            this.row = row;
        }

        @Override
        public @Nullable Collector start(int position) {
            if (stride > 1 && position % stride != stride / 2) {
                return null;
            }
            Floor floor = shared.floor();
            int node = order.source(position);
            if (!(byTarget ? candidates.isTarget(node) : candidates.isSource(node))
                    || !order.canCount(position, floor)) {
                return null;
            }
            row.start(node, floor);
            return row;
        }

        @Override
        public void finish(int position) {
            ScoredPairs best = row.best();
            if (best.size() > 0) {
                shared.addAll(best);
            }
        }
    }
}
