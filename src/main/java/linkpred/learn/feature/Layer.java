package linkpred.learn.feature;

import linkpred.graph.Adjacency;
import linkpred.run.Job;

/**
 * A number for each link, such as its weight, its freshness or whether it has some type. All layers lie on the same
 * adjacency, the links read without direction, so one pass over a node's row serves them all.
 */
final class Layer {
    /** For the entry of u that leads to z, the value of u → z. */
    final double[] along;
    /** For the same entry, the value of z → u. */
    final double[] against;

    Layer(double[] along, double[] against) {
        this.along = along;
        this.against = against;
    }

    static Layer bothWays(double[] values) {
        return new Layer(values, values);
    }

    static double[] blank(Adjacency links, Job job) {
        return job.doubles(links.targets().length);
    }

    Layer reversed() {
        return new Layer(against, along);
    }
}
