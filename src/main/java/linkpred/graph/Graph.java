package linkpred.graph;

import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * The one graph type. A scan of the store, a few nodes' surroundings and the visible side of a split all give it, so each
 * formula is written once. It never changes, and any thread may read it.
 */
public final class Graph {
    private static final String UNDIRECTED = "undirected";

    private final Nodes nodes;
    private final Adjacency out;
    private final Adjacency in;
    /** The known and blocked pairs, less those that {@link #linksAreKnown} covers. */
    final Adjacency excluded;
    /** With direction, each node's neighbours either way. */
    final int @Nullable [] degrees;

    private final boolean linksAreKnown;
    private final int linkedNodeCount;
    private final Derived derived = new Derived();
    private volatile boolean buildsUndirected;

    Graph(
            Nodes nodes,
            Adjacency out,
            Adjacency in,
            Adjacency excluded,
            int @Nullable [] degrees,
            boolean linksAreKnown,
            int linkedNodeCount) {
        this.linkedNodeCount = linkedNodeCount;
        this.nodes = nodes;
        this.out = out;
        this.in = in;
        this.excluded = excluded;
        this.degrees = degrees;
        this.linksAreKnown = linksAreKnown;
    }

    /** Merges relationships into links. The job holds the graph's memory. */
    public static Graph of(Nodes nodes, Relationships relationships, boolean directed, Job job) {
        int count = nodes.count();
        boolean weighted = relationships.weighted();
        boolean linksAreKnown = Role.allLinksPredicted(relationships.roles());
        Adjacency out = AdjacencyBuilder.build(count, weighted, links(relationships, true, !directed), job);
        Adjacency in = directed ? AdjacencyBuilder.build(count, weighted, links(relationships, false, true), job) : out;
        Adjacency excluded =
                linksAreKnown && !weighted && relationships.roles().stream().noneMatch(Role::blocks)
                        ? Adjacency.empty(count, job)
                        : AdjacencyBuilder.build(count, false, excluded(relationships, directed, linksAreKnown), job);
        int[] degrees = directed ? degrees(out, in, job) : null;
        return new Graph(
                nodes, out, in, excluded, degrees, linksAreKnown, countLinked(IntStream.range(0, count), out, in));
    }

    static int countLinked(IntStream nodes, Adjacency out, Adjacency in) {
        return (int) nodes.filter(node -> node < out.nodeCount() && out.degree(node) + in.degree(node) > 0)
                .count();
    }

    private static AdjacencyBuilder.Entries links(Relationships all, boolean forward, boolean backward) {
        return sink -> {
            for (int r = 0; r < all.size(); r++) {
                if (all.role(r).links() && all.weight(r) > 0) {
                    if (forward) {
                        sink.add(all.source(r), all.target(r), all.weight(r));
                    }
                    if (backward) {
                        sink.add(all.target(r), all.source(r), all.weight(r));
                    }
                }
            }
        };
    }

    private static AdjacencyBuilder.Entries excluded(Relationships all, boolean directed, boolean linksAreKnown) {

        return sink -> {
            for (int r = 0; r < all.size(); r++) {
                Role role = all.role(r);
                if (role.blocks() || (role.predicted() && (!linksAreKnown || all.weight(r) == 0))) {
                    sink.add(all.source(r), all.target(r), 1);
                    if (role.blocks() || !directed) {
                        sink.add(all.target(r), all.source(r), 1);
                    }
                }
            }
        };
    }

    static int[] degrees(Adjacency out, Adjacency in, Job job) {
        int[] degrees = job.ints(out.nodeCount());
        job.forEachOfMany(degrees.length, node -> degrees[node] = degreeEitherWay(out, in, node));
        return degrees;
    }

    static int degreeEitherWay(Adjacency out, Adjacency in, int node) {
        return out.degree(node) + in.degree(node) - Overlap.size(out, node, in, node);
    }

    public Nodes nodes() {
        return nodes;
    }

    public int nodeCount() {
        return nodes.count();
    }

