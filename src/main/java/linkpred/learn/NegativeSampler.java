package linkpred.learn;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkpred.evaluate.Split;
import linkpred.feature.FeatureExtractor;
import linkpred.graph.Adjacency;
import linkpred.graph.Pairs;
import linkpred.learn.boost.Examples;
import linkpred.rank.Candidates;
import linkpred.run.Job;

/**
 * Returns the examples of one fold: its hidden links, and sampled negatives. Most are hard negatives from the heads of the
 * shortlists, and the rest are uniform over all candidates. Every negative's inclusion probability is known. A model that
 * is fitted with −ln of it as an offset has the log-odds of all pairs, as it would with inverse probability weights, but
 * no single row can dominate the fit (Fithian and Hastie, Local case-control sampling, 2014). Uniform negatives are found
 * by geometric skips, so the cost follows the sample and not the candidates.
 */
final class NegativeSampler {
    /** The share of the negatives that is uniform. */
    private static final double UNIFORM_SHARE = 0.3;

    /** Over this share of a shortlist, the inclusion probability falls to half. */
    private static final double HEAD = 0.25;

    private static final int SOURCES_PER_TASK = 32;
    private static final int TYPICAL_ROWS_PER_SOURCE = 8;
    private static final int BYTES_PER_SOURCE = 96;

    private final Split split;
    private final Candidates candidates;
    private final CandidatePool pool;
    private final FeatureExtractor extractor;
    private final long seed;
    private final int[] sources;
    /** Whether a pair that either end could sample is left to one of them. Where few sources are sampled, that is waste. */
    private final boolean fromOneEnd;

    private final double uniformProbability;
    private final double hardNegativesPerWeight;
    private final double meanActivity;

    /** What a fold may use: positives, negatives for each of them, and nanoseconds. */
    record Budget(double positives, double ratio, double steps) {}

    /** One source's examples, the positives first. The cells lie feature by feature. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Rows(int positives, double[] offsets, float[] cells) {}

    NegativeSampler(Split split, FeatureExtractor extractor, Budget budget, long seed, Job job) {
        this.split = split;
        this.extractor = extractor;
        this.seed = seed;
        candidates = split.candidates();
        pool = new CandidatePool(candidates, job);
        double cost = pool.sources()
                .mapToDouble(source -> extractor.cost(source, TYPICAL_ROWS_PER_SOURCE))
                .sum();
        int orderedPositives = split.positivesBySource().entryCount();
        fromOneEnd = budget.positives >= split.positives().size() && budget.steps >= cost;
        double share = fromOneEnd ? 1 : Math.min(1, Math.min(budget.positives / orderedPositives, budget.steps / cost));
        sources = pool.sources()
                .filter(source -> HashRandom.uniform(seed, source) < share)
                .toArray();
        double negatives = budget.ratio * orderedPositives * share;
        double pairs = IntStream.of(sources).mapToLong(pool::targetCount).sum();
        uniformProbability = Math.min(1, UNIFORM_SHARE * negatives / pairs);
        meanActivity = pool.sources()
                .mapToDouble(extractor.shortlist()::popularity)
                .average()
                .orElse(0);
        hardNegativesPerWeight = (1 - UNIFORM_SHARE)
                * negatives
                / IntStream.of(sources).mapToDouble(this::weight).sum();
    }

    /** A source gets hard negatives in proportion to this. */
    private double weight(int source) {
        return extractor.shortlist().popularity(source) + meanActivity / 4 + Double.MIN_NORMAL;
    }

    /** About how many rows {@link #sample} will give, found without a look at any pair. */
    double expectedSize() {
        double rows = IntStream.of(sources)
                .mapToDouble(source -> {
                    double hard = Math.min(
                            hardNegativesPerWeight * weight(source),
                            extractor.shortlist().length(source));
                    double targets = (double) pool.targetCount(source);
                    return split.positivesBySource().degree(source)
                            + Math.min(targets, hard + uniformProbability * targets);
                })
                .sum();
        return fromOneEnd
                ? rows * split.positives().size() / split.positivesBySource().entryCount()
                : rows;
    }

