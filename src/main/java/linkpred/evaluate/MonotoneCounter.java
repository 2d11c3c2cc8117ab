package linkpred.evaluate;

import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import linkpred.graph.Adjacency;
import linkpred.graph.Order;
import linkpred.rank.Links;
import linkpred.run.Job;
import linkpred.run.Key;
import linkpred.score.Kernel;

/**
 * Counts for a measure that declares itself monotone in the strengths, as preferential attachment does. There every pair
 * has evidence, so rows are too long to read. But along the targets in order of strength a row's scores only fall, so each
 * bin is one run, whose end an exponential search finds (Bentley and Yao, 1976), and sources of equal strength share that
 * work. The few pairs that are no negatives are then taken out one by one.
 */
final class MonotoneCounter implements NegativeCounter {
    private static final int STEPS_PER_RUN = 100;
    private static final int ROWS_PER_TASK = 256;

    private final RowReader reader;
    private final Split split;
    private final CandidateRows candidates;
    private final double budget;

    /** One target of each strength, the strongest first. */
    private final int[] byStrength;

    /** By group, how many targets are stronger than each of those. Empty for a group with no target. */
    private final int[][] stronger;

    MonotoneCounter(RowReader reader, double budget, Job job) {
        this.reader = reader;
        this.split = reader.split();
        this.candidates = reader.candidates();
        this.budget = budget;
        Adjacency in = split.graph().in();
        job.reserveArray(in.nodeCount(), 2 * Integer.BYTES);
        int[] targets = IntStream.range(0, in.nodeCount())
                .filter(split.candidates()::isTarget)
                .toArray();
        Order.sortFalling(targets, in::strength, job);
        IntPredicate isFirst = i -> i == 0 || in.strength(targets[i]) != in.strength(targets[i - 1]);
        byStrength = IntStream.range(0, targets.length)
                .filter(isFirst)
                .map(i -> targets[i])
                .toArray();
        stronger = new int[candidates.groupCount()][0];
        for (int i = 0, next = 0; i < targets.length; i++) {
            int group = candidates.group(targets[i]);
            stronger[group] = stronger[group].length == 0 ? job.ints(byStrength.length + 1L) : stronger[group];
            next += isFirst.test(i) ? 1 : 0;
            stronger[group][next]++;
        }
        for (int[] counts : stronger) {
            for (int i = 1; i < counts.length; i++) {
                counts[i] += counts[i - 1];
            }
        }
    }

    @Override
    public StratifiedSample rows(Job job) {
        int[] sources = candidates.sources();
        Adjacency out = split.graph().out();
        double rowCost = STEPS_PER_RUN
                * Math.min(byStrength.length, 2.0 * split.positives().size() + 1);
        return IntStream.of(sources).mapToDouble(out::strength).distinct().count() * rowCost <= budget
                ? StratifiedSample.all(sources, job)
                : StratifiedSample.of(sources, _ -> rowCost, out::strength, false, budget, Key.UNLIMITED, job);
    }

    @Override
    public Positives positives(int topK, Job job) {
        RankCounter ranks = RankCounter.exact(split, topK, job);
        int[] sources = ranks.sources();
        job.parallel(sources.length, ROWS_PER_TASK, () -> {
            Kernel kernel = reader.scorer().kernel(job);
            Scores positives = new Scores(job);
            return (from, to) -> Arrays.stream(sources, from, to).forEach(source -> {
                positives.clear();
                split.forEachPositive(source, target -> positives.add(kernel.score(source, target), 0));
                ranks.rank(source, positives, (thresholds, bins) -> {
                    Row row = new Row(source, kernel, thresholds, bins, false);
                    row.addTargets(1);
                    row.removeAllButNegatives(1);
                });
            });
        });
        return new Positives(reader.positiveScores(job), ranks);
    }

    @Override
    public double[] negatives(StratifiedSample rows, Thresholds thresholds, Job job) {
        int[] sources = rows.items();
        Adjacency out = split.graph().out();
        int[] order = Order.falling(sources.length, i -> candidates.group(sources[i]), job);
        Order.sortFalling(order, i -> out.strength(sources[i]), job);
        Histogram histogram = new Histogram(thresholds.binCount(), job);
        job.parallel(order.length, ROWS_PER_TASK, () -> {
            Kernel kernel = reader.scorer().kernel(job);
            double[] bins = histogram.binsForThread();
            return (from, to) -> {
                long alike = 0;
                for (int i = from; i < to; i++) {
                    int source = sources[order[i]];
                    int next = i + 1 < to ? sources[order[i + 1]] : source;
                    Row row = new Row(source, kernel, thresholds, bins, true);
                    row.removeAllButNegatives(rows.weights()[order[i]]);
                    alike += rows.weights()[order[i]];
                    if (next == source
                            || out.strength(next) != out.strength(source)
                            || candidates.group(next) != candidates.group(source)) {
                        job.check();
                        row.addTargets(alike);
                        alike = 0;
                    }
                }
            };
        });
        return histogram.sum();
    }

    @Override
    public Tie tiedWithLast(Links best, Job job) {
        double score = best.score(best.size() - 1);
        Scores last = new Scores(job);
        last.add(score, 0);
        Thresholds thresholds = Thresholds.reserved(last, 0, job);
        return new Tie(
                reader.positiveScores(job).countAt(score, 0),
                negatives(StratifiedSample.all(candidates.sources(), job), thresholds, job)[thresholds.bin(score, 0)]);
    }

    private final class Row {
        private final int source;
        private final Kernel kernel;
        private final Thresholds thresholds;
        private final double[] bins;

        /** Whether a pair counts by its weight, as in the whole ranking, or as 1, as in its source's own. */
        private final boolean weighted;

        Row(int source, Kernel kernel, Thresholds thresholds, double[] bins, boolean weighted) {
            this.source = source;
            this.kernel = kernel;
            this.thresholds = thresholds;
            this.bins = bins;
            this.weighted = weighted;
        }

        void addTargets(long times) {
            for (int from = 0, to; from < byStrength.length; from = to) {
                int bin = binOf(byStrength[from]);
                int reach = 1;
                while (from + reach < byStrength.length && binOf(byStrength[from + reach]) == bin) {
                    reach *= 2;
                }
                to = Order.firstWhere(
                        from + reach / 2 + 1,
                        Math.min(from + reach, byStrength.length),
                        i -> binOf(byStrength[i]) != bin);
                for (int group = 0; group < stronger.length; group++) {
                    if (stronger[group].length > 0) {
                        bins[bin] += weight(group) * times * (stronger[group][to] - stronger[group][from]);
                    }
                }
            }
        }

        void removeAllButNegatives(long times) {
            IntConsumer remove = target -> bins[binOf(target)] -= weight(candidates.group(target)) * times;
            candidates.forEachExcluded(source, remove);
            split.forEachPositive(source, remove);
        }

        private double weight(int targetGroup) {
            double weight = candidates.weightOfGroups(candidates.group(source), targetGroup);
            return weighted ? weight : Math.ceil(weight);
        }

        private int binOf(int target) {
            return thresholds.bin(kernel.score(source, target), 0);
        }
    }
}
