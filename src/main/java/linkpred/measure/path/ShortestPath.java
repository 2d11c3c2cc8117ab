package linkpred.measure.path;

import linkpred.graph.Graph;
import linkpred.graph.Pairs;
import linkpred.linalg.Ball;
import linkpred.linalg.Scatter;
import linkpred.measure.Grounds;
import linkpred.measure.Measure;
import linkpred.measure.twohop.CommonNeighbors;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.score.Kernel;
import linkpred.score.PairsBySource;
import linkpred.score.ScoreBounds;
import linkpred.score.Scorer;

/**
 * Minus the length of the shortest path, where a link is 1 / w long: the "graph distance" of Liben-Nowell and Kleinberg,
 * "The link-prediction problem for social networks" (2007). Equally distant pairs rank by their common neighbours.
 */
public final class ShortestPath implements Measure {
    private static final int STEPS_PER_HOP = 2;
    private static final int STEPS_PER_WEIGHTED_LINK = 12;

    @Override
    public String name() {
        return "shortestPath";
    }

    @Override
    public Grounds grounds(Graph graph, Config config) {
        return Grounds.of(Grounds.Kind.DISTANCE);
    }

    @Override
    public Scorer scorer(Graph graph, Config config, Job job) {
        return new Distances(graph, new CommonNeighbors().scorer(graph, config, job));
    }

    private record Distances(Graph graph, Scorer commonNeighbours) implements Scorer {
        @Override
        public boolean symmetric() {
            return !graph.directed();
        }

        @Override
        public double noEvidence() {
            return Double.NEGATIVE_INFINITY;
        }

        @Override
        public boolean breaksTies() {
            return true;
        }

        @Override
        public Kernel kernel(Job job) {
            return graph.weighted()
                    ? new DijkstraKernel(graph, job)
                    : new BreadthFirstKernel(graph, commonNeighbours.kernel(job), job);
        }

        @Override
        public Kernel kernelForMany(double steps, Job job) {
            return graph.weighted()
                    ? kernel(job)
                    : new BreadthFirstKernel(graph, commonNeighbours.kernelForMany(steps, job), job);
        }

        @Override
        public ScoreBounds search(boolean once, Job job) {
            ScoreBounds nearest = new DistanceBounds(graph, job);
            if (graph.weighted()) {
                return nearest;
            }
            ScoreBounds shared = commonNeighbours.search(once, job);
            return new ScoreBounds() {
                @Override
                public double bound(int source) {
                    return nearest.bound(source);
                }

                @Override
                public boolean owns(int source, int target) {
                    return shared.owns(source, target);
                }

                // On all but the smallest graphs, a top list ends among the pairs two steps apart.
                @Override
                public double[] trialFloors() {
                    return new double[] {-2};
                }

                @Override
                public Kernel kernel(Scorer scorer, Job step) {
                    return new BreadthFirstKernel(graph, shared.kernel(commonNeighbours, step), step);
                }
            };
        }

        /** A ranked row mostly ends among the nodes two steps away. */
        @Override
        public double rowCost(int source) {
            return stepsPerLink() * Scatter.twoStepCost(graph.out(), source);
        }

        @Override
        public double fullRowCost(int source) {
            return stepsPerLink() * Ball.sweepCost(graph.out(), source, Double.POSITIVE_INFINITY);
        }

        private double stepsPerLink() {
            return graph.weighted() ? STEPS_PER_WEIGHTED_LINK : STEPS_PER_HOP;
        }

        @Override
        public double[] scores(Pairs pairs, Job job) {
            return PairsBySource.scores(this, pairs, job);
        }
    }
}
