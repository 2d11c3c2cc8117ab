package linkpred.measure.hitting;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.graph.Nodes;
import linkpred.graph.Order;
import linkpred.linalg.Components;
import linkpred.run.Job;
import linkpred.score.PairValue;

/**
 * The hitting times of one target along the arrows. They are finite only from the nodes whose walks hit it almost
 * surely. Two searches against the arrows find those, and only they enter the {@link AbsorbingChain}.
 */
final class DirectedColumn implements PairValue {
    private static final int UNSURE = -2;

    private final Graph graph;
    private final Components components;
    private final Job job;
    /** A sure node's index in the steps. */
    private final int[] numbers;
    /** The target and all that can reach it, the nearest first. */
    private final IntArrayList reaching = new IntArrayList();

    private final IntArrayList dropped = new IntArrayList();
    private int target = Nodes.ABSENT;
    private int[] sure = {};
    private double[] steps = {};

    DirectedColumn(Graph graph, Components components, Job job) {
        this.graph = graph;
        this.components = components;
        this.job = job;
        numbers = job.ints(graph.nodeCount());
        job.reserve((long) graph.nodeCount() * (4 * Integer.BYTES + Double.BYTES));
        Arrays.fill(numbers, UNSURE);
    }

    @Override
    public double of(int source, int end) {
        sources(end);
        return numbers[source] < 0 ? Double.POSITIVE_INFINITY : steps[numbers[source]];
    }

    /** The nodes whose walks are sure to arrive. */
    int[] sources(int end) {
        if (end != target) {
            job.check();
            reaching.forEach(node -> numbers[node] = UNSURE);
            findReaching(end);
            dropUnsure(end);
            solve();
            target = end;
        }
        return sure;
    }

    private void findReaching(int end) {
        Adjacency in = graph.in();
        reaching.clear();
        reaching.add(end);
        numbers[end] = AbsorbingChain.ABSORBING;
        for (int i = 0; i < reaching.size(); i++) {
            for (int entry = in.begin(reaching.getInt(i)); entry < in.end(reaching.getInt(i)); entry++) {
                if (numbers[in.target(entry)] == UNSURE) {
                    numbers[in.target(entry)] = 0;
                    reaching.add(in.target(entry));
                }
            }
        }
    }

    /** A node is unsure if one of its successors is. */
    private void dropUnsure(int end) {
        Adjacency out = graph.out();
        Adjacency in = graph.in();
        for (int i = 0; i < reaching.size(); i++) {
            int node = reaching.getInt(i);
            for (int entry = out.begin(node); node != end && numbers[node] == 0 && entry < out.end(node); entry++) {
                if (numbers[out.target(entry)] == UNSURE) {
                    drop(node);
                }
            }
        }
        while (!dropped.isEmpty()) {
            int node = dropped.popInt();
            for (int entry = in.begin(node); entry < in.end(node); entry++) {
                if (numbers[in.target(entry)] == 0) {
                    drop(in.target(entry));
                }
            }
        }
    }

    private void drop(int node) {
        numbers[node] = UNSURE;
        dropped.add(node);
    }

    private void solve() {
        sure = reaching.intStream().filter(node -> numbers[node] == 0).toArray();
        try (Job step = job.step()) {
            Order.sortFalling(sure, node -> -components.containing(node), step);
            for (int i = 0; i < sure.length; i++) {
                numbers[sure[i]] = i;
            }
            steps = new AbsorbingChain(graph.out(), sure, node -> numbers[node], step).steps();
        }
    }
}
