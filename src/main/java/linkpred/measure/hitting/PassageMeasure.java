package linkpred.measure.hitting;

import java.util.List;
import linkpred.graph.Graph;
import linkpred.measure.Grounds;
import linkpred.measure.Measure;
import linkpred.run.BadInput;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.run.Key;
import linkpred.score.Rounding;
import linkpred.score.Scorer;

/** The keys of the measures that count a random walk's steps, and the choice of their {@link PassageTimes}. */
public abstract class PassageMeasure implements Measure {
    private static final int DIRECTED_LENGTH = 10;
    /** Beyond this, a short time would lose its digits in the difference from the limit. */
    private static final int LONGEST = 1_000_000;

    private static final Key<Integer> MAX_LENGTH = Key.limit(
                    "maxLength", "A walk that has not arrived after this many steps counts as this many.")
            .byDefault("none; " + DIRECTED_LENGTH + " if directed");

    private final boolean roundTrip;

    protected PassageMeasure(boolean roundTrip) {
        this.roundTrip = roundTrip;
    }

    @Override
    public List<Key<?>> keys() {
        return List.of(MAX_LENGTH, Rounding.TOLERANCE);
    }

    @Override
    public Grounds grounds(Graph graph, Config config) {
        return new Grounds(Grounds.Kind.RANDOM_WALKS, maxLength(graph, config));
    }

    @Override
    public Scorer scorer(Graph graph, Config config, Job job) {
        Rounding rounding = Rounding.of(config);
        int maxLength = maxLength(graph, config);
        if (maxLength == Key.UNLIMITED) {
            return graph.directed()
                    ? new DirectedTimes(graph, roundTrip, rounding, job)
                    : new UndirectedTimes(graph, roundTrip, rounding, job);
        }
        if (maxLength > LONGEST) {
            throw new BadInput("`maxLength` is " + maxLength + ", but for this measure it may be at most " + LONGEST
                    + ". For walks of any length, set it to Infinity.");
        }
        return new TruncatedTimes(graph, roundTrip, rounding, maxLength, job);
    }

    private static int maxLength(Graph graph, Config config) {
        return config.getOr(MAX_LENGTH, graph.directed() ? DIRECTED_LENGTH : Key.UNLIMITED);
    }
}
