package linkpred.graph;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import linkpred.testing.Jobs;
import org.junit.jupiter.api.Test;

class NodesTest {
    @Test
    void findsEveryIdThroughAppendsInsertionsAndRemovals() {
        Random random = new Random(1);
        for (int trial = 0; trial < 200; trial++) {
            TreeSet<Long> ids = new TreeSet<>();
            Nodes nodes = new Nodes(new long[0]);
            for (int step = 0; step < 30; step++) {
                long highest = ids.isEmpty() ? 0 : ids.last();
                boolean appends = random.nextInt(4) > 0;
                long[] added = random.longs(
                                1 + random.nextInt(4),
                                appends ? highest + 1 : 0,
                                highest + 2 + random.nextInt(1 << random.nextInt(8)))
                        .filter(id -> !ids.contains(id))
                        .sorted()
                        .distinct()
                        .toArray();
                long[] removed = ids.stream()
                        .filter(_ -> !appends && random.nextInt(5) == 0)
                        .mapToLong(id -> id)
                        .toArray();
                nodes = nodes.with(added, removed, Jobs.of(1));
                LongStream.of(added).forEach(ids::add);
                LongStream.of(removed).forEach(ids::remove);
                List<Long> expected = List.copyOf(ids);
                assertThat(IntStream.range(0, nodes.count()).mapToObj(nodes::id))
                        .isEqualTo(expected);
                long[] asked = LongStream.range(-1, highest + 140).toArray();
                assertThat(LongStream.of(asked).mapToInt(nodes::indexOf).toArray())
                        .isEqualTo(LongStream.of(asked)
                                .mapToInt(id -> Math.max(Nodes.ABSENT, Collections.binarySearch(expected, id)))
                                .toArray());
            }
        }
    }
}
