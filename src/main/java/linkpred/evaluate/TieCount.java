package linkpred.evaluate;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.stream.IntStream;
import linkpred.evaluate.NegativeCounter.Tie;
import linkpred.graph.Adjacency;
import linkpred.graph.Pairs;
import linkpred.rank.Links;
import linkpred.run.Job;
import linkpred.score.ScoreBounds;

/** Counts exactly the run of ties in which a top list ends, from the rows whose bound reaches it. */
final class TieCount {
    private static final int BYTES_PER_PAIR = 4 * Long.BYTES;
    private static final int POSITIVES = 0;
    private static final int NEGATIVES = 1;

    private final Sweep sweep;
    private final Links best;
    private final Job job;
    private final double score;
    private final int tie;
    /** The pairs that tie in one of two orders, whose other order may tie too or be better. */
    private final LongSet inOneOrder = new LongOpenHashSet();

    TieCount(Sweep sweep, Links best, Job job) {
        this.sweep = sweep;
        this.best = best;
        this.job = job;
        score = best.score(best.size() - 1);
        tie = best.tie(best.size() - 1);
    }

    /** For a formula under which twins score alike, and whose pairs are cheap to score by themselves. */
    Tie byTwins() {
        Split split = sweep.split();
        int positives = Scores.of(split.positives(), sweep.scorer(), split.candidates(), job)
                .countAt(score, tie);
        if (positives == 0) {
            return new Tie(0, 0);
        }
        // Twins have different positives, so only the sum of the two counts carries over from one to the others.
        Tie rows = count(Twins.among(reachingSources(), split.candidates(), job), false);
        return new Tie(positives, rows.positives() + rows.negatives() - positives);
    }

    Tie byRows() {
        Tie rows = count(Sample.all(reachingSources(), job), !sweep.ranksBetterOrder());
        for (int link = 0; link < best.size(); link++) {
            if (Scores.compare(best.score(link), best.tie(link), score, tie) > 0) {
                inOneOrder.remove(KnownLinks.unordered(best.source(link), best.target(link)));
            }
        }
        long positives = inOneOrder
                .longStream()
                .filter(pair -> sweep.split().isPositive(Pairs.sourceOf(pair), Pairs.targetOf(pair)))
                .count();
        return new Tie(rows.positives() + positives, rows.negatives() + inOneOrder.size() - positives);
    }

    private int[] reachingSources() {
        ScoreBounds search = sweep.scorer().search(false, job);
        return IntStream.of(sweep.candidates().sources())
                .filter(source -> {
                    job.check();
                    return search.bound(source) >= score;
                })
                .toArray();
    }

    private Tie count(Sample rows, boolean once) {
        Buckets buckets = new Buckets(2, job);
        sweep.run(
                rows.items(),
                true,
                step -> {
                    long[] halves = buckets.halvesForThread();
                    return Sweep.Reader.ofFilled(
                            new ScoredRow(sweep, ScoredRow.Wanted.from(score, once), step),
                            (row, position) -> count(row, rows.weights()[position], once, halves));
                },
                job);
        double[] pairs = buckets.pairs();
        return new Tie(pairs[POSITIVES], pairs[NEGATIVES]);
    }

    private void count(ScoredRow row, long weight, boolean once, long[] halves) {
        int source = row.source();
        halves[NEGATIVES] += 2 * weight * row.unshared().countAt(score, tie);
        for (int i = 0; i < row.shared().size(); i++) {
            if (row.shared().compare(i, score, tie) == 0) {
                halves[NEGATIVES] += weight * halves(source, row.sharedWith(i), once);
            }
        }
        Adjacency hidden = sweep.split().positivesBySource();
        for (int i = 0; i < row.positives().size(); i++) {
            if (row.positives().compare(i, score, tie) == 0) {
                halves[POSITIVES] += weight * halves(source, hidden.target(hidden.begin(source) + i), once);
            }
        }
    }

    /** What a tied pair counts for in this row. One that has to wait for its other order is set aside. */
    private int halves(int source, int target, boolean once) {
        if (!sweep.candidates().inBothRows(source, target)) {
            return 2;
        } else if (sweep.ranksBetterOrder()) {
            job.reserve(BYTES_PER_PAIR);
            synchronized (inOneOrder) {
                inOneOrder.add(KnownLinks.unordered(source, target));
            }
            return 0;
        }
        return !once ? 1 : target < source ? 2 : 0;
    }
}
