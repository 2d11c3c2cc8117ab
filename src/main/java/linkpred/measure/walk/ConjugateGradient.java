package linkpred.measure.walk;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.function.IntConsumer;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.measure.walk.DiffusionOperator.Waiting;
import linkpred.run.Job;

/**
 * Passes amounts along all links at once. A step is one product with the {@link PackedLinks} and one move of the
 * {@link StepVectors}, and sums are kept by block, so threads do not change them. Without direction a spread is
 * symmetric when each node is weighed by its share, and the steps are conjugate gradients in the form of Chronopoulos
 * and Gear (1989). With direction each step passes on what waits, and leaps to the end of the geometric series whenever
 * what waits has stopped changing its shape.
 */
public final class ConjugateGradient {
    /** A leap is taken if it promises to leave at most this share of what waits. */
    private static final double LEFT_BY_LEAP = 0.2;

    /** What the steps keep track of. Each takes in those before it, and makes a step dearer. */
    public enum Tracking {
        /** What waits, and its {@link Waiting#length}. */
        WAITING,
        /** What each node has passed on. */
        PASSED,
        /** The other sizes of what waits. */
        ALL_SIZES
    }

    private final boolean directed;

    private final PackedLinks links;
    private final ParallelProduct team;
    private final StepVectors vectors;
    private final FirstProduct first;
    private final Waiting[] sizes;

    private Tracking tracking = Tracking.WAITING;
    /** What waits is counted in units of what waited at first, so that its squares stay in range. */
    private double unit = 1;

    private double squares;
    private double squaresBefore;
    private double curvature;
    private double stride;
    private boolean leaps;

    /** Amounts go along the graph's links or against them. The shares, by node, must be kept with the graph. */
    public ConjugateGradient(Graph graph, Adjacency along, double[] nodeShares, Job job) {
        directed = graph.directed();

        links = PackedLinks.of(graph, along == graph.out() ? graph.in() : graph.out(), job);
        team = new ParallelProduct(links, job);
        double[] shares = graph.derived()
                .get(List.of(links, nodeShares), job, step -> links.arrange(node -> nodeShares[node], step));
        vectors = new StepVectors(links, shares, job);
        first = new FirstProduct(along, links);
        sizes = new Waiting[Positions.BLOCKS];
    }

    /** Runs a task that takes steps, with the free threads at hand. */
    public void support(Runnable task) {
        team.support(task);
    }

    /** Begins with nothing. What is then {@link #set} to wait should have about this {@link Waiting#length}. */
    public void start(double length, Tracking wanted) {
        tracking = wanted;
        team.forEachBlock(block -> vectors.clear(block, wanted));
        first.clear();

        curvature = 0;
        stride = 1;
        leaps = true;
        unit = length;
        squares = 0;
        squaresBefore = Double.POSITIVE_INFINITY;
    }

    /** At most once for each node, before the first step. */
    public void set(int node, double passedOn, double waits) {
        squares += vectors.set(links.position(node), passedOn, waits / unit);
        if (waits != 0) {
            first.add(node);
        }
    }

    /**
     * Passes on a multiple of a new direction, the stride. That is about 1 unless the spread is slow to settle.
     *
     * @return false, and no more steps may follow, if nothing waits or the stride would be longer than this
     */
    public boolean step(double longestStride) {
        if (squares == 0) {
            return false;
        }
        double kept = directed ? 0 : squares / squaresBefore;
        double form = first.isDue()
                ? first.multiply(vectors.carried, vectors.change)
                : team.multiply(vectors.carried, kept, vectors.change);
        curvature = squares - form - kept * kept * curvature;
        stride = !directed || isWorthLeaping() ? squares / curvature : 1;
        if (!(stride > 0 && stride <= longestStride)) {
            return false;
        }
        team.forEachBlock(block -> sizes[block] = vectors.move(block, kept, stride, unit, tracking));
        squaresBefore = squares;
        squares = 0;
        for (Waiting part : sizes) {
            squares += part.length() * part.length();
        }
        return true;
    }

    /** The last plain step tells how much a step shrinks what waits, and this one how much of it stays in place. */
    private boolean isWorthLeaping() {
        if (stride != 1) {
            leaps &= squares < squaresBefore;
            return false;
        }
        double staying = 1 - curvature / squares;
        double straying = Math.sqrt(Math.abs(squares / squaresBefore - staying * staying));
        return leaps && staying > LEFT_BY_LEAP && straying < LEFT_BY_LEAP * (1 - staying);
    }

    /** Of what waits after a step. A size that is not tracked is infinite. */
    Waiting size() {
        double largest = 0;
        double sum = 0;
        for (Waiting part : sizes) {
            largest = Math.max(largest, part.largest());
            sum += part.sum();
        }
        return new Waiting(unit * largest, unit * Math.sqrt(squares), unit * sum);
    }

    /**
     * What the last step added to the energy: the sum of each node's first amount, its share and what it has passed on.
     */
    public double gain() {
        return unit * unit * squaresBefore * stride;
    }

    public double stride() {
        return stride;
    }

    /** The squared {@link Waiting#length}. */
    public double squares() {
        return unit * unit * squares;
    }

    /** What the last step multiplied the {@link #squares} by. */
    public double shrinking() {
        return squares / squaresBefore;
    }

    /** Whether nothing waits that matters. */
    boolean isLostInRounding() {
        return vectors.isLostInRounding(unit);
    }

    public double passed(int node) {
        return vectors.passed[links.position(node)];
    }

    public double waiting(int node) {
        return unit * vectors.waiting[links.position(node)];
    }

    /** Visits the nodes whose amount is at least this, which is above 0. */
    void forEachFrom(double least, IntConsumer visitor) {
        // Each thread looks through its own blocks: to read another's would take them out of its cache.
        IntList[] found = new IntList[Positions.BLOCKS];
        team.forEachBlock(block -> found[block] = vectors.nodesFrom(block, least, unit));
        for (IntList nodes : found) {
            nodes.forEach(visitor);
        }
    }
}
