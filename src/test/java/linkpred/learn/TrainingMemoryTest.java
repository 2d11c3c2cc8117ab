package linkpred.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import linkpred.graph.History;
import linkpred.rank.Candidates;
import linkpred.run.BadInput;
import linkpred.run.Config;
import linkpred.run.Job;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrainingMemoryTest {
    /** Notes the most that a call held, and the statuses that it showed. */
    private static final class Meter implements Job.Host {
        final List<String> statuses = new ArrayList<>();
        final long limit;
        long held;
        long peak;
        long peakAfterSampling;

        Meter(long limit) {
            this.limit = limit;
        }

        @Override
        public void checkAlive() {}

        @Override
        public long memoryLimit() {
            return limit;
        }

        @Override
        public void account(long bytes) {
            held += bytes;
            peak = Math.max(peak, held);
            peakAfterSampling = Math.max(peakAfterSampling, held);
        }

        @Override
        public void showStatus(String status) {
            if (status.contains("Selecting")) {
                peakAfterSampling = 0;
            }
            statuses.add(status);
        }
    }

    @ParameterizedTest
    @CsvSource({"false, 200, 1000, 20", "true, 400, 3000, 20", "false, 100, 400, 1000"})
    void aTrainingThatCannotFitIsRefusedInItsFirstFold(boolean timed, int nodes, int links, double ratio) {
        Config config = Config.EMPTY.with(TrainingConfig.NEGATIVE_RATIO, ratio);
        History history = Worlds.history(Worlds.clubs(nodes, links, 1), false, timed);
        Meter ample = new Meter(Long.MAX_VALUE);
        train(history, config, ample);
        assertThat((double) ample.peak).as("the estimate").isLessThan(1.6 * ample.peakAfterSampling);

        for (double share : new double[] {0.3, 0.6, 0.9}) {
            Meter tight = new Meter((long) (share * ample.peak));
            assertThatThrownBy(() -> train(history, config, tight))
                    .isInstanceOf(BadInput.class)
                    .hasMessageContainingAll("Training needs", "`negativeSamplingRatio`");
            assertThat(tight.statuses).allMatch(status -> status.isEmpty() || status.endsWith(" 0%"));
            assertThat(tight.statuses).noneMatch(status -> status.contains("Selecting"));
        }
    }

    private static void train(History history, Config config, Meter meter) {
        try (Job job = new Job(meter, 1)) {
            Trainer.train(Worlds.facts(history), Candidates.all(history.graph()), config, Worlds.MEASURES, job);
        }
    }
}
