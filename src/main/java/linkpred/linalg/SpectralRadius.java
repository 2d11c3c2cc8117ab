package linkpred.linalg;

import it.unimi.dsi.fastutil.longs.Long2DoubleOpenHashMap;
import java.util.Arrays;
import java.util.function.Predicate;
import linkpred.graph.Adjacency;
import linkpred.graph.Change;
import linkpred.graph.Derived;
import linkpred.graph.Graph;
import linkpred.run.Job;

/**
 * Brackets the largest eigenvalue of the adjacency matrix by power iteration, only as tightly as a question needs. For a
 * positive x, the largest (Ax)ᵢ / xᵢ is above it (Collatz and Wielandt). A bracket outlives a commit: the eigenvalue
 * moves by no more than the largest sum of changes at one node (Weyl).
 */
public final class SpectralRadius implements Derived.Lasting {
    private static final int MOST_CHANGED_NODES = 1024;
    private static final int NODES_PER_TASK = 8192;
    private static final int LEAST_ROUNDS = 200;
    private static final int MOST_ROUNDS = 20_000;
    private static final double MOST_STEPS = 2e9;
    /** Keeps the vector positive where it would underflow. */
    private static final double LEAST_ENTRY = 1e-150;

    /** The eigenvalue lies between these, but for rounding errors. */
    public record Bracket(double low, double high) {
        private static final Bracket UNKNOWN = new Bracket(0, Double.POSITIVE_INFINITY);

        public boolean isWithin(double relativeWidth) {
            return high <= low * (1 + relativeWidth);
        }

        private Bracket widened(double by) {
            return new Bracket(Math.max(0, low - by), high + by);
        }

        private Bracket narrowed(double otherLow, double otherHigh) {
            return new Bracket(otherLow > low ? otherLow : low, otherHigh < high ? otherHigh : high);
        }
    }

    /** A bracket for an earlier graph, and by store id how much each node's weights have changed since. */
    private record Known(Bracket before, Long2DoubleOpenHashMap changes, double largestChange) {
        Known(Bracket bracket) {
            this(bracket, new Long2DoubleOpenHashMap(0), 0);
        }

        Bracket now() {
            return before.widened(largestChange);
        }
    }

    private volatile Known known;

    private SpectralRadius(Known known) {
        this.known = known;
    }

    /** Of the graph read without direction. The bracket is not {@code enough} only if the iteration is too slow. */
    public static Bracket undirected(Graph graph, Predicate<Bracket> enough, Job job) {
        SpectralRadius kept =
                graph.derived().get(SpectralRadius.class, job, _ -> new SpectralRadius(new Known(Bracket.UNKNOWN)));
        Bracket bracket = kept.known.now();
        if (bracket.high() == Double.POSITIVE_INFINITY || !enough.test(bracket)) {
            Adjacency matrix = graph.undirected(job);
            try (Job step = job.step("Finding the largest eigenvalue")) {
                bracket = symmetric(matrix, enough, step);
            }
            kept.known = new Known(bracket);
        }
        return bracket;
    }

    @Override
    public Derived.Lasting after(Change patch) {
        Known last = known;
        Long2DoubleOpenHashMap sums = last.changes().clone();
        double largest = last.largestChange();
        for (Derived.WeightChange change : patch.weights()) {
            double amount = Math.abs(change.amount());
            largest = Math.max(largest, amount + sums.addTo(change.id1(), amount));
            largest = Math.max(largest, amount + sums.addTo(change.id2(), amount));
        }
        Known next = new Known(last.before(), sums, largest);
        return new SpectralRadius(sums.size() > MOST_CHANGED_NODES ? new Known(next.now()) : next);
    }

