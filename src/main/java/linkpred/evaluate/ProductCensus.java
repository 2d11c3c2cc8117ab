package linkpred.evaluate;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import linkpred.graph.Adjacency;
import linkpred.graph.Order;
import linkpred.rank.Links;
import linkpred.run.Job;
import linkpred.score.Kernel;
import linkpred.score.Scorer;

/**
 * Counts for a score that rises with the strengths of its two ends and reads nothing else, as preferential attachment
 * does. Every pair has evidence, but none is visited: along the targets in order of strength a row's scores only fall,
 * so each bucket is one run whose end a search finds, and sources of equal strength share that work. The few pairs that
 * are no negatives are then taken out one by one.
 */
final class ProductCensus implements NegativeCounter {
    private static final int STEPS_PER_RUN = 100;
    private static final int ROWS_PER_TASK = 256;

    private final Scorer scorer;
    private final Split split;
    private final CandidateRows candidates;
    private final double budget;
    /** One target of each strength, the strongest first. */
    private final IntArrayList kinds = new IntArrayList();
    /** How many targets are stronger than each kind, and how many of those are sources too. */
    private final int[] stronger;

    private final int[] strongerEitherEnd;

    ProductCensus(Sweep sweep, double budget, Job job) {
        this.scorer = sweep.scorer();
        this.split = sweep.split();
        this.candidates = sweep.candidates();
        this.budget = budget;
        Adjacency in = split.graph().in();
        job.reserveArray(in.nodeCount(), 2 * Integer.BYTES);
        int[] targets =
                IntStream.range(0, in.nodeCount()).filter(candidates::isTarget).toArray();
        Order.sortFalling(targets, in::strength, job);
        stronger = job.ints(targets.length + 1L);
        strongerEitherEnd = job.ints(targets.length + 1L);
        for (int i = 0; i < targets.length; i++) {
            if (i == 0 || in.strength(targets[i]) != in.strength(targets[i - 1])) {
                kinds.add(targets[i]);
                strongerEitherEnd[kinds.size()] = strongerEitherEnd[kinds.size() - 1];
            }
            stronger[kinds.size()] = i + 1;
            strongerEitherEnd[kinds.size()] += candidates.isEitherEnd(targets[i]) ? 1 : 0;
        }
    }

    @Override
    public Positives positives(int topK, Job job) {
        RecallAtK recall = new RecallAtK(split, source -> 0, Double.POSITIVE_INFINITY, topK, job);
        int[] sources = recall.sources();
        job.parallel(sources.length, ROWS_PER_TASK, () -> {
            Kernel kernel = scorer.kernel(job);
            Scores places = new Scores(job);
            return (from, to) -> Arrays.stream(sources, from, to).forEach(source -> {
                places.clear();
                split.forEachPositive(source, target -> places.add(kernel.score(source, target), 0));
                recall.rank(
                        source,
                        places,
                        (levels, buckets) -> {
                            Row row = new Row(source, kernel, levels, buckets, 1, 1);
                            row.addTargets(1);
                            row.removeAllButNegatives(1);
                        },
                        job);
            });
        });
        return new Positives(Scores.of(split.positives(), scorer, split.candidates(), job), recall.mean(), true);
    }

    @Override
    public Sample rows(Job job) {
        int[] sources = candidates.sources();
        Adjacency out = split.graph().out();
        double rowCost =
                STEPS_PER_RUN * Math.min(kinds.size(), 2.0 * split.positives().size() + 1);
        long sourceKinds =
                IntStream.of(sources).mapToDouble(out::strength).distinct().count();
        return sourceKinds * rowCost <= budget
                ? Sample.all(sources, job)
                : Sample.of(sources, source -> rowCost, out::strength, false, budget, Integer.MAX_VALUE, job);
    }

    @Override
    public double[] negatives(Sample rows, Levels levels, Job job) {
        int[] sources = rows.items();
        Adjacency out = split.graph().out();
        int[] order = Order.falling(sources.length, i -> candidates.isEitherEnd(sources[i]) ? 1 : 0, job);
        Order.sortFalling(order, i -> out.strength(sources[i]), job);
        Buckets buckets = new Buckets(levels.bucketCount(), job);
        job.parallel(order.length, ROWS_PER_TASK, () -> {
            Kernel kernel = scorer.kernel(job);
            long[] halves = buckets.halvesForThread();
            return (from, to) -> {
                long alike = 0;
                for (int i = from; i < to; i++) {
                    int source = sources[order[i]];
                    Row row = new Row(source, kernel, levels, halves, 2, candidates.isEitherEnd(source) ? 1 : 2);
                    row.removeAllButNegatives(rows.weights()[order[i]]);
                    alike += rows.weights()[order[i]];
                    if (i + 1 == to || !areAlike(source, sources[order[i + 1]])) {
                        job.check();
                        row.addTargets(alike);
                        alike = 0;
                    }
                }
            };
        });
        return buckets.pairs();
    }

    private boolean areAlike(int source, int other) {
        Adjacency out = split.graph().out();
        return out.strength(source) == out.strength(other)
                && candidates.isEitherEnd(source) == candidates.isEitherEnd(other);
    }

    @Override
    public Tie tiedWithLast(Links best, Job job) {
        double score = best.score(best.size() - 1);
        Levels level = Levels.at(score, 0, job);
        return new Tie(
                Scores.of(split.positives(), scorer, split.candidates(), job).countAt(score, 0),
                negatives(Sample.all(candidates.sources(), job), level, job)[level.bucket(score, 0)]);
    }

    /** Counts one source's pairs, each as {@code eitherEnd} if its target is a source too, and else as {@code plain}. */
    private final class Row {
        private final int source;
        private final Kernel kernel;
        private final Levels levels;
        private final long[] buckets;
        private final long plain;
        private final long eitherEnd;

        Row(int source, Kernel kernel, Levels levels, long[] buckets, int plain, int eitherEnd) {
            this.source = source;
            this.kernel = kernel;
            this.levels = levels;
            this.buckets = buckets;
            this.plain = plain;
            this.eitherEnd = eitherEnd;
        }

        void addTargets(long times) {
            for (int from = 0, to; from < kinds.size(); from = to) {
                int bucket = bucketOf(kinds.getInt(from));
                to = endOfRun(from, bucket);
                int sourcesToo = strongerEitherEnd[to] - strongerEitherEnd[from];
                buckets[bucket] +=
                        times * (plain * (stronger[to] - stronger[from] - sourcesToo) + eitherEnd * sourcesToo);
            }
        }

        /** Doubles its steps and then halves them, so a short run costs little and a long one its logarithm. */
        private int endOfRun(int from, int bucket) {
            int last = from;
            int step = 1;
            for (; isIn(last + (long) step, bucket); step *= 2) {
                last += step;
            }
            for (step /= 2; step > 0; step /= 2) {
                last += isIn(last + (long) step, bucket) ? step : 0;
            }
            return last + 1;
        }

        private boolean isIn(long kind, int bucket) {
            return kind < kinds.size() && bucketOf(kinds.getInt((int) kind)) == bucket;
        }

        void removeAllButNegatives(long times) {
            IntConsumer remove =
                    target -> buckets[bucketOf(target)] -= times * (candidates.isEitherEnd(target) ? eitherEnd : plain);
            candidates.forEachExcluded(source, remove);
            split.forEachPositive(source, remove);
        }

        private int bucketOf(int target) {
            return levels.bucket(kernel.score(source, target), 0);
        }
    }
}
