package linkpred.oracle;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import linkpred.oracle.Multigraph.Edge;
import linkpred.oracle.Multigraph.Vertex;

/**
 * Seeded multigraphs with everything that trips a link predictor: loops, parallel and reciprocal relationships, links
 * of strength 0, isolated nodes, several components, hubs, and leaves and twins whose scores tie.
 *
 * <p>Every label in {@link #LABELS} and every type in {@link #TYPES} occurs. All relationships have a {@code weight};
 * most have a {@code time} from 1 to 10; half have a {@code rating}, a weight that needs {@code defaultWeight}. Even
 * seeds draw weights from a few round values, so that weighted scores tie too.
 */
public final class RandomGraphs {
    public static final List<String> LABELS = List.of("Person", "Shop", "Bot");
    public static final List<String> TYPES = List.of("KNOWS", "VIEWED", "BLOCKED", "PREDICTED");
    private static final double[] ROUND_WEIGHTS = {0.5, 1, 1, 2, 3};

    private final Random random;
    private final boolean roundWeights;
    private final List<Integer> places;
    private final List<Edge> edges = new ArrayList<>();

    private RandomGraphs(long seed, int size) {
        // Neighbouring seeds would give Random nearly the same first draws.
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        roundWeights = seed % 2 == 0;
        places = new ArrayList<>(IntStream.range(0, size).boxed().toList());
        Collections.shuffle(places, random);
    }

    /** A graph of {@code size} nodes, at least 16. */
    public static Multigraph of(long seed, int size) {
        return new RandomGraphs(seed, size).generate();
    }

    private Multigraph generate() {
        int size = places.size();
        int core = size / 2;
        int fringe = core + size / 5;
        int island = size - 2;
        skewedCore(core);
        leavesAndTwins(core, fringe);
        ringsAndPaths(fringe, island);
        add(island, island, "KNOWS");
        for (String type : TYPES) {
            for (int i = 0; i <= size / 20; i++) {
                add(random.nextInt(fringe), random.nextInt(fringe), type);
            }
        }
        Collections.shuffle(edges, random);
        return new Multigraph(
                IntStream.range(0, size)
                        .mapToObj(i -> new Vertex("n" + i, labels(i)))
                        .toList(),
                List.copyOf(edges));
    }

    private void skewedCore(int core) {
        int links = core * (1 + random.nextInt(4));
        for (int i = 0; i < links; i++) {
            link(random.nextInt(core), (int) (core * Math.pow(random.nextDouble(), 2.5)));
        }
    }

    private void leavesAndTwins(int from, int to) {
        for (int node = from; node < to; node++) {
            link(node, random.nextInt(2));
            if (random.nextInt(3) == 0) {
                link(node, 2);
            }
        }
    }

    private void ringsAndPaths(int from, int to) {
        for (int first = from; first < to; ) {
            int last = Math.min(to - 1, first + 1 + random.nextInt(8));
            for (int node = first; node < last; node++) {
                add(node, node + 1, "KNOWS");
            }
            switch (random.nextInt(3)) {
                case 0 -> add(last, first, "KNOWS");
                case 1 -> link(first, random.nextInt(from));
                default -> {}
            }
            first = last + 1;
        }
    }

    private void link(int a, int b) {
        do {
            String type = random.nextInt(5) == 0 ? "VIEWED" : "KNOWS";
            if (random.nextBoolean()) {
                add(a, b, type);
            } else {
                add(b, a, type);
            }
        } while (random.nextInt(4) == 0);
    }

    private void add(int from, int to, String type) {
        Map<String, Number> properties = new HashMap<>();
        properties.put("weight", weight());
        if (random.nextBoolean()) {
            properties.put("rating", 1L + random.nextInt(5));
        }
        if (random.nextInt(8) > 0) {
            properties.put("time", 1L + random.nextInt(10));
        }
        edges.add(new Edge(places.get(from), places.get(to), type, properties));
    }

    private double weight() {
        if (random.nextInt(12) == 0) {
            return 0;
        }
        return roundWeights ? ROUND_WEIGHTS[random.nextInt(ROUND_WEIGHTS.length)] : Math.exp(random.nextGaussian());
    }

    private List<String> labels(int node) {
        if (node < LABELS.size()) {
            return List.of(LABELS.get(node));
        }
        return switch (random.nextInt(12)) {
            case 0 -> List.of();
            case 1 -> List.of("Bot");
            case 2 -> List.of("Person", "Shop");
            case 3, 4, 5 -> List.of("Shop");
            default -> List.of("Person");
        };
    }
}
