package linkpred.feature.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkpred.graph.Nodes;
import linkpred.run.Job;
import linkpred.testing.Jobs;
import org.junit.jupiter.api.Test;

class LiveIndexTest {
    private final Job job = Jobs.of(2);
    private final Random random = new Random(5);

    private record Entry(double key, int node) {}

    private double[] someKeys() {
        return random.ints(random.nextInt(random.nextInt(20) == 0 ? 900 : 4), -20, 300)
                .asDoubleStream()
                .toArray();
    }

    @Test
    void equalsASortedListAfterAnyChanges() {
        List<double[]> keys =
                new ArrayList<>(Stream.generate(this::someKeys).limit(100).toList());
        LiveIndex live = new LiveIndex(keys.size());
        int[] reads = {0};
        for (int round = 0; round < 600; round++) {
            int node = random.nextInt(keys.size());
            int[] numbers = IntStream.range(0, keys.size()).toArray();
            switch (random.nextInt(6)) {
                case 0 -> {
                    keys.remove(node);
                    Arrays.setAll(numbers, old -> old == node ? Nodes.ABSENT : old > node ? old - 1 : old);
                    live = live.after(new int[0], numbers, keys.size());
                }
                case 1 -> {
                    keys.add(node, someKeys());
                    Arrays.setAll(numbers, old -> old >= node ? old + 1 : old);
                    live = live.after(new int[] {node}, numbers, keys.size());
                }
                default -> {
                    keys.set(node, someKeys());
                    live = live.after(new int[] {node}, null, keys.size());
                }
            }
            if (random.nextInt(4) == 0) {
                SortedIndex.Keys reader = each -> {
                    reads[0]++;
                    return keys.get(each).clone();
                };
                assertHolds(live.get(_ -> reader, _ -> {}, job), keys);
            }
        }
        assertThat(reads[0])
                .as("each node once, and then only the changed ones")
                .isLessThan(700);
    }

    private void assertHolds(SortedIndex index, List<double[]> keys) {
        List<Entry> expected = IntStream.range(0, keys.size())
                .boxed()
                .flatMap(node -> Arrays.stream(keys.get(node)).mapToObj(key -> new Entry(key, node)))
                .sorted(Comparator.comparingDouble(entry -> -entry.key))
                .toList();
        List<Entry> actual = new ArrayList<>();
        index.forEachWhile(0, index.size(), node -> actual.add(new Entry(index.key(actual.size()), node)));
        assertThat(actual).isEqualTo(expected);
        double key = random.nextInt(-25, 305);
        assertThat((long) index.countAbove(key))
                .isEqualTo(expected.stream().filter(entry -> entry.key > key).count());
        assertThat((long) index.countFrom(key))
                .isEqualTo(expected.stream().filter(entry -> entry.key >= key).count());
    }
}
