package linkpred.procedure;

import it.unimi.dsi.fastutil.doubles.DoubleList;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkpred.graph.Nodes;
import linkpred.rank.Links;
import linkpred.run.Job;
import linkpred.store.Store;
import linkpred.store.read.VisitorPatch;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Node;
import org.neo4j.internal.kernel.api.procs.ProcedureCallContext;

/** Turns the answer to a question into rows, one at a time. */
final class Predictions {
    private final Store store;
    private final boolean drawn;

    private Predictions(Store store, boolean drawn) {
        this.store = store;
        this.drawn = drawn;
    }

    static Stream<Prediction> of(Request request, Store store, ProcedureCallContext call) {
        Question question = new Question(request, store);
        if (question.isEmpty()) {
            return Stream.empty();
        }
        Predictions rows = new Predictions(store, call.outputFields().anyMatch("rel"::equals));
        GivenPairs pairs = question.pairs;
        return Calls.lazily(
                store,
                request.config(),
                job -> pairs == null
                        ? rows.ranked(question.rank(job), job)
                        : rows.scored(pairs, question.score(pairs, job).scores()));
    }

    private Iterator<Prediction> scored(GivenPairs pairs, DoubleList scores) {
        return IntStream.range(0, scores.size())
                .mapToObj(pair -> row(pairs.source(pair), pairs.target(pair), scores.getDouble(pair)))
                .iterator();
    }

    private Iterator<Prediction> ranked(Question.Ranked answer, Job job) {
        Nodes nodes = answer.nodes();
        return new Iterator<>() {
            private Links part = new Links(job);
            private int link;
            private boolean found;
            // A source's rows mostly come together, and then share its node.
            private @Nullable Node source;

            @Override
            public boolean hasNext() {
                while (!found && (link < part.size() || answer.parts().hasNext())) {
                    if (link >= part.size()) {
                        part = answer.parts().next();
                        link = 0;
                    } else {
                        // Bolt fails a result that holds a node which another transaction has deleted.
                        long sourceId = nodes.id(part.source(link));
                        long targetId = nodes.id(part.target(link));
                        found = store.stillHas(sourceId == VisitorPatch.ID ? targetId : sourceId, targetId);
                        link += found ? 0 : 1;
                    }
                }
                return found;
            }

            @Override
            public Prediction next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                int at = link++;
                found = false;
                long sourceId = nodes.id(part.source(at));
                if (sourceId == VisitorPatch.ID) {
                    return new Prediction(null, store.node(nodes.id(part.target(at))), part.score(at), null);
                }
                if (source == null || NodeSelector.id(source) != sourceId) {
                    source = store.node(sourceId);
                }
                return row(source, store.node(nodes.id(part.target(at))), part.score(at));
            }
        };
    }

    private Prediction row(@Nullable Node source, @Nullable Node target, double score) {
        if (source == null || target == null || Double.isNaN(score)) {
            return new Prediction(source, target, null, null);
        }
        return new Prediction(source, target, score, drawn ? new VirtualPrediction(source, target, score) : null);
    }
}
