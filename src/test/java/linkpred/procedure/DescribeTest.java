package linkpred.procedure;

import static linkpred.testing.Database.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import linkpred.testing.Notation;
import org.junit.jupiter.api.Test;

class DescribeTest {
    private static final String COUNTS = " YIELD nodeCount, linkCount, selfLoops, parallel, undated "
            + "RETURN [nodeCount, linkCount, selfLoops, parallel, undated] AS counts";

    private static void assertCounts(String config, Long... counts) {
        assertThat(run("CALL linkpred.describe(" + config + ")" + COUNTS))
                .containsExactly(Map.of("counts", List.of(counts)));
    }

    @Test
    void countsWhatWasMergedAndLeftOut() {
        Notation.create("a-b@1*1 b-a@2*1 a-b*1 b-b*1 b-c@3*0 a-c*1/PREDICTED lonely m:LinkpredModel");
        assertCounts("{}", 4L, 2L, 1L, 2L, 0L);
        assertCounts("{directed: true, relationshipWeightProperty: 'weight'}", 4L, 3L, 1L, 1L, 0L);
        assertCounts("{timeProperty: 'time', asOf: 1}", 4L, 1L, 1L, 1L, 1L);
        run("MATCH (a {name: 'a'}) CREATE (a)-[:KNOWS]->(a)");
        assertCounts("{}", 4L, 2L, 2L, 2L, 0L);
    }

    @Test
    void itsConfigSelectsTheSameGraph() {
        Notation.create("a-b@1 b-c@2 a-c/BLOCKED");
        var described = run("CALL linkpred.describe({BLOCKEDBY: 'BLOCKED', timeProperty: 'time', asOf: '1'})")
                .get(0);
        assertThat(described.get("config").toString())
                .contains("blockedBy=[BLOCKED]", "directed=false", "asOf=1", "KNOWS");
        assertThat(run("CALL linkpred.describe($config)", described)).containsExactly(described);
    }
}