    /** The nodes that have a link. Unlike {@link #nodeCount}, it is the same whichever isolated nodes a snapshot holds. */
    public int linkedNodeCount() {
        return linkedNodeCount;
    }

    public int linkCount() {
        return directed() ? out.entryCount() : out.entryCount() / 2;
    }

    public boolean directed() {
        return degrees != null;
    }

    public boolean weighted() {
        return out.weights() != null;
    }

    /** Each node's successors. Links of strength 0 are absent. */
    public Adjacency out() {
        return out;
    }

    /** Each node's predecessors. Without direction, the same as {@link #out}. */
    public Adjacency in() {
        return in;
    }

    /** The number of neighbours in either direction. */
    public int degree(int node) {
        return degrees == null ? out.degree(node) : degrees[node];
    }

    /** The sum of the weights in either direction. Without weights, the same as {@link #degree}. */
    public double strength(int node) {
        return directed() && weighted()
                ? out.strength(node) + in.strength(node)
                : directed() ? degree(node) : out.strength(node);
    }

    /** The links read without direction. With weights, the two directions add up. */
    public Adjacency undirected(Job job) {
        if (!directed()) {
            return out;
        }
        AdjacencyBuilder.Entries bothWays = sink -> {
            for (int node = 0; node < nodeCount(); node++) {
                for (int entry = out.begin(node); entry < out.end(node); entry++) {
                    sink.add(node, out.target(entry), out.weight(entry));
                    sink.add(out.target(entry), node, out.weight(entry));
                }
            }
        };
        return derived.get(UNDIRECTED, job, step -> {
            buildsUndirected = true;
            return AdjacencyBuilder.build(nodeCount(), weighted(), bothWays, step);
        });
    }

    /** Whether a patch should carry {@link #undirected} on. It waits for one that is being built, or each commit would start another. */
    boolean usesUndirected() {
        return buildsUndirected || derived.holds(UNDIRECTED);
    }

    void keepUndirected(Adjacency links, Job job) {
        derived.get(UNDIRECTED, job, _ -> links);
        derived.grew(links.bytes());
    }

    /** Gives each successor and each predecessor. One that is both comes twice. */
    public void forEachNeighbour(int node, IntConsumer action) {
        for (Adjacency links : directed() ? List.of(out, in) : List.of(out)) {
            for (int entry = links.begin(node); entry < links.end(node); entry++) {
                action.accept(links.target(entry));
            }
        }
    }

    /** How many z have source → z → target. */
    public int commonNeighbours(int source, int target) {
        return Overlap.size(out, source, in, target);
    }

    /** Whether every link is of a type to predict, so that no linked pair can be a candidate. */
    public boolean linksAreKnown() {
        return linksAreKnown;
    }

    /** Whether the pair is known or blocked. */
    public boolean isExcluded(int source, int target) {
        return (linksAreKnown && out.contains(source, target)) || isExcludedBesideLinks(source, target);
    }

    /** The same for a pair that {@link #linksAreKnown} does not cover. */
    public boolean isExcludedBesideLinks(int source, int target) {
        return excluded.entryCount() > 0 && excluded.contains(source, target);
    }

    /** Gives each target that {@link #isExcluded} to this source once. */
    public void forEachExcluded(int source, IntConsumer action) {
        for (int entry = out.begin(source); linksAreKnown && entry < out.end(source); entry++) {
            action.accept(out.target(entry));
        }
        for (int entry = excluded.begin(source); entry < excluded.end(source); entry++) {
            if (!linksAreKnown || !out.contains(source, excluded.target(entry))) {
                action.accept(excluded.target(entry));
            }
        }
    }

    public Derived derived() {
        return derived;
    }

    /** The size of the arrays, without what is {@link #derived}. */
    public long bytes() {
        long ofDirection = degrees == null ? 0 : in.bytes() + (long) Integer.BYTES * degrees.length;
        return nodes.bytes() + out.bytes() + excluded.bytes() + ofDirection;
    }
}
