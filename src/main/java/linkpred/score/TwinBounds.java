package linkpred.score;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.function.Function;
import java.util.function.IntPredicate;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.graph.NodeSet;
import linkpred.graph.SameLinks;
import linkpred.graph.TypeConstraints;
import linkpred.run.Job;

/**
 * Nodes with the very same links have the same best score. Where they are many, as the leaves of a star are, one row gives
 * them all an exact bound, and only an exact bound lets a top-n stop within their run of ties.
 */
public final class TwinBounds {
    private static final int MANY = 1024;
    private static final int BYTES_PER_NODE = 40;

    private TwinBounds() {}

    /** Lowers the bounds of a scorer's search, whose rows these kernels fill. */
    public static void tighten(double[] bounds, Scorer scorer, Function<Job, Kernel> kernels, Job job) {
        tighten(bounds, scorer, kernels, TypeConstraints.NONE, job);
    }

    /** The same, to the best pairs that the constraints allow. Returns whether there were such twins. */
    public static boolean tighten(
            double[] bounds, Scorer scorer, Function<Job, Kernel> kernels, TypeConstraints constraints, Job job) {
        Graph graph = scorer.graph();
        try (Job step = job.step()) {
            IntList nearHubs = new IntArrayList();
            for (int node = 0; node < bounds.length; node++) {
                if (bounds[node] > scorer.noEvidence() && isNextToHubs(graph, node)) {
                    nearHubs.add(node);
                }
            }
            step.reserve((long) BYTES_PER_NODE * nearHubs.size());
            Long2IntOpenHashMap counts = new Long2IntOpenHashMap();
            nearHubs.forEach(node -> counts.addTo(SameLinks.hash(graph, node) + constraints.classOf(node), 1));
            Long2ObjectMap<Best> firsts = new Long2ObjectOpenHashMap<>();
            Kernel kernel = null;
            for (int i = 0; i < nearHubs.size(); i++) {
                int node = nearHubs.getInt(i);
                long hash = SameLinks.hash(graph, node) + constraints.classOf(node);
                if (counts.get(hash) < MANY) {
                    continue;
                }
                Best first = firsts.get(hash);
                if (first == null) {
                    first = new Best(scorer, constraints, node);
                    kernel = kernel == null ? kernels.apply(step) : kernel;
                    kernel.fill(first);
                    firsts.put(hash, first);
                }
                if (SameLinks.test(graph, first.source, node)) {
                    bounds[node] = Math.min(bounds[node], first.best);
                }
            }
            return !firsts.isEmpty();
        }
    }

    private static boolean isNextToHubs(Graph graph, int node) {
        Adjacency links = graph.out().degree(node) > 0 ? graph.out() : graph.in();
        return links.degree(node) > 0
                && graph.degree(links.target(links.begin(node))) >= MANY
                && graph.degree(links.target(links.end(node) - 1)) >= MANY;
    }

    /** Keeps the best score, with anyone whom the links themselves do not rule out. */
    private static final class Best implements Collector {
        private final Graph graph;
        private final Adjacency known;
        private final IntPredicate allowed;
        private final int source;
        private double best;

        Best(Scorer scorer, TypeConstraints constraints, int source) {
            this.allowed = scorer.searchesByTarget()
                    ? other -> constraints.allows(/* source= */ other, /* target= */ source)
                    : other -> constraints.allows(source, other);
            this.graph = scorer.graph();
            this.known = scorer.searchesByTarget() ? graph.in() : graph.out();
            this.source = source;
            this.best = scorer.noEvidence();
        }

        @Override
        public int source() {
            return source;
        }

        @Override
        public double floor() {
            return best;
        }

        @Override
        public int limit() {
            return 1;
        }

        @Override
        public NodeSet targets() {
            return NodeSet.all(graph);
        }

        @Override
        public boolean wants(int target) {
            return target != source
                    && allowed.test(target)
                    && !(graph.linksAreKnown() && known.contains(source, target));
        }

        @Override
        public boolean admits(int target, double score) {
            return score > best;
        }

        @Override
        public boolean offer(int target, double score, int tie) {
            if (score <= best) {
                return false;
            }
            best = wants(target) ? score : best;
            return true;
        }
    }
}
