package linkpred.evaluate;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.LongToDoubleFunction;
import java.util.stream.LongStream;

/** Every metric from its definition, over a list of all candidates. It shares no code with the plugin. */
final class BruteForce {
    record Place(double score, int tie) implements Comparable<Place> {
        @Override
        public int compareTo(Place other) {
            return Comparator.comparingDouble((Place place) -> place.score + 0.0)
                    .thenComparingInt(Place::tie)
                    .compare(this, other);
        }
    }

    private record Pair(Place place, boolean positive) {}

    private final List<Pair> all = new ArrayList<>();
    private final List<List<Pair>> rows = new ArrayList<>();

    BruteForce(
            int nodeCount,
            boolean directed,
            BiPredicate<Integer, Integer> allowed,
            BiPredicate<Integer, Integer> hidden,
            BiFunction<Integer, Integer, Place> place) {
        for (int u = 0; u < nodeCount; u++) {
            List<Pair> row = new ArrayList<>();
            for (int v = 0; v < nodeCount; v++) {
                if (allowed.test(u, v)) {
                    Pair pair = new Pair(place.apply(u, v), hidden.test(u, v));
                    row.add(pair);
                    if (directed || !allowed.test(v, u)) {
                        all.add(pair);
                    } else if (u < v) {
                        Place swapped = place.apply(v, u);
                        all.add(swapped.compareTo(pair.place) > 0 ? new Pair(swapped, pair.positive) : pair);
                    }
                }
            }
            rows.add(row);
        }
    }

    Metrics metrics(int topN, int topK, long unpredictable) {
        List<Pair> positives = positives(all);
        double found = positivesInBest(all, topN);
        double precision = found / Math.min(topN, all.size());
        double right = 0;
        double precisions = 0;
        for (Pair positive : positives) {
            for (Pair other : all) {
                right += other.positive ? 0 : (1 + Integer.signum(positive.place.compareTo(other.place))) / 2.0;
            }
            precisions += (double) atLeast(positives, positive) / atLeast(all, positive);
        }
        double recallAtK = rows.stream()
                .filter(row -> !positives(row).isEmpty())
                .mapToDouble(row -> positivesInBest(row, topK) / positives(row).size())
                .average()
                .orElseThrow();
        return new Metrics(
                precision,
                found / positives.size(),
                precision / positives.size() * all.size(),
                all.size() == positives.size() ? null : right / positives.size() / (all.size() - positives.size()),
                precisions / positives.size(),
                recallAtK,
                rows.stream()
                        .filter(row -> !positives(row).isEmpty())
                        .mapToDouble(row -> ndcg(row, topK))
                        .average()
                        .orElseThrow(),
                rows.stream()
                        .flatMapToDouble(row -> positives(row).stream().mapToDouble(pair -> reciprocalRank(row, pair)))
                        .average()
                        .orElseThrow(),
                null,
                positives.size(),
                all.size(),
                unpredictable,
                List.of());
    }

    private static double ndcg(List<Pair> row, int topK) {
        LongToDoubleFunction discount = rank -> rank <= topK ? 1 / (Math.log(1.0 + rank) / Math.log(2)) : 0;
        double gain = positives(row).stream()
                .mapToDouble(positive -> meanOverRanks(row, positive, discount))
                .sum();
        return gain
                / LongStream.rangeClosed(1, positives(row).size())
                        .mapToDouble(discount)
                        .sum();
    }

    private static double reciprocalRank(List<Pair> row, Pair positive) {
        List<Pair> filtered =
                new ArrayList<>(row.stream().filter(pair -> !pair.positive).toList());
        filtered.add(positive);
        return meanOverRanks(filtered, positive, rank -> 1.0 / rank);
    }

    /** Over the ranks that a pair can take, if tied pairs are shuffled. */
    private static double meanOverRanks(List<Pair> pairs, Pair ranked, LongToDoubleFunction value) {
        long above = pairs.stream()
                .filter(pair -> pair.place.compareTo(ranked.place) > 0)
                .count();
        return LongStream.rangeClosed(above + 1, atLeast(pairs, ranked))
                .mapToDouble(value)
                .average()
                .orElseThrow();
    }

    private static List<Pair> positives(List<Pair> pairs) {
        return pairs.stream().filter(Pair::positive).toList();
    }

    private static long atLeast(List<Pair> pairs, Pair bar) {
        return pairs.stream()
                .filter(pair -> pair.place.compareTo(bar.place) >= 0)
                .count();
    }

    /** The sum of each positive's chance to be among the first n, if tied pairs are shuffled. */
    private static double positivesInBest(List<Pair> pairs, int n) {
        double found = 0;
        for (Pair positive : positives(pairs)) {
            long above = pairs.stream()
                    .filter(pair -> pair.place.compareTo(positive.place) > 0)
                    .count();
            found += Math.max(0, Math.min(1, (double) (n - above) / (atLeast(pairs, positive) - above)));
        }
        return found;
    }
}
