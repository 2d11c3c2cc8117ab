package linkpred.evaluate;

import java.util.function.IntConsumer;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.graph.History;
import linkpred.graph.Pairs;
import linkpred.rank.Candidates;
import org.jspecify.annotations.Nullable;

/**
 * What a predictor may see, and what it should find. A {@link Splitter} makes it.
 *
 * @param positives the hidden links that are candidates, each in one order that the candidates allow
 * @param positivesBySource the same links, in every order that the candidates allow
 * @param negatives a benchmark's non-links, which then are the only other candidates
 * @param candidateCount the candidates, positives included; without direction a pair counts once
 * @param unpredictable the hidden links that are no candidates
 */
public record Split(
        History visible,
        Candidates candidates,
        Pairs positives,
        Adjacency positivesBySource,
        @Nullable Pairs negatives,
        long candidateCount,
        int unpredictable) {

    public Graph graph() {
        return visible.graph();
    }

    /** With more hidden links that could be no candidates. */
    Split withUnpredictable(int more) {
        return new Split(
                visible, candidates, positives, positivesBySource, negatives, candidateCount, unpredictable + more);
    }

    public long negativeCount() {
        return candidateCount - positives.size();
    }

    /** For a pair that the candidates allow in this order. */
    public boolean isPositive(int source, int target) {
        return positivesBySource.contains(source, target);
    }

    void forEachPositive(int source, IntConsumer action) {
        for (int entry = positivesBySource.begin(source); entry < positivesBySource.end(source); entry++) {
            action.accept(positivesBySource.target(entry));
        }
    }
}
