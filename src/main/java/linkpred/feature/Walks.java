package linkpred.feature;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import linkpred.graph.Adjacency;
import linkpred.graph.Nodes;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * A way to weigh the walks u–a–b, and from them the walks u–a–b–v, for one thread. The first two steps are summed once for
 * a source, by the numbers of its {@link Neighbourhood}, and serve all its targets. Each target adds the last step from its
 * own row.
 */
final class Walks {
    private final Adjacency links;
    private final Neighbourhood neighbourhood;
    private final Job job;
    private final @Nullable Steps steps;
    private final IntToDoubleFunction passing;
    private double[] sums = {};
    private double[] factors = {};
    private int summedFor = Nodes.ABSENT;
    private int factoredFor = Nodes.ABSENT;

    /** The weight of each step, by the row of the node that it leaves; but of the last, by the row of the target. */
    record Steps(EdgeValues first, EdgeValues second, EdgeValues last) {}

    /**
     * @param steps null if every link weighs 1
     * @param passing the factor for each node in the middle of a walk
     */
    Walks(@Nullable Steps steps, IntToDoubleFunction passing, FeatureContext context) {
        this.links = context.links;
        this.neighbourhood = context.neighbourhood;
        this.job = context.job;
        this.steps = steps;
        this.passing = passing;
    }

    /** Each walk counts 1. */
    static Walks counted(FeatureContext context) {
        return context.once("counted walks", () -> new Walks(null, _ -> 1, context));
    }

    /** Each walk counts the chance that a random walk takes it, once it has made the first step. */
    static Walks random(FeatureContext context) {
        return context.once("random walks", () -> new Walks(null, context.inverseDegree(), context));
    }

    /** As L3 counts them, without weights or direction. */
    static Walks normalised(FeatureContext context) {
        return context.once("normalised walks", () -> new Walks(null, context.inverseRootOfDegree(), context));
    }

    /** Three steps along these weights. */
    static Walks along(EdgeValues weights, IntToDoubleFunction passing, FeatureContext context) {
        return new Walks(new Steps(weights, weights, weights.reversed()), passing, context);
    }

    /** A step along these weights, one against them and one along: those who point where the source does point here too. */
    static Walks zigzag(EdgeValues weights, IntToDoubleFunction passing, FeatureContext context) {
        return new Walks(new Steps(weights, weights.reversed(), weights.reversed()), passing, context);
    }

    private double[] sums() {
        int source = neighbourhood.source();
        if (summedFor != source) {
            LocalNumbering numbers = neighbourhood.numbers();
            sums = job.grow(sums, numbers.size());
            Arrays.fill(sums, 0, numbers.size(), 0);
            double[] first = steps == null ? null : steps.first.of(source);
            for (int link = 0; link < links.degree(source); link++) {
                int middle = links.target(links.begin(source) + link);
                double amount = (first == null ? 1 : first[link]) * passing.applyAsDouble(middle);
                if (steps == null) {
                    spread(middle, amount, numbers);
                } else if (amount > 0) {
                    spread(middle, amount, steps.second.of(middle), numbers);
                }
            }
            summedFor = source;
        }
        return sums;
    }

    private void spread(int middle, double amount, LocalNumbering numbers) {
        int[] targets = links.targets();
        double[] reached = sums;
        for (int entry = links.begin(middle), end = links.end(middle); entry < end; entry++) {
            reached[numbers.numberOf(targets[entry])] += amount;
        }
    }

    private void spread(int middle, double amount, double[] weights, LocalNumbering numbers) {
        int[] targets = links.targets();
        double[] reached = sums;
        for (int link = 0, begin = links.begin(middle), degree = links.degree(middle); link < degree; link++) {
            reached[numbers.numberOf(targets[begin + link])] += amount * weights[link];
        }
    }

    /** The sum over the walks of two steps from the source to a node of its neighbourhood. */
    double twoSteps(int node) {
        return sums()[neighbourhood.numbers().numberOf(node)];
    }

    /** Offers each node that two steps reach, with their sum times a factor. */
    void offer(IntToDoubleFunction factor, Proposals proposals) {
        double[] reached = sums();
        LocalNumbering numbers = neighbourhood.numbers();
        for (int number = 0; number < numbers.size(); number++) {
            if (reached[number] > 0) {
                int node = numbers.node(number);
                proposals.offer(node, reached[number] * factor.applyAsDouble(node));
            }
        }
    }

    /** Proposes the nodes that two steps reach. */
    CandidateGenerator generator(IntToDoubleFunction factor) {
        return (_, proposals) -> {
            offer(factor, proposals);
            proposals.submit();
        };
    }

    /** The factor of each second middle node, or NaN until a target asks for it: most lie on no walk to a target. */
    private double[] factors() {
        if (factoredFor != neighbourhood.source()) {
            int size = neighbourhood.numbers().size();
            factors = job.grow(factors, size);
            Arrays.fill(factors, 0, size, Double.NaN);
            factoredFor = neighbourhood.source();
        }
        return factors;
    }

    /** The sum over the walks of three steps that do not use the pair's own link. */
    double threeSteps(Pair pair) {
        if (pair.nearCount == 0) {
            return 0;
        }
        double[] reached = sums();
        double[] factor = factors();
        int target = pair.target.node;
        double[] last = steps == null ? null : steps.last.of(target);
        double[] second = steps == null || !pair.isLinked() ? null : steps.second.of(target);
        double overLink = !pair.isLinked()
                ? 0
                : (steps == null ? 1 : steps.first.of(pair.source.node)[pair.source.ownLink])
                        * passing.applyAsDouble(target);
        double sum = 0;
        for (int i = 0; i < pair.nearCount; i++) {
            int link = pair.nearLinks[i];
            int middle = pair.nearNumbers[i];
            if (Double.isNaN(factor[middle])) {
                factor[middle] = passing.applyAsDouble(pair.target.neighbour(link));
            }
            sum += (reached[middle] - overLink * (second == null ? 1 : second[link]))
                    * factor[middle]
                    * (last == null ? 1 : last[link]);
        }
        return sum;
    }
}
