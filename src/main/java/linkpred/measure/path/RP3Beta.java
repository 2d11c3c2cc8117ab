package linkpred.measure.path;

import java.util.List;
import linkpred.graph.Graph;
import linkpred.measure.Grounds;
import linkpred.measure.Measure;
import linkpred.measure.Reach;
import linkpred.measure.Reach.Ring;
import linkpred.measure.Structure;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.run.Key;
import linkpred.score.Scorer;

/**
 * The walks of three steps u–a–b–v, each counted as 1 / (d(a) d(b))^α, over d(v)^β: a random walk that is kept from ending
 * at the most popular targets. From Paudel, Christoffel, Newell and Bernstein, "Updatable, accurate, diverse, and scalable
 * recommendations for interactive applications" (2016), less the factor of the source, which changes no source's order.
 */
public final class RP3Beta implements Measure {
    /** With weights within 1e±90, no score overflows up to this exponent. */
    private static final double LARGEST_EXPONENT = 2;

    public static final Key<Double> ALPHA = exponent(
                    "alpha", "How much less a walk counts through nodes with many links.")
            .orElse(0.7);
    public static final Key<Double> BETA =
            exponent("beta", "How much less a target with many links scores.").orElse(0.3);

    private static Key<Double> exponent(String name, String description) {
        return Key.number(name, "a number from 0 to 2", value -> value >= 0 && value <= LARGEST_EXPONENT, description);
    }

    @Override
    public String name() {
        return "rp3beta";
    }

    @Override
    public List<Key<?>> keys() {
        return List.of(ALPHA, BETA);
    }

    /** A row needs the degree of every target. */
    @Override
    public Reach reach() {
        return new Reach(Ring.THREE_HOPS, Ring.NEIGHBOURS);
    }

    @Override
    public Structure structure() {
        return Structure.LOCAL;
    }

    @Override
    public Grounds grounds(Graph graph, Config config) {
        return Grounds.of(Grounds.Kind.THREE_STEPS);
    }

    @Override
    public Scorer scorer(Graph graph, Config config, Job job) {
        return new ThreeHopScorer(graph, config.get(ALPHA), config.get(BETA));
    }
}
