package linkpred.feature;

/**
 * A number for each link, such as its weight, its first time or whether it has some type. All lie on the same adjacency, the
 * links read without direction, and a link is named by its place in the row of one of its nodes.
 */
@FunctionalInterface
interface EdgeValues {
    /** For each neighbour z of the node u, the value of u → z. The array may be longer. Never write to it. */
    double[] of(int node);

    /** The values of z → u. */
    default EdgeValues reversed() {
        return this;
    }

    static EdgeValues directed(EdgeValues along, EdgeValues against) {
        return new EdgeValues() {
            @Override
            public double[] of(int node) {
                return along.of(node);
            }

            @Override
            public EdgeValues reversed() {
                return directed(/* along= */ against, /* against= */ along);
            }
        };
    }
}
