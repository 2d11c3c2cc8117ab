package linkpred.evaluate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import linkpred.graph.Graph;
import linkpred.graph.Pairs;
import linkpred.measure.Grounds;
import linkpred.measure.Measure;
import linkpred.measure.Structure;
import linkpred.rank.RowRunner;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.score.Scorer;

/** Chooses the measures to compare when a call names none, by their estimated cost and so the same on any machine. */
public final class QuickMeasures {
    /** Their top lists are found by bounds, which keeps them quick on a graph of any size. */
    private static final Set<String> ALWAYS =
            Set.of("commonNeighbors", "jaccard", "adamicAdar", "resourceAllocation", "preferentialAttachment");

    /** These are variants of another measure. They take what budget is left, and so push out no measure of another kind. */
    private static final Set<String> VARIANTS = Set.of("rp3beta");

    /** The other measures join, cheapest first, while one pass over the rows of all together costs less than this. */
    private static final double QUICK_STEPS = 4e9;

    private static final double NEEDED_STEPS = 1e11;
    private static final int LEAST_STEPS_PER_LINK = 8;
    private static final int SAMPLED_SOURCES = 256;

    private QuickMeasures() {}

    public static List<Measure> among(List<Measure> measures, Split split, Job job) {
        try (Job scratch = job.step()) {
            int[] sources = split.negatives() == null
                    ? new CandidateRows(split.candidates(), scratch).sources()
                    : listedEnds(split.positives(), split.negatives());
            Map<Measure, Double> costs = new HashMap<>();
            measures.forEach(measure -> costs.put(measure, cost(measure, split.graph(), sources, job)));
            ToDoubleFunction<Measure> cost = measure -> costs.getOrDefault(measure, 0.0);
            boolean twoSided = hasNoCommonNeighbours(split, scratch);
            Predicate<Measure> needed = measure -> ALWAYS.contains(measure.name())
                    || (twoSided
                            && takesThreeSteps(measure, split.graph())
                            && cost.applyAsDouble(measure) <= NEEDED_STEPS);
            List<Measure> chosen = new ArrayList<>();
            measures.stream()
                    .sorted(Comparator.comparing((Measure measure) -> VARIANTS.contains(measure.name()))
                            .thenComparingDouble(measure -> needed.test(measure) ? -1 : cost.applyAsDouble(measure)))
                    .forEachOrdered(measure -> {
                        double spent = chosen.stream().mapToDouble(cost).sum();
                        if (needed.test(measure) || spent + cost.applyAsDouble(measure) <= QUICK_STEPS) {
                            chosen.add(measure);
                        }
                    });
            return chosen;
        }
    }

    /** The cheapest measures that can tell pairs apart which have no common neighbour. */
    private static boolean takesThreeSteps(Measure measure, Graph graph) {
        return measure.grounds(graph, Config.EMPTY).kind() == Grounds.Kind.THREE_STEPS;
    }

    private static int[] listedEnds(Pairs... lists) {
        return Arrays.stream(lists)
                .flatMapToInt(pairs -> IntStream.range(0, pairs.size())
                        .flatMap(pair -> IntStream.of(pairs.source(pair), pairs.target(pair))))
                .collect(BitSet::new, BitSet::set, BitSet::or)
                .stream()
                .toArray();
    }

    private static boolean hasNoCommonNeighbours(Split split, Job job) {
        Pairs positives = split.positives();
        return IntStream.range(0, positives.size()).noneMatch(pair -> {
            job.check();
            return split.graph().commonNeighbours(positives.source(pair), positives.target(pair)) > 0;
        });
    }

    private static double cost(Measure measure, Graph graph, int[] sources, Job job) {
        // To ask a solver for its cost can itself take seconds, so it is not asked where the graph is plainly too
        // large.
        double leastSteps = (double) LEAST_STEPS_PER_LINK * graph.linkCount() * sources.length;
        if (measure.structure() == Structure.GENERAL && leastSteps > QUICK_STEPS) {
            return leastSteps;
        }
        Scorer scorer = measure.on(graph, Config.EMPTY, job);
        return sources.length
                * RowRunner.meanCost(0, sources.length, SAMPLED_SOURCES, i -> scorer.fullRowCost(sources[i]));
    }
}
