package linkpred.feature;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.function.IntPredicate;
import linkpred.graph.Adjacency;
import linkpred.run.Job;

/**
 * Candidate generation: picks the targets that are worth a model's time. Several cheap rankings are interleaved, round
 * robin, so that each kind of graph is served by one of them, and the likelier targets come first.
 */
public final class Shortlist {
    private static final int LEAST_LENGTH = 30;
    private static final int LENGTH_ON_SMALL_GRAPHS = 100;
    private static final int PAIRS_ON_SMALL_GRAPHS = 1_500_000;
    private static final int LENGTH_PER_LINK = 2;

    private final Adjacency links;
    private final FeatureGraph graph;
    private final Job job;
    private final int leastLength;

    Shortlist(FeatureGraph graph, Job job) {
        this.links = graph.links();
        this.graph = graph;
        this.job = job;
        int linked = graph.input().history().graph().linkedNodeCount();
        leastLength = Math.clamp(PAIRS_ON_SMALL_GRAPHS / (linked + 1), LEAST_LENGTH, LENGTH_ON_SMALL_GRAPHS);
    }

    /** How many targets a source gets, if there are so many. */
    public int length(int source) {
        return leastLength + LENGTH_PER_LINK * links.degree(source);
    }

    /** How likely a node is to gain a link, up to a factor. */
    public double popularity(int node) {
        return Popularity.order(graph, job).keysOf(node)[0];
    }

    /** One thread's scratch space. */
    static final class Picker {
        private static final int NOT_PICKED = -1;

        private final FeatureContext context;
        private final List<CandidateGenerator> generators;
        private final Proposals proposals;
        private final IntList picked = new IntArrayList();
        private final Int2IntMap places = new Int2IntOpenHashMap(LENGTH_ON_SMALL_GRAPHS);

        Picker(List<Feature> features, FeatureContext context) {
            this.context = context;
            generators = Features.generators(features, context);
            proposals = new Proposals(context.job);
            places.defaultReturnValue(NOT_PICKED);
        }

        IntList pick(int source, int length, IntPredicate wants) {
            picked.forEach(places::remove);
            picked.clear();
            context.neighbourhood.centreOn(source);
            // Those whom evidence joins to the source come on top.
            Adjacency links = context.links;
            for (int entry = links.begin(source); entry < links.end(source); entry++) {
                if (wants.test(links.target(entry))) {
                    take(links.target(entry));
                }
            }
            proposals.start(length, wants);
            generators.forEach(generator -> generator.propose(source, proposals));
            List<IntList> rankings = proposals.rankings();
            for (int rank = 0, most = picked.size() + length; rank < length && picked.size() < most; rank++) {
                for (IntList ranking : rankings) {
                    if (rank < ranking.size()) {
                        take(ranking.getInt(rank));
                    }
                }
            }
            return picked;
        }

        private void take(int node) {
            if (places.putIfAbsent(node, picked.size()) == NOT_PICKED) {
                picked.add(node);
            }
        }

        /** A node's place on the last list, or −1. */
        int placeOf(int node) {
            return places.get(node);
        }
    }
}
