package linkpred.evaluate;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.stream.IntStream;
import linkpred.evaluate.NegativeCounter.Tie;
import linkpred.graph.Pairs;
import linkpred.rank.Links;
import linkpred.run.Job;
import linkpred.score.ScoreBounds;
import linkpred.score.TieOrder;

/**
 * Counts exactly the run of ties in which a top list ends, which the expected precision over all orders of tied pairs
 * needs (McSherry and Najork, 2008). It reads only the rows whose bound reaches the score, and those only down to it.
 */
final class TieCounter {
    private static final int BYTES_PER_PAIR = 4 * Long.BYTES;
    private static final int POSITIVES = 0;
    private static final int NEGATIVES = 1;

    private final RowReader reader;
    private final Links best;
    private final Job job;
    private final double lastScore;
    private final int lastTie;

    /** The pairs that tie in one of two orders, whose other order may tie too or be better. */
    private final LongSet inOneOrder = new LongOpenHashSet();

    TieCounter(RowReader reader, Links best, Job job) {
        this.reader = reader;
        this.best = best;
        this.job = job;
        lastScore = best.score(best.size() - 1);
        lastTie = best.tie(best.size() - 1);
    }

    /**
     * For a local formula with one score for each pair. Equivalent sources have different positives, so only the number of
     * all tied candidates carries over from one to the others.
     */
    double byEquivalentSources() {
        Tie tied = count(EquivalentSources.among(reachingSources(), reader, job));
        return tied.positives() + tied.negatives();
    }

    Tie inAllRows() {
        Tie tied = count(StratifiedSample.all(reachingSources(), job));
        for (int link = 0; link < best.size(); link++) {
            if (TieOrder.compare(best.score(link), best.tie(link), lastScore, lastTie) > 0) {
                inOneOrder.remove(LinkIndex.unordered(best.source(link), best.target(link)));
            }
        }
        long positives = inOneOrder
                .longStream()
                .filter(pair -> reader.split().isPositive(Pairs.sourceOf(pair), Pairs.targetOf(pair)))
                .count();
        return new Tie(tied.positives() + positives, tied.negatives() + inOneOrder.size() - positives);
    }

    private int[] reachingSources() {
        int[] sources = reader.candidates().sources();
        if (reader.scorer().searchesByTarget()) {
            // Its bounds are those of targets, and rule out no source.
            return sources;
        }
        ScoreBounds bounds = reader.scorer().search(false, job);
        return IntStream.of(sources)
                .filter(source -> {
                    job.check();
                    return bounds.bound(source) >= lastScore;
                })
                .toArray();
    }

    private Tie count(StratifiedSample rows) {
        Histogram histogram = new Histogram(2, job);
        reader.read(
                rows.items(),
                true,
                step -> {
                    Row row = new Row(step);
                    double[] bins = histogram.binsForThread();
                    return new RowReader.Worker(row, position -> row.addTo(bins, rows.weights()[position]));
                },
                job);
        double[] tied = histogram.sum();
        return new Tie(tied[POSITIVES], tied[NEGATIVES]);
    }

    private final class Row extends CandidateRow {
        private final double[] tied = new double[2];

        Row(Job step) {
            super(reader, step);
        }

        @Override
        public double floor() {
            return lastScore;
        }

        @Override
        public boolean offer(int target, double score, int tie) {
            if (score == lastScore && tie == lastTie && wants(target)) {
                double weight = candidates.weight(source, target);
                if (weight == CandidateRows.IN_TWO_ROWS && reader.symmetrizes()) {
                    setAside(target);
                } else {
                    tied[isPositive(target) ? POSITIVES : NEGATIVES] += weight;
                }
            }
            return score >= lastScore;
        }

        private void setAside(int target) {
            job.reserve(BYTES_PER_PAIR);
            synchronized (inOneOrder) {
                inOneOrder.add(LinkIndex.unordered(source, target));
            }
        }

        void addTo(double[] bins, int times) {
            for (int bin = 0; bin < tied.length; bin++) {
                bins[bin] += times * tied[bin];
                tied[bin] = 0;
            }
        }
    }
}
