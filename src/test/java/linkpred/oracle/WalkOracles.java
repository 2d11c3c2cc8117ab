package linkpred.oracle;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;

/** The measures that follow random walks. */
public final class WalkOracles {
    private WalkOracles() {}

    /** A walk's visits between two restarts, as shares of their sum. A dead end just ends the walk early. */
    static double[][] rootedPageRank(DenseGraph g, Map<String, Object> config) {
        double damping = Oracle.number(config, "dampingFactor", 0.85);
        return Matrices.stochastic(
                Matrices.geometricSeries(Matrices.scaled(Matrices.stochastic(g.weights()), damping)));
    }

    static double[][] simRank(DenseGraph g, Map<String, Object> config) {
        double decay = Oracle.number(config, "decay", 0.8);
        double[][] back = Matrices.stochastic(Matrices.transposed(g.weights()));
        double[][] similarity = Matrices.identity(g.size());
        for (double error = 1; error > 1e-11; error *= decay) {
            double[][] mean = Matrices.times(back, Matrices.transposed(Matrices.times(back, similarity)));
            similarity = Matrices.of(g.size(), (u, v) -> u == v ? 1 : decay * mean[u][v]);
        }
        return similarity;
    }

    /** The steps after which a walk for the hitting time is given up. */
    static double walkLimit(DenseGraph g, Map<String, Object> config) {
        return Oracle.number(config, "maxLength", g.directed() ? 10 : Double.POSITIVE_INFINITY);
    }

    static double[][] hittingTime(DenseGraph g, Map<String, Object> config) {
        double limit = walkLimit(g, config);
        double[][] step = Matrices.stochastic(g.weights());
        double[][] byTarget = IntStream.range(0, g.size())
                .mapToObj(v -> Double.isInfinite(limit) ? stepsTo(g, v) : truncatedStepsTo(step, v, (int) limit))
                .toArray(double[][]::new);
        return Matrices.of(g.size(), (u, v) -> -byTarget[v][u]);
    }

    static double[][] commuteTime(DenseGraph g, Map<String, Object> config) {
        double[][] oneWay = hittingTime(g, config);
        return Matrices.plus(oneWay, Matrices.transposed(oneWay));
    }

    /** E[min(T, limit)] is the limit, less P(T ≤ t) for each t below it. */
    private static double[] truncatedStepsTo(double[][] step, int target, int limit) {
        int n = step.length;
        double[] steps = new double[n];
        Arrays.fill(steps, limit);
        double[] arrived = new double[n];
        for (int t = 0; t < limit; t++) {
            double[] next = new double[n];
            for (int u = 0; u < n; u++) {
                for (int x = 0; x < n; x++) {
                    next[u] += step[u][x] * arrived[x];
                }
            }
            next[target] = 1;
            arrived = next;
            for (int u = 0; u < n; u++) {
                steps[u] -= arrived[u];
            }
        }
        return steps;
    }

    /**
     * The full hitting time of one target from every node. Nodes are eliminated one by one as by Grassmann, Taksar and
     * Heyman, which never subtracts and so stays accurate on stiff graphs. A node left with no way on is a trap.
     */
    public static double[] stepsTo(DenseGraph g, int target) {
        int n = g.size();
        double[][] step = Matrices.stochastic(g.weights());
        double[] steps = new double[n];
        Arrays.fill(steps, 1);
        steps[target] = 0;
        Arrays.fill(step[target], 0);
        for (int gone = 0; gone < n; gone++) {
            if (gone == target) {
                continue;
            }
            step[gone][gone] = 0;
            double leaves = Arrays.stream(step[gone]).sum();
            steps[gone] /= leaves;
            for (int x = 0; leaves > 0 && x < n; x++) {
                step[gone][x] /= leaves;
            }
            for (int u = 0; u < n; u++) {
                double via = step[u][gone];
                if (via > 0) {
                    step[u][gone] = 0;
                    steps[u] += via * steps[gone];
                    for (int x = 0; x < n; x++) {
                        step[u][x] += via * step[gone][x];
                    }
                }
            }
        }
        return steps;
    }
}
