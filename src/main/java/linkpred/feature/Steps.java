package linkpred.feature;

import linkpred.graph.Adjacency;
import linkpred.linalg.SparseVector;
import org.jspecify.annotations.Nullable;

/**
 * A way to weigh the walks u–a–b, and from them the walks u–a–b–v. The first two steps are spread once for a source, and
 * serve all its targets; each target adds the last step from its own row.
 */
final class Steps {
    private final Adjacency links;
    private final double[] first;
    private final double @Nullable [] second;
    private final double[] last;
    private final double[] passing;

    /**
     * @param second null if it weighs 1 throughout
     * @param last for the target's entry that leads to b, the weight of the step from b
     * @param passing the factor for each node in the middle of a walk
     */
    Steps(Adjacency links, double[] first, double @Nullable [] second, double[] last, double[] passing) {
        this.links = links;
        this.first = first;
        this.second = second;
        this.last = last;
        this.passing = passing;
    }

    /** Every link alike, and each node in the middle by its degree to a power. */
    static Steps plain(double power, FeatureArrays evidence) {
        double[] ones = evidence.plain().along;
        return evidence.once(
                "steps " + power, () -> new Steps(evidence.links, ones, null, ones, evidence.degreesTo(power)));
    }

    /** Three steps that follow a layer. */
    static Steps along(EdgeValues layer, double[] passing, FeatureArrays evidence) {
        return new Steps(evidence.links, layer.along, layer.along, layer.against, passing);
    }

    void spread(int source, SparseVector reached) {
        int[] targets = links.targets();
        for (int entry = links.begin(source); entry < links.end(source); entry++) {
            int middle = targets[entry];
            double amount = first[entry] * passing[middle];
            if (amount > 0 && second == null) {
                reached.addToAll(targets, links.begin(middle), links.end(middle), amount);
            } else if (amount > 0 && second != null) {
                for (int next = links.begin(middle); next < links.end(middle); next++) {
                    if (amount * second[next] > 0) {
                        reached.add(targets[next], amount * second[next]);
                    }
                }
            }
        }
    }

    /** The sum over the walks of three steps that do not use the pair's own link. */
    double threeSteps(Pair pair) {
        SparseVector reached = pair.spread(this);
        int link = pair.source.link;
        double overLink = link == End.UNLINKED ? 0 : first[link] * passing[pair.target.node];
        double sum = 0;
        for (int i = 0; i < pair.nearCount; i++) {
            int entry = pair.near[i];
            int middle = links.target(entry);
            sum += (reached.get(middle) - overLink * (second == null ? 1 : second[entry]))
                    * passing[middle]
                    * last[entry];
        }
        return sum;
    }
}
