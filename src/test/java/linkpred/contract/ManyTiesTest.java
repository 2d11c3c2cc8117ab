package linkpred.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import linkpred.graph.Graph;
import linkpred.measure.Measure;
import linkpred.procedure.MeasureCalls;
import linkpred.rank.Candidates;
import linkpred.rank.Limits;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.testing.EdgeList;
import linkpred.testing.Jobs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Large graphs on which nearly all pairs tie. A measure that went through them one by one would not finish. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ManyTiesTest {
    private static final long SMALL_HEAP = 100L << 20;

    private final Graph star = star(1_000_000);
    private final Graph paths = paths(100_000);

    static List<String> measures() {
        return MeasureCalls.CATALOG.names();
    }

    @ParameterizedTest
    @MethodSource("measures")
    void ranksAStarOfAMillionLeaves(String measure) {
        try (Job job = Jobs.of(2)) {
            List<Prediction> rows = topTen(measure, star, job);

            assertThat(rows)
                    .hasSize(List.of("l3", "rp3beta").contains(measure) ? 0 : 10)
                    .doesNotHaveDuplicates();
            assertThat(rows)
                    .allMatch(row -> row.node1() > 0
                            && row.node2() > 0
                            && row.score() == rows.get(0).score());
        }
    }

    @ParameterizedTest
    @MethodSource("measures")
    void ranksSeparatePathsInLittleMemory(String measure) {
        try (Job job = Jobs.of(2, SMALL_HEAP)) {
            List<Prediction> rows = topTen(measure, paths, job);

            assertThat(rows)
                    .hasSize(List.of("l3", "rp3beta").contains(measure) ? 0 : 10)
                    .doesNotHaveDuplicates();
            if (!measure.equals("preferentialAttachment")) {
                assertThat(rows).allMatch(row -> row.node1() % 3 == 0 && row.node2() == row.node1() + 2);
            }
        }
    }

    @Test
    void multipliesDegreesBeyondTheRangeOfAnInt() {
        int leaves = 46_341;
        EdgeList hubs = new EdgeList();
        for (int leaf = 0; leaf < 2 * leaves; leaf++) {
            hubs.add(leaf % 2, 2 + leaf);
        }
        try (Job job = Jobs.of(2)) {
            assertThat(topTen("preferentialAttachment", hubs.graph(false, false), job))
                    .startsWith(new Prediction(0, 1, 2_147_488_281.0));
        }
    }

    private static List<Prediction> topTen(String name, Graph graph, Job job) {
        Measure measure = MeasureCalls.CATALOG.named(name);
        try {
            return PlainSubject.ranked(
                    measure.on(graph, Config.EMPTY, job), Candidates.all(graph), Limits.ofTopN(10), job);
        } finally {
            graph.derived().clear();
        }
    }

    private static Graph star(int leaves) {
        EdgeList star = new EdgeList();
        for (int leaf = 1; leaf <= leaves; leaf++) {
            star.add(0, leaf);
        }
        return star.graph(false, false);
    }

    private static Graph paths(int count) {
        EdgeList paths = new EdgeList();
        for (int middle = 1; middle < 3 * count; middle += 3) {
            paths.add(middle - 1, middle).add(middle, middle + 1);
        }
        return paths.graph(false, false);
    }
}
