package linkpred.measure.twohop;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import linkpred.graph.Adjacency;
import linkpred.graph.Overlap;
import linkpred.linalg.Scatter;
import linkpred.run.Job;
import linkpred.score.Collector;
import linkpred.score.Kernel;

/**
 * The part of a row that can reach its floor. Only targets of certain sizes can, and only those that share more than the
 * source's hubs. So it walks a window of the short lists alone, and the few survivors look up which of the hubs they have.
 * These are the size and prefix filters of Bayardo, Ma and Srikant, "Scaling up all pairs similarity search" (2007). A long
 * row first gets a floor of its own, from the targets that its shortest lists favour.
 */
final class PrunedKernel implements Kernel {
    /** A shorter list is quicker to walk than to skip or search. */
    private static final int LONG_LIST = 12;
    /** The share of what a target needs that may be skipped. With more, too many survive. */
    private static final double SKIPPED_SHARE = 0.85;
    /** To look up one survivor's hubs takes as long as this many steps of a walk. */
    private static final int STEPS_PER_SURVIVOR = 8;
    /** A row is long if it takes this many steps for each link that it keeps. */
    private static final int STEPS_PER_SEED = 1000;
    /** The seeds may cost this fraction of the row. */
    private static final int SEEDING_DIVISOR = 8;

    private final TwoHopScorer scorer;
    private final RankedGraph ranked;
    private final Adjacency lists;
    private final Window window;
    private final TwoHopAccumulator shares;
    private final Middles hubs;
    private final IntArrayList seeds = new IntArrayList();
    private int rank;

    @SuppressWarnings("UnusedVariable") // Without it, the compiler would drop the reads.
    private int prefetched;

    PrunedKernel(TwoHopScorer scorer, Window window, Job job) {
        this.scorer = scorer;
        this.ranked = window.ranked;
        this.lists = ranked.out;
        this.window = window;
        this.shares = new TwoHopAccumulator(scorer, job);
        this.hubs = shares.middles(lists, ranked.in, middle -> ranked.factorOfRank[middle]);
    }

    @Override
    public double score(int source, int target) {
        return scorer.score(source, target);
    }

    @Override
    public void fill(Collector row) {
        rank = ranked.rankOfNode[row.source()];
        seeds.clear();
        window.frame(row, rank);
        // Sources come by size, so the last row tells what this one will take.
        long steps = shares.steps();
        if (row.floor() <= 0 && !window.once) {
            steps = Scatter.twoStepCost(lists, rank);
            if (steps > (long) STEPS_PER_SEED * row.leaders() && window.gainsFromSeeds(steps)) {
                seed(row, steps / SEEDING_DIVISOR);
                window.frame(row, rank);
                steps /= 2;
            }
        }
        if (window.first < window.end) {
            fillWindow(row, steps);
        }
    }

    private void seed(Collector row, long budget) {
        shares.start(window.end, budget);
        int split = lists.end(rank);
        while (split > lists.begin(rank) + 1
                && (shares.steps() < 2L * row.leaders() || shares.steps() + length(split - 1) <= budget)) {
            walk(--split);
        }
        shares.collect(lists, rank, 0);
        shares.keepBest(row.leaders(), window::promise);
        for (int i = 0; i < shares.size(); i++) {
            seeds.add(shares.targets()[i]);
        }
        completeAndOffer(row, split);
    }

    private void fillWindow(Collector row, long expectedSteps) {

        double needed = window.needed();
        double skipped = 0;
        long saved = 0;
        int split = lists.begin(rank);
        for (int end = lists.end(rank); split < end && lists.degree(lists.target(split)) >= LONG_LIST; split++) {
            double worth = worth(split);
            // Within one link of what is needed, every target that is walked to survives.
            if (skipped + worth >= needed
                    || (skipped + 2 * worth >= SKIPPED_SHARE * needed && !dwarfsThoseAfter(split))) {
                break;
            }
            skipped += worth;
            saved += length(split);
        }
        shares.start(window.end, expectedSteps);
        if (saved > 0) {
            walkFrom(split, skipped);
            if ((long) shares.size() * STEPS_PER_SURVIVOR / 2 <= saved + shares.steps()) {
                completeAndOffer(row, split);
                return;
            }
            shares.start(window.end, saved);
        }
        if (window.once) {
            walkFrom(lists.begin(rank), 0);
            completeAndOffer(row, lists.begin(rank));
        } else {
            fillInOrder(row);
        }
    }

