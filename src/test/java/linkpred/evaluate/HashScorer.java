package linkpred.evaluate;

import java.util.SplittableRandom;
import linkpred.graph.Graph;
import linkpred.graph.Pairs;
import linkpred.run.Job;
import linkpred.score.Collector;
import linkpred.score.Kernel;
import linkpred.score.Scorer;

/** Scores with many ties and, like a model, a shortlist: every pair has a score, but rows leave out a third of them. */
record HashScorer(Graph graph, boolean symmetric) implements Scorer, Kernel {
    private int hash(int source, int target) {
        long pair =
                symmetric ? Pairs.pack(Math.min(source, target), Math.max(source, target)) : Pairs.pack(source, target);
        return new SplittableRandom(pair).nextInt(24);
    }

    double ranked(int source, int target) {
        return hash(source, target) % 3 == 0 ? 0 : score(source, target);
    }

    @Override
    public double score(int source, int target) {
        return 1 + hash(source, target) % 8 + graph.commonNeighbours(source, target);
    }

    @Override
    public void fill(Collector row) {
        for (int target = 0; target < graph.nodeCount(); target++) {
            if (row.wants(target)) {
                row.offer(target, ranked(row.source(), target), 0);
            }
        }
    }

    @Override
    public Kernel kernel(Job job) {
        return this;
    }

    @Override
    public double rowCost(int source) {
        return graph.nodeCount();
    }
}
