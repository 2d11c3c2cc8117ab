package linkpred.procedure;

import static linkpred.testing.Database.run;
import static linkpred.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import linkpred.server.Script;
import linkpred.testing.Database;
import linkpred.testing.Notation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.neo4j.graphdb.Transaction;

/** With no keys, an answer holds only pairs that could be a link, and a question that has no answer is an error. */
class CandidatesTest {
    private static final String SHOP = "u:User>a:Item/R v:User>a/R v>b:Item/R";
    private static final String GENRE = " a>g:Genre/HAS";
    private static final String TOWN =
            "a:Person-b:Person b-c:Person a>x:City/LIVES_IN b>y:City/LIVES_IN d:Person>x/LIVES_IN";
    private static final String NODES =
            "OPTIONAL MATCH (u {name: 'u'}) OPTIONAL MATCH (v {name: 'v'}) OPTIONAL MATCH (a {name: 'a'})"
                    + " OPTIONAL MATCH (b {name: 'b'}) OPTIONAL MATCH (x {name: 'x'}) ";
    private static final String PAIRS = " YIELD node1, node2 RETURN node1.name + node2.name AS pair";

    private static List<Object> pairs(String call) {
        return column(run(NODES + "CALL linkpred." + call + PAIRS));
    }

    private static List<Object> column(List<Map<String, Object>> rows) {
        return rows.stream().flatMap(row -> row.values().stream()).toList();
    }

