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
 * source's hubs. So it walks one range of the short lists alone, and the few survivors look up which of the hubs they have.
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
    private final SizeOrderedGraph ranked;
    private final Adjacency lists;
    private final SizeFilter filter;
    private final TwoHopAccumulator accumulator;
    private final MiddleMarks hubs;
    private final IntArrayList seeds = new IntArrayList();
    private int rank;

    @SuppressWarnings("UnusedVariable") // Without it, the compiler would drop the reads.
    private int prefetched;

    PrunedKernel(TwoHopScorer scorer, SizeFilter filter, Job job) {
        this.scorer = scorer;
        this.ranked = filter.ranked;
        this.lists = ranked.out;
        this.filter = filter;
        this.accumulator = new TwoHopAccumulator(scorer, job);
        this.hubs = accumulator.middles(lists, ranked.in, middle -> ranked.factorOfRank[middle]);
    }

    @Override
    public double score(int source, int target) {
        return scorer.score(source, target);
    }

    @Override
    public void fill(Collector row) {
        rank = ranked.rankOfNode[row.source()];
        seeds.clear();
        filter.setRange(row, rank);
        // Sources come by size, so the last row tells what this one will take.
        long steps = accumulator.steps();
        if (row.floor() <= 0 && !filter.once) {
            steps = Scatter.twoStepCost(lists, rank);
            if (steps > (long) STEPS_PER_SEED * row.limit() && filter.gainsFromSeeds(steps)) {
                seed(row, steps / SEEDING_DIVISOR);
                filter.setRange(row, rank);
                steps /= 2;
            }
        }
        if (filter.first < filter.end) {
            fillRange(row, steps);
        }
    }

    private void seed(Collector row, long budget) {
        accumulator.start(filter.end, budget);
        int split = lists.end(rank);
        while (split > lists.begin(rank) + 1
                && (accumulator.steps() < 2L * row.limit() || accumulator.steps() + length(split - 1) <= budget)) {
            walk(--split);
        }
        accumulator.collect(lists, rank, 0);
        accumulator.keepBest(row.limit(), filter::estimate);
        for (int i = 0; i < accumulator.size(); i++) {
            seeds.add(accumulator.targets()[i]);
        }
        completeAndOffer(row, split);
    }

    private void fillRange(Collector row, long expectedSteps) {

        double needed = filter.needed();
        double skipped = 0;
        long saved = 0;
        int split = lists.begin(rank);
        for (int end = lists.end(rank); split < end && lists.degree(lists.target(split)) >= LONG_LIST; split++) {
            double contribution = contribution(split);
            // Within one link of what is needed, every target that is walked to survives.
            if (skipped + contribution >= needed
                    || (skipped + 2 * contribution >= SKIPPED_SHARE * needed && !isLongerThanTheRest(split))) {
                break;
            }
            skipped += contribution;
            saved += length(split);
        }
        accumulator.start(filter.end, expectedSteps);
        if (saved > 0) {
            walkFrom(split, skipped);
            if ((long) accumulator.size() * STEPS_PER_SURVIVOR / 2 <= saved + accumulator.steps()) {
                completeAndOffer(row, split);
                return;
            }
            accumulator.start(filter.end, saved);
        }
        if (filter.once) {
            walkFrom(lists.begin(rank), 0);
            completeAndOffer(row, lists.begin(rank));
        } else {
            fillInOrder(row);
        }
    }

    private double contribution(int entry) {
        return filter.contribution(lists.target(entry), lists.weight(entry));
    }

    /** At least the steps that it takes to walk this link of the source. */
    private int length(int entry) {
        return filter.once ? ranked.ahead[entry] : lists.degree(lists.target(entry));
    }

    private boolean isLongerThanTheRest(int entry) {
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
        accumulator.renumber(ranked.nodeOfRank);
        accumulator.offer(row, true);
    }

    /** Where each pair is wanted once, the range ends just before the source's own place in the list. */
    private void walk(int entry) {
        if (!filter.once) {
            walk(lists.target(entry), lists.weight(entry));
        } else if (ranked.ahead[entry] > 0) {
            int middle = lists.target(entry);
            int begin = lists.begin(middle);
            int end = begin + ranked.ahead[entry];
            int from = filter.first == 0 ? begin : end;
            while (from > begin && lists.target(from - 1) >= filter.first) {
                from--;
            }
            accumulator.scatterRun(lists.weight(entry), ranked.factorOfRank[middle], lists, from, end);
        }
    }

    private void walk(int middle, double weight) {
        int from = lists.begin(middle);
        int to = lists.end(middle);
        if (from < to && lists.target(from) < filter.first) {
            from = Overlap.firstFrom(lists.targets(), from, to, filter.first);
        }
        accumulator.scatter(weight, ranked.factorOfRank[middle], lists, from, to);
    }

    private void collect(double skipped) {
        for (int i = 0; i < seeds.size(); i++) {
            accumulator.drop(seeds.getInt(i));
        }
        accumulator.collect(lists, rank, filter.leastSum(skipped));
        filter.dropBySize(accumulator, skipped);
    }

    /** Adds the terms of the source's links before {@code split}. Those hubs are at the start of a target's list too. */
    private void completeAndOffer(Collector row, int split) {
        if (accumulator.size() > 0 && split > lists.begin(rank)) {

            hubs.mark(rank, split);
            for (int i = 0; i < accumulator.size(); i++) {
                accumulator.add(i, hubs.sum(accumulator.targets()[i]), hubs.termCount());
            }
        }
        accumulator.renumber(ranked.nodeOfRank);
        accumulator.offer(row, false);
    }
}
