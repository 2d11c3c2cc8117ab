package linkpred.measure.twohop;

import java.util.List;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.score.Scorer;
import org.jspecify.annotations.Nullable;

/** The cosine of the angle between two nodes' rows of weights (Salton and McGill, 1983). A node's size is its squared norm. */
public final class Cosine extends TwoHopMeasure {
    public Cosine() {
        super("cosine", SharedRatio.REACH);
    }

    @Override
    public Scorer scorer(Graph graph, Config config, Job job) {
        return graph.weighted() ? new OfWeights(graph) : new OfSets(graph);
    }

    private static class OfSets extends SharedRatio {
        OfSets(Graph graph) {
            super(graph, Blend.PRODUCT);
        }

        /** One division of whole numbers under the root, so that equal cosines are equal numbers. */
        @Override
        public double ratio(double shared, double size, double otherSize) {
            return Math.sqrt(shared * shared / (size * otherSize));
        }

        @Override
        protected double sharedFor(double ratio, double size, double otherSize) {
            return ratio * Math.sqrt(size) * Math.sqrt(otherSize);
        }

        @Override
        protected double leastSizeFraction(double ratio) {
            return ratio * ratio;
        }
    }

    /** Rows of any two lengths can be parallel, so only the Cauchy–Schwarz inequality prunes. */
    private static final class OfWeights extends OfSets {
        /** Each node's size as a source and as a target, once a row has needed them. A pair sums its own. */
        private volatile double @Nullable [][] sizes;

        OfWeights(Graph graph) {
            super(graph);
        }

        @Override
        void prepareRows(Job job) {
            sizes = graph.derived().get(List.of(this, "sizes"), job, step -> {
                double[] out = squaredNorms(graph.out(), step);
                return new double[][] {out, graph.directed() ? squaredNorms(graph.in(), step) : out};
            });
        }

        private static double[] squaredNorms(Adjacency links, Job job) {
            double[] norms = job.doubles(links.nodeCount());
            job.forEachOfMany(norms.length, node -> norms[node] = squaredNorm(links, node));
            return norms;
        }

        private static double squaredNorm(Adjacency links, int node) {
            double sum = 0;
            for (int entry = links.begin(node); entry < links.end(node); entry++) {
                sum += links.weight(entry) * links.weight(entry);
            }
            return sum;
        }

        @Override
        protected double size(Adjacency links, int node) {
            double[][] known = sizes;
            return known == null ? squaredNorm(links, node) : known[links == graph.out() ? 0 : 1][node];
        }

        @Override
        public double ratio(double shared, double size, double otherSize) {
            return shared / (Math.sqrt(size) * Math.sqrt(otherSize));
        }

        @Override
        protected double leastSizeFraction(double ratio) {
            return 0;
        }

        @Override
        public double sizeOfLink(double weight) {
            return weight * weight;
        }

        @Override
        protected double mostShared(double partOfSize, double targetSize) {
            return Math.sqrt(partOfSize) * Math.sqrt(targetSize);
        }

        @Override
        protected double leastPartOfSize(double ratio, double size, double leastTargetSize) {
            return ratio * ratio * size;
        }
    }
}
