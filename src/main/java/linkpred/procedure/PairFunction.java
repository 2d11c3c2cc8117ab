package linkpred.procedure;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import linkpred.graph.Nodes;
import linkpred.measure.Measure;
import linkpred.run.Job;
import linkpred.run.Key;
import linkpred.run.Settings;
import linkpred.score.Kernel;
import linkpred.store.Store;
import linkpred.store.cache.GraphReader;
import linkpred.store.read.Neighbourhood;
import linkpred.store.read.Snapshot;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Node;

/**
 * A measure as a function. Cypher calls it once for each row, so a statement keeps one for each config, with its kernel.
 * A row then costs a check that the graph has not changed, and the pair's own work.
 */
final class PairFunction {
    static final List<Key<?>> KEYS = List.of(Job.CONCURRENCY);

    /** A new function has the others let go once they hold this fraction of the statement's memory. */
    private static final int KEPT_DIVISOR = 4;

    private static final int MOST_KEPT = 64;

    private record Name(Measure measure, Map<String, @Nullable Object> config) {}

    private final Scoring scoring;
    private final GraphReader reader;
    private final Job job;
    /** Holds the snapshot and the kernel, and is replaced with them. */
    private Job scratch;

    private @Nullable Snapshot snapshot;
    private @Nullable Kernel kernel;

    private PairFunction(Request request, Store store) {
        scoring = request.scoring();
        reader = store.reader(request.spec());
        job = store.job(request.config().getOr(Job.CONCURRENCY, Settings.THREADS));
        scratch = job.step();
        store.onLetGo(this::release);
        // A statement may give another config in each row, and never come back to one.
        List<PairFunction> others = store.keep(PairFunction.class, ArrayList::new);
        if (others.stream().mapToLong(other -> other.scratch.heldBytes()).sum() > job.freeBytes() / KEPT_DIVISOR
                || others.size() >= MOST_KEPT) {
            others.forEach(PairFunction::release);
            others.clear();
        }
        others.add(this);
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
        if (now == null || !reader.isCurrent(now, job) || mayOmit(now, sourceId) || mayOmit(now, targetId)) {
            now = read(Neighbourhood.ofPairs(
                    new long[] {sourceId},
                    new long[] {targetId},
                    scoring.reach().pair()));
        }
        if (kernel == null) {
            kernel = scoring.on(now, scratch).kernel(scratch);
        }
        int source = now.graph().nodes().indexOf(sourceId);
        int target = now.graph().nodes().indexOf(targetId);
        return source == Nodes.ABSENT || target == Nodes.ABSENT ? null : kernel.score(source, target);
    }

    private static boolean mayOmit(Snapshot snapshot, long id) {
        return snapshot.omitsIsolatedNodes() && snapshot.graph().nodes().indexOf(id) == Nodes.ABSENT;
    }

    /** The transaction's other changes often leave the snapshot as it was, and then its kernel stays too. */
    private Snapshot read(Neighbourhood around) {
        Job spare = job.step();
        try {
            Snapshot now = reader.around(around, spare);
            if (now != snapshot) {
                Job old = scratch;
                scratch = spare;
                spare = old;
                snapshot = now;
                kernel = null;
            }
            return now;
        } finally {
            spare.close();
        }
    }

    private void release() {
        snapshot = null;
        kernel = null;
        scratch.close();
    }
}
