package linkpred.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import linkpred.contract.Contract;
import linkpred.contract.PlainSubject;
import linkpred.measure.twohop.AdamicAdar;
import linkpred.measure.twohop.CommonNeighbors;
import linkpred.measure.twohop.Cosine;
import linkpred.measure.twohop.Jaccard;
import linkpred.measure.twohop.OverlapCoefficient;
import linkpred.measure.twohop.PreferentialAttachment;
import linkpred.measure.twohop.ResourceAllocation;
import linkpred.oracle.DenseGraph;
import linkpred.oracle.Multigraph;
import linkpred.oracle.Oracle;
import linkpred.oracle.RandomGraphs;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.score.Scorer;
import linkpred.testing.Jobs;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The contract on graphs with hubs large enough to be skipped, and on the measure that the design page adds. */
class NeighbourhoodMeasuresTest {
    private static final int SEEDS = Integer.getInteger("contract.seeds", 12);
    private static final List<Measure> MEASURES = List.of(
            new CommonNeighbors(),
            new AdamicAdar(),
            new ResourceAllocation(),
            new Jaccard(),
            new Cosine(),
            new OverlapCoefficient(),
            new PreferentialAttachment());
    private static final List<Map<String, Object>> READINGS = List.of(
            Map.of(),
            Map.of("relationshipWeightProperty", "weight"),
            Map.of("directed", true),
            Map.of("directed", true, "relationshipWeightProperty", "weight"),
            Map.of("predictTypes", "KNOWS", "blockedBy", "BLOCKED"));

    @TestFactory
    Stream<DynamicTest> holdsWhereBoundsPrune() {
        return MEASURES.stream()
                .flatMap(measure -> IntStream.range(0, SEEDS)
                        .mapToObj(seed -> dynamicTest(
                                measure.name() + " " + seed, () -> verify(measure, Oracle.of(measure.name()), seed))));
    }

    @Test
    void holdsForTheMeasureThatTheDesignPageAdds(@TempDir Path folder)
            throws IOException, ReflectiveOperationException {
        String code = StringUtils.substringBetween(Files.readString(Path.of("docs", "design.md")), "```java", "```");
        Path file = Files.writeString(folder.resolve("Sorensen.java"), """
                import linkpred.graph.*; import linkpred.measure.*; import linkpred.measure.twohop.*; import linkpred.run.*;
 import linkpred.score.*;""" + code);
        int status = ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", file.toString());
        assertThat(status).isZero();
        Oracle jaccard = Oracle.of("jaccard");
        Oracle sorensen = new Oracle(
                        "sorensen",
                        NeighbourhoodMeasuresTest::sorensen,
                        jaccard.accuracy(),
                        jaccard.lowest(),
                        List.of())
                .breakingTies();
        try (var loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            Measure measure = loader.loadClass("Sorensen")
                    .asSubclass(Measure.class)
                    .getConstructor()
                    .newInstance();
            IntStream.range(0, READINGS.size()).forEach(seed -> verify(measure, sorensen, seed));
        }
    }

    /** Sørensen's index is 2 J / (1 + J), and breaks ties as Jaccard's does. */
    private static double[][] sorensen(DenseGraph graph, Map<String, Object> keys) {
        return Stream.of(Oracle.of("jaccard").scores(graph, keys))
                .map(row -> Arrays.stream(row).map(j -> 2 * j / (1 + j)).toArray())
                .toArray(double[][]::new);
    }

    private static void verify(Measure measure, Oracle oracle, int seed) {
        Map<String, Object> keys = READINGS.get(seed % READINGS.size());
        Multigraph source = withDenseCore(RandomGraphs.of(seed, 90), seed);
        try (Job job = Jobs.of(2)) {
            Scorer scorer = measure.on(PlainSubject.read(source, keys, job), Config.EMPTY, job);
            new Contract(oracle, source, keys, seed).verify(new PlainSubject(scorer, source));
        }
    }

    private static Multigraph withDenseCore(Multigraph sparse, int seed) {
        Random random = new Random(seed);
        List<Multigraph.Edge> edges = new ArrayList<>(sparse.relationships());
        for (int i = 0; i < 150 * (1 + seed % 4); i++) {
            int hub = (int) (sparse.size() * Math.pow(random.nextDouble(), 3));
            int other = random.nextInt(sparse.size());
            boolean outward = random.nextBoolean();
            edges.add(new Multigraph.Edge(
                    outward ? hub : other, outward ? other : hub, "KNOWS", Map.of("weight", 1.0 + random.nextInt(3))));
        }
        return new Multigraph(sparse.nodes(), edges);
    }
}
