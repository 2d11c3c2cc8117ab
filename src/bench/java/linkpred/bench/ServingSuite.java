package linkpred.bench;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import linkpred.bench.ServingRig.Latencies;
import linkpred.bench.ServingRig.Variant;

/** A model that answers one request after another over Bolt while the database is written, against its quiet self. */
record ServingSuite(String name, List<Job> jobs) implements Suite {
    private static final List<String> WALL = List.of("facebook-wosn-wall");
    private static final List<Variant> ALL_VARIANTS = List.of(Variant.values());
    private static final int COPIES = 10;

    /** A new server spends its first thousands of statements compiling, and most of that is Neo4j's own code. */
    private static final double WARM_UP_SECONDS = 45;

    private static final int BLOCKS = 10;
    private static final int TURNS = 3;
    private static final double TURN_SECONDS = 0.7;
    private static final double LEAST_SHARED = 0.9;

    static final Suite USUAL = new ServingSuite(
            "serving",
            List.of(new Job("serve-writes", WALL, on -> underWrites(on, List.of(Variant.PLAIN, Variant.BOTH)))));

    static final Suite THOROUGH = new ServingSuite(
            "serving-all",
            List.of(
                    new Job(
                            "serve-all-writes",
                            List.of("facebook-wosn-wall", "condmat", "bitcoin-otc"),
                            on -> underWrites(on, ALL_VARIANTS)),
                    new Job("serve-larger", WALL, ServingSuite::larger),
                    new Job("serve-baseline", WALL, ServingSuite::againstBaseline)));

    /** Takes a label, our figure, the other figure and their ratio. */
    @FunctionalInterface
    interface Results {
        void record(String label, String ours, String theirs, String ratio);
    }

    private static void underWrites(Fixture on, List<Variant> variants) {
        try (var rig = new ServingRig(on.data, on.jar)) {
            variants.forEach(rig::train);
            warmUp(variants, rig, true);
            variants.forEach(variant -> underWrites(rig, variant, on::record));
        }
    }

    static void warmUp(List<Variant> variants, ServingRig rig, boolean withCommits) {
        double end = Stopwatch.now() + WARM_UP_SECONDS;
        for (int seed = -1; Stopwatch.now() < end; seed--) {
            Variant variant = variants.get(-seed % variants.size());
            rig.askQuietly(variant, rig.sources(seed), new Latencies());
            if (withCommits && seed % 3 == 0) {
                rig.askAfterCommits(variant, rig.sources(seed), new Latencies());
            }
        }
    }

    /** The two states take turns, in blocks, with the same sources. */
    static void underWrites(ServingRig rig, Variant variant, Results results) {
        Latencies quiet = new Latencies();
        Latencies written = new Latencies();
        rig.askAfterCommits(variant, rig.sources(BLOCKS), new Latencies());
        for (int block = 0; block < BLOCKS; block++) {
            rig.askQuietly(variant, rig.sources(block), quiet);
            rig.askAfterCommits(variant, rig.sources(block), written);
        }
        compare(variant.label + ": median after a commit", written, "quiet", quiet, 0.5, results);
        compare(variant.label + ": 99th percentile after a commit", written, "quiet", quiet, 0.99, results);
        double alone = 0;
        double beside = 0;
        for (int turn = 0; turn < TURNS; turn++) {
            alone += rig.throughput(variant, TURN_SECONDS, false) / (TURNS * TURN_SECONDS);
            beside += rig.throughput(variant, TURN_SECONDS, true) / (TURNS * TURN_SECONDS);
        }
        results.record(
                variant.label + ": eight clients beside a writer",
                Row.digits(beside, 3) + "/s",
                "quiet " + Row.digits(alone, 3) + "/s",
                Row.ratio(beside / alone));
        rig.requireAnswersOfNewSnapshot(variant);
    }

    private static void compare(
            String label, Latencies ours, String other, Latencies theirs, double quantile, Results results) {
        results.record(
                label,
                Row.time(ours.quantile(quantile)),
                other + " " + Row.time(theirs.quantile(quantile)),
                Row.ratio(theirs.quantile(quantile) / ours.quantile(quantile)));
    }

    /** Quiet, on two servers that take turns. */
    static void compare(String label, Variant variant, ServingRig ours, String other, ServingRig theirs, Results to) {
        Latencies ourTimes = new Latencies();
        Latencies theirTimes = new Latencies();
        IntConsumer turn = block -> {
            ours.askQuietly(variant, ours.sources(block), block < 0 ? new Latencies() : ourTimes);
            theirs.askQuietly(variant, theirs.sources(block), block < 0 ? new Latencies() : theirTimes);
        };
        double end = Stopwatch.now() + TURNS;
        IntStream.range(-1, BLOCKS)
                .takeWhile(block -> block <= 0 || Stopwatch.now() < end)
                .forEach(turn);
        compare(variant.label + ": " + label, ourTimes, other, theirTimes, 0.5, to);
    }

    private static void larger(Fixture on) {
        try (var small = new ServingRig(on.data, on.jar);
                var large = new ServingRig(copies(on.data), on.jar)) {
            ALL_VARIANTS.forEach(variant -> large.load(variant, small.train(variant)));
            warmUp(ALL_VARIANTS, small, false);
            warmUp(ALL_VARIANTS, large, false);
            for (Variant variant : ALL_VARIANTS) {
                compare("ten times the graph", variant, large, "the graph", small, on::record);
            }
        }
    }

    /** Ten copies, with their nodes interleaved: the same degrees and surroundings, spread over ten times the memory. */
    static Dataset copies(Dataset data) {
        int[] links = IntStream.range(0, COPIES * data.size()).toArray();
        return new Dataset(
                data.name + "-x" + COPIES,
                COPIES * data.nodeCount,
                Arrays.stream(links)
                        .map(link -> COPIES * data.sources[link / COPIES] + link % COPIES)
                        .toArray(),
                Arrays.stream(links)
                        .map(link -> COPIES * data.targets[link / COPIES] + link % COPIES)
                        .toArray(),
                Arrays.stream(links)
                        .mapToLong(link -> data.times[link / COPIES])
                        .toArray(),
                List.of());
    }

    /** Both serve the model that the baseline trained. */
    private static void againstBaseline(Fixture on) {
        if (on.baseline.isEmpty()) {
            on.record("quiet", "needs --baseline");
            return;
        }
        try (var earlier = new ServingRig(on.data, on.baseline.orElseThrow());
                var ours = new ServingRig(on.data, on.jar)) {
            for (Variant variant : ALL_VARIANTS) {
                Path model = earlier.train(variant);
                ours.load(variant, model);
            }
            warmUp(ALL_VARIANTS, earlier, false);
            warmUp(ALL_VARIANTS, ours, false);
            ALL_VARIANTS.forEach(variant -> againstBaseline(ours, earlier, variant, on::record));
        }
    }

    static void againstBaseline(ServingRig ours, ServingRig earlier, Variant variant, Results results) {
        double shared = 0;
        double rows = 0;
        for (int source : Arrays.copyOf(ours.sources(0), 30)) {
            List<Integer> before = earlier.topTen(variant, source);
            shared += (double) ours.topTen(variant, source).stream()
                    .filter(before::contains)
                    .count();
            rows += before.size();
        }
        if (!(shared >= LEAST_SHARED * rows)) {
            throw new IllegalStateException("Only " + shared + " of the baseline's " + rows + " rows are ours too");
        }
        compare("quiet", variant, ours, "baseline", earlier, results);
    }
}
