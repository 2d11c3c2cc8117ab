package linkpred.measure.solve;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.measure.solve.Spread.Waiting;
import linkpred.run.Job;

/**
 * Passes amounts along all links at once. A step is one product with the {@link PackedLinks} and one loop over the nodes, and sums
 * are kept by block, so threads do not change them. Without direction a spread is symmetric when each node is weighed by its share,
 * and the steps are conjugate gradients in the form of Chronopoulos and Gear (1989). With direction each step passes on what waits,
 * and leaps to the end of the geometric series whenever what waits has stopped changing its shape.
 */
public final class Gradients {
    /** A leap is taken if it promises to leave at most this share of what waits. */
    private static final double LEFT_BY_LEAP = 0.2;
    /** Sending along this fraction of the links takes as long as a product. */
    private static final int SENDING_DIVISOR = 12;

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
    private final Adjacency along;
    private final PackedLinks links;
    private final Team team;
    private final double[] shares;
    private final double[] passed;
    /** From here on, vectors count in units of what waited at first, so that their squares stay in range. */
    private final double[] waiting;
    /** What a link of weight 1 would carry of what waits. */
    private final double[] carried;
    /** What each node passes on in this step, up to the stride, and what that adds to what waits. */
    private final double[] direction;

    private final double[] change;
    private final Waiting[] sizes;

    private Tracking tracking = Tracking.WAITING;
    /** The nodes at which anything waits before the first step, while their links are few. */
    private final IntList first = new IntArrayList();

    private double firstCost;
    private double unit = 1;
    private double squares;
    private double squaresBefore;
    private double curvature;
    private double stride;
    private boolean leaps;

    /** Amounts go along the graph's links or against them. The shares, by node, must be kept with the graph. */
    public Gradients(Graph graph, Adjacency along, double[] nodeShares, Job job) {
        directed = graph.directed();
        this.along = along;
        links = PackedLinks.of(graph, graph.opposite(along), job);
        team = new Team(links, job);
        shares = graph.derived()
                .get(List.of(links, nodeShares), job, step -> links.arrange(node -> nodeShares[node], step));
        passed = Vectors.borrowUsed(links.size(), job);
        waiting = Vectors.borrowUsed(links.size(), job);
        carried = Vectors.borrowUsed(links.size(), job);
        direction = Vectors.borrowUsed(links.size(), job);
        change = Vectors.borrowUsed(links.size(), job);
        sizes = new Waiting[Positions.BLOCKS];
    }

    /** Runs a task that takes steps, with the free threads at hand. */
    public void support(Runnable task) {
        team.support(task);
    }

    /** Begins with nothing. What is then {@link #set} to wait should have about this {@link Waiting#length}. */
    public void start(double length, Tracking wanted) {
        tracking = wanted;
        List<double[]> vectors = wanted == Tracking.WAITING
                ? List.of(waiting, carried, change)
                : List.of(waiting, carried, change, passed, direction);
        team.forEachBlock(block -> {
            for (double[] vector : vectors) {
                Arrays.fill(vector, links.begin(block), links.begin(block + 1), 0);
            }
        });
        first.clear();
        firstCost = 0;
        curvature = 0;
        stride = 1;
        leaps = true;
        unit = length;
        squares = 0;
        squaresBefore = Double.POSITIVE_INFINITY;
    }

