package linkpred.explain;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Why a pair has its score.
 *
 * @param routes the strongest first
 * @param contributions they add up to a measure's score or to a model's log-odds; none if the score is no sum
 */
public record Explanation(double score, String summary, List<Route> routes, List<Contribution> contributions) {
    /** One part of a sum, with the value of the feature that it comes from, if it does and the pair has one. */
    public record Contribution(String name, @Nullable Double value, double amount) {}
}
