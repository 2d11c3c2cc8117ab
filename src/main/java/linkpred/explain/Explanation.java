package linkpred.explain;

import java.util.List;
import linkpred.learn.Contribution;

/**
 * Why a pair has its score.
 *
 * @param routes the strongest first
 * @param contributions they add up to a measure's score or to a model's log-odds; none if the score is no sum
 * @param because the largest share first; none if no path of two or more steps counts
 */
public record Explanation(
        double score, String summary, List<Route> routes, List<Contribution> contributions, List<Reason> because) {}
