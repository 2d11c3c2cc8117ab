package linkpred.oracle;

import java.util.Arrays;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;

/** The measures that count or follow paths. */
public final class PathOracles {
    private PathOracles() {}

    static double[][] shortestPath(DenseGraph g, Map<String, Object> config) {
        return Matrices.scaled(distances(g, weight -> 1 / weight), -1);
    }

    /** The least number of links from each node to each, infinite where there is no path. */
    static double[][] hops(DenseGraph g) {
        return distances(g, weight -> weight > 0 ? 1 : Double.POSITIVE_INFINITY);
    }

    /** Floyd and Warshall. */
    private static double[][] distances(DenseGraph g, DoubleUnaryOperator length) {
        int n = g.size();
        double[][] distance = Matrices.of(n, (u, v) -> u == v ? 0 : length.applyAsDouble(g.weight(u, v)));
        for (int via = 0; via < n; via++) {
            for (int u = 0; u < n; u++) {
                for (int v = 0; v < n; v++) {
                    distance[u][v] = Math.min(distance[u][v], distance[u][via] + distance[via][v]);
                }
            }
        }
        return distance;
    }

    static double[][] katz(DenseGraph g, Map<String, Object> config) {
        double beta = config.containsKey("beta") ? Oracle.number(config, "beta", 0) : defaultBeta(g);
        double maxLength = Oracle.number(config, "maxLength", Double.POSITIVE_INFINITY);
        double[][] step = Matrices.scaled(g.weights(), beta);
        if (Double.isInfinite(maxLength)) {
            return Matrices.geometricSeries(step);
        }
        double[][] sum = Matrices.identity(g.size());
        for (int length = 1; length <= maxLength; length++) {
            sum = Matrices.plus(Matrices.identity(g.size()), Matrices.times(step, sum));
        }
        return sum;
    }

    private static double defaultBeta(DenseGraph g) {
        double lambda = largestEigenvalue(g);
        double beta = 0.005;
        while (beta * lambda > 0.5) {
            beta /= 2;
        }
        return beta;
    }

    /** Of the graph read without direction. */
    public static double largestEigenvalue(DenseGraph g) {
        var eigen = DecompositionFactory_DDRM.eig(g.size(), false, true);
        eigen.decompose(new DMatrixRMaj(Matrices.of(g.size(), g::weightEitherWay)));
        return IntStream.range(0, g.size())
                .mapToDouble(i -> eigen.getEigenvalue(i).real)
                .max()
                .orElse(0);
    }

    static double[][] propFlow(DenseGraph g, Map<String, Object> config) {
        int n = g.size();
        double levels = Math.min(n, Oracle.number(config, "maxLength", 5));
        double[][] hops = hops(g);
        double[][] share = Matrices.stochastic(g.weights());
        double[][] received = new double[n][n];
        for (int u = 0; u < n; u++) {
            for (int level = 0; level < levels; level++) {
                // What a node holds before its own level sends can only have come from the level before.
                double[] held = Arrays.copyOf(received[u], n);
                held[u] = 1;
                for (int x = 0; x < n; x++) {
                    for (int v = 0; hops[u][x] == level && v < n; v++) {
                        received[u][v] += held[x] * share[x][v];
                    }
                }
            }
        }
        return received;
    }
}
