package linkpred.evaluate;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import java.util.stream.IntStream;
import linkpred.graph.Adjacency;
import linkpred.measure.Scorer;
import linkpred.rank.Candidates;
import linkpred.rank.Links;
import linkpred.run.Job;
import linkpred.run.Key;

/**
 * Counts by reading a scorer's rows, so it costs the pairs with evidence and not all pairs. Rows beyond the budget are
 * sampled.
 *
 * @param local whether the scorer is an exact formula of the links nearby. Then a pair is cheap to score by itself. Any
 *     other positive takes its place from its row, where a model leaves out what is not on its shortlist.
 */
record RowCensus(Sweep sweep, boolean local, double budget) implements Census {
    private interface PairAction {
        void accept(int source, int target);
    }

    @Override
    public Positives positives(int topK, Job job) {
        Split split = sweep.split();
        Scorer scorer = sweep.scorer();
        RecallAtK recall = new RecallAtK(split, scorer::fullRowCost, budget, topK, job);
        int[] chosen = local ? new int[0] : chosenPositives(job);
        BitSet rows = new BitSet();
        IntStream.of(recall.sources()).forEach(rows::set);
        for (int pair : chosen) {
            forEachDecidingOrder(pair, (source, target) -> rows.set(source));
        }
        Adjacency hidden = split.positivesBySource();
        double[] scores = job.doubles(hidden.entryCount());
        int[] ties = job.ints(hidden.entryCount());
        sweep.run(
                rows.stream().toArray(),
                local ? Sweep.Wanted.best(topK) : Sweep.Wanted.all(false),
                () -> (row, position) -> {
                    for (int i = 0; i < row.positives().size(); i++) {
                        scores[hidden.begin(row.source()) + i] = row.positives().score(i);
                        ties[hidden.begin(row.source()) + i] = row.positives().tie(i);
                    }
                    recall.rank(row.source(), row.positives(), (levels, buckets) -> count(row, levels, buckets), job);
                },
                job);
        Scores places = local ? Scores.of(split.positives(), scorer, split.candidates(), job) : new Scores(job);
        for (int pair : chosen) {
            places.add(scorer.noEvidence(), 0);
            forEachDecidingOrder(pair, (source, target) -> {
                int entry = hidden.find(source, target);
                if (places.compare(places.size() - 1, scores[entry], ties[entry]) < 0) {
                    places.set(places.size() - 1, scores[entry], ties[entry]);
                }
            });
        }
        return new Positives(places, recall.mean(), recall.exact());
    }

    private void count(ScoredRow row, Levels levels, long[] buckets) {
        levels.count(row.shared(), 1, buckets);
        levels.count(row.unshared(), 1, buckets);
        int offered =
                row.positives().size() + row.shared().size() + row.unshared().size();
        buckets[levels.bucket(sweep.scorer().noEvidence(), 0)] +=
                sweep.candidates().size(row.source()) - offered;
    }

    /** All the positives if their rows are affordable, and otherwise as many of them as there are rows to afford. */
    private int[] chosenPositives(Job job) {
        int[] all = job.ints(sweep.split().positives().size());
        Arrays.setAll(all, pair -> pair);
        Sample rows = rows(job);
        if (rows.exact() || RecallAtK.sourcesWithPositives(sweep.split()).length <= rows.size()) {
            return all;
        }
        IntArrays.shuffle(all, new Random(Sample.SEED));
        return Arrays.copyOf(all, Math.min(all.length, rows.size()));
    }

    /** Gives the orders of a positive whose rows decide its place, as they do in a ranked answer. */
    private void forEachDecidingOrder(int pair, PairAction action) {
        int source = sweep.split().positives().source(pair);
        int target = sweep.split().positives().target(pair);
        boolean inBothRows = sweep.candidates().inBothRows(source, target);
        if (!inBothRows || sweep.ranksBetterOrder() || source < target) {
            action.accept(source, target);
        }
        if (inBothRows && (sweep.ranksBetterOrder() || target < source)) {
            action.accept(target, source);
        }
    }

    @Override
    public Sample rows(Job job) {
        int[] sources = sweep.candidates().sources();
        boolean bothOrders = sweep.ranksBetterOrder()
                && IntStream.of(sources).filter(sweep.candidates()::isEitherEnd).count() > BetterOrders.MOST_NODES;
        int most = bothOrders ? BetterOrders.MOST_NODES : Key.UNLIMITED;
        return Sample.of(sources, sweep.scorer()::fullRowCost, sweep.split().graph()::degree, local, budget, most, job);
    }

    @Override
    public double[] negatives(Sample rows, Levels levels, Job job) {
        Buckets buckets = new Buckets(levels.bucketCount(), job);
        BetterOrders betterOrders = sweep.ranksBetterOrder() ? new BetterOrders(rows, sweep, levels, job) : null;
        boolean once = rows.exact() && betterOrders == null;
        sweep.run(
                rows.items(),
                once && local && isEachPairTwice()
                        ? Sweep.Wanted.ownedIn(sweep.scorer().search(true, job))
                        : Sweep.Wanted.all(once),
                () -> {
                    long[] halves = buckets.halvesForThread();
                    return (row, position) -> {
                        long weight = rows.weights()[position];
                        levels.count(row.unshared(), 2 * weight, halves);
                        if (betterOrders == null) {
                            levels.count(row.shared(), once ? 2 : weight, halves);
                        } else {
                            betterOrders.add(row);
                        }
                    };
                },
                job);
        double[] negatives = buckets.pairs();
        if (betterOrders != null) {
            betterOrders.addTo(negatives);
        }
        return negatives;
    }

    /** Then a search's own kernel walks only half of the rows' pairs. */
    private boolean isEachPairTwice() {
        Candidates candidates = sweep.split().candidates();
        return !candidates.graph().directed() && candidates.sources().sameAs(candidates.targets());
    }

    @Override
    public Tie tiedWithLast(Links best, Job job) {
        TieCount count = new TieCount(sweep, best, job);
        return local ? count.byTwins() : count.byRows();
    }
}
