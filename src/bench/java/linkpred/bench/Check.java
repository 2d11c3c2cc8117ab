package linkpred.bench;

import static java.util.stream.Collectors.collectingAndThen;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Compares our answer with a peer's. Ties may fall either way, so ranked answers are compared by their scores. */
interface Check {
    Tolerance EXACT = new Tolerance(1e-7, 0);

    /** Both sides may be off by the default tolerance. */
    Tolerance ITERATIVE = new Tolerance(2e-6, 0);

    /** For a job without an answer to compare, such as training. */
    Check NONE = (_, _) -> Optional.empty();

    /** For two models, whose scores differ. */
    Check SAME_SIZE = (ours, theirs) -> ours.size() == theirs.size()
            ? Optional.empty()
            : Optional.of(ours.size() + " rows against " + theirs.size());

    record Tolerance(double relative, double absolute) {
        boolean same(double a, double b) {
            return Double.compare(a, b) == 0
                    || Math.abs(a - b) <= absolute + relative * Math.min(Math.abs(a), Math.abs(b));
        }
    }

    /** The first difference. */
    Optional<String> fault(Answer ours, Answer theirs);

    private Check and(Check other) {
        return (ours, theirs) -> fault(ours, theirs).or(() -> other.fault(ours, theirs));
    }

    /** The same rows in the same order. */
    static Check rows(Tolerance tolerance) {
        return SAME_SIZE.and((ours, theirs) -> IntStream.range(0, ours.cells.length)
                .filter(cell -> !tolerance.same(ours.cells[cell], theirs.cells[cell]))
                .map(cell -> cell / ours.width)
                .mapToObj(row -> "row " + (row + 1) + " is " + ours.describe(row) + " against " + theirs.describe(row))
                .findFirst());
    }

    /** The same pairs with the same scores, in any order. */
    static Check pairs(Tolerance tolerance) {
        return SAME_SIZE.and((ours, theirs) -> contains(ours, theirs, Double.NEGATIVE_INFINITY, tolerance));
    }

    /** One top list: the same scores rank by rank, and the same pairs but for ties at its end. */
    static Check topN(Tolerance tolerance) {
        return SAME_SIZE.and(prefix(tolerance));
    }

    /** A top list for each source. */
    static Check topK(Tolerance tolerance) {
        return SAME_SIZE.and(bySource(topN(tolerance)));
    }

    /** For a peer whose top lists hold known links too: the rest of each list is the start of ours. */
    static Check topKWithKnown(Dataset data, Tolerance tolerance) {
        return (ours, all) -> {
            Answer theirs = all.filter(row -> !data.linked(all.node1(row), all.node2(row)));
            return theirs.size() == 0
                    ? Optional.of("the peer has no new link")
                    : bySource(prefix(tolerance)).fault(ours, theirs);
        };
    }

    private static Check bySource(Check check) {
        return (ours, theirs) -> {
            Map<Integer, Answer> ourLists = lists(ours);
            return lists(theirs).entrySet().stream()
                    .flatMap(list ->
                            check.fault(ourLists.getOrDefault(list.getKey(), Answer.EMPTY), list.getValue()).stream())
                    .findFirst();
        };
    }

    private static Map<Integer, Answer> lists(Answer answer) {
        return answer.rows()
                .boxed()
                .collect(groupingBy(
                        answer::node1,
                        collectingAndThen(
                                toList(), rows -> answer.select(rows.stream().mapToInt(row -> row)))));
    }

    /** The peer's list, once it is sorted, is the start of ours. */
    private static Check prefix(Tolerance tolerance) {
        return (ours, unsorted) -> {
            Answer theirs = unsorted.select(unsorted.rows()
                    .boxed()
                    .sorted(Comparator.comparingDouble(unsorted::score).reversed())
                    .mapToInt(row -> row));
            double last = ours.size() == 0 ? Double.NEGATIVE_INFINITY : ours.score(ours.size() - 1);
            return contains(ours, theirs, last, tolerance)
                    .or(() -> theirs.rows()
                            .filter(row -> row >= ours.size() || !tolerance.same(ours.score(row), theirs.score(row)))
                            .mapToObj(row -> "we have another score in place of " + theirs.describe(row))
                            .findFirst());
        };
    }

    /** We have each of the peer's pairs that scores above the cutoff, with the peer's score. */
    private static Optional<String> contains(Answer ours, Answer theirs, double cutoff, Tolerance tolerance) {
        var rowOf = new Long2IntOpenHashMap(ours.size());
        ours.rows().forEach(row -> rowOf.put(ours.pair(row), row));
        for (int their = 0; their < theirs.size(); their++) {
            double score = theirs.score(their);
            int our = rowOf.getOrDefault(theirs.pair(their), -1);
            if (our < 0 && score > cutoff && !tolerance.same(score, cutoff)) {
                return Optional.of("we lack " + theirs.describe(their));
            }
            if (our >= 0 && !tolerance.same(ours.score(our), score)) {
                return Optional.of(ours.describe(our) + " against " + score);
            }
        }
        return Optional.empty();
    }
}