    /** At most once for each node, before the first step. */
    public void set(int node, double passedOn, double waits) {
        int position = links.position(node);
        passed[position] = passedOn;
        waiting[position] = waits / unit;
        double sent = waiting[position] * shares[position];
        carried[position] = sent;
        squares += waiting[position] * sent;
        if (sent != 0 && firstCost <= mostFirstCost()) {
            firstCost += along.degree(node);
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
        double form = firstCost <= mostFirstCost() ? sendFirst() : team.multiply(carried, kept, change);
        firstCost = Double.POSITIVE_INFINITY;
        curvature = squares - form - kept * kept * curvature;
        stride = !directed || isWorthLeaping() ? squares / curvature : 1;
        if (!(stride > 0 && stride <= longestStride)) {
            return false;
        }
        team.forEachBlock(block -> move(block, kept, stride));
        squaresBefore = squares;
        squares = 0;
        for (Waiting part : sizes) {
            squares += part.length() * part.length();
        }
        return true;
    }

    private double mostFirstCost() {
        return links.passCost() / SENDING_DIVISOR;
    }

    /** The first product, while few nodes have anything to send. */
    private double sendFirst() {
        for (int i = 0; i < first.size(); i++) {
            int node = first.getInt(i);
            double sent = carried[links.position(node)];
            for (int entry = along.begin(node), end = along.end(node); entry < end; entry++) {
                change[links.position(along.target(entry))] += sent * along.weight(entry);
            }
        }
        double form = 0;
        for (int i = 0; i < first.size(); i++) {
            int position = links.position(first.getInt(i));
            form += carried[position] * change[position];
        }
        return form;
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

    /** The loops are apart so that the compiler turns the first two into vector instructions. */
    private void move(int block, double kept, double by) {
        int from = links.begin(block);
        int to = links.begin(block + 1);
        if (tracking != Tracking.WAITING) {
            passOn(from, to, kept, unit * by);
        }
        receive(from, to, by);
        double length = Math.sqrt(sumOfSquares(from, to));
        sizes[block] = tracking == Tracking.ALL_SIZES
                ? allSizes(from, to, length)
                : new Waiting(Double.POSITIVE_INFINITY, length, Double.POSITIVE_INFINITY);
    }

    private void passOn(int from, int to, double kept, double by) {
        for (int i = from; i < to; i++) {
            double passes = waiting[i] + kept * direction[i];
            direction[i] = passes;
            passed[i] += by * passes;
        }
    }

    private void receive(int from, int to, double by) {
        for (int i = from; i < to; i++) {
            double changes = change[i] - waiting[i];
            double waits = waiting[i] + by * changes;
            change[i] = changes;
            waiting[i] = waits;
            carried[i] = waits * shares[i];
        }
    }

    private double sumOfSquares(int from, int to) {
        double even = 0;
        double odd = 0;
        for (int i = from; i < to; i += 4) {
            even += waiting[i] * carried[i] + waiting[i + 2] * carried[i + 2];
            odd += waiting[i + 1] * carried[i + 1] + waiting[i + 3] * carried[i + 3];
        }
        return even + odd;
    }

    private Waiting allSizes(int from, int to, double length) {
        double largest = 0;
        double sum = 0;
        for (int i = from; i < to; i++) {
            if (Math.abs(carried[i]) > largest) {
                largest = Math.abs(carried[i]);
            }
            sum += Math.abs(waiting[i]);
        }
        return new Waiting(largest, length, sum);
    }

    /** What the last step added to the energy: the sum of each node's first amount, its share and what it has passed on. */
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
        for (int i = 0; i < shares.length; i++) {
            if (Push.matters(unit * waiting[i], passed[i])) {
                return false;
            }
        }
        return true;
    }

    public double passed(int node) {
        return passed[links.position(node)];
    }

    public double waiting(int node) {
        return unit * waiting[links.position(node)];
    }

    /** Visits the nodes whose amount is at least this, which is above 0. */
    void forEachFrom(double least, IntConsumer visitor) {
        // Each thread looks through its own blocks: to read another's would take them out of its cache.
        IntList[] found = new IntList[Positions.BLOCKS];
        team.forEachBlock(block -> {
            IntList nodes = new IntArrayList();
            int end = links.begin(block + 1);
            for (int i = next(links.begin(block), end, least); i < end; i = next(i + 1, end, least)) {
                nodes.add(links.node(i));
            }
            found[block] = nodes;
        });
        for (IntList nodes : found) {
            nodes.forEach(visitor);
        }
    }

    /** A loop without calls, which compiles to far quicker code. */
    private int next(int from, int to, double least) {
        for (int i = from; i < to; i++) {
            if (passed[i] + unit * waiting[i] >= least) {
                return i;
            }
        }
        return to;
    }
}
