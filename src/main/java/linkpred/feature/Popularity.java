package linkpred.feature;

import java.util.function.IntToDoubleFunction;
import linkpred.feature.cache.SortedIndex;
import linkpred.graph.Adjacency;
import linkpred.run.Job;

/** Proposes the nodes with the highest degree or, with time, the most recent contacts. It serves a source with no links too. */
final class Popularity implements CandidateGenerator {
    private static final double PER_LINK = 0.01;
    private static final int SHARE_OF_PLACES = 4;

    /** The most popular nodes may all be of a kind that is not wanted, such as cities. So many are passed over. */
    private static final int LEAST_LOOKS = 1 << 14;

    private final FeatureContext context;

    Popularity(FeatureContext context) {
        this.context = context;
    }

    /** How likely each node is to gain a link, up to a factor. */
    static IntToDoubleFunction of(FeatureContext context) {
        Adjacency links = context.links;
        if (!context.timed()) {
            return node -> (1 + PER_LINK) * links.degree(node);
        }
        CachedFeature activity = TemporalFeatures.activity(context);
        return node -> activity.of(node) + PER_LINK * links.degree(node);
    }

    /** All nodes, each with its popularity as its one key. */
    static SortedIndex order(FeatureGraph graph, Job job) {
        return graph.cache().get(graph.epoch().popularity(), step -> keys(new FeatureContext(graph, step)), job);
    }

    private static SortedIndex.Keys keys(FeatureContext context) {
        IntToDoubleFunction popularity = of(context);
        return node -> new double[] {popularity.applyAsDouble(node)};
    }

    @Override
    public void propose(int source, Proposals proposals) {
        SortedIndex order = order(context.shared, context.job);
        int[] missing = {proposals.places() / SHARE_OF_PLACES + 1};
        order.forEachWhile(0, (int) Math.min(order.size(), Math.max(LEAST_LOOKS, proposals.entryBudget())), node -> {
            if (proposals.wants(node)) {
                proposals.offer(node, missing[0]--);
            }
            return missing[0] > 0;
        });
        proposals.submit();
    }
}
