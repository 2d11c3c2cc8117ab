package linkpred.feature;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.IdentityHashMap;
import java.util.function.Supplier;
import linkpred.graph.Adjacency;
import linkpred.linalg.Components;
import linkpred.linalg.SparseVector;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * One thread's view of the pair at hand, which formulas read. A source's surroundings are marked once; a target then costs
 * one pass over its row, which finds the common neighbours and the ends of all walks of three steps. The link between the
 * two, if there is one, is left out of everything, so a known pair looks as it would if it were still to be found.
 */
final class Pair {
    private static final byte NEAR = 1;
    private static final byte NEIGHBOUR = 3;

    final End source;
    final End target;
    /** The ends in an order that does not depend on which was the source, unless the graph has direction. */
    End first;

    End second;
    /** For each common neighbour, its entry in the source's row and in the target's. */
    int[] fromSource = {};

    int[] fromTarget = {};
    int commonCount;
    /** The target's entries for nodes within two steps of the source. */
    int[] near = {};

    int nearCount;
    /** All the targets that are being described for this source, and this one's place among them. */
    IntList targets = new IntArrayList();

    int position;
    final Job job;

    private final Adjacency links;
    private final boolean directed;
    private final FeatureInput facts;
    private final NodeFeature standing;
    private final Steps everywhere;
    private final byte[] marks;
    /** For each neighbour of the source, its entry plus 1. */
    private final SparseVector entries;

    private final IdentityHashMap<Steps, SparseVector> spreads = new IdentityHashMap<>();
    private final IdentityHashMap<Object, double[]> ofTargets = new IdentityHashMap<>();
    private @Nullable PairDistance gap;
    private boolean gapIsKnown;
    private boolean started;

    /** @param everywhere steps that reach every node that any steps reach */
    Pair(Adjacency links, FeatureInput facts, NodeFeature standing, Steps everywhere, Job job) {
        this.links = links;
        this.facts = facts;
        this.directed = facts.history().graph().directed();
        this.standing = standing;
        this.everywhere = everywhere;
        this.job = job;
        marks = new byte[job.reserveArray(links.nodeCount(), Byte.BYTES)];
        entries = SparseVector.borrow(links.nodeCount(), job);
        source = new End(links, 0);
        target = new End(links, 0);
        first = source;
        second = target;
    }

    void from(int node) {
        if (started && node == source.node) {
            return;
        }
        if (started) {
            mark((byte) 0, (byte) 0);
        }
        started = true;
        spreads.values().forEach(SparseVector::clear);
        source.node = node;
        mark(NEAR, NEIGHBOUR);
        entries.clear();
        for (int entry = links.begin(node); entry < links.end(node); entry++) {
            entries.add(links.target(entry), entry + 1.0);
        }
    }

    private void mark(byte twoSteps, byte oneStep) {
        SparseVector reached = spread(everywhere);
        for (int i = 0; i < reached.size(); i++) {
            marks[reached.node(i)] = twoSteps;
        }
        for (int entry = links.begin(source.node); entry < links.end(source.node); entry++) {
            marks[links.target(entry)] = oneStep;
        }
        marks[source.node] = 0;
    }

    void towards(IntList all) {
        targets = all;
        ofTargets.clear();
    }

    void select(int place) {
        position = place;
        target.node = targets.getInt(place);
        boolean linked = marks[target.node] == NEIGHBOUR;
        source.link = linked ? links.find(source.node, target.node) : End.UNLINKED;
        target.link = linked ? links.find(target.node, source.node) : End.UNLINKED;
        findNear();
        findCommon();
        source.lostTriangles = linked ? commonCount : 0;
        target.lostTriangles = source.lostTriangles;
        boolean inOrder = directed || sourceComesFirst();
        first = inOrder ? source : target;
        second = inOrder ? target : source;
        gapIsKnown = false;
    }

    private boolean sourceComesFirst() {
        if (facts.side(source.node) != facts.side(target.node)) {
            return facts.side(source.node) > facts.side(target.node);
        }
        double lead = standing.of(target) - standing.of(source);
        return lead == 0 ? source.node < target.node : lead > 0;
    }

    private void findNear() {
        int degree = links.degree(target.node);
        if (degree > near.length) {
            near = job.ints(2L * degree);
            fromSource = job.ints(near.length);
            fromTarget = job.ints(near.length);
        }
        int[] nodes = links.targets();
        int count = 0;
        for (int entry = links.begin(target.node), end = links.end(target.node); entry < end; entry++) {
            near[count] = entry;
            count += marks[nodes[entry]] & NEAR;
        }
        nearCount = count;
    }

    private void findCommon() {
        int[] nodes = links.targets();
        int count = 0;
        for (int i = 0; i < nearCount; i++) {
            fromTarget[count] = near[i];
            count += marks[nodes[near[i]]] >> 1;
        }
        commonCount = count;
        for (int i = 0; i < count; i++) {
            fromSource[i] = (int) entries.get(nodes[fromTarget[i]]) - 1;
        }
    }

    /** The common neighbour at this place. */
    int common(int place) {
        return links.target(fromTarget[place]);
    }

    /** The walks of two steps from the source. */
    SparseVector spread(Steps steps) {
        SparseVector reached = spreads.get(steps);
        if (reached == null) {
            reached = SparseVector.borrow(marks.length, job);
            spreads.put(steps, reached);
        }
        if (reached.size() == 0) {
            steps.spread(source.node, reached);
        }
        return reached;
    }

    /** This pair's value, of a feature that is worked out for all the targets at once. */
    double amongTargets(Object feature, Supplier<double[]> values) {
        return ofTargets.computeIfAbsent(feature, absent -> values.get())[position];
    }

    /** How far apart the ends are. */
    PairDistance gap(Components components) {
        if (gap == null) {
            gap = new PairDistance(links, components, everywhere, job);
        }
        if (!gapIsKnown) {
            gap.measure(this);
            gapIsKnown = true;
        }
        return gap;
    }
}
