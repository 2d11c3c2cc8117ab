package linkpred.feature;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.graph.Relationships;
import linkpred.run.Job;

/**
 * Builds the arrays that features read, each when the first feature asks for it. It serves one thread, and only while
 * features are being prepared: they keep the arrays and not this. The job holds the memory.
 */
final class FeatureArrays {

    final FeatureInput facts;
    final Graph graph;
    final Relationships relationships;
    /** Who is linked with whom, by any type and in either direction. */
    final Adjacency links;

    final Job job;

    private final Map<Object, Object> built = new HashMap<>();

    FeatureArrays(FeatureInput facts, Job job) {
        this.facts = facts;
        this.job = job;
        graph = facts.history().graph();
        relationships = facts.history().relationships();
        links = graph.undirected(job);
    }

    @SuppressWarnings("unchecked") // Each key stands for one type.
    <T> T once(Object key, Supplier<T> build) {
        Object value = built.get(key);
        if (value == null) {
            value = build.get();
            built.put(key, value);
        }
        return (T) value;
    }

    double[] byNode(IntToDoubleFunction value) {
        double[] values = job.doubles(graph.nodeCount());
        job.forEachOfMany(values.length, node -> values[node] = value.applyAsDouble(node));
        return values;
    }

    /** Each node's degree to a power, for weighing the nodes that a walk passes. */
    double[] degreesTo(double power) {
        return once(power, () -> byNode(node -> StrictMath.pow(Math.max(1, links.degree(node)), power)));
    }

    /** 1 for every link. */
    EdgeValues plain() {
        return once("plain", () -> {
            double[] ones = EdgeValues.blank(links, job);
            Arrays.fill(ones, 1);
            return EdgeValues.bothWays(ones);
        });
    }

    /** The weights as the measures read them: 0 against the arrow. */
    EdgeValues weights() {
        if (!graph.directed()) {
            double[] weights = links.weights();
            return weights == null ? plain() : EdgeValues.bothWays(weights);
        }
        return once("weights", () -> new EdgeValues(copyOf(graph.out()), copyOf(graph.in())));
    }

    private double[] copyOf(Adjacency arrows) {
        double[] weights = EdgeValues.blank(links, job);
        job.forEachOfMany(links.nodeCount(), node -> {
            for (int arrow = arrows.begin(node); arrow < arrows.end(node); arrow++) {
                weights[links.find(node, arrows.target(arrow))] = arrows.weight(arrow);
            }
        });
        return weights;
    }

    /** How many relationships of this type each link has. */
    EdgeValues ofType(String type) {
        return once("type " + type, () -> {
            double[] along = EdgeValues.blank(links, job);
            double[] against = graph.directed() ? EdgeValues.blank(links, job) : along;
            forEachRelationship(r -> relationships.role(r).type().equals(type), (r, forward, backward) -> {
                along[forward]++;
                against[backward]++;
            });
            return new EdgeValues(along, against);
        });
    }

    boolean isPredicted(String type) {
        return relationships.roles().stream()
                .anyMatch(role -> role.predicted() && role.type().equals(type));
    }

    /** Takes a relationship with its link's entries, in the row of its source and in that of its target. */
    @FunctionalInterface
    interface Placed {
        void accept(int relationship, int forward, int backward);
    }

    /** Gives those that pass and make a link. They come in no fixed order, so only exact sums may be kept. */
    void forEachRelationship(IntPredicate passes, Placed action) {
        int[] entries = once("entries", this::entries);
        for (int r = 0; r < relationships.size(); r++) {
            job.checkAt(r);
            if (entries[2 * r] >= 0 && passes.test(r)) {
                action.accept(r, entries[2 * r], entries[2 * r + 1]);
            }
        }
    }

    private int[] entries() {
        int[] entries = job.ints(2L * relationships.size());
        job.forEachOfMany(relationships.size(), r -> {
            boolean makesLink = relationships.role(r).links() && relationships.weight(r) > 0;
            entries[2 * r] = makesLink ? links.find(relationships.source(r), relationships.target(r)) : -1;
            entries[2 * r + 1] = links.find(relationships.target(r), relationships.source(r));
        });
        return entries;
    }
}
