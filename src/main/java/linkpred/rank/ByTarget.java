package linkpred.rank;

import java.util.Arrays;
import linkpred.graph.NodeSet;
import linkpred.graph.Order;
import linkpred.run.Job;
import linkpred.run.Key;
import linkpred.score.Collector;
import linkpred.score.ScoredPairs;
import linkpred.score.Scorer;
import linkpred.score.TopKSelector;
import org.jspecify.annotations.Nullable;

/**
 * Answers for a few targets and many sources, as in "who would buy this". It fills a row of the {@link Scorer#transposed
 * transposed} scorer for each target, in place of a row for each source.
 */
final class ByTarget {
    private static final int MOST_TARGETS = 16;
    private static final int LEAST_SOURCES_PER_TARGET = 17;
    /** A link is held in its row, in the list of all, while that is sorted, and in the answer. */
    private static final int BYTES_PER_LINK = 128;

    private final Scorer transposed;
    private final Candidates candidates;
    private final Limits limits;

    private ByTarget(Scorer transposed, Candidates candidates, Limits limits) {
        this.transposed = transposed;
        this.candidates = candidates;
        this.limits = limits;
    }

    /** Null where it does not pay, or the scorer has no transpose. */
    static @Nullable ByTarget of(Scorer scorer, Candidates candidates, Limits limits, Job job) {
        long targets = candidates.targets().size();
        long sources = candidates.sources().size();
        boolean pays = targets <= MOST_TARGETS
                && sources >= LEAST_SOURCES_PER_TARGET * targets
                && (!limits.bySource() || targets * sources * BYTES_PER_LINK < job.freeBytes());
        Scorer transposed = pays ? scorer.transposed() : null;
        return transposed == null ? null : new ByTarget(transposed, candidates, limits);
    }

    /** Best first, or with only a `topK` in the order of the sources. The holder holds its memory. */
    Links find(Job job, Job holder) {
        if (!limits.bySource() && candidates.graph().directed()) {
            return new Links(best(limits.topN(), job).heldBy(holder));
        } else if (!limits.bySource()) {
            // The best n pairs, each in its better order, are among the best 2n rows.
            ScoredPairs best = best((int) Math.min(Key.UNLIMITED, 2L * limits.topN()), job);
            return new Links(TopN.eachPairOnce(best, limits.topN(), job, holder));
        }
        ScoredPairs bySource = bestOfEachSource(best(Key.UNLIMITED, job), job);
        if (limits.topN() == Key.UNLIMITED) {
            return new Links(bySource.heldBy(holder));
        }
        TopKSelector best = new TopKSelector(job);
        best.start(limits.topN());
        best.offerAll(bySource);
        return new Links(best.sorted().heldBy(holder));
    }

    private ScoredPairs best(int count, Job job) {
        int[] targets = Arrays.stream(candidates.targets().toArray())
                .filter(candidates::isTarget)
                .toArray();
        SharedTopN shared = new SharedTopN(count, limits.threshold(), job);

        double cost = Arrays.stream(targets)
                .mapToDouble(count != Key.UNLIMITED ? transposed::rowCost : transposed::fullRowCost)
                .sum();
        RowRunner.runAll(
                transposed,
                targets.length,
                cost,
                /* pruned= */ false,
                scratch -> new RowRunner.Reader() {
                    private final RowCollector row = new RowCollector(
                            candidates,
                            transposed.noEvidence(),
                            count,
                            (_, _) -> true,
                            RowCollector.End.TARGET,
                            scratch);

                    @Override
                    public Collector start(int position) {
                        row.start(targets[position], shared.floor());
                        return row;
                    }

                    @Override
                    public void finish(int position) {
                        shared.addAll(row.best());
                    }
                },
                job);
        return shared.sorted();
    }

    private ScoredPairs bestOfEachSource(ScoredPairs bestFirst, Job job) {
        NodeSet sources = candidates.sources();
        int[] positions = job.ints(candidates.graph().nodeCount());
        for (int position = 0; position < sources.size(); position++) {
            positions[sources.get(position)] = position;
        }
        ScoredPairs kept = new ScoredPairs(job);
        int source = -1;
        int count = 0;
        for (int link : Order.falling(bestFirst.size(), each -> -positions[bestFirst.source(each)], job)) {
            count = bestFirst.source(link) == source ? count + 1 : 1;
            source = bestFirst.source(link);
            if (count <= limits.topK()) {
                kept.add(source, bestFirst.target(link), bestFirst.score(link), bestFirst.tie(link));
            }
        }
        return kept;
    }
}
