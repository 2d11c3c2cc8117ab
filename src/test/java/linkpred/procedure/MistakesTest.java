package linkpred.procedure;

import static linkpred.testing.Database.run;
import static linkpred.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import linkpred.testing.Notation;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What newcomers and users of GDS type. Each gets the clean call's answer, or a message with the cause and the remedy. */
class MistakesTest {
    private static final String NODES = "MATCH (a {name: 'a'}), (c {name: 'c'}) ";

    @BeforeEach
    void createGraph() {
        Notation.create("a:Person-b:Person@1*2 b-c:Person@2*3 c-d:Person@3*4");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            katz({topNN: 5})                                  | Unknown key 'topNN'. Did you mean 'topN'?
            katz({weightProperty: 'w'})                       | Did you mean 'relationshipWeightProperty'?
            jaccard({beta: 0.1})                              | Unknown key 'beta'. This call takes
            katz({model: 'm'})                                | linkpred.predict takes
            katz({topN: 1, TOPN: 2})                          | `topN` is given twice
            katz({topN: 0})                                   | `topN` must be a whole number from 1, but is 0.
            katz({topK: 2.5})                                 | but is 2.5
            katz({threshold: '50%d'})                         | but is '50%d'.
            katz({directed: 'yes'})                           | must be true or false
            katz({orientation: 'UNDIRECTED'})                 | `directed: true`
            katz({direction: 'OUTGOING'})                     | `directed: true`, which counts a→z→b and not, as 'OUTGOING' does, a→z←b
            katz({metapath: 'KNOWS'})                         | Unknown key 'metapath'. This call takes
            katz({maxStaleness: 5})                           | Unknown key 'maxStaleness'. This call takes
            katz({embeddingDimension: 5})                     | Unknown key 'embeddingDimension'. This call takes
            katz({top_n: 5})                                  | Did you mean 'topN'?
            katz({soruces: a})                                | Did you mean 'sources'?
            predict({measure: 'node2vec'})                    | Unknown measure 'node2vec'. The measures are
            katz({relationshipTypes: 'FRIEND_OF'})            | has never had. If it is
            jaccard({similarityCutoff: 0.5})                  | `threshold`
            jaccard({sourceNodeFilter: 'Person'})             | `sources`
            write({writeRelationshipType: 'SIMILAR'})         | `name`
            predict({modelName: 'm'})                         | `model`
            predict({measure: 'adamic'})                      | Did you mean 'adamicAdar'?
            katz('myGraph')                                   | There is no projected graph
            katz(null)                                        | sources
            katz(a)                                           | {sources: node}
            katz({nodeLabels: 'person'})                      | Did you mean 'Person'?
            katz({sources: 'Persn'})                          | Did you mean 'Person'?
            katz({sources: [1, 2]})                           | a node, a list of nodes or a label
            katz({nodeLabels: []})                            | leave the key out
            katz({relationshipTypes: 'KNOW'})                 | Did you mean 'KNOWS'?
            katz({blockedBy: 'NEVER_USED'})                   | db.createRelationshipType('NEVER_USED')
            katz({relationshipTypes: 'KNOWS', predictTypes: 'X'}) | Add it to `relationshipTypes`
            katz({pairs: [a, c]})                             | a list of [node, node]
            katz({pairs: [[a, c]], topN: 1})                  | does not go with `topN`
            katz({asOf: 2})                                   | `asOf` needs `timeProperty`
            katz({defaultWeight: 1})                          | needs `relationshipWeightProperty`
            katz({timeProperty: 'tiem'})                      | Did you mean 'time'?
            katz({timeProperty: 'time', asOf: date('2015')})  | Give it as a number
            katz({timeProperty: 'time', asOf: '03/01/2015'})  | '03/01/2015'
            katz({relationshipWeightProperty: 'wieght'})      | `defaultWeight`
            """)
    void namesTheCauseAndTheRemedy(String call, String expected) {
        String column = call.startsWith("write") ? "name" : "score";
        assertRefused(NODES + "CALL linkpred." + call + " YIELD " + column + " RETURN " + column, expected);
    }

    @Test
    void typesAsCypherJoinsThemGetAList() {
        assertRefused("CALL linkpred.katz({relationshipTypes: 'KNOWS|LIKES'})", "['KNOWS', 'LIKES']");
    }

    @Test
    void functionsRefuseInTheSameWay() {
        assertRefused(NODES + "RETURN linkpred.adamicAdar(a, c, {direction: '9%'})", "`directed: true`");
        assertRefused(NODES + "RETURN linkpred.katz(a, c, {beta: '9%'})", "but is '9%'.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {MEASURE: 'AdamicAdar', TopN: 2.0}
            {topN: '2', directed: 'FALSE', concurrency: 64}
            {topN: 2, nodeLabels: '*', relationshipTypes: ['*'], sources: '*', measure: '*'}
            {topN: 2, nodeLabels: null, threshold: null, blockedBy: [], targets: ['Person']}
            """)
    void takesOtherSpellings(String config) {
        String columns = " YIELD node1, node2, score RETURN *";
        assertThat(run("CALL linkpred.predict(" + config + ")" + columns))
                .hasSize(2)
                .isEqualTo(run("CALL linkpred.adamicAdar({topN: 2})" + columns));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ' ' + toString(r.weight)   | ' 201' + r.time                            | 2012
            toInteger(r.weight)        | date({year: 2010 + r.time})                | '2012-01-01'
            toString(r.weight) + 'e0'  | '201' + r.time + '-03-01 10:00:00'         | datetime('2012-03-01T11:00+01:00')
            r.weight                   | localdatetime({year: 2010 + r.time})       | date('2012-06-01')
            r.weight                   | '201' + r.time + '/3/1'                    | '2012-03-01T00:00:00Z'
            """)
    void readsWeightsAndTimesAsLoadCsvLeavesThem(String weight, String time, String asOf) {
        String call = "CALL linkpred.commonNeighbors({relationshipWeightProperty: 'w', timeProperty: 't', asOf: " + asOf
                + "})";
        run("MATCH ()-[r]->() SET r.w = " + weight + ", r.t = " + time);
        assertThat(run(call + " YIELD score")).containsExactly(Map.of("score", 2.5));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            weight | '3,5'              | '3,5'
            weight | -1                 | is -1
            weight | 0.0 / 0.0          | is NaN
            weight | [1, 2]             | is [1, 2]
            weight | ''                 | `defaultWeight`
            time   | '03/01/2015'       | '03/01/2015'
            time   | date('2015-03-01') | mixes numbers and dates
            time   | true               | is true
            """)
    void showsTheValueThatItCannotRead(String property, String value, String expected) {
        run("MATCH ({name: 'a'})-[r]->() SET r." + property + " = " + value);
        assertRefused(
                "CALL linkpred.katz({relationshipWeightProperty: 'weight', timeProperty: 'time'})", property, expected);
    }

    @Test
    void twoStepMeasuresPointAcrossTwoSides() {
        Notation.create("u:User-i:Item v:User-i v-j:Item");
        assertRefused("CALL linkpred.jaccard({sources: 'User', targets: 'Item'})", "`l3`", "`katz`");
        assertThat(run("CALL linkpred.jaccard({sources: 'User', targets: 'User'})"))
                .hasSize(2);
    }
}
