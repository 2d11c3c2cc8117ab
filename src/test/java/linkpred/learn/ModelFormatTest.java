package linkpred.learn;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import linkpred.graph.History;
import linkpred.run.BadInput;
import linkpred.run.Job;
import linkpred.score.Kernel;
import linkpred.testing.Jobs;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelFormatTest {
    private static final History CLUBS = Worlds.history(Worlds.clubs(200, 1500, 1), false, true);

    /** Written by the first release. It must never be regenerated: users hold models like it. */
    private static String fixture;

    private final Job job = Jobs.of(1);

    @BeforeAll
    static void readFixture() throws IOException {
        try (InputStream in = ModelFormatTest.class.getResourceAsStream("model-format-1.json")) {
            fixture = new String(in.readAllBytes(), UTF_8).strip();
        }
    }

    private StoredModel read(String json) {
        return ModelFormat.read(json, "`json`", Worlds.MEASURES, job);
    }

    private Kernel kernel(StoredModel stored, Job scope) {
        return ModelScorer.of(stored.model(), Worlds.facts(CLUBS), Worlds.MEASURES, 0, scope)
                .kernel(scope);
    }

    @ParameterizedTest
    @CsvSource({
        "0, 1, 3.761014203e-01",
        "3, 17, 1.547346439e-01",
        "45, 58, 8.150705525e-02",
        "20, 199, 1.454827757e-02",
        "119, 78, 3.345755374e-03"
    })
    void theFixtureScoresAsItDidWhenItWasWritten(int source, int target, double score) {
        assertThat(kernel(read(fixture), job).score(source, target)).isCloseTo(score, withinPercentage(1e-4));
    }

    @Test
    void writesWhatItRead() {
        assertThat(ModelFormat.write(read(fixture))).isEqualTo(fixture);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    "format":1             | "format":2              | newer than 1
                    "child":\\[1,\\d+      | "child":[1,1            | no cycle
                    "child":\\[1,          | "child":[0,             | no node leads to it
                    "child":\\[1,          | "child":[999,           | $.trees[0].child[0] must be
                    "feature":\\[\\d+      | "feature":[999          | $.trees[0].feature[0] must be
                    "value":\\[            | "value":[0,             | $.trees[0].value must be a list of
                    "bias":[^,]+           | "bias":1e999            | $.bias must be
                    "bias":[^,]+           | "bias":NaN              | no JSON
                    "scale":[^,]+          | "scale":0               | above 0
                    "name":"[^"]+"         | "name":"charm"          | Unknown feature 'charm'
                    "timeProperty"         | "asOf"                  | Unknown key 'asOf'
                    "trees"                | "bushes"                | the field 'trees'
                    """)
    void aFlawIsNamed(String pattern, String replacement, String message) {
        assertThatThrownBy(() -> read(fixture.replaceFirst(pattern, replacement)))
                .isInstanceOf(BadInput.class)
                .hasMessageContainingAll("`json`", message, "linkpred.exportModel");
    }

    @Test
    void textThatIsCutShortTooLongOrTooDeepIsRefused() {
        for (String json : List.of(
                "",
                "null",
                fixture.substring(0, fixture.length() - 1),
                fixture + fixture,
                "[".repeat(1_000_000),
                fixture + " ".repeat(ModelFormat.MOST_CHARACTERS))) {
            assertThatThrownBy(() -> read(json)).isInstanceOf(BadInput.class);
        }
    }

    @Test
    void aDamagedModelIsRefusedOrGivesProbabilities() {
        List<MatchResult> tokens = Pattern.compile("\"[^\"]*\"|[-\\d.E]+|\\[[^\\[\\]{]*]|.")
                .matcher(fixture)
                .results()
                .toList();
        List<MatchResult> numbers =
                Pattern.compile("-?\\d[-\\d.E]*").matcher(fixture).results().toList();
        List<String> junk = List.of(
                "",
                "0",
                "1",
                "2",
                "-1",
                "0.5",
                "3e38",
                "-3e38",
                "1e-45",
                "1e300",
                "99999999999999999999",
                "null",
                "true",
                "[]",
                "[0]",
                "{}",
                "\"jaccard\"");
        Random random = new Random(1);
        int accepted = 0;
        for (int round = 0; round < 600; round++) {
            List<MatchResult> places = round % 2 == 0 ? tokens : numbers;
            MatchResult token = places.get(random.nextInt(places.size()));
            String json = fixture.substring(0, token.start())
                    + junk.get(random.nextInt(junk.size()))
                    + fixture.substring(token.end());
            try (Job scope = job.step()) {
                assertThat(kernel(read(json), scope).score(0, 1 + random.nextInt(199)))
                        .isBetween(Double.MIN_NORMAL, 1.0);
                accepted++;
            } catch (BadInput refused) {
                assertThat(refused).hasMessageContaining("`json` is not a model");
            }
        }
        assertThat(accepted).isBetween(50, 550);
    }
}
