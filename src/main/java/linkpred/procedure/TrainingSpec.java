package linkpred.procedure;

import linkpred.feature.FeatureInput;
import linkpred.graph.GraphSpec;
import linkpred.graph.LabelSides;
import linkpred.learn.StoredModel;
import linkpred.learn.Trainer;
import linkpred.rank.Candidates;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.store.Store;
import linkpred.store.cache.GraphReader;
import linkpred.store.read.Detail;
import linkpred.store.read.Snapshot;

/** What a model is trained on, the same for {@code linkpred.train} and for {@code 'supervised'} in an evaluation. */
final class TrainingSpec {
    final LabelSides sides;

    private final int minDegree;
    private final GraphReader reader;
    private final ModelInputs inputs;
    private final CandidateSpec candidates;

    /** @param config the values of {@link StoredModel#KEYS}, but for those of the graph */
    TrainingSpec(Config config, GraphSpec spec, Store store) {
        minDegree = config.get(Candidates.MIN_DEGREE);
        reader = store.reader(spec);
        sides = CandidateSpec.sidesToTrain(StoredModel.givenSides(config), spec, store);
        inputs = new ModelInputs(config, sides, spec, store);
        candidates = CandidateSpec.toTrain(Trainer.SUPERVISED, sides, config.has(StoredModel.TARGETS), spec, store);
    }

    /** Nodes with no relationship matter only where they are candidates, or a feature counts them. */
    Snapshot read(Job job) {
        return minDegree > 0 && !inputs.needIsolatedNodes()
                ? reader.linked(Detail.HISTORY, job)
                : reader.whole(Detail.HISTORY, job);
    }

    FeatureInput input(Snapshot snapshot, Job job) {
        return inputs.facts(snapshot, job);
    }

    /** The pairs to learn about. */
    Candidates candidates(Snapshot snapshot, Job job) {
        return candidates.on(snapshot, minDegree, job);
    }
}
