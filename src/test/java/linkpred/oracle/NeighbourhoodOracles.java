package linkpred.oracle;

import java.util.Map;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;

/** The measures that look no further than three steps, each as its formula for one pair. */
final class NeighbourhoodOracles {
    private NeighbourhoodOracles() {}

    static double commonNeighbors(DenseGraph g, int u, int v) {
        return g.between(u, v).mapToDouble(z -> meanWeight(g, u, z, v)).sum();
    }

    static double adamicAdar(DenseGraph g, int u, int v) {
        return g.between(u, v)
                .mapToDouble(z -> meanWeight(g, u, z, v) / Math.log(g.degree(z)))
                .sum();
    }

    static double resourceAllocation(DenseGraph g, int u, int v) {
        return g.between(u, v)
                .mapToDouble(z -> meanWeight(g, u, z, v) / g.strength(z))
                .sum();
    }

    static double jaccard(DenseGraph g, int u, int v) {
        return ratio(sum(g, u, v, Math::min), sum(g, u, v, Math::max));
    }

    static double cosine(DenseGraph g, int u, int v) {
        return ratio(
                sum(g, u, v, (a, b) -> a * b),
                Math.sqrt(sum(g, u, v, (a, b) -> a * a) * sum(g, u, v, (a, b) -> b * b)));
    }

    static double overlap(DenseGraph g, int u, int v) {
        return ratio(sum(g, u, v, Math::min), Math.min(g.outStrength(u), g.inStrength(v)));
    }

    static double preferentialAttachment(DenseGraph g, int u, int v) {
        return g.outStrength(u) * g.inStrength(v);
    }

    static double[][] l3(DenseGraph g) {
        double[] strength =
                IntStream.range(0, g.size()).mapToDouble(g::strength).toArray();
        double[][] middle =
                Matrices.of(g.size(), (a, b) -> ratio(g.weight(a, b), Math.sqrt(strength[a] * strength[b])));
        return Matrices.times(g.weights(), Matrices.times(middle, g.weights()));
    }

    static double[][] rp3beta(DenseGraph g, Map<String, Object> config) {
        double alpha = Oracle.number(config, "alpha", 0.7);
        double beta = Oracle.number(config, "beta", 0.3);
        double[] strength =
                IntStream.range(0, g.size()).mapToDouble(g::strength).toArray();
        double[] inStrength =
                IntStream.range(0, g.size()).mapToDouble(g::inStrength).toArray();
        double[][] middle =
                Matrices.of(g.size(), (a, b) -> ratio(g.weight(a, b), Math.pow(strength[a] * strength[b], alpha)));
        double[][] walks = Matrices.times(g.weights(), Matrices.times(middle, g.weights()));
        return Matrices.of(g.size(), (u, v) -> ratio(walks[u][v], Math.pow(inStrength[v], beta)));
    }

    private static double meanWeight(DenseGraph g, int u, int z, int v) {
        return (g.weight(u, z) + g.weight(z, v)) / 2;
    }

    /** Sums a function of w(u,z) and w(z,v) over every node z. */
    private static double sum(DenseGraph g, int u, int v, DoubleBinaryOperator term) {
        return IntStream.range(0, g.size())
                .mapToDouble(z -> term.applyAsDouble(g.weight(u, z), g.weight(z, v)))
                .sum();
    }

    private static double ratio(double numerator, double denominator) {
        return numerator == 0 ? 0 : numerator / denominator;
    }
}
