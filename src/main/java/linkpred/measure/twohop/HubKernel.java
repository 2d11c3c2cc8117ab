package linkpred.measure.twohop;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.linalg.SparseVector;
import linkpred.run.Job;
import linkpred.score.Collector;
import linkpred.score.Kernel;
import linkpred.score.ScoredPairs;
import linkpred.score.TopKSelector;
import org.jspecify.annotations.Nullable;

/**
 * The best k for sources that reach nearly all their targets through hubs, such as a tenant or a country. To walk a hub's
 * list for each of its neighbours is quadratic. But sources with the same hubs rank alike all targets that they reach through
 * those alone, so the head of that ranking is kept, as the champion lists of a search engine are (Manning, Raghavan and
 * Schütze, 2008). Another common neighbour only raises a score. So the best k are exactly among the first k wanted
 * champions and the few targets that the source's other links reach. All other rows go to another kernel.
 */
final class HubKernel implements Kernel {
    private static final int LEAST_HUB_DEGREE = 512;
    /** To score one pair takes about as long as this many steps of a walk, for each link of its source. */
    private static final int STEPS_PER_MERGED_LINK = 8;
    /** Beside those, a pair costs as much as this many links. */
    private static final int LINKS_PER_PAIR = 8;

    private static final int GROWTH = 4;
    private static final int BYTES_PER_KEY = 256;
    private static final long MOST_BYTES = 1 << 22;
    private static final Champions SEEN_ONCE = new Champions(new int[0], false);

    /** All of a source that a score through its hubs depends on. */
    private record HubLinks(IntList hubs, DoubleList weights, double sourceSize) {}

    /** The best targets first, and whether they are all that the hubs reach. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Champions(int[] targets, boolean complete) {}

    private final TwoHopScorer scorer;
    private final Graph graph;
    private final Adjacency out;
    private final Kernel others;
    private final Job job;
    private final Map<HubLinks, Champions> known = new HashMap<>();
    private long heldBytes;
    private @Nullable SparseVector reached;

    HubKernel(TwoHopScorer scorer, Kernel others, Job job) {
        this.scorer = scorer;
        this.graph = scorer.graph;
        this.out = graph.out();
        this.others = others;
        this.job = job;
    }

    @Override
    public double score(int source, int target) {
        return scorer.score(source, target);
    }

    @Override
    public void fill(Collector row) {
        int source = row.source();
        long hubSteps = 0;
        long otherSteps = 0;
        for (int entry = out.begin(source); entry < out.end(source); entry++) {
            int length = out.degree(out.target(entry));
            hubSteps += isHub(entry) ? length : 0;
            otherSteps += isHub(entry) ? 0 : length;
        }
        long affordablePairs = hubSteps / (STEPS_PER_MERGED_LINK * ((long) out.degree(source) + LINKS_PER_PAIR));
        if (otherSteps + row.limit() > affordablePairs || !fillFromChampions(row, affordablePairs)) {
            others.fill(row);
        }
    }

    private boolean isHub(int entry) {
        return out.degree(out.target(entry)) >= LEAST_HUB_DEGREE;
    }

    /** False if no earlier source had these hubs, or if it would take more champions than this. */
    private boolean fillFromChampions(Collector row, long most) {
        HubLinks key = hubLinks(row.source());
        Champions champions = known.get(key);
        if (champions == null) {
            keep(key, SEEN_ONCE);
            return false;
        }
        int needed;
        while ((needed = needed(champions, row)) < 0) {
            long length = GROWTH * (long) Math.max(row.limit(), champions.targets.length);
            if (length > GROWTH * most) {
                return false;
            }
            champions = champions(key, row, (int) length);
            keep(key, champions);
        }
        SparseVector targets = emptyVector();
        targets.addToAll(champions.targets, 0, needed, 1);
        int source = row.source();
        for (int entry = out.begin(source); entry < out.end(source); entry++) {
            if (!isHub(entry)) {
                targets.addToAll(out.targets(), out.begin(out.target(entry)), out.end(out.target(entry)), 1);
            }
        }
        for (int i = 0; i < targets.size(); i++) {
            int target = targets.node(i);
            if (row.wants(target)) {
                int tie = scorer.breaksTies() ? graph.commonNeighbours(source, target) : 0;
                row.offer(target, scorer.score(source, target), tie);
            }
        }
        return true;
    }

    private HubLinks hubLinks(int source) {
        HubLinks key = new HubLinks(new IntArrayList(), new DoubleArrayList(), scorer.sourceSize(source));
        for (int entry = out.begin(source); entry < out.end(source); entry++) {
            if (isHub(entry)) {
                key.hubs.add(out.target(entry));
                key.weights.add(out.weight(entry));
            }
        }
        return key;
    }

    /** How many of the first champions fill the row, or −1 if the list is too short. */
    private static int needed(Champions champions, Collector row) {
        int count = 0;
        int wanted = 0;
        while (count < champions.targets.length && wanted < row.limit()) {
            wanted += row.wants(champions.targets[count++]) ? 1 : 0;
        }
        return wanted == row.limit() || champions.complete ? count : -1;
    }

    /** Adds the terms in the order in which a pair does. */
    private Champions champions(HubLinks key, Collector row, int length) {
        try (Job scratch = job.step()) {
            scorer.prepareRows(job);
            SparseVector sums = emptyVector();
            SparseVector counts = SparseVector.borrow(graph.nodeCount(), scratch);
            for (int i = 0; i < key.hubs.size(); i++) {
                job.check();
                int hub = key.hubs.getInt(i);
                double factor = scorer.factor(hub);
                for (int entry = out.begin(hub); entry < out.end(hub); entry++) {
                    sums.add(out.target(entry), factor * scorer.blend.of(key.weights.getDouble(i), out.weight(entry)));
                }
                counts.addToAll(out.targets(), out.begin(hub), out.end(hub), 1);
            }
            TopKSelector selector = new TopKSelector(scratch);
            selector.start(length);
            for (int i = 0; i < sums.size(); i++) {
                int target = sums.node(i);
                if (row.targets().contains(target)) {
                    int tie = scorer.breaksTies() ? (int) counts.get(target) : 0;
                    selector.offer(0, target, scorer.score(sums.get(target), row.source(), target), tie);
                }
            }
            ScoredPairs best = selector.sorted();
            int[] targets = scratch.ints(best.size());
            Arrays.setAll(targets, best::target);
            return new Champions(targets, targets.length < length);
        }
    }

    private void keep(HubLinks key, Champions champions) {
        if (heldBytes > MOST_BYTES) {
            known.clear();
            job.release(heldBytes);
            heldBytes = 0;
        }
        long bytes =
                BYTES_PER_KEY + (long) Integer.BYTES * champions.targets.length + 2L * Double.BYTES * key.hubs.size();
        job.reserve(bytes);
        heldBytes += bytes;
        known.put(key, champions);
    }

    private SparseVector emptyVector() {
        if (reached == null) {
            reached = SparseVector.borrow(graph.nodeCount(), job);
        }
        reached.clear();
        return reached;
    }
}
