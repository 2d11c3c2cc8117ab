package linkpred.measure.path;

import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.graph.Pairs;
import linkpred.linalg.Scatter;
import linkpred.measure.Grounds;
import linkpred.measure.Measure;
import linkpred.measure.Reach;
import linkpred.measure.Reach.Ring;
import linkpred.measure.Structure;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.score.Kernel;
import linkpred.score.PairsBySource;
import linkpred.score.ScoreBounds;
import linkpred.score.Scorer;

/**
 * The walks of three steps u–a–b–v, each counted as 1 / √(d(a) d(b)), from Kovács et al., "Network-based prediction of
 * protein interactions" (2019). It finds links between nodes that complement each other, as on a two-sided graph.
 */
public final class L3 implements Measure {
    /** The cost of the third step is estimated from this many of each neighbour's neighbours. */
    private static final int SAMPLED_LINKS = 8;

    private static final int STEPS_PER_LINK = 2;

    @Override
    public String name() {
        return "l3";
    }

    @Override
    public Reach reach() {
        return new Reach(Ring.TWO_HOPS, Ring.NEIGHBOURS);
    }

    @Override
    public Scorer scorer(Graph graph, Config config, Job job) {
        return new ThreeSteps(graph);
    }

    @Override
    public Structure structure() {
        return Structure.LOCAL;
    }

    @Override
    public Grounds grounds(Graph graph, Config config) {
        return Grounds.of(Grounds.Kind.THREE_STEPS);
    }

    /** The factor of a walk's first or last link, which joins an end to this node in the middle. */
    public static double outerLink(Graph graph, int middle, double weight) {
        return weight / Math.sqrt(graph.strength(middle));
    }

    private record ThreeSteps(Graph graph) implements Scorer {
        @Override
        public boolean symmetric() {
            return !graph.directed();
        }

        @Override
        public Kernel kernel(Job job) {
            return new L3Kernel(graph, null, job);
        }

        @Override
        public ScoreBounds search(boolean once, Job job) {
            return new L3Search(graph, once, job);
        }

        @Override
        public double rowCost(int source) {
            Adjacency out = graph.out();
            double third = 0;
            for (int entry = out.begin(source); entry < out.end(source); entry++) {
                int middle = out.target(entry);
                int stride = out.degree(middle) / SAMPLED_LINKS + 1;
                for (int next = out.begin(middle) + stride / 2; next < out.end(middle); next += stride) {
                    third += (double) stride * out.degree(out.target(next));
                }
            }
            return STEPS_PER_LINK * (Scatter.twoStepCost(out, source) + Math.min(third, out.entryCount()));
        }

        @Override
        public double[] scores(Pairs pairs, Job job) {
            return PairsBySource.scores(this, pairs, job);
        }
    }
}
