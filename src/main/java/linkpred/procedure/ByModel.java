package linkpred.procedure;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import linkpred.graph.Graph;
import linkpred.graph.GraphSpec;
import linkpred.graph.History;
import linkpred.learn.ModelScorer;
import linkpred.learn.StoredModel;
import linkpred.learn.TrainingConfig;
import linkpred.rank.Candidates;
import linkpred.rank.Limits;
import linkpred.run.BadInput;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.run.Key;
import linkpred.run.Spelling;
import linkpred.store.Models;
import linkpred.store.Store;
import linkpred.store.read.Detail;
import linkpred.store.read.Snapshot;

/** Scoring by a stored model, on the graph that the model remembers as far as a call may change it. */
final class ByModel implements Scoring {
    static final Key<String> MODEL = Key.text("model", "The name of a model that linkpred.train stored.");

    final StoredModel stored;
    /** The call's config, with what the model remembers filled in. */
    final Config config;

    final GraphSpec spec;

    private final String name;
    private final ModelInputs inputs;

    /** Make it before the snapshot is read. */
    ByModel(String name, Config call, Store store) {
        this.name = name;
        stored = Models.of(store, MeasureCalls.CATALOG).get(name);
        config = merged(call);
        spec = GraphSpec.of(config);
        List<String> properties = ModelScorer.properties(stored.model(), MeasureCalls.CATALOG);
        inputs = new ModelInputs(
                stored.config().with(TrainingConfig.NODE_PROPERTIES, properties), stored.sides(), spec, store);
    }

    private Config merged(Config call) {
        Config merged = call;
        for (Key<?> key : GraphSpec.KEYS) {
            if (!key.equals(GraphSpec.AS_OF) && !key.equals(GraphSpec.BLOCKED_BY)) {
                requireSame(key, call);
                merged = remembering(key, merged);
            }
        }
        List<String> blocking = Stream.of(call, stored.config())
                .flatMap(each -> each.getOr(GraphSpec.BLOCKED_BY, List.of()).stream())
                .distinct()
                .sorted()
                .toList();
        merged = merged.with(GraphSpec.BLOCKED_BY, blocking);
        return call.has(GivenPairs.PAIRS) ? merged : remembering(Candidates.MIN_DEGREE, merged);
    }

    private <T> Config remembering(Key<T> key, Config call) {
        return stored.config().has(key) && !call.has(key)
                ? call.with(key, stored.config().get(key))
                : call;
    }

    private void requireSame(Key<?> key, Config call) {
        Object trained = stored.config().find(key);
        if (call.has(key) && !Objects.equals(call.find(key), trained)) {
            throw new BadInput("`" + key.name() + "` is " + Spelling.show(call.find(key)) + ", but the model "
                    + Spelling.show(name) + " was trained "
                    + (trained == null ? "without it" : "with " + Spelling.show(trained))
                    + ". Leave the key out, or train another model.");
        }
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Detail detail() {
        return Detail.HISTORY;
    }

    /** Whether it must have the nodes without a link too, and not only those that the call names. */
    @Override
    public boolean needsIsolatedNodes() {
        return inputs.needIsolatedNodes() || config.get(Candidates.MIN_DEGREE) == 0;
    }

    @Override
    public ModelScorer on(Snapshot snapshot, Job job) {
        return on(snapshot.history(), snapshot, job);
    }

    /** On some of a snapshot's relationships. */
    ModelScorer on(History visible, Snapshot snapshot, Job job) {
        return ModelScorer.of(
                stored.model(),
                inputs.facts(snapshot, job).on(visible).with(stored.mirrors()),
                MeasureCalls.CATALOG,
                config.getOr(Limits.TOP_K, 0),
                job);
    }

    /** Keeps to the sides of its training. If that named its `targets`, they need fit no type. */
    @Override
    public void restrict(CandidateSpec candidates, Graph graph, Job job) {
        candidates.within(name, stored.sides());
        if (stored.config().has(StoredModel.TARGETS)) {
            candidates.ignoreFit();
        }
    }
}
