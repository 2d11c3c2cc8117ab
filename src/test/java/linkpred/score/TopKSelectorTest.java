package linkpred.score;

import static linkpred.testing.RankedLink.BEST_FIRST;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import linkpred.run.Job;
import linkpred.testing.Jobs;
import linkpred.testing.RankedLink;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Short lists and lists of several pages, against a library's sort. */
class TopKSelectorTest {
    @ParameterizedTest
    @CsvSource({
        "5, 9, 3",
        "300, 1, 100",
        "300, 32, 9",
        "300, 33, 9",
        "8192, 8192, 5",
        "8193, 8000, 1000000",
        "70000, 62000, 2",
        "70000, 300, 5000"
    })
    void keepsAndSortsTheBest(int size, int k, int distinctScores) {
        Random random = new Random(size + k);
        List<RankedLink> all = IntStream.range(0, size)
                .mapToObj(_ -> new RankedLink(
                        random.nextInt(500),
                        random.nextInt(500),
                        random.nextInt(distinctScores) - 1.5,
                        random.nextInt(2)))
                .toList();
        List<RankedLink> expected = all.stream().sorted(BEST_FIRST).limit(k).toList();
        try (Job job = Jobs.of(2)) {
            TopKSelector selector = new TopKSelector(job);
            selector.start(k);
            all.forEach(link -> selector.offer(link.source(), link.target(), link.score(), link.tie()));
            assertThat(read(selector.sorted())).isEqualTo(expected);
            assertThat(selector.exactFloor().score())
                    .isEqualTo(
                            size < k
                                    ? Double.NEGATIVE_INFINITY
                                    : expected.getLast().score());

            selector.start(k);
            for (int from = 0, to; from < size; from = to) {
                to = Math.min(size, from + 1 + random.nextInt(1 + size / 3));
                ScoredPairs part = new ScoredPairs(job);
                all.subList(from, to).forEach(link -> part.add(link.source(), link.target(), link.score(), link.tie()));
                selector.offerAll(part);
            }
            assertThat(read(selector.best()).stream().sorted(BEST_FIRST).toList())
                    .isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @CsvSource({"1", "8192", "100000"})
    void reservesLittleMoreThanItHoldsAndHandsThatOver(int size) {
        try (Job holder = Jobs.of(1);
                Job job = holder.step()) {
            ScoredPairs pairs = new ScoredPairs(job);
            IntStream.range(0, size).forEach(link -> pairs.add(link, 0, 1, 0));
            assertThat(pairs.heldBy(holder).size()).isEqualTo(size);
            assertThat(job.heldBytes()).isZero();
            assertThat(holder.heldBytes()).isBetween(24L * size, 24L * (size + 8192));
        }
    }

    private static List<RankedLink> read(ScoredPairs pairs) {
        return IntStream.range(0, pairs.size())
                .mapToObj(i -> new RankedLink(pairs.source(i), pairs.target(i), pairs.score(i), pairs.tie(i)))
                .toList();
    }
}
