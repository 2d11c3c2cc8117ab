package linkpred.learn;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import linkpred.evaluate.Split;
import linkpred.feature.FeatureExtractor;
import linkpred.graph.Adjacency;
import linkpred.graph.Pairs;
import linkpred.rank.Candidates;
import linkpred.run.Job;

/**
 * Draws the rows of one fold: its hidden links, and non-links that are mostly like the candidates at the top of a ranking
 * and partly like any pair. Every non-link's chance of being drawn is known. A model that is fitted with −ln of that chance
 * as an offset has the log-odds of all pairs, as it would with each row weighted by the inverse chance, but no single row
 * can dominate it (Fithian and Hastie, Local case-control sampling, 2014).
 */
final class Sampler {
    /** The share of the non-links that is drawn from all pairs alike. */
    private static final double UNIFORM_SHARE = 0.3;

    /** Over this share of a shortlist, the chance falls to half. */
    private static final double HEAD = 0.25;

    private static final int SOURCES_PER_TASK = 32;
    private static final int TYPICAL_ROWS = 8;

    private final Split split;
    private final Candidates candidates;
    private final FeatureExtractor describer;
    private final long seed;
    private final int[] sources;
    private final int[] targets;
    /** Whether a pair that either end could draw is left to one of them. Where few sources are drawn, that is waste. */
    private final boolean fromOneEnd;

    private final double uniformChance;
    private final double drawsPerAppeal;
    private final double meanDrive;

    /** What a fold may use: hidden links, non-links for each of them, and nanoseconds. */
    record Budget(double links, double ratio, double steps) {}

    Sampler(Split split, FeatureExtractor describer, Budget budget, long seed, Job job) {
        this.split = split;
        this.describer = describer;
        this.seed = seed;
        candidates = split.candidates();
        int nodeCount = job.reserveArray(split.graph().nodeCount(), 3 * Integer.BYTES);
        int[] all = IntStream.range(0, nodeCount).filter(candidates::isSource).toArray();
        targets = IntStream.range(0, nodeCount).filter(candidates::isTarget).toArray();
        double cost = IntStream.of(all)
                .mapToDouble(source -> describer.cost(source, TYPICAL_ROWS))
                .sum();
        int links = split.positives().size();
        int orders = split.positivesBySource().entryCount();
        fromOneEnd = budget.links >= links && budget.steps >= cost;
        double share = fromOneEnd ? 1 : Math.min(1, Math.min(budget.links / orders, budget.steps / cost));
        sources = IntStream.of(all)
                .filter(source -> HashRandom.uniform(seed, source) < share)
                .toArray();
        double negatives = budget.ratio * orders * share;
        uniformChance = Math.min(1, UNIFORM_SHARE * negatives / ((double) sources.length * targets.length));
        meanDrive = IntStream.of(all)
                .mapToDouble(describer.shortlist()::drive)
                .average()
                .orElse(0);
        drawsPerAppeal = (1 - UNIFORM_SHARE)
                * negatives
                / IntStream.of(sources).mapToDouble(this::appeal).sum();
    }

    private double appeal(int source) {
        return describer.shortlist().drive(source) + meanDrive / 4 + Double.MIN_NORMAL;
    }

    /** The holder holds the rows. */
    List<DrawnPairs> draw(Job job, Job holder) {
        DrawnPairs[] parts = new DrawnPairs[job.reserveArray(sources.length, Long.BYTES)];
        job.parallel(sources.length, SOURCES_PER_TASK, () -> {
            Drawer drawer = new Drawer(describer.reader(job), holder);
            return (from, to) -> {
                for (int i = from; i < to; i++) {
                    job.check();
                    parts[i] = drawer.draw(sources[i]);
                }
            };
        });
        return Arrays.stream(parts).filter(part -> part.labels.length > 0).toList();
    }

    private final class Drawer {
        private final FeatureExtractor.Reader reader;
        private final Job holder;
        private final IntArrayList drawn = new IntArrayList();
        private int source;
        /** The chance at place i of the shortlist is {@code height / (i + head)}. */
        private double height;

        private double head;

        Drawer(FeatureExtractor.Reader reader, Job holder) {
            this.reader = reader;
            this.holder = holder;
        }

        DrawnPairs draw(int node) {
            source = node;
            IntList listed = reader.pick(source, describer.shortlist().length(source), this::allows);
            head = HEAD * (listed.size() + 1.0);
            height = drawsPerAppeal * appeal(source) / Math.log1p((listed.size() + 1) / head);
            drawn.clear();
            Adjacency positives = split.positivesBySource();
            for (int entry = positives.begin(source); entry < positives.end(source); entry++) {
                add(positives.target(entry));
            }
            int links = drawn.size();
            drawNonLinks(listed);
            DrawnPairs rows = new DrawnPairs(drawn.size(), describer.width(), holder);
            for (int row = 0; row < drawn.size(); row++) {
                rows.labels[row] = row < links;
                rows.offsets[row] = -Math.log(chance(reader.placeOf(drawn.getInt(row))));
            }
            // Links that are not hidden are only counted. For a whole-graph measure, each would cost a graph without
            // it.
            boolean hidden = links == 0 || !split.graph().isExcluded(source, drawn.getInt(0));
            reader.start(source, drawn);
            reader.describe(hidden ? 0 : links, drawn.size(), rows::set);
            return rows;
        }

        private void drawNonLinks(IntList listed) {
            SplittableRandom random = new SplittableRandom(HashRandom.mix(seed, ~source));
            for (int place = 0; place < listed.size(); place++) {
                if (random.nextDouble() < chance(place) && !split.isPositive(source, listed.getInt(place))) {
                    add(listed.getInt(place));
                }
            }
            for (double at = gap(random); at < targets.length; at += 1 + gap(random)) {
                int target = targets[(int) at];
                if (reader.placeOf(target) < 0 && allows(target) && !split.isPositive(source, target)) {
                    add(target);
                }
            }
        }

        /** How many targets are passed over before the next is drawn. */
        private double gap(SplittableRandom random) {
            return Math.floor(Math.log1p(-random.nextDouble()) / Math.log1p(-uniformChance));
        }

        private double chance(int place) {
            return place < 0 ? uniformChance : Math.min(1, uniformChance + height / (place + head));
        }

        private boolean allows(int target) {
            return candidates.allows(source, target);
        }

        private void add(int target) {
            boolean lowerDraws =
                    HashRandom.uniform(~seed, Pairs.pack(Math.min(source, target), Math.max(source, target))) < 0.5;
            if (!fromOneEnd || !candidates.allowsSwapped(source, target) || lowerDraws == (source < target)) {
                drawn.add(target);
            }
        }
    }
}
