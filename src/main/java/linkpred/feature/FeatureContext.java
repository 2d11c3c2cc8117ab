package linkpred.feature;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import linkpred.feature.cache.NodeCache;
import linkpred.feature.cache.Reads;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.linalg.SparseVector;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * What formulas are bound to, for one thread of one call: the graph, values of its nodes and links that are computed when they
 * are first read, and scratch space. Making one reads nothing of the graph.
 */
final class FeatureContext {
    private static final int BYTES_PER_CHARGE = 1 << 16;

    final FeatureGraph shared;
    final FeatureInput input;
    final Graph graph;
    /** Who is linked with whom, by any type and in either direction. */
    final Adjacency links;
    /** That of the source at hand. */
    final Neighbourhood neighbourhood;

    final Job job;
    private final NodeCache.Reader cache;
    private final Map<Object, Object> made = new HashMap<>();
    private final @Nullable SparseVector[] scratch = new SparseVector[2];
    private @Nullable IncidentRelationships incident;
    private double[] ones = {};
    private long uncharged;

    FeatureContext(FeatureGraph shared, Job job) {
        this.shared = shared;
        this.job = job;
        input = shared.input();
        graph = input.history().graph();
        links = shared.links();
        neighbourhood = new Neighbourhood(links, job);
        cache = shared.epoch().nodes().reader(this::charge);
        job.onClose(this::countWithGraph);
    }

    boolean timed() {
        return shared.clock() != null;
    }

    Clock clock() {
        return Objects.requireNonNull(shared.clock());
    }

    RoundedClock roundedClock() {
        return Objects.requireNonNull(shared.epoch().clock());
    }

    /** An object that this thread's formulas share. */
    @SuppressWarnings("unchecked") // Each name stands for one type.
    <T> T once(Object name, Supplier<T> make) {
        Object value = made.get(name);
        if (value == null) {
            value = make.get();
            made.put(name, value);
        }
        return (T) value;
    }

    /**
     * A number for each node that is kept with the graph, until a commit changes what it reads. All models share the cache,
     * so the name must stand for this one formula, and the formula must read no node property and nothing fitted.
     */
    CachedFeature cached(Object name, Reads reads, NodeFeature formula) {
        return new CachedFeature(formula, cache.numbers(name, reads, node -> formula.of(new Endpoint(links, node))));
    }

    /** The same for a number for each of a node's links, which reads {@link Reads#OWN_LINKS}. */
    EdgeValues edgeValues(Object name, IntFunction<double[]> formula) {
        return cache.rows(name, formula)::apply;
    }

    /** Valid until another node's are asked for. */
    IncidentRelationships relationshipsOf(int node) {
        if (incident == null) {
            incident = new IncidentRelationships(input, links, job);
        }
        return incident.of(node);
    }

    private void charge(long bytes) {
        uncharged += bytes;
        if (uncharged >= BYTES_PER_CHARGE) {
            job.reserve(uncharged);
            countWithGraph();
        }
    }

    private void countWithGraph() {
        shared.epoch().nodes().grew(uncharged);
        graph.derived().grew(uncharged);
        uncharged = 0;
    }

    /** The first or the second of two vectors, cleared. A formula or a generator may use it until it returns. */
    SparseVector scratch(int which) {
        SparseVector vector = scratch[which];
        vector = vector == null ? SparseVector.borrow(links.nodeCount(), job) : vector;
        scratch[which] = vector;
        vector.clear();
        return vector;
    }

    IntToDoubleFunction inverseDegree() {
        return node -> 1.0 / Math.max(1, links.degree(node));
    }

    IntToDoubleFunction inverseRootOfDegree() {
        return node -> 1 / Math.sqrt(Math.max(1, links.degree(node)));
    }

    /** 1 for every link. */
    EdgeValues unweighted() {
        return node -> {
            if (ones.length < links.degree(node)) {
                ones = job.grow(ones, links.degree(node));
                Arrays.fill(ones, 1);
            }
            return ones;
        };
    }

    /** The weights as the measures read them: 0 against the arrow. */
    EdgeValues weights() {
        if (!graph.directed() && !graph.weighted()) {
            return unweighted();
        }
        EdgeValues out = edgeValues("weights out", node -> weightsIn(graph.out(), node));
        return graph.directed()
                ? EdgeValues.directed(out, edgeValues("weights in", node -> weightsIn(graph.in(), node)))
                : out;
    }

    private double[] weightsIn(Adjacency arrows, int node) {
        double[] weights = new double[links.degree(node)];
        for (int arrow = arrows.begin(node), link = 0; arrow < arrows.end(node); link++) {
            if (links.target(links.begin(node) + link) == arrows.target(arrow)) {
                weights[link] = arrows.weight(arrow++);
            }
        }
        return weights;
    }

    /** The sum of each node's values. The name is that of the sum. */
    CachedFeature sumOf(Object name, EdgeValues values) {
        return cached(name, Reads.OWN_LINKS, end -> end.sum(values));
    }
}
