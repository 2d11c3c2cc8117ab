package linkpred.measure.simrank;

import java.util.Arrays;
import linkpred.graph.Graph;
import linkpred.graph.Pairs;
import linkpred.run.Job;
import linkpred.score.Collector;
import linkpred.score.Kernel;
import linkpred.score.ScoreBounds;
import linkpred.score.Scorer;

/** SimRank on a small graph, read from the {@link FixedPoint matrix of all pairs}, which the first question computes. */
public record MatrixScorer(Graph graph, double decay) implements Scorer {
    @Override
    public boolean symmetric() {
        return !graph.directed();
    }

    private double[][] matrix(Job job) {
        return graph.derived().get(this, job, step -> new FixedPoint(graph, decay).solve(step));
    }

    @Override
    public Kernel kernel(Job job) {
        double[][] matrix = matrix(job);
        return new Kernel() {
            @Override
            public double score(int source, int target) {
                return matrix[source][target];
            }

            @Override
            public void fill(Collector row) {
                double[] scores = matrix[row.source()];
                for (int target = 0; target < scores.length; target++) {
                    row.offer(target, scores[target], 0);
                }
            }
        };
    }

    @Override
    public ScoreBounds search(boolean once, Job job) {
        double[][] matrix = matrix(job);
        return source -> Arrays.stream(matrix[source]).max().orElse(0);
    }

    /** With a row's share of the matrix. */
    @Override
    public double rowCost(int source) {
        return new FixedPoint(graph, decay).cost() / graph.nodeCount();
    }

    @Override
    public String advice() {
        return FixedPoint.ADVICE;
    }

    @Override
    public double[] scores(Pairs pairs, Job job) {
        double[][] matrix = matrix(job);
        double[] scores = job.doubles(pairs.size());
        Arrays.setAll(scores, pair -> matrix[pairs.source(pair)][pairs.target(pair)]);
        return scores;
    }
}
