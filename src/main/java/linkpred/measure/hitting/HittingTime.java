package linkpred.measure.hitting;

/**
 * The expected steps of a random walk from the source until it reaches the target, negated (Liben-Nowell and Kleinberg,
 * "The link-prediction problem for social networks", 2007; truncated by Sarkar and Moore, 2007). Without direction the
 * graph's Laplacian gets a Cholesky factor once, an exact one where that is affordable. A pair is then one solve, and a
 * source's best are one solve and a few dozen more that all sources share. With {@code maxLength} a solve is that many
 * passes. A top-n rules out most nodes by a local test. Scores are within the relative tolerance, also where weights
 * span many orders of magnitude. On a large graph they follow little but the target's degree (von Luxburg, Radl and
 * Hein, 2014).
 */
public final class HittingTime extends PassageMeasure {
    public HittingTime() {
        super(/* roundTrip= */ false);
    }

    @Override
    public String name() {
        return "hittingTime";
    }
}