    /** The Rayleigh quotient gives the lower end. */
    private static Bracket symmetric(Adjacency matrix, Predicate<Bracket> enough, Job job) {
        double[] vector = job.doubles(matrix.nodeCount());
        double[] product = job.doubles(matrix.nodeCount());
        Arrays.setAll(vector, node -> Math.sqrt(matrix.degree(node)) + LEAST_ENTRY);
        Bracket bracket = matrix.entryCount() == 0 ? new Bracket(0, 0) : Bracket.UNKNOWN;
        int rounds = matrix.entryCount() == 0 ? 0 : rounds(matrix);
        for (int round = 1; round <= rounds; round++) {
            job.parallel(vector.length, NODES_PER_TASK, () -> (from, to) -> {
                for (int node = from; node < to; node++) {
                    product[node] = SparseRows.rowTimes(matrix, node, vector);
                }
            });
            double high = 0;
            double quadraticForm = 0;
            double squares = 0;
            double largest = 0;
            for (int node = 0; node < vector.length; node++) {
                high = Math.max(high, product[node] / vector[node]);
                quadraticForm += product[node] * vector[node];
                squares += vector[node] * vector[node];
                largest = Math.max(largest, product[node]);
            }
            bracket = bracket.narrowed(quadraticForm / squares, high);
            if (enough.test(bracket)) {
                // A bracket that is only just enough would not outlive the next commit.
                rounds = Math.min(rounds, 2 * round);
            }
            double shift = shift(bracket.low());
            for (int node = 0; node < vector.length; node++) {
                vector[node] = Math.max(LEAST_ENTRY, (product[node] + shift * vector[node]) / largest);
            }
        }
        return bracket;
    }

    /** With direction: the largest among the strong components, in each of which the least ratio is below it. */
    public static Bracket directed(Graph graph, Predicate<Bracket> enough, Job job) {
        Components components = Components.of(graph, job);
        try (Job step = job.step("Finding the largest eigenvalue")) {
            double[] vector = step.doubles(graph.nodeCount());
            double[] product = step.doubles(graph.nodeCount());
            Arrays.fill(vector, 1);
            Bracket bracket = Bracket.UNKNOWN;
            for (int round = rounds(graph.out()); round > 0 && !enough.test(bracket); round--) {
                step.check();
                double low = 0;
                double high = 0;
                for (int component = 0; component < components.count(); component++) {
                    if (components.size(component) > 1) {
                        Bracket own = iterate(graph.out(), components, component, vector, product);
                        low = Math.max(low, own.low());
                        high = Math.max(high, own.high());
                    }
                }
                bracket = bracket.narrowed(low, high);
            }
            return bracket;
        }
    }

    private static Bracket iterate(
            Adjacency matrix, Components components, int component, double[] vector, double[] product) {
        double low = Double.POSITIVE_INFINITY;
        double high = 0;
        double largest = 0;
        for (int index = 0; index < components.size(component); index++) {
            int node = components.member(component, index);
            double sum = 0;
            for (int entry = matrix.begin(node); entry < matrix.end(node); entry++) {
                int target = matrix.target(entry);
                sum += components.containing(target) == component ? matrix.weight(entry) * vector[target] : 0;
            }
            product[node] = sum;
            low = Math.min(low, sum / vector[node]);
            high = Math.max(high, sum / vector[node]);
            largest = Math.max(largest, sum);
        }
        double shift = shift(Math.sqrt(low) * Math.sqrt(high));
        for (int index = 0; index < components.size(component); index++) {
            int node = components.member(component, index);
            vector[node] = Math.max(LEAST_ENTRY, (product[node] + shift * vector[node]) / largest);
        }
        return new Bracket(low, high);
    }

    /** Without a shift, the iteration would oscillate for ever on a bipartite graph or a ring. */
    private static double shift(double eigenvalue) {
        return eigenvalue / 3;
    }

    private static int rounds(Adjacency matrix) {
        double affordable = MOST_STEPS / Ball.sweepCost(matrix);
        return (int) Math.clamp(affordable, LEAST_ROUNDS, MOST_ROUNDS);
    }
}
