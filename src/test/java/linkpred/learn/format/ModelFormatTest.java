package linkpred.learn.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import linkpred.graph.History;
import linkpred.learn.Model;
import linkpred.learn.ModelScorer;
import linkpred.learn.StoredModel;
import linkpred.learn.Worlds;
import linkpred.learn.boost.Forest;
import linkpred.learn.boost.Tree;
import linkpred.run.BadInput;
import linkpred.run.Job;
import linkpred.score.Kernel;
import linkpred.testing.Jobs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelFormatTest {
    private static final History CLUBS = Worlds.history(Worlds.clubs(200, 1500, 1), false, true);

    private final Job job = Jobs.of(1);
    private final StoredModel migrated = Worlds.modelOfFormat1("clubs");
    private final String fixture = write(migrated.model().forest(), Map.of("rules", new float[] {1, 0.5f, -2}));

    private String write(Forest forest, Map<String, float[]> arrays) {
        return ModelFormat.write(Worlds.with(migrated, forest, arrays), job);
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
    void aModelOfFormat1ScoresAsItDidAlsoWhenWrittenInFormat2(int source, int target, double score) {
        assertThat(kernel(migrated, job).score(source, target)).isCloseTo(score, withinPercentage(1e-4));
        assertThat(kernel(read(fixture), job).score(source, target)).isCloseTo(score, withinPercentage(1e-4));
    }

    @Test
    void writesWhatItRead() {
        assertThat(ModelFormat.write(read(fixture), job))
                .isEqualTo(fixture)
                .startsWith("{\"format\":2,")
                .endsWith("\"arrays\":{\"rules\":{\"length\":3,\"float32\":\"AACAPwAAAD8AAADA\"}}}");
    }

    @Test
    void undefinedMetricsStayNull() {
        String json = fixture.replaceAll("\"auroc\":[^,}]+", "\"auroc\":null");

        assertThat(read(json).report().metrics()).containsEntry("auroc", null);
        assertThat(ModelFormat.write(read(json), job)).isEqualTo(json);
    }

    @Test
    void holdsMillionsOfNumbersExactlyAndCountsThem() {
        float[] factors = new float[3_000_000];
        Random random = new Random(1);
        for (int i = 0; i < factors.length; i++) {
            factors[i] = Math.scalb(random.nextFloat() - 0.5f, random.nextInt(200) - 100);
        }
        String json = write(Forest.EMPTY, Map.of("factors", factors, "none", new float[0]));
        Job holder = Jobs.of(1);

        Map<String, float[]> arrays = ModelFormat.read(json, "`json`", Worlds.MEASURES, holder)
                .model()
                .fitted()
                .arrays();

        assertThat(Arrays.mismatch(arrays.get("factors"), factors)).isEqualTo(-1);
        assertThat(arrays.get("none")).isEmpty();
        assertThat(holder.heldBytes()).isBetween(4L * factors.length, 6L * factors.length);
    }

    @Test
    void holdsOverAThousandTreesOf64Leaves() {
        Forest forest = new Forest(Collections.nCopies(1001, tree(64)));

        Model model = read(write(forest, Map.of())).model();

        float[][] columns = new float[model.features().size()][1];
        double[] logOdds = {0};
        columns[0][0] = 40.5f;
        model.quickScorer(job).addTo(logOdds, columns, 0, 1);
        assertThat(logOdds).containsExactly(1001 * 83);
        assertThatThrownBy(() -> read(write(new Forest(List.of(tree(65))), Map.of())))
                .hasMessageContaining("$.trees[0].child must be a list of 1 to 127");
    }

    /** A chain: node 2i tests whether the first feature is at most i, and each node's value is its number. */
    private static Tree tree(int leaves) {
        int size = 2 * leaves - 1;
        float[] thresholds = new float[size];
        int[] children = new int[size];
        for (int node = 0; node < size - 1; node += 2) {
            thresholds[node] = node / 2f;
            children[node] = node + 1;
        }
        return new Tree(
                new int[size],
                thresholds,
                children,
                IntStream.range(0, size).asDoubleStream().toArray());
    }

    @Test
    void aModelThatDoesNotFitGetsAdviceOfItsOwn() {
        for (String json : List.of(
                write(Forest.EMPTY, Map.of("factors", new float[200_000])),
                write(new Forest(Collections.nCopies(100, tree(64))), Map.of()),
                "[".repeat(100_000))) {
            assertThatThrownBy(() -> ModelFormat.read(json, "`json`", Worlds.MEASURES, Jobs.of(1, 2 << 20)))
                    .isInstanceOf(BadInput.class)
                    .hasMessageContainingAll("Reading the model needs", "smaller model", "more heap")
                    .hasMessageNotContainingAny("nodeLabels", "is not a model");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    "format":2             | "format":3              | newer than 2
                    "length":3             | "length":2000000000     | $.arrays.rules.length must be
                    AACAPw                 | AACAfw                  | finite numbers, but has Infinity at 0
                    AACAPw                 | AAC!Pw                  | $.arrays.rules.float32 must be base64
                    "sources":\\[]          | "sources":[1]           | $.sides.sources[0] must be a string
                    "mirrors":\\[           | "mirrors":[{"type":"A","orientation":"UP"} | one of [SAME, REVERSED, EITHER]
                    "arrays"               | "lists"                 | the field 'arrays'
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
    void textThatIsCutShortOrTooDeepIsRefused() {
        for (String json : List.of(
                "", "null", fixture.substring(0, fixture.length() - 1), fixture + fixture, "[".repeat(1_000_000))) {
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
