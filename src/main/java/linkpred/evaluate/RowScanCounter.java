package linkpred.evaluate;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import java.util.stream.IntStream;
import linkpred.graph.Adjacency;
import linkpred.graph.Pairs;
import linkpred.rank.Links;
import linkpred.run.Job;
import linkpred.run.Key;
import org.jspecify.annotations.Nullable;

/**
 * Counts for any scorer, by reading its rows. That costs the pairs with evidence and not all pairs, which is what makes it
 * affordable to rank among all candidates, as Yang, Lichtenwalter and Chawla (2015) advise. Rows beyond the budget are
 * sampled.
 *
 * @param local whether the measure declares a local formula, whose pairs are cheap to score by themselves. Any other
 *     positive takes its score from its row, where a model leaves out what is not on its shortlist.
 */
record RowScanCounter(RowReader reader, boolean local, double budget) implements NegativeCounter {
    @Override
    public StratifiedSample rows(Job job) {
        int[] sources = reader.candidates().sources();
        int mostNodes = SymmetrizedHistogram.MOST_NODES;
        boolean tooManyPairs = reader.symmetrizes()
                && IntStream.of(sources)
                                .filter(reader.candidates()::sharesPairs)
                                .count()
                        > mostNodes;
        int most = tooManyPairs ? mostNodes : Key.UNLIMITED;
        return StratifiedSample.of(sources, reader::fullCost, reader.split().graph()::degree, local, budget, most, job);
    }

    /** Where the positives can be scored first, one pass over the rows tells everything. */
    @Override
    public Counts counts(StratifiedSample rows, int topK, Job job) {
        if (!local || reader.symmetrizes()) {
            return NegativeCounter.super.counts(rows, topK, job);
        }
        Scores positives = reader.positiveScores(job);
        Thresholds thresholds = Thresholds.reserved(positives, positives.size(), job);
        RankCounter ranks = RankCounter.exact(reader.split(), topK, job);
        return new Counts(thresholds, histogram(rows, thresholds, ranks, job), ranks);
    }

    @Override
    public Positives positives(int topK, Job job) {
        Split split = reader.split();
        RankCounter ranks = new RankCounter(split, reader::fullCost, budget, topK, job);
        Pairs positives = split.positives();
        int[] sampled = local ? new int[0] : sampleOfPositives(job);
        BitSet sources = new BitSet();
        IntStream.of(ranks.sources()).forEach(sources::set);
        for (int pair : sampled) {
            sources.set(positives.source(pair));
            if (hasTwoScores(pair)) {
                sources.set(positives.target(pair));
            }
        }
        Scores byEntry = rank(sources.stream().toArray(), ranks, job);
        Adjacency hidden = split.positivesBySource();
        Scores scores = local ? reader.positiveScores(job) : new Scores(job);
        for (int pair : sampled) {
            int entry = hidden.find(positives.source(pair), positives.target(pair));
            int swapped = hasTwoScores(pair) ? hidden.find(positives.target(pair), positives.source(pair)) : entry;
            scores.addFrom(
                    byEntry,
                    byEntry.compare(entry, byEntry.score(swapped), byEntry.tie(swapped)) < 0 ? swapped : entry);
        }
        return new Positives(scores, ranks);
    }

    /** Reads whole rows. Returns the scores of their positives, at their entries in {@link Split#positivesBySource}. */
    private Scores rank(int[] sources, RankCounter ranks, Job job) {
        Adjacency hidden = reader.split().positivesBySource();
        Scores byEntry = new Scores(job);
        while (byEntry.size() < hidden.entryCount()) {
            byEntry.add(reader.scorer().noEvidence(), 0);
        }
        reader.read(
                sources,
                false,
                step -> {
                    ScoredRow row = new ScoredRow(reader, false, _ -> true, step);
                    return new RowReader.Worker(row, _ -> {
                        Scores own = row.positives();
                        for (int i = 0; i < own.size(); i++) {
                            byEntry.set(hidden.begin(row.source()) + i, own.score(i), own.tie(i));
                        }
                        ranks.rank(row.source(), own, row::countNegatives);
                    });
                },
                job);
        return byEntry;
    }

    private boolean hasTwoScores(int positive) {
        Pairs positives = reader.split().positives();
        return reader.symmetrizes()
                && reader.split().candidates().allowsSwapped(positives.source(positive), positives.target(positive));
    }

    /** All the positives if their rows are affordable, and otherwise as many of them as there are rows to afford. */
    private int[] sampleOfPositives(Job job) {
        int[] all = job.ints(reader.split().positives().size());
        Arrays.setAll(all, pair -> pair);
        StratifiedSample rows = rows(job);
        if (rows.exact() || RankCounter.sourcesWithPositives(reader.split()).length <= rows.size()) {
            return all;
        }
        IntArrays.shuffle(all, new Random(StratifiedSample.SEED));
        return Arrays.copyOf(all, Math.min(all.length, rows.size()));
    }

    @Override
    public double[] negatives(StratifiedSample rows, Thresholds thresholds, Job job) {
        return reader.symmetrizes()
                ? new SymmetrizedHistogram(reader, rows, thresholds, job).count()
                : histogram(rows, thresholds, null, job);
    }

    /** With {@code ranks}, it ranks the rows that it reads anyway. */
    private double[] histogram(StratifiedSample rows, Thresholds thresholds, @Nullable RankCounter ranks, Job job) {
        Histogram histogram = new Histogram(thresholds.binCount(), job);
        reader.read(
                rows.items(),
                false,
                step -> {
                    ScoredRow row =
                            new ScoredRow(reader, rows.exact(), ranks == null ? _ -> false : ranks::includes, step);
                    double[] bins = histogram.binsForThread();
                    return new RowReader.Worker(row, position -> {
                        row.weighNegatives(thresholds, rows.weights()[position], bins);
                        if (ranks != null) {
                            ranks.rank(row.source(), row.positives(), row::countNegatives);
                        }
                    });
                },
                job);
        return histogram.sum();
    }

    @Override
    public Tie tiedWithLast(Links best, Job job) {
        TieCounter counter = new TieCounter(reader, best, job);
        if (!local) {
            return counter.inAllRows();
        }
        int positives = reader.positiveScores(job).countAt(best.score(best.size() - 1), best.tie(best.size() - 1));
        if (positives == 0) {
            return new Tie(0, 0);
        }
        return reader.symmetrizes()
                ? counter.inAllRows()
                : new Tie(positives, counter.byEquivalentSources() - positives);
    }
}
