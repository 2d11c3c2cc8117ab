package linkpred.evaluate;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import java.util.stream.IntStream;
import linkpred.graph.Adjacency;
import linkpred.rank.Links;
import linkpred.run.Job;
import linkpred.run.Key;
import linkpred.score.Scorer;
import org.jspecify.annotations.Nullable;

/**
 * Counts by reading a scorer's rows, so it costs the pairs with evidence and not all pairs. Rows beyond the budget are
 * sampled.
 *
 * @param local whether the scorer is an exact formula of the links nearby. Then a pair is cheap to score by itself. Any
 *     other positive takes its place from its row, where a model leaves out what is not on its shortlist.
 */
record RowCensus(Sweep sweep, boolean local, double budget) implements NegativeCounter {
    private interface PairAction {
        void accept(int source, int target);
    }

    /** Where the positives can be scored first, one reading of the rows tells everything. */
    @Override
    public Whole whole(Sample rows, int topK, Job job) {
        if (!local || sweep.ranksBetterOrder()) {
            return NegativeCounter.super.whole(rows, topK, job);
        }
        Split split = sweep.split();
        Scores places = Scores.of(split.positives(), sweep.scorer(), split.candidates(), job);
        Levels levels = new Levels(places, job);
        RankCounter rivals = new RankCounter(split, places, levels, topK, job);
        double[] negatives = counted(rows, levels, rivals, job);
        int unscored = levels.bucket(sweep.scorer().noEvidence(), 0);
        double recall = IntStream.of(RecallAtK.sourcesWithPositives(split))
                .mapToDouble(source -> rivals.recall(source, unscored, sweep.candidates()))
                .average()
                .orElseThrow();
        return new Whole(levels, negatives, recall, true);
    }

    @Override
    public Positives positives(int topK, Job job) {
        Split split = sweep.split();
        Scorer scorer = sweep.scorer();
        RecallAtK recall = new RecallAtK(split, sweep::fullCost, budget, topK, job);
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
                local,
                step -> Sweep.Reader.ofFilled(
                        new ScoredRow(sweep, ScoredRow.Wanted.best(topK, !local), step), (row, position) -> {
                            for (int i = 0; i < row.positives().size(); i++) {
                                scores[hidden.begin(row.source()) + i] =
                                        row.positives().score(i);
                                ties[hidden.begin(row.source()) + i] =
                                        row.positives().tie(i);
                            }
                            recall.set(
                                    row.source(),
                                    row.positivesAmongBest() / row.positives().size());
                        }),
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
        return Sample.of(sources, sweep::fullCost, sweep.split().graph()::degree, local, budget, most, job);
    }

    @Override
    public double[] negatives(Sample rows, Levels levels, Job job) {
        return sweep.ranksBetterOrder() ? inBetterOrders(rows, levels, job) : counted(rows, levels, null, job);
    }

    private double[] counted(Sample rows, Levels levels, @Nullable RankCounter rivals, Job job) {
        Buckets buckets = new Buckets(levels.bucketCount(), job);
        sweep.run(
                rows.items(),
                false,
                step -> new Sweep.Reader<>(
                        new CountedRow(
                                sweep,
                                rows.exact(),
                                levels,
                                buckets.halvesForThread(),
                                rivals == null ? null : rivals.forThread(job),
                                step),
                        (row, position) -> row.weigh(rows.weights()[position]),
                        (row, position) -> {}),
                job);
        return buckets.pairs();
    }

    private double[] inBetterOrders(Sample rows, Levels levels, Job job) {
        Buckets buckets = new Buckets(levels.bucketCount(), job);
        BetterOrders betterOrders = new BetterOrders(rows, sweep, levels, job);
        ScoredRow.Wanted all = ScoredRow.Wanted.from(Double.NEGATIVE_INFINITY, false);
        sweep.run(
                rows.items(),
                false,
                step -> {
                    long[] halves = buckets.halvesForThread();
                    return Sweep.Reader.ofFilled(new ScoredRow(sweep, all, step), (row, position) -> {
                        levels.count(row.unshared(), 2L * rows.weights()[position], halves);
                        betterOrders.add(row);
                    });
                },
                job);
        double[] negatives = buckets.pairs();
        betterOrders.addTo(negatives);
        return negatives;
    }

    @Override
    public Tie tiedWithLast(Links best, Job job) {
        TieCount count = new TieCount(sweep, best, job);
        return local ? count.byTwins() : count.byRows();
    }
}
