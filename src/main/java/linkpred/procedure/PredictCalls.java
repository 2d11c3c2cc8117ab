package linkpred.procedure;

import java.util.List;
import java.util.stream.Stream;
import linkpred.graph.GraphSpec;
import linkpred.store.Store;
import org.jspecify.annotations.Nullable;
import org.neo4j.internal.kernel.api.procs.ProcedureCallContext;
import org.neo4j.procedure.Context;
import org.neo4j.procedure.Description;
import org.neo4j.procedure.Mode;
import org.neo4j.procedure.Name;
import org.neo4j.procedure.NotThreadSafe;
import org.neo4j.procedure.Procedure;

/** Predictions by whatever the config names. */
public final class PredictCalls extends Calls {
    static final List<Usage> USAGES = List.of(new Usage(
            "linkpred.predict",
            Request.keys(Request.SCORING_KEYS, GraphSpec.KEYS, Question.KEYS),
            "CALL linkpred.predict({measure: 'resourceAllocation', topN: 5})"));

    @Context
    public ProcedureCallContext call;

    @Procedure(name = "linkpred.predict", mode = Mode.READ)
    @NotThreadSafe
    @Description("The likeliest new links, by a measure with its own keys, or by a trained model.")
    public Stream<Prediction> predict(@Name(value = "config", defaultValue = "{}") @Nullable Object config) {
        return ArgumentError.guard(() -> {
            Store store = store();
            return Predictions.of(Request.byConfig(map(config), Question.KEYS, store), store, call);
        });
    }
}
