package linkpred.measure.simrank;

import java.util.Arrays;
import java.util.List;
import linkpred.graph.Adjacency;
import linkpred.graph.AdjacencyBuilder;
import linkpred.graph.Graph;
import linkpred.graph.Pairs;
import linkpred.run.Job;
import linkpred.score.Collector;
import linkpred.score.Kernel;
import linkpred.score.ScoreBounds;
import linkpred.score.Scorer;

/**
 * SimRank on a small graph, read from a matrix of all pairs of linked nodes, which the first question computes by
 * {@link FixedPointIteration}.
 */
public final class MatrixScorer implements Scorer {
    private final Graph graph;
    private final double decay;

    /** The node of each row of the matrix but the last, which stands for all isolated nodes. */
    private final int[] nodes;

    private final int[] rows;
    private final FixedPointIteration iteration;

    public MatrixScorer(Graph graph, double decay, Job job) {
        this.graph = graph;
        this.decay = decay;
        nodes = SimRank.linkedNodes(graph).toArray();
        rows = job.ints(graph.nodeCount());
        Arrays.fill(rows, nodes.length);
        for (int row = 0; row < nodes.length; row++) {
            rows[nodes[row]] = row;
        }
        Adjacency in = nodes.length == rows.length
                ? graph.in()
                : AdjacencyBuilder.build(nodes.length + 1, graph.weighted(), this::listPredecessors, job);
        iteration = new FixedPointIteration(in, graph.directed(), decay);
    }

    private void listPredecessors(AdjacencyBuilder.Sink sink) {
        Adjacency in = graph.in();
        for (int node : nodes) {
            for (int entry = in.begin(node); entry < in.end(node); entry++) {
                sink.add(rows[node], rows[in.target(entry)], in.weight(entry));
            }
        }
    }

    private double[][] matrix(Job job) {
        return graph.derived().get(List.of(MatrixScorer.class, decay), job, iteration::solve);
    }

    @Override
    public Graph graph() {
        return graph;
    }

    @Override
    public boolean symmetric() {
        return !graph.directed();
    }

    @Override
    public Kernel kernel(Job job) {
        double[][] matrix = matrix(job);
        return new Kernel() {
            @Override
            public double score(int source, int target) {
                return matrix[rows[source]][rows[target]];
            }

            @Override
            public void fill(Collector row) {
                double[] scores = matrix[rows[row.source()]];
                for (int column = 0; column < nodes.length; column++) {
                    row.offer(nodes[column], scores[column], 0);
                }
            }
        };
    }

    @Override
    public ScoreBounds search(boolean once, Job job) {
        double[][] matrix = matrix(job);
        return source -> Arrays.stream(matrix[rows[source]]).max().orElse(0);
    }

    /** With a row's share of the matrix. */
    @Override
    public double rowCost(int source) {
        return iteration.cost() / graph.nodeCount();
    }

    @Override
    public String advice() {
        return FixedPointIteration.ADVICE;
    }

    @Override
    public double[] scores(Pairs pairs, Job job) {
        Kernel kernel = kernel(job);
        double[] scores = job.doubles(pairs.size());
        Arrays.setAll(scores, pair -> kernel.score(pairs.source(pair), pairs.target(pair)));
        return scores;
    }
}
