package linkpred.procedure;

import static linkpred.procedure.EvaluateTest.evaluate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import linkpred.testing.Notation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** linkpred.evaluate on graphs of several labels. */
class TypedEvaluationTest {
    private static final String SHOP = "a:User>d:Item@1/R b:User>d@1/R b>e:Item@1/R c:User>f:Item@1/R a>e@2/R";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            x:User              | topK: 10
            x:User              | sources: 'User', targets: 'Item'
            x:User              | sources: 'Item'
            d>g:Genre/IN        | predictTypes: 'R'
            """)
    void twoSidesAreLeftToTheMeasuresThatCrossThem(String more, String keys) {
        Notation.create(SHOP + " " + more);
        String call = "timeProperty: 'time', " + keys;
        var rows = evaluate(call);
        assertThat(rows)
                .allSatisfy(row -> assertThat(row).containsEntry("candidates", 5L))
                .extracting(row -> row.get("predictor"))
                .contains("rp3beta", "l3", "katz", "preferentialAttachment")
                .doesNotContain("commonNeighbors", "jaccard", "adamicAdar", "simRank");
        assertThat(rows.getFirst()).containsEntry("precision", 1.0);
        assertThatThrownBy(() -> evaluate(call + ", predictors: 'jaccard'")).hasMessageContaining("`rp3beta`");
    }

    @Test
    void arrowsThatAllEndAtOneSideLeaveNoWalk() {
        Notation.create(SHOP);
        assertThat(evaluate("timeProperty: 'time', directed: true"))
                .extracting(row -> row.get("predictor"))
                .contains("preferentialAttachment")
                .doesNotContain("rp3beta", "l3", "katz");
        assertThatThrownBy(() -> evaluate("timeProperty: 'time', directed: true, predictors: 'l3'"))
                .hasMessageContaining("Leave `directed` out");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            predictTypes: 'KNOWS'                       | 1
            predictTypes: 'KNOWS', targets: 'Person'    | 4
            topK: 10                                    | 2
            """)
    void onlyPairsThatCouldBeALinkAreCandidates(String keys, long candidates) {
        Notation.create("a:Person-b:Person@1 b-c:Person@1 a-c@2 a>x:City/LIVES_IN c>x/LIVES_IN");
        assertThat(evaluate("timeProperty: 'time', predictors: 'adamicAdar', " + keys))
                .singleElement()
                .satisfies(row -> assertThat(row).containsEntry("candidates", candidates));
    }

    @Test
    void aBenchmarksPairsCountWhetherOrNotTheyFit() {
        Notation.create(SHOP);
        assertThat(evaluate("positives: [[a, e]], negatives: [[a, f], [a, b]]"))
                .allSatisfy(row -> assertThat(row).containsEntry("candidates", 3L))
                .extracting(row -> row.get("predictor"))
                .contains("rp3beta")
                .doesNotContain("jaccard");
        assertThat(evaluate("positives: [[a, b]], negatives: [[a, c]], predictors: 'jaccard'"))
                .singleElement()
                .satisfies(row -> assertThat(row).containsEntry("auroc", 1.0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"topK: 10", "sources: 'Item'"})
    void aModelFindsTheTwoSidesByItself(String keys) {
        Random random = new Random(1);
        Notation.create(IntStream.range(0, 900)
                .map(_ -> random.nextInt(100))
                .mapToObj(user -> "u%d:User>i%d:Item/R".formatted(user, (user + random.nextInt(15)) % 100))
                .collect(Collectors.joining(" ")));
        var rows = evaluate("predictors: ['supervised', 'rp3beta'], " + keys);
        String sides = keys.contains("Item") ? "sources: 'Item', targets: 'User'" : "sources: 'User', targets: 'Item'";
        assertThat(rows)
                .allSatisfy(row -> assertThat((double) row.get("auroc")).isGreaterThan(0.85))
                .isEqualTo(evaluate("predictors: ['supervised', 'rp3beta'], " + sides));
    }
}
