package linkpred.procedure;

import linkpred.measure.Measure;
import linkpred.measure.Reach;
import linkpred.rank.Candidates;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.score.PairScorer;
import linkpred.score.Scorer;
import linkpred.store.Detail;
import linkpred.store.Snapshot;

/** What a call scores with: a measure with its keys, or a model. */
interface Scoring {
    String name();

    Scorer on(Snapshot snapshot, Job job);

    default PairScorer onPairs(Snapshot snapshot, Job job) {
        return on(snapshot, job);
    }

    /** Those of the candidates that it can rank. */
    default Candidates narrowed(Candidates asked, Snapshot snapshot, Job job) {
        return asked;
    }

    default Reach reach() {
        return Reach.WHOLE_GRAPH;
    }

    /** What it needs of a whole graph. */
    default Detail detail() {
        return Detail.LINKS;
    }

    default boolean crossesSides() {
        return true;
    }

    record ByMeasure(Measure measure, Config config) implements Scoring {
        @Override
        public String name() {
            return measure.name();
        }

        @Override
        public Scorer on(Snapshot snapshot, Job job) {
            return measure.on(snapshot.graph(), config, job);
        }

        @Override
        public PairScorer onPairs(Snapshot snapshot, Job job) {
            return measure.onPairs(snapshot.graph(), config, job);
        }

        @Override
        public Reach reach() {
            return measure.reach();
        }

        @Override
        public boolean crossesSides() {
            return measure.crossesSides();
        }
    }
}
