package linkpred.bench;

import static java.util.stream.Collectors.groupingBy;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Compares our answer with a peer's. Ties may fall either way, so ranked answers are compared by their scores. */
interface Check {
    Tolerance EXACT = new Tolerance(1e-7, 0);

    /** Both sides may be off by the default tolerance. */
    Tolerance ITERATIVE = new Tolerance(2e-6, 0);

    /** For a peer that does another job, or none that has an answer. */
    Check NONE = (ours, theirs) -> Optional.empty();

    record Tolerance(double relative, double absolute) {
        boolean same(double a, double b) {
            return a == b || Math.abs(a - b) <= absolute + relative * Math.min(Math.abs(a), Math.abs(b));
        }

        boolean above(double a, double b) {
            return a > b && !same(a, b);
        }
    }

    /** The first difference. */
    Optional<String> fault(Answer ours, Outcome theirs);

    /** The same numbers, cell by cell. */
    static Check values(Tolerance tolerance) {
        return (ours, theirs) -> sameValues(ours.cells, theirs.answer().cells, tolerance);
    }

    /** Each pair that the peer scored has that score in our answer. */
    static Check pairs(Tolerance tolerance) {
        return (ours, theirs) -> holds(ours, rowsOf(ours), theirs.answer(), rowsOf(theirs.answer()), false, tolerance);
    }

    /** One top list. A peer that saw only a part of the graph must have found nothing that we missed. */
    static Check topN(Tolerance tolerance) {
        return (ours, theirs) ->
                sameList(ours, rowsOf(ours), theirs.answer(), rowsOf(theirs.answer()), theirs.measured(), tolerance);
    }

    /** Our top list holds each of the peer's pairs that is good enough for it. */
    static Check noneBetter(Tolerance tolerance) {
        return (ours, theirs) -> holds(ours, rowsOf(ours), theirs.answer(), rowsOf(theirs.answer()), true, tolerance);
    }

    /** A top list for each source that the peer has. */
    static Check topK(Tolerance tolerance) {
        return (ours, theirs) -> theirs.measured()
                        && ours.size() != theirs.answer().size()
                ? Optional.of(ours.size() + " rows against " + theirs.answer().size())
                : sameLists(ours, theirs.answer(), true, tolerance);
    }

    /** For a peer whose top lists hold known links too: the rest of each list is the start of ours. */
    static Check topKWithKnown(Dataset data, Tolerance tolerance) {
        return (ours, theirs) -> {
            Answer all = theirs.answer();
            return sameLists(ours, all.filter(row -> !data.linked(all.node1(row), all.node2(row))), false, tolerance);
        };
    }

    private static Optional<String> sameLists(Answer ours, Answer theirs, boolean whole, Tolerance tolerance) {
        Map<Integer, List<Integer>> ourLists = ours.rows().boxed().collect(groupingBy(ours::node1));
        return theirs.rows().boxed().collect(groupingBy(theirs::node1)).entrySet().stream()
                .flatMap(list -> sameList(
                        ours,
                        ourLists.getOrDefault(list.getKey(), List.of()),
                        theirs,
                        list.getValue(),
                        whole,
                        tolerance)
                        .stream())
                .findFirst();
    }

    private static Optional<String> sameList(
            Answer ours,
            List<Integer> ourRows,
            Answer theirs,
            List<Integer> theirRows,
            boolean whole,
            Tolerance tolerance) {
        double[] ourScores = ourRows.stream().mapToDouble(ours::score).toArray();
        double[] theirScores = theirRows.stream()
                .map(theirs::score)
                .sorted(Comparator.reverseOrder())
                .mapToDouble(score -> score)
                .toArray();
        return holds(ours, ourRows, theirs, theirRows, true, tolerance)
                .or(() -> whole ? sameValues(ourScores, theirScores, tolerance) : Optional.empty());
    }

    /** A top list may lack a pair that is no better than its last, and may hold a pair in its better order. */
    private static Optional<String> holds(
            Answer ours,
            List<Integer> ourRows,
            Answer theirs,
            List<Integer> theirRows,
            boolean top,
            Tolerance tolerance) {
        var rowOf = new Long2IntOpenHashMap();
        ourRows.forEach(row -> rowOf.put(ours.pair(row), row.intValue()));
        double last =
                top && !ourRows.isEmpty() ? ours.score(ourRows.get(ourRows.size() - 1)) : Double.NEGATIVE_INFINITY;
        for (int their : theirRows) {
            double score = theirs.score(their);
            int our = rowOf.getOrDefault(theirs.pair(their), -1);
            if (our < 0 && tolerance.above(score, last)) {
                return Optional.of("we lack " + theirs.describe(their));
            }
            if (our >= 0 && !tolerance.same(ours.score(our), score)) {
                boolean betterOrder = top && ours.node1(our) != theirs.node1(their) && ours.score(our) > score;
                if (!betterOrder) {
                    return Optional.of(ours.describe(our) + " against " + score);
                }
            }
        }
        return Optional.empty();
    }

    private static Optional<String> sameValues(double[] ours, double[] theirs, Tolerance tolerance) {
        if (ours.length != theirs.length) {
            return Optional.of(ours.length + " values against " + theirs.length);
        }
        return IntStream.range(0, ours.length)
                .filter(i -> !tolerance.same(ours[i], theirs[i]))
                .mapToObj(i -> "value " + (i + 1) + " is " + ours[i] + " against " + theirs[i])
                .findFirst();
    }

    private static List<Integer> rowsOf(Answer answer) {
        return answer.rows().boxed().toList();
    }
}
