package linkpred.measure.twohop;

import linkpred.graph.Adjacency;
import linkpred.linalg.Scatter;
import linkpred.run.Job;
import linkpred.score.Collector;
import linkpred.score.Kernel;
import org.jspecify.annotations.Nullable;

/** Walks two hops from a source and offers what it reaches. It needs no preparation, and skips no list. */
final class TwoHopKernel implements Kernel {
    private final TwoHopScorer scorer;
    private final Adjacency out;
    private final Job job;
    private @Nullable TwoHopAccumulator shares;

    TwoHopKernel(TwoHopScorer scorer, Job job) {
        this.scorer = scorer;
        this.out = scorer.graph.out();
        this.job = job;
    }

    @Override
    public double score(int source, int target) {
        return scorer.score(source, target);
    }

    @Override
    public void fill(Collector row) {
        if (shares == null) {
            shares = new TwoHopAccumulator(scorer, job);
        }
        int source = row.source();
        int limit = Math.min(out.nodeCount(), row.targetLimit());
        shares.start(limit, Scatter.twoStepCost(out, source) * limit / out.nodeCount());
        for (int entry = out.begin(source); entry < out.end(source); entry++) {
            int middle = out.target(entry);
            shares.spread(out.weight(entry), scorer.factor(middle), out, out.begin(middle), out.end(middle));
        }
        shares.collect(out, source, scorer.leastShared(source, Math.max(0, row.floor())));
        shares.offer(row, true);
    }
}
