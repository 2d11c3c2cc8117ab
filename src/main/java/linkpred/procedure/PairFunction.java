package linkpred.procedure;

import java.util.List;
import java.util.Map;
import linkpred.graph.Nodes;
import linkpred.measure.Measure;
import linkpred.run.Job;
import linkpred.run.Key;
import linkpred.run.Settings;
import linkpred.score.PairValue;
import linkpred.store.Focus;
import linkpred.store.GraphReader;
import linkpred.store.Snapshot;
import linkpred.store.Store;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Node;

/**
 * A measure as a function. Cypher calls it once for each row, so a statement keeps one for each config, with its kernel.
 * A row then costs a check that the graph has not changed, and the pair's own work.
 */
final class PairFunction {
    static final List<Key<?>> KEYS = List.of(Job.CONCURRENCY);

    private record Name(Measure measure, Map<String, @Nullable Object> config) {}

    private final Scoring scoring;
    private final GraphReader reader;
    private final Job job;
    /** Holds the snapshot and the kernel, and is replaced with them. */
    private Job scratch;

    private @Nullable Snapshot snapshot;
    private @Nullable PairValue kernel;

    private PairFunction(Request request, Store store) {
        scoring = request.scoring();
        reader = store.reader(request.spec());
        job = store.job(request.config().getOr(Job.CONCURRENCY, Settings.THREADS));
        scratch = job.step();
        store.onLetGo(() -> scratch.close());
    }

    static @Nullable Double score(
            Measure measure,
            @Nullable Node source,
            @Nullable Node target,
            Map<String, @Nullable Object> config,
            Store store) {
        PairFunction function = store.keep(
                new Name(measure, config), () -> new PairFunction(Request.byMeasure(measure, config, KEYS), store));
        return source == null || target == null
                ? null
                : function.score(NodeSelector.id(source), NodeSelector.id(target));
    }

    private @Nullable Double score(long sourceId, long targetId) {
        if (sourceId == targetId) {
            return null;
        }
        Snapshot now = snapshot;
        if (now == null || !reader.isCurrent(now, job)) {
            now = read(Focus.onPairs(
                    new long[] {sourceId},
                    new long[] {targetId},
                    scoring.reach().pair()));
        }
        if (kernel == null) {
            kernel = scoring.onPairs(now, scratch).oneByOne(scratch);
        }
        int source = now.graph().nodes().indexOf(sourceId);
        int target = now.graph().nodes().indexOf(targetId);
        return source == Nodes.ABSENT || target == Nodes.ABSENT ? null : kernel.of(source, target);
    }

    /** The transaction's other changes often leave the snapshot as it was, and then its kernel stays too. */
    private Snapshot read(Focus focus) {
        try (Job reading = job.step()) {
            Snapshot now = reader.around(focus, reading);
            if (now != snapshot) {
                snapshot = now;
                kernel = null;
                scratch.close();
                scratch = job.step();
                scratch.reserve(reading.heldBytes());
            }
            return now;
        }
    }
}
