package linkpred.procedure;

import linkpred.graph.Graph;
import linkpred.measure.Measure;
import linkpred.measure.Reach;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.score.Scorer;
import linkpred.store.read.Detail;
import linkpred.store.read.Snapshot;

/** What a call scores with: a measure with its keys, or a model. */
sealed interface Scoring permits Scoring.ByMeasure, ByModel {
    String name();

    Scorer on(Snapshot snapshot, Job job);

    /** Whether its answer may depend on nodes that have no link and that the call does not name. */
    default boolean needsIsolatedNodes() {
        return false;
    }

    default Reach reach() {
        return Reach.WHOLE_GRAPH;
    }

    /** What it needs of a whole graph. */
    default Detail detail() {
        return Detail.LINKS;
    }

    /** Keeps the candidates to those that it can rank, and refuses a question that it can answer for no node. */
    default void restrict(CandidateSpec candidates, Graph graph, Job job) {}

    /** A measure that the call has either {@code named} or left to the default. */
    record ByMeasure(Measure measure, Config config, boolean named) implements Scoring {
        @Override
        public String name() {
            return measure.name();
        }

        @Override
        public Scorer on(Snapshot snapshot, Job job) {
            return measure.on(snapshot.graph(), config, job);
        }

        @Override
        public Reach reach() {
            return measure.reach();
        }

        @Override
        public void restrict(CandidateSpec candidates, Graph graph, Job job) {
            Answerability.Walks walks = Answerability.Walks.of(measure, config, graph, job);
            if (named && walks.needCommonNeighbour() && candidates.mayRankSimilarNodes()) {
                candidates.ignoreFit();
            }
            candidates.answerability().require(measure.name(), walks);
        }
    }
}
