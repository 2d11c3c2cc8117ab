package linkpred.score;

import java.util.stream.LongStream;
import linkpred.graph.Order;
import linkpred.run.Job;

/** Estimates the floor of a top-n from a guess at each row's best score, so that the first rows need not be solved in full. */
public final class TrialFloors {
    private static final int FIRST_RANK = 256;
    private static final int GROWTH = 8;

    private TrialFloors() {}

    /** Falling floors above {@code noEvidence}, which ever more of the guesses reach. */
    public static double[] from(double[] guesses, double noEvidence, Job job) {
        try (Job step = job.step()) {
            int[] order = Order.falling(guesses.length, row -> guesses[row], step);
            return LongStream.iterate(FIRST_RANK, rank -> rank < order.length, rank -> rank * GROWTH)
                    .mapToDouble(rank -> guesses[order[(int) rank]])
                    .filter(floor -> floor > noEvidence)
                    .distinct()
                    .toArray();
        }
    }
}
