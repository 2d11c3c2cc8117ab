package linkpred.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import linkpred.testing.Database;
import linkpred.testing.Refusals;
import org.neo4j.graphdb.QueryExecutionException;
import org.neo4j.graphdb.Transaction;

/**
 * Takes a question that is refused as unanswerable for one with no rows, so the contract fails wherever a refusal withholds
 * an answer. Each call has a transaction of its own, as an error ends it.
 */
@SuppressWarnings("ArrayRecordComponent")
record RefusableSubject(String measure, Map<String, Object> keys, long[] ids) implements Subject {
    @Override
    public List<Prediction> ranked(Map<String, Object> question) {
        try {
            return ask(subject -> subject.ranked(question));
        } catch (QueryExecutionException refusal) {
            assertThat(refusal.getStatusCode()).isEqualTo(Refusals.ARGUMENT_ERROR);
            assertThat(refusal.getMessage()).containsAnyOf("can give nothing", "no type to predict");
            return List.of();
        }
    }

    @Override
    public List<Double> pairs(List<List<Integer>> pairs) {
        return ask(subject -> subject.pairs(pairs));
    }

    @Override
    public List<Double> function(List<List<Integer>> pairs) {
        return ask(subject -> subject.function(pairs));
    }

    private <T> T ask(Function<Subject, T> call) {
        try (Transaction tx = Database.get().beginTx()) {
            return call.apply(new CypherSubject(tx, measure, keys, ids));
        }
    }
}