    @Test
    void adaMayKnowPeopleAndNoCity() {
        Database.empty();
        Script.named("demo").statements().forEach(Database::run);
        run("MATCH (p:Person) MERGE (c:City {id: p.id % 5}) CREATE (p)-[:LIVES_IN]->(c)");
        String call = "MATCH (p:Person {name: 'Ada'}) CALL linkpred.predict({sources: p, predictTypes: $types})"
                + " YIELD node2 RETURN labels(node2)[0]";
        assertThat(column(run(call, Map.of("types", "KNOWS")))).hasSize(10).containsOnly("Person");
        assertThat(column(run(call, Map.of("types", "LIVES_IN")))).isNotEmpty().containsOnly("City");
        assertThat(column(run(call, Map.of("types", "*")))).contains("Person", "City");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            predict({sources: a, predictTypes: 'KNOWS'})                  | ac ad
            katz({sources: a, predictTypes: 'KNOWS'})                     | ac ad
            predict({sources: a, predictTypes: 'LIVES_IN'})               | ay
            predict({sources: a, predictTypes: 'KNOWS', targets: 'City'}) | ay
            predict({sources: x, predictTypes: 'KNOWS'})                  | xb
            predict({sources: a, predictTypes: 'KNOWS', directed: true})  | ac
            predict({pairs: [[a, x]], predictTypes: 'KNOWS'})             | ax
            """)
    void offersWhatFitsThePredictedType(String call, String expected) {
        Notation.create(TOWN);
        assertThat(pairs(call)).containsExactlyInAnyOrder((Object[]) expected.split(" ", -1));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "MATCH (n) SET n:Entity",
                "MATCH (n) SET n:Entity WITH count(*) AS all CREATE (:LinkpredModel)",
                "MATCH (n:User) SET n:Active",
                "CREATE (:Setting), (:User), ()"
            })
    void aShopNeedsNoKeysWhateverElseItHolds(String more) {
        Notation.create(SHOP);
        if (!more.isEmpty()) {
            run(more);
        }
        assertThat(pairs("katz()")).singleElement().isIn("ub", "bu");
        assertThat(pairs("predict({sources: u})")).containsExactly("ub");
        assertThat(pairs("predict({topK: 5})")).containsExactlyInAnyOrder("ub", "bu");
        assertThat(pairs("jaccard({sources: u})")).containsExactly("uv");
        assertThat(pairs("predict({measure: 'simRank', sources: u})")).containsExactly("uv");
    }

    @Test
    void theDefaultMeasureAcrossTwoSidesIsRp3betaInEveryCall() {
        Notation.create(SHOP + GENRE);
        assertThat(column(run(NODES + """
                        CALL linkpred.predict({pairs: [[u, b]]}) YIELD score AS given
                        CALL linkpred.predict({sources: u}) YIELD score AS ranked
                        CALL linkpred.explain(u, b) YIELD score AS explained
                        CALL linkpred.write({name: 'shop', sources: u, topK: 1}) YIELD created
                        MATCH (u)-[stored:PREDICTED]->(b)
                        UNWIND [given, ranked, explained, stored.score] AS score
                        RETURN score > 0 AND score = linkpred.rp3beta(u, b)"""))).containsExactly(true, true, true, true);
        assertThat(column(run(
                        NODES + "CALL linkpred.explain(u, v) YIELD score RETURN score = linkpred.adamicAdar(u, v)")))
                .containsExactly(true);
        assertThat(pairs("predict({sources: u, alpha: 1})")).containsExactly("ub");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            adamicAdar({sources: u, targets: 'Item'})                 | `rp3beta`
            jaccard({sources: 'User', targets: [a, b]})               | `rp3beta`
            simRank({sources: [u, v], targets: b})                    | `rp3beta`
            commonNeighbors({predictTypes: 'R'})                      | `rp3beta`
            predict({measure: 'cosine', sources: u, predictTypes: 'R'}) | `rp3beta`
            overlap({predictTypes: 'R', directed: true})              | `rp3beta`, `l3` or `katz`, which take three steps, and leave `directed` out
            l3({directed: true})                                      | Leave `directed` out
            katz({directed: true, sources: u, targets: 'Item', relationshipTypes: 'R'}) | Leave `directed` out
            rootedPageRank({directed: true, relationshipTypes: 'R'})  | Leave `directed` out
            predict({directed: true, sources: u})                     | Leave `directed` out
            jaccard({directed: true, relationshipTypes: 'R'})         | Leave `directed` out
            l3({sources: 'User', targets: 'User'})                    | `jaccard`
            katz({sources: 'Genre', predictTypes: 'R'})               | Check `predictTypes`
            preferentialAttachment({sources: 'Item', predictTypes: 'R', directed: true}) | give the label as `targets`
            """)
    void aQuestionWithNoAnswerForAnyNodeNamesWhatCanAnswer(String call, String remedy) {
        Notation.create(SHOP + GENRE);
        assertRefused(NODES + "CALL linkpred." + call + PAIRS, remedy);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "u:User:Party>a:Item:Party/R v:User:Party>a/R v>b:Item:Party/R a>g/HAS",
                "u:User>a:Item/R v:User>a/R v>b:Item/R a>g/HAS",
                "u:User>a:Item:Book/R v:User:Guest>a/R v>b:Item/R"
            })
    void aSharedOrMissingLabelHidesNoSide(String graph) {
        Notation.create(graph);
        assertRefused(NODES + "CALL linkpred.adamicAdar({sources: u, targets: 'Item'})" + PAIRS, "`rp3beta`");
        assertThat(pairs("predict({sources: u, targets: 'Item'})")).containsExactly("ub");
    }

    @Test
    void aTypeOutsideNodeLabelsJoinsNoSides() {
        Notation.create(SHOP + GENRE + " u>g/LIKES");
        assertThat(pairs("predict({sources: u, predictTypes: 'R', nodeLabels: ['User', 'Item']})"))
                .containsExactly("ub");
    }

    @Test
    void aRefusedWriteRemovesNothing() {
        Notation.create(SHOP + GENRE);
        String write = NODES
                + "CALL linkpred.write({name: 'shop', sources: u, targets: 'Item', topK: 1, measure: $measure}) YIELD name RETURN name";
        run(write, Map.of("measure", "l3"));
        assertRefused(write.replace("$measure", "'adamicAdar'"), "`rp3beta`");
        assertThat(run("MATCH ()-[p:PREDICTED]->() RETURN p")).hasSize(1);
    }

    @Test
    void aNodeThatMerelyHasNoCandidateGivesNoRows() {
        Notation.create(SHOP + " x:User w:Newcomer");
        assertThat(pairs("predict({sources: x})")).isEmpty();
        assertThat(pairs("predict({sources: v})")).isEmpty();
        assertThat(pairs("predict({sources: 'Newcomer'})")).isEmpty();
    }

    @Test
    void evidenceOfAnotherTypeAnswersAlongTheArrows() {
        Notation.create(SHOP + " u>b/VIEWED");
        assertThat(pairs("katz({directed: true, predictTypes: 'R'})")).containsExactly("ub");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE (x)-[:KNOWS]->(:Person)",
                "SET b:City",
                "SET x:Person",
                "REMOVE x:City",
                "MATCH (n:Person) REMOVE n:Person",
                "MATCH ()-[r:KNOWS]->() SET r.note = 1",
                "MATCH ()-[r:KNOWS]->() DELETE r WITH DISTINCT a, x MATCH (y {name: 'y'}) CREATE (a)-[:KNOWS]->(y)",
                "MATCH (n:City) SET n:Person WITH DISTINCT b DETACH DELETE b"
            })
    void uncommittedChangesCountAsCommittedOnesDo(String change) {
        Notation.create(TOWN);
        String call = "CALL linkpred.preferentialAttachment({predictTypes: 'KNOWS', topK: 9})" + PAIRS;
        List<Object> before = column(run(call));
        for (boolean commits : List.of(false, true)) {
            List<Object> inside;
            try (Transaction transaction = Database.get().beginTx()) {
                transaction.execute(NODES + change).close();
                inside = column(transaction.execute(call).stream().toList());
                if (commits) {
                    transaction.commit();
                }
            }
            assertThat(column(run(call))).isEqualTo(commits ? inside : before);
        }
    }
}
