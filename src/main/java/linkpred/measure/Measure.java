package linkpred.measure;

import java.util.List;
import linkpred.graph.Graph;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.run.Key;
import linkpred.score.Scorer;

/** A formula that scores pairs of nodes. It holds no state; its {@link Scorer} does. */
public interface Measure {
    /** As Cypher calls it. */
    String name();

    /** The keys that it takes beside those of the graph and the question. */
    default List<Key<?>> keys() {
        return List.of();
    }

    default Reach reach() {
        return Reach.WHOLE_GRAPH;
    }

    /** The default assumes nothing, and is always right. */
    default Structure structure() {
        return Structure.GENERAL;
    }

    default Grounds grounds(Graph graph, Config config) {
        return Grounds.of(Grounds.Kind.RANDOM_WALKS);
    }

    /** Builds the scorer. Callers go through {@link #on}, which keeps it. */
    Scorer scorer(Graph graph, Config config, Job job);

    /** The scorer for this graph and this measure's keys in the config, built once and kept with the graph. */
    default Scorer on(Graph graph, Config config, Job job) {
        Config own = config.only(keys());
        return graph.derived().get(List.of(this, own), job, step -> scorer(graph, own, step));
    }
}
