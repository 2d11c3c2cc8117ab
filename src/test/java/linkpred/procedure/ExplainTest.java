package linkpred.procedure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.InstanceOfAssertFactories.list;

import java.util.List;
import java.util.Map;
import linkpred.oracle.RandomGraphs;
import linkpred.testing.Database;
import linkpred.testing.Notation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExplainTest {
    private static final String DIAMOND = "a-x x-b a-hub hub-b hub-p hub-q a-m m-n n-b";

    private static Map<String, Object> explain(String keys) {
        return Database.run("OPTIONAL MATCH (a {name: 'a'}) OPTIONAL MATCH (b {name: 'b'})"
                        + " CALL linkpred.explain(a, b, {" + keys
                        + "}) YIELD score, summary, paths, contributions, because"
                        + " RETURN score, summary, contributions, [r IN because | [r.node.name, round(r.share, 4)]] AS because,"
                        + " [p IN paths | reduce(s = '', n IN nodes(p) | trim(s + ' ' + n.name))] AS paths,"
                        + " [p IN paths | [r IN relationships(p) | r.weight]] AS weights")
                .get(0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            adamicAdar             | a and b have 2 connections in common, x and hub.                | [a x b, a hub b]
            l3                     | a and b are connected through m.                                | [a m n b]
            rp3beta                | a and b are connected through m.                                | [a m n b]
            preferentialAttachment | Those with many connections attract more: a has 3, and b has 3. | []
            shortestPath           | a and b are connected through x and hub.                        | [a x b, a hub b, a m n b]
            """)
    void saysWhyInASentence(String measure, String sentence, String paths) {
        Notation.create(DIAMOND);
        var row = explain("measure: '" + measure + "'");
        assertThat(row).containsEntry("summary", sentence);
        assertThat(row.get("paths")).hasToString(paths);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a-x x-b a-hub hub-b hub-p hub-q | measure: 'resourceAllocation', topK: 1 | [[x, 0.6667], [hub, 0.3333]]
            a-i a-j u-i u-j v-j u-b v-b     | measure: 'rp3beta', alpha: 1           | [[j, 0.625], [i, 0.375]]
            a-x x-b a-m m-n n-b             | measure: 'rootedPageRank'              | [[x, 0.6667], [m, 0.3333]]
            a-x x-b a-m m-n n-b             | measure: 'shortestPath'                | [[x, 1.0]]
            a-x b-y                         | measure: 'katz'                        | []
            """)
    void dividesTheScoreAmongTheSourcesNeighbours(String graph, String keys, String because) {
        Notation.create(graph);
        assertThat(explain(keys).get("because")).hasToString(because);
    }

    @Test
    void theSummaryShowsNoIdAndNoOtherCustomer() {
        Notation.create("a:User-i:Item a-j:Item u:User-i u-j u-b:Item");
        Database.run("MATCH (n {name: 'j'}) REMOVE n.name SET n.id = 4711");
        assertThat(explain("topK: 5")).containsEntry("summary", "a and b are connected through i and 1 other.");
    }

    @Test
    void whatIsNotShownIsSummedUp() {
        Notation.create(DIAMOND);
        assertThat(explain("measure: 'resourceAllocation', topK: 1").get("contributions"))
                .asInstanceOf(list(Map.class))
                .extracting(part -> part.get("name") + " " + part.get("contribution"))
                .containsExactly("x 0.5", "others 0.25");
    }

    @Test
    void aPathIsMadeOfTheStrongestRelationshipsThatAreInTheGraph() {
        Notation.create("a>x@1*1 a>x@1*2 a>x@9*3 x>a@1*4 a>x@1*5/VIEWED x>b@1*6");
        var row = explain(
                "directed: true, relationshipTypes: 'KNOWS', relationshipWeightProperty: 'weight', timeProperty: 'time', asOf: 5");
        assertThat(row).containsEntry("weights", List.of(List.of(2.0, 6.0)));
    }

    @Test
    void pathsBeyondMaxLengthAreLeftOut() {
        Notation.create(DIAMOND);
        assertThat(explain("measure: 'katz', maxLength: 2")).containsEntry("paths", List.of("a x b", "a hub b"));
    }

    @Test
    void soAreThoseBeyondTheDefaultLengthOfADirectedWalk() {
        Notation.create("a>x x>b a>n0 n0>n1 n1>n2 n2>n3 n3>n4 n4>n5 n5>n6 n6>n7 n7>n8 n8>n9 n9>b");
        assertThat(explain("measure: 'hittingTime', directed: true")).containsEntry("paths", List.of("a x b"));
    }

    @Test
    void simRankGoesAgainstTheArrows() {
        Notation.create("z>a z>b");
        assertThat(explain("measure: 'simRank', directed: true")).containsEntry("paths", List.of("a z b"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a-c b-d     | topK: 1                | have no connection in common.
            a-c b-d     | measure: 'hittingTime' | No path that counts joins a and b.
            a-b         | measure: 'katz'        | are linked directly. The pair is already known
            a-c         | topK: 1                | Only two different nodes have a score.
            a:P-b c:P-a | nodeLabels: 'P'        | node2 is not in the graph
            """)
    void saysWhenThereIsNothingToPredict(String graph, String keys, String words) {
        Notation.create(graph);
        assertThat((String) explain(keys).get("summary")).contains(words);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void agreesWithEveryMeasureOnRandomGraphs(boolean directedAndWeighted) {
        RandomGraphs.of(7, 24).load();
        for (String measure : MeasureCalls.CATALOG.names()) {
            Map<String, Object> config = directedAndWeighted
                    ? Map.of("measure", measure, "directed", true, "relationshipWeightProperty", "weight")
                    : Map.of("measure", measure);
            var rows = Database.run("""
                    MATCH (a), (b) WHERE a <> b AND (a.index + 3 * b.index) % 7 = 0
                    CALL linkpred.predict({measure: $config.measure, directed: $config.directed, pairs: [[a, b]],
                        relationshipWeightProperty: $config.relationshipWeightProperty}) YIELD score AS expected
                    CALL linkpred.explain(a, b, $config) YIELD score, paths, contributions
                    RETURN expected, score, size(paths) AS paths,
                        all(p IN paths WHERE nodes(p)[0] = a AND last(nodes(p)) = b) AS joined,
                        CASE contributions WHEN [] THEN score
                            ELSE reduce(sum = 0.0, c IN contributions | sum + c.contribution) END AS sum
                    """, Map.of("config", config));
            assertThat(rows).as(measure).allSatisfy(row -> {
                assertThat(row).containsEntry("score", row.get("expected")).containsEntry("joined", true);
                assertThat((double) row.get("sum")).isCloseTo((double) row.get("score"), within(1e-9));
            });
            assertThat(rows.stream().anyMatch(row -> (long) row.get("paths") > 0))
                    .as(measure)
                    .isEqualTo(!measure.equals("preferentialAttachment"));
        }
    }
}
