package linkpred.procedure;

import java.util.List;
import linkpred.feature.FeatureInput;
import linkpred.graph.GraphSpec;
import linkpred.graph.NodeSet;
import linkpred.learn.StoredModel;
import linkpred.learn.TrainingConfig;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.run.Key;
import linkpred.store.NodeProperties;
import linkpred.store.Store;
import linkpred.store.cache.GraphReader;
import linkpred.store.read.Snapshot;
import org.jspecify.annotations.Nullable;

/** What a model reads beside the relationships: the labels of its two sides, and node properties. */
final class ModelInputs {
    private final Config config;
    private final Store store;
    private final GraphReader reader;

    /**
     * Make it before the snapshot is read.
     *
     * @param config the values of {@link StoredModel#KEYS}
     */
    ModelInputs(Config config, GraphSpec spec, Store store) {
        this.config = config;
        this.store = store;
        reader = store.reader(spec);
        for (Key<String> side : List.of(StoredModel.SOURCES, StoredModel.TARGETS)) {
            if (config.has(side)) {
                store.names().requireLabel(side, config.get(side));
            }
        }
    }

    @Nullable
    NodeSet side(Key<String> side, Snapshot snapshot, Job job) {
        return config.has(side) ? reader.labelled(snapshot, config.get(side), job) : null;
    }

    FeatureInput facts(Snapshot snapshot, Job job) {
        return new FeatureInput(
                snapshot.history(),
                NodeProperties.read(
                        TrainingConfig.of(config).nodeProperties(),
                        snapshot.graph().nodes(),
                        store),
                side(StoredModel.SOURCES, snapshot, job),
                side(StoredModel.TARGETS, snapshot, job));
    }
}
