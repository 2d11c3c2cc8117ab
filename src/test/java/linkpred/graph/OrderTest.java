package linkpred.graph;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.Random;
import java.util.stream.IntStream;
import linkpred.testing.Jobs;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OrderTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 100, 5000})
    void equalsAStableSortByComparison(int count) {
        Random random = new Random(count);
        double[] special = {0, 1, 2, -3, 1e-300, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY};
        double[] values = random.ints(count, 0, 2 * special.length)
                .mapToDouble(pick -> pick < special.length ? special[pick] : random.nextGaussian())
                .toArray();
        assertThat(IntStream.of(Order.falling(count, node -> values[node], Jobs.of(1)))
                        .boxed()
                        .toList())
                .isEqualTo(IntStream.range(0, count)
                        .boxed()
                        .sorted(Comparator.<Integer>comparingDouble(node -> values[node])
                                .reversed())
                        .toList());
    }
}