    private double worth(int entry) {
        return window.worth(lists.target(entry), lists.weight(entry));
    }

    /** At least the steps that it takes to walk this link of the source. */
    private int length(int entry) {
        return window.once ? ranked.ahead[entry] : lists.degree(lists.target(entry));
    }

    private boolean dwarfsThoseAfter(int entry) {
        int affordable = length(entry) / STEPS_PER_SURVIVOR;
        for (int later = entry + 1, end = lists.end(rank); later < end && affordable >= 0; later++) {
            affordable -= length(later);
        }
        return affordable >= 0;
    }

    private void walkFrom(int split, double skipped) {
        prefetch(split);
        for (int entry = split, end = lists.end(rank); entry < end; entry++) {
            walk(entry);
        }
        collect(skipped);
    }

    /** Reads the head of each list, so that the processor waits for all of them at once and not in turn. */
    private void prefetch(int split) {
        int[] nodes = lists.targets();
        int heads = 0;
        for (int entry = split, end = lists.end(rank); entry < end; entry++) {
            heads += nodes[Math.min(lists.begin(nodes[entry]), nodes.length - 1)];
        }
        prefetched = heads;
    }

    /** By the middle nodes' own numbers, so that no sum needs a second look, which a row with many ties gains from. */
    private void fillInOrder(Collector row) {
        Adjacency out = scorer.graph.out();
        for (int entry = out.begin(row.source()), end = out.end(row.source()); entry < end; entry++) {
            walk(ranked.rankOfNode[out.target(entry)], out.weight(entry));
        }
        collect(0);
        shares.renumber(ranked.nodeOfRank);
        shares.offer(row, true);
    }

    /** Where each pair is wanted once, the window ends just before the source's own place in the list. */
    private void walk(int entry) {
        if (!window.once) {
            walk(lists.target(entry), lists.weight(entry));
        } else if (ranked.ahead[entry] > 0) {
            int middle = lists.target(entry);
            int begin = lists.begin(middle);
            int end = begin + ranked.ahead[entry];
            int from = window.first == 0 ? begin : end;
            while (from > begin && lists.target(from - 1) >= window.first) {
                from--;
            }
            shares.spreadRun(lists.weight(entry), ranked.factorOfRank[middle], lists, from, end);
        }
    }

    private void walk(int middle, double weight) {
        int from = lists.begin(middle);
        int to = lists.end(middle);
        if (from < to && lists.target(from) < window.first) {
            from = Overlap.firstFrom(lists.targets(), from, to, window.first);
        }
        shares.spread(weight, ranked.factorOfRank[middle], lists, from, to);
    }

    private void collect(double skipped) {
        for (int i = 0; i < seeds.size(); i++) {
            shares.drop(seeds.getInt(i));
        }
        shares.collect(lists, rank, window.leastSum(skipped));
        window.sift(shares, skipped);
    }

    /** Adds the terms of the source's links before {@code split}. Those hubs are at the start of a target's list too. */
    private void completeAndOffer(Collector row, int split) {
        if (shares.size() > 0 && split > lists.begin(rank)) {

            hubs.mark(rank, split);
            for (int i = 0; i < shares.size(); i++) {
                shares.add(i, hubs.sum(shares.targets()[i]), hubs.termCount());
            }
        }
        shares.renumber(ranked.nodeOfRank);
        shares.offer(row, false);
    }
}
