package linkpred.measure.hitting;

/**
 * The expected steps of a random walk from the source to the target and back, negated: the sum of two {@link
 * HittingTime}s, at the same cost and accuracy. In full and without direction it is the component's volume times the
 * effective resistance (Chandra et al., "The electrical resistance of a graph captures its commute and cover times",
 * 1989), so a pair needs only an energy, which converges twice as fast, and a top-n needs only the rows of a few hubs.
 * On a large graph it follows little but the two degrees, and the pairs of the smallest components come first.
 */
public final class CommuteTime extends PassageMeasure {
    public CommuteTime() {
        super(/* roundTrip= */ true);
    }

    @Override
    public String name() {
        return "commuteTime";
    }
}
