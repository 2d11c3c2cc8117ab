package linkpred.feature;

import linkpred.graph.Adjacency;
import linkpred.run.Job;

/**
 * A number for each link, such as its weight, its freshness or whether it has some type. All layers lie on the same
 * adjacency, the links read without direction, so one pass over a node's row serves them all.
 */
final class EdgeValues {
    /** For the entry of u that leads to z, the value of u → z. */
    final double[] along;
    /** For the same entry, the value of z → u. */
    final double[] against;

    EdgeValues(double[] along, double[] against) {
        this.along = along;
        this.against = against;
    }

    static EdgeValues bothWays(double[] values) {
        return new EdgeValues(values, values);
    }

    static double[] blank(Adjacency links, Job job) {
        return job.doubles(links.targets().length);
    }

    EdgeValues reversed() {
        return new EdgeValues(against, along);
    }
}
