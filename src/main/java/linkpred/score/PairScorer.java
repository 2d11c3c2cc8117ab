package linkpred.score;

import linkpred.graph.Graph;
import linkpred.graph.Pairs;
import linkpred.run.Job;

/** The part of a {@link Scorer} that answers for given pairs of different nodes, linked or not. */
public interface PairScorer {
    Graph graph();

    /** The lowest possible score, which no ranked answer holds. */
    default double noEvidence() {
        return 0;
    }

    /** Scratch space for one thread that asks for one pair after another, until the job closes. */
    PairValue oneByOne(Job job);

    double[] scores(Pairs pairs, Job job);
}
