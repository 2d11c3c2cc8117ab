package linkpred.feature;

import static org.assertj.core.api.Assertions.assertThat;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Comparator;
import java.util.Random;
import java.util.stream.IntStream;
import linkpred.testing.Jobs;
import org.junit.jupiter.api.Test;

class BucketSelectorTest {
    @Test
    void choosesWhatASortOfAllWould() {
        Random random = new Random(1);
        BucketSelector selector = new BucketSelector(Jobs.of(1));
        IntArrayList chosen = new IntArrayList();
        for (int round = 0; round < 300; round++) {
            int count = round % 100 * random.nextInt(20);
            int limit = 1 + random.nextInt(50);
            double[] values = random.ints(count, 0, 1 + round)
                    .mapToDouble(step -> Math.scalb(step % 7.0, step / 7))
                    .toArray();
            selector.clear();
            for (int node : IntArrays.shuffle(IntStream.range(0, count).toArray(), random)) {
                selector.add(node, values[node]);
            }

            selector.choose(limit, node -> node % 3 != 0, chosen);

            assertThat(chosen.toIntArray())
                    .containsExactly(IntStream.range(0, count)
                            .filter(node -> node % 3 != 0)
                            .boxed()
                            .sorted(Comparator.comparingDouble(node -> -values[node]))
                            .limit(limit)
                            .mapToInt(node -> node)
                            .toArray());
        }
    }
}
