package linkpred.measure.twohop;

import linkpred.graph.Adjacency;
import linkpred.linalg.Scatter;
import linkpred.run.Job;
import linkpred.score.Collector;
import linkpred.score.Kernel;
import org.jspecify.annotations.Nullable;

/**
 * A source's scores by common neighbours, as one row of the sparse matrix product A², summed in a dense accumulator
 * (Gustavson, "Two fast algorithms for sparse matrices", 1978). It reads only the links within two steps and needs no
 * preparation, which suits a few sources on a graph that has just changed.
 */
final class TwoHopKernel implements Kernel {
    private final TwoHopScorer scorer;
    private final Adjacency out;
    private final Job job;
    private @Nullable TwoHopAccumulator accumulator;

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
        if (accumulator == null) {
            accumulator = new TwoHopAccumulator(scorer, job);
        }
        int source = row.source();
        int limit = Math.min(out.nodeCount(), row.targetLimit());
        accumulator.start(limit, Scatter.twoStepCost(out, source) * limit / out.nodeCount());
        for (int entry = out.begin(source); entry < out.end(source); entry++) {
            int middle = out.target(entry);
            accumulator.scatter(out.weight(entry), scorer.factor(middle), out, out.begin(middle), out.end(middle));
        }
        accumulator.collect(out, source, scorer.leastShared(source, Math.max(0, row.floor())));
        accumulator.offer(row, true);
    }
}
