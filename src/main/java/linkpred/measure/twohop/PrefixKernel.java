package linkpred.measure.twohop;

import java.util.Arrays;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.measure.Rounding;
import linkpred.measure.Row;
import linkpred.measure.SparseVector;
import linkpred.run.Job;

/**
 * The part of a ratio's row that can reach the floor. Only targets of a similar size can (the size filter), and only those
 * that share more than the source's hubs (the prefix filter), so it walks a window of the short lists and then scores the
 * few survivors as pairs. After Bayardo, Ma and Srikant, "Scaling up all pairs similarity search" (2007).
 */
final class PrefixKernel extends TwoHopKernel {
    /** Lists are classed by the bits of their length. Those of a lower class than this are too short to be worth skipping. */
    private static final int LEAST_HUB_CLASS = 4;

    private static final int NO_HUBS = Integer.SIZE;
    /** Skipping all that the floor allows would let every target survive. */
    private static final double SKIPPED_SHARE = 0.7;

    private final SharedRatio ratio;
    private final Graph graph;
    private final RankedTargets ranked;
    private final Adjacency lists;
    private final boolean once;
    private final double[] sizeByClass = new double[NO_HUBS];
    private int firstRank;
    private int endRank;

    PrefixKernel(SharedRatio ratio, RankedTargets ranked, boolean once, Job job) {
        super(ratio, job);
        this.ratio = ratio;
        this.graph = ratio.graph;
        this.ranked = ranked;
        this.lists = ranked.lists;
        this.once = once;
    }

    @Override
    public void fill(Row row) {
        int source = row.source();
        double floor = Math.max(0, row.floor()) / Rounding.SLACK;
        double size = ratio.size(out, source);
        double fraction = ratio.leastSizeFraction(floor);
        // At the highest score only the tie-break is left, and without weights that is the sum itself.
        double leastTie = row.floor() >= 1 && !graph.weighted() ? row.tieFloor() : 0;
        double leastSize = Math.max(once ? size : size * fraction, leastTie);
        firstRank = fraction == 0 ? 0 : ranked.countFrom(size / fraction);
        endRank = once ? ranked.rankOfNode[source] : ranked.countFrom(leastSize);
        double needed = Math.max(leastTie, ratio.leastPartOfSize(floor, size, leastSize));
        if (!fillPastHubs(row, floor, needed * SKIPPED_SHARE)) {
            walk(source, NO_HUBS);
            offer(row, ranked.nodeOfRank);
        }
    }

    /** False if there is no hub to skip, or the survivors would cost more than the hubs. */
    private boolean fillPastHubs(Row row, double floor, double skippable) {
        int source = row.source();
        int hubClass = classify(source);
        double skipped = 0;
        while (hubClass > LEAST_HUB_CLASS && skipped + sizeByClass[hubClass - 1] < skippable) {
            skipped += sizeByClass[--hubClass];
        }
        Arrays.fill(sizeByClass, 0);
        if (skipped == 0) {
            return false;
        }
        long saved = walk(source, hubClass);
        SparseVector partial = sums();
        double size = ratio.size(out, source);
        for (int i = 0; i < partial.size() && saved >= 0; i++) {
            int rank = partial.node(i);
            double targetSize = ranked.sizeOfRank[rank];
            if (partial.get(rank) + ratio.mostShared(skipped, targetSize) < ratio.sharedFor(floor, size, targetSize)) {
                partial.erase(rank);
            } else {
                saved -= out.degree(source) + graph.in().degree(ranked.nodeOfRank[rank]);
            }
        }
        for (int i = 0; i < partial.size() && saved >= 0; i++) {
            int target = ranked.nodeOfRank[partial.node(i)];
            if (partial.get(partial.node(i)) > 0 && row.wants(target)) {
                int common = graph.commonNeighbours(source, target);
                row.offer(
                        target, graph.weighted() ? score(source, target) : ratio.score(common, source, target), common);
            }
        }
        clear();
        return saved >= 0;
    }

    /** Adds up the source's size by class, and returns the class above the highest. */
    private int classify(int source) {
        int above = 0;
        for (int entry = out.begin(source); entry < out.end(source); entry++) {
            int listClass = classOf(out.target(entry));
            sizeByClass[listClass] += ratio.sizeOfLink(out.weight(entry));
            above = Math.max(above, listClass + 1);
        }
        return above;
    }

    private int classOf(int middle) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(lists.degree(middle));
    }

    /** Walks the window of the lists below a class, and returns about how many steps the others would have taken. */
    private long walk(int source, int hubClass) {
        long saved = 0;
        for (int entry = out.begin(source); entry < out.end(source); entry++) {
            int middle = out.target(entry);
            if (classOf(middle) < hubClass) {
                spread(entry, lists, ranked.entryFrom(middle, firstRank), endRank);
            } else {
                saved += lists.degree(middle) / 2;
            }
        }
        return saved;
    }
}
