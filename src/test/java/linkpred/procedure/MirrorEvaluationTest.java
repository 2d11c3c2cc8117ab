package linkpred.procedure;

import static linkpred.procedure.EvaluateTest.evaluate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import linkpred.testing.Database;
import linkpred.testing.Notation;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** On a random graph, whatever beats chance has seen the hidden links. */
class MirrorEvaluationTest {
    private static final String PREDICTORS = "predictors: ['katz', 'shortestPath', 'supervised'], ";

    /** The pattern takes two nodes and a time. */
    private static void createRandom(String pattern) {
        Random random = new Random(1);
        Notation.create(IntStream.range(0, 1500)
                .mapToObj(link -> String.format(pattern, random.nextInt(200), random.nextInt(200), 1 + link / 50))
                .collect(Collectors.joining(" ")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            n%1$d>n%2$d/E n%2$d>n%1$d/E_OF                     | holdout: 0.2
            n%1$d>n%2$d/E n%2$d>n%1$d/E_OF                     | holdout: 0.2, directed: true
            n%1$d>n%2$d/E n%1$d>n%2$d/COPY n%2$d>n%1$d/E_OF    | holdout: 0.2, directed: true
            n%1$d>n%2$d/E n%1$d>n%2$d/BOTH n%2$d>n%1$d/BOTH    | holdout: 0.2, directed: true
            """)
    void aMirrorGivesNothingAway(String pattern, String keys) {
        createRandom(pattern);
        assertThat(evaluate(PREDICTORS + "predictTypes: 'E', " + keys))
                .hasSize(3)
                .allSatisfy(row -> {
                    assertThat((double) row.get("precision")).as("%s", row).isLessThan(0.1);
                    assertThat((double) row.get("auroc")).as("%s", row).isCloseTo(0.5, within(0.08));
                });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            n%1$d>n%2$d@%3$d n%1$d>n%2$d/MESSAGED   | (a)-[m:MESSAGED]->(b)  | topK: 10
            n%1$d>n%2$d@%3$d n%2$d>n%1$d/MESSAGED   | (a)<-[m:MESSAGED]-(b)  | directed: true
            n%1$d>n%2$d@%3$d n%2$d>n%1$d/MESSAGED   | (a)<-[m:MESSAGED]-(b)  | asOf: 20, until: 25
            """)
    void anUndatedMirrorCountsAsIfItHadItsLinksTime(String pattern, String mirror, String keys) {
        createRandom(pattern);
        String call = PREDICTORS + "predictTypes: 'KNOWS', timeProperty: 'time', " + keys;
        var undated = evaluate(call);
        assertThat(undated)
                .allSatisfy(row -> assertThat((double) row.get("precision")).isLessThan(0.1));
        Database.run("MATCH " + mirror
                + " MATCH (a)-[k:KNOWS]-" + (keys.contains("directed") ? ">" : "")
                + "(b) WITH m, min(k.time) AS time SET m.time = time");
        assertThat(evaluate(call)).isEqualTo(undated);
    }
}
