package linkpred.measure.twohop;

import java.util.stream.IntStream;
import linkpred.graph.Graph;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.score.Scorer;

/** The sum of 1 / ln d(z) over the common neighbours z (Adamic and Adar, 2003). */
public final class AdamicAdar extends TwoHopMeasure {
    /** A logarithm would cost as much as walking a short list. */
    private static final double[] FACTORS =
            IntStream.range(0, 4096).mapToDouble(AdamicAdar::factor).toArray();

    public AdamicAdar() {
        super("adamicAdar", SharedSum.REACH);
    }

    @Override
    public Scorer scorer(Graph graph, Config config, Job job) {
        return new SharedSum(graph, middle -> {
            int degree = graph.degree(middle);
            return degree < FACTORS.length ? FACTORS[degree] : factor(degree);
        });
    }

    /** A node with one neighbour lies between no two nodes, so any finite factor does for it. */
    private static double factor(int degree) {
        return 1 / StrictMath.log(Math.max(2, degree));
    }
}