    /** The holder holds the result. */
    Examples sample(Job job, Job holder) {
        Rows[] bySource = new Rows[job.reserveArray(sources.length, BYTES_PER_SOURCE)];
        job.parallel(sources.length, SOURCES_PER_TASK, () -> {
            Worker worker = new Worker(job);
            return (from, to) -> {
                for (int i = from; i < to; i++) {
                    job.check();
                    bySource[i] = worker.sample(sources[i]);
                }
            };
        });
        long size = Stream.of(bySource).mapToLong(rows -> rows.offsets.length).sum();
        Examples table = Examples.zeros(size, extractor.width(), holder);
        int at = 0;
        for (Rows rows : bySource) {
            int length = rows.offsets.length;
            Arrays.fill(table.labels(), at, at + rows.positives, true);
            System.arraycopy(rows.offsets, 0, table.offsets(), at, length);
            for (int feature = 0; feature < extractor.width(); feature++) {
                System.arraycopy(rows.cells, feature * length, table.columns()[feature], at, length);
            }
            at += length;
        }
        return table;
    }

    private final class Worker {
        private final FeatureExtractor.Reader reader;
        private final Job job;
        private final IntArrayList sampled = new IntArrayList();
        private int source;
        /** At place i of the shortlist, the inclusion probability is higher by {@code height / (i + head)}. */
        private double height;

        private double head;

        Worker(Job job) {
            this.reader = extractor.reader(job);
            this.job = job;
        }

        Rows sample(int node) {
            source = node;
            IntList shortlist = reader.pick(source, extractor.shortlist().length(source), this::allows);
            head = HEAD * (shortlist.size() + 1.0);
            height = hardNegativesPerWeight * weight(source) / Math.log1p((shortlist.size() + 1) / head);
            sampled.clear();
            Adjacency hidden = split.positivesBySource();
            for (int entry = hidden.begin(source); entry < hidden.end(source); entry++) {
                add(hidden.target(entry));
            }
            int positives = sampled.size();
            sampleNegatives(shortlist);
            return describe(positives);
        }

        private Rows describe(int positives) {
            int size = sampled.size();
            double[] offsets = job.doubles(size);
            Arrays.setAll(offsets, row -> -Math.log(inclusionProbability(reader.placeOf(sampled.getInt(row)))));
            float[] cells = new float[job.reserveArray((long) size * extractor.width(), Float.BYTES)];
            // Positives that are not hidden are only counted: for a whole-graph measure, each would cost a graph.
            boolean hidden = positives == 0 || !split.graph().isExcluded(source, sampled.getInt(0));
            reader.start(source, sampled);
            reader.describe(
                    hidden ? 0 : positives,
                    size,
                    (feature, row, value) -> cells[feature * size + row] = Examples.cell(value));
            return new Rows(positives, offsets, cells);
        }

        private void sampleNegatives(IntList shortlist) {
            SplittableRandom random = new SplittableRandom(HashRandom.mix(seed, ~source));
            for (int place = 0; place < shortlist.size(); place++) {
                int target = shortlist.getInt(place);
                if (random.nextDouble() < inclusionProbability(place) && !split.isPositive(source, target)) {
                    add(target);
                }
            }
            for (int targetClass = 0; targetClass < pool.classCount(); targetClass++) {
                int[] targets = pool.targets(source, targetClass);
                for (double at = skip(random); at < targets.length; at += 1 + skip(random)) {
                    int target = targets[(int) at];
                    if (reader.placeOf(target) < 0 && allows(target) && !split.isPositive(source, target)) {
                        add(target);
                    }
                }
            }
        }

        /** How many targets are passed over before the next is sampled: a geometric variate. */
        private double skip(SplittableRandom random) {
            return Math.floor(Math.log1p(-random.nextDouble()) / Math.log1p(-uniformProbability));
        }

        /** For a place on the shortlist, or −1. */
        private double inclusionProbability(int place) {
            return place < 0 ? uniformProbability : Math.min(1, uniformProbability + height / (place + head));
        }

        private boolean allows(int target) {
            return candidates.allows(source, target);
        }

        private void add(int target) {
            boolean fromLower =
                    HashRandom.uniform(~seed, Pairs.pack(Math.min(source, target), Math.max(source, target))) < 0.5;
            if (!fromOneEnd || !candidates.allowsSwapped(source, target) || fromLower == (source < target)) {
                sampled.add(target);
            }
        }
    }
}
