package linkpred.measure.twohop;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.graph.Overlap;
import linkpred.measure.Row;
import linkpred.measure.SparseVector;
import linkpred.run.Job;

/**
 * The part of a row that can reach its floor. Only targets of certain sizes can, and only those that share more than the
 * source's hubs. So it walks a window of the short lists alone, and then scores the few survivors as pairs. These are the
 * size and prefix filters of Bayardo, Ma and Srikant, "Scaling up all pairs similarity search" (2007).
 */
abstract class PrunedKernel extends TwoHopKernel {
    /** A shorter list is quicker to walk than to skip or search. */
    private static final int LONG_LIST = 12;
    /** A survivor's neighbours are only looked up, which is this much quicker than a step of a walk. */
    private static final int LOOKS_PER_STEP = 2;

    final RankedGraph ranked;
    final boolean once;
    /** The window of the row at hand. */
    int firstRank;

    int endRank;

    private final Graph graph;
    private final Adjacency lists;
    /** The worth of each skipped hub, once a target has got that far. */
    private final SparseVector hubs;

    private final IntArrayList survivors = new IntArrayList();

    PrunedKernel(TwoHopScorer scorer, RankedGraph ranked, boolean once, Job job) {
        super(scorer, job);
        this.graph = scorer.graph;
        this.ranked = ranked;
        this.lists = ranked.out;
        this.once = once;
        this.hubs = SparseVector.borrow(graph.nodeCount(), job);
    }

    /**
     * Sets the window, and returns the worth of the source's links that may be skipped. That is less than a target must
     * share to reach the floor, or every target would survive.
     */
    abstract double frame(Row row);

    /** The worth of one of the source's links. */
    abstract double worth(int middleRank, double weight);

    /** Whether a target with this sum so far can reach the floor if it also shares links of this worth. */
    abstract boolean mayReach(double sum, double worth, int targetRank);

    @Override
    public final void fill(Row row) {
        int rank = ranked.rankOfNode[row.source()];
        double skippable = frame(row);
        double skipped = 0;
        long saved = 0;
        int split = lists.begin(rank);
        for (; split < lists.end(rank) && lists.degree(lists.target(split)) >= LONG_LIST; split++) {
            double more = skipped + worth(lists.target(split), lists.weight(split));
            if (more >= skippable) {
                break;
            }
            skipped = more;
            saved += lists.degree(lists.target(split));
        }
        if (saved == 0 || !fillPastHubs(row, rank, split, skipped, saved)) {
            fillInOrder(row, rank);
        }
    }

    /** False if the survivors would cost more steps than were saved. */
    private boolean fillPastHubs(Row row, int rank, int split, double skipped, long saved) {
        startWalk(endRank, steps);
        for (int entry = split; entry < lists.end(rank); entry++) {
            walk(lists.target(entry), lists.weight(entry));
        }
        endWalk(lists, rank, leastShared(row) - skipped);
        SparseVector partial = sums();
        survivors.clear();
        for (int i = 0; i < partial.size() && saved >= 0; i++) {
            int target = partial.node(i);
            double sum = partial.get(target);
            if (sum > 0 && mayReach(sum, skipped, target)) {
                saved -= split - lists.begin(rank);
                if (graph.directed() || mayReach(sum, worthShared(rank, split, target), target)) {
                    survivors.add(ranked.nodeOfRank[target]);
                    saved -= graph.in().degree(ranked.nodeOfRank[target]) / LOOKS_PER_STEP;
                }
            }
        }
        hubs.clear();
        clear();
        if (saved >= 0 && !survivors.isEmpty()) {
            offerSurvivors(row, rank);
        }
        return saved >= 0;
    }

    /** The worth of the skipped hubs that a target really has. Without direction they are at the start of its own list. */
    private double worthShared(int rank, int split, int target) {
        for (int entry = lists.begin(rank) + hubs.size(); entry < split; entry++) {
            hubs.add(lists.target(entry), worth(lists.target(entry), lists.weight(entry)));
        }
        int lastHub = lists.target(split - 1);
        double shared = 0;
        for (int entry = lists.begin(target), end = lists.end(target);
                entry < end && lists.target(entry) <= lastHub;
                entry++) {
            shared += hubs.get(lists.target(entry));
        }
        return shared;
    }

    /** Marks the source's neighbours, so that each survivor takes one pass over its own, which is quicker than a merge. */
    private void offerSurvivors(Row row, int rank) {
        SparseVector marks = sums();
        boolean weighted = graph.weighted();
        for (int entry = lists.begin(rank); entry < lists.end(rank); entry++) {
            int middle = lists.target(entry);
            marks.add(ranked.nodeOfRank[middle], weighted ? lists.weight(entry) : ranked.factorOfRank[middle]);
        }
        Adjacency in = graph.in();
        for (int i = 0; i < survivors.size(); i++) {
            int target = survivors.getInt(i);
            double shared = 0;
            int common = 0;
            for (int entry = in.begin(target), end = in.end(target); entry < end; entry++) {
                double mark = marks.get(in.target(entry));
                if (!weighted) {
                    shared += mark;
                } else if (mark > 0) {
                    shared += scorer.factor(in.target(entry)) * scorer.blend.of(mark, in.weight(entry));
                    common++;
                }
            }
            int tie = !scorer.breaksTies() ? 0 : weighted ? common : (int) shared;
            row.offer(target, scorer.score(shared, row.source(), target), tie);
        }
        marks.clear();
    }

    /** By the middle nodes' own numbers, as every sum that is reported must be. */
    private void fillInOrder(Row row, int rank) {
        Adjacency out = graph.out();
        startWalk(endRank, steps);
        for (int entry = out.begin(row.source()); entry < out.end(row.source()); entry++) {
            walk(ranked.rankOfNode[out.target(entry)], out.weight(entry));
        }
        endWalk(lists, rank, leastShared(row));
        offer(row, ranked.nodeOfRank);
    }

    private void walk(int middle, double weight) {
        if (ranked.largestNeighbour[middle] >= endRank) {
            return;
        }
        int from = lists.begin(middle);
        int to = lists.end(middle);
        if (firstRank > 0 && to - from >= LONG_LIST) {
            from = Overlap.firstFrom(lists.targets(), from, to, firstRank);
        }
        spread(weight, ranked.factorOfRank[middle], lists, from, to);
    }
}
