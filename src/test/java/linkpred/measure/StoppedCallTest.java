package linkpred.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import linkpred.graph.Graph;
import linkpred.graph.NodeSet;
import linkpred.procedure.MeasureCalls;
import linkpred.rank.Candidates;
import linkpred.rank.Limits;
import linkpred.rank.Ranking;
import linkpred.run.Job;
import linkpred.testing.EdgeList;
import linkpred.testing.Jobs;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Scratch space outlives a call, so one that is stopped at any point must leave it clean. */
class StoppedCallTest {
    private static final int MOST_STOPS = 25;

    static List<Measure> measures() {
        return MeasureCalls.CATALOG.measures();
    }

    private static void ask(Trial trial, Candidates candidates, Runnable check) {
        try (Job job = Jobs.checking(check)) {
            Ranking.of(trial.scorer(job), candidates, Limits.ofTopK(5), job).forEachRemaining(part -> {});
        }
    }

    @ParameterizedTest
    @MethodSource("measures")
    void theNextAnswerIsAsBefore(Measure measure) {
        Graph graph = EdgeList.withHubs(9000, new Random(1)).graph(false, false);
        var trial = new Trial(measure, graph, Map.of());
        var candidates = new Candidates(graph, NodeSet.of(5, 4000, 8000), NodeSet.all(graph), 1);
        var limits = Limits.ofTopK(50);
        List<Trial.Link> before = trial.ranked(candidates, limits);
        AtomicInteger checks = new AtomicInteger();
        ask(trial, candidates, checks::incrementAndGet);
        for (int stop = 1; stop <= checks.get(); stop += 1 + checks.get() / MOST_STOPS) {
            AtomicInteger left = new AtomicInteger(stop);
            assertThatThrownBy(() -> ask(trial, candidates, () -> {
                        if (left.decrementAndGet() <= 0) {
                            throw new CancellationException();
                        }
                    }))
                    .isInstanceOf(CancellationException.class);
            assertThat(trial.ranked(candidates, limits))
                    .as("after check %d", stop)
                    .isEqualTo(before);
        }
    }
}
