package linkpred.procedure;

import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import linkpred.feature.FeatureInput;
import linkpred.graph.GraphSpec;
import linkpred.graph.LabelSides;
import linkpred.graph.NodeLabels;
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
    private final LabelSides sides;
    private final List<String> properties;
    private final Store store;
    private final GraphReader reader;

    /**
     * Make it before the snapshot is read.
     *
     * @param config the values of {@link StoredModel#KEYS}
     */
    ModelInputs(Config config, LabelSides sides, GraphSpec spec, Store store) {
        this.sides = sides;
        this.store = store;
        reader = store.reader(spec);
        properties = config.getOr(TrainingConfig.NODE_PROPERTIES, List.of());
        properties.forEach(reader::watchProperty);
        for (Key<String> side : List.of(StoredModel.SOURCES, StoredModel.TARGETS)) {
            if (config.has(side)) {
                store.names().requireLabel(side, config.get(side));
            }
        }
    }

    private @Nullable NodeSet side(List<String> anyOf, Snapshot snapshot, Job job) {
        if (anyOf.isEmpty()) {
            return null;
        }
        NodeLabels labels = reader.labels(snapshot, job);
        BitSet sets = new BitSet();
        for (int set = 0; set < labels.setCount(); set++) {
            sets.set(set, !Collections.disjoint(anyOf, labels.labels(set)));
        }
        return labels.members(sets, job);
    }

    /** Nodes without a link count among the holders of a category. Nothing else of a feature depends on them. */
    boolean needIsolatedNodes() {
        return !properties.isEmpty();
    }

    FeatureInput facts(Snapshot snapshot, Job job) {
        return new FeatureInput(
                snapshot.history(),
                properties.stream()
                        .map(name -> NodeProperties.of(name, snapshot, reader, store))
                        .toList(),
                side(sides.sources(), snapshot, job),
                side(sides.targets(), snapshot, job));
    }
}
