package linkpred.learn.format;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.TreeMap;
import java.util.stream.IntStream;
import linkpred.evaluate.Mirrors;
import linkpred.feature.Features;
import linkpred.feature.Fitted;
import linkpred.feature.Shape;
import linkpred.graph.GraphSpec;
import linkpred.graph.LabelSides;
import linkpred.graph.Moment;
import linkpred.learn.Model;
import linkpred.learn.StoredModel;
import linkpred.learn.TrainingConfig;
import linkpred.learn.TrainingReport;
import linkpred.learn.boost.Forest;
import linkpred.learn.boost.LogisticRegression;
import linkpred.learn.boost.Term;
import linkpred.learn.boost.Tree;
import linkpred.measure.Catalog;
import linkpred.run.BadInput;
import linkpred.run.Config;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * A model as JSON, as docs/training.md describes it. The text may come from anywhere, so reading checks all of it: what
 * it returns scores any pair in bounded time, with a finite result. A change to what a feature means needs a new version
 * and a step in the {@link Migration}.
 */
public final class ModelFormat {
    static final int VERSION = 2;
    /** Room for 75 million numbers in arrays. */
    private static final int MAX_CHARACTERS = 400_000_000;

    private static final int MAX_FEATURES = 2000;
    private static final int MAX_TREES = 10_000;
    private static final int MAX_NAMES = 10_000;
    private static final double MAX_SECONDS = 1e15;

    /** While it is parsed: a long string's growing buffer and its copy, and an object for each value. */
    private static final int PARSING_BYTES_PER_CHARACTER = 4;

    private static final int PARSING_BYTES_PER_VALUE = 200;
    /** Once it is read, beside a byte for each character. */
    private static final int BYTES_PER_VALUE = 16;

    private static final String SMALLER = "Use a smaller model";

    private record Document(
            int format,
            Map<String, Object> config,
            @Nullable End end,
            LabelSides sides,
            boolean sided,
            List<Mirrors.Mirror> mirrors,
            List<String> types,
            double bias,
            List<TermFormat> features,
            List<TreeFormat> trees,
            TrainingReport report,
            Map<String, ArrayFormat> arrays) {}

    private record End(double time, boolean date) {}

    private ModelFormat() {}

    /** The job holds the text. */
    public static String write(StoredModel stored, Job job) {
        Model model = stored.model();
        long characters = model.fitted().arrays().values().stream()
                .mapToLong(numbers -> numbers.length * 16L / 3)
                .sum();
        try (Job step = job.step("Writing the model", SMALLER)) {
            requireLength(characters, "The model");
            step.reserve(PARSING_BYTES_PER_CHARACTER * characters);
            Map<String, ArrayFormat> arrays = new TreeMap<>();
            model.fitted().arrays().forEach((name, numbers) -> arrays.put(name, ArrayFormat.of(numbers)));
            Moment end = stored.end();
            String text = Json.write(new Document(
                    VERSION,
                    stored.config().given(StoredModel.KEYS),
                    end == null ? null : new End(end.value(), end.date()),
                    stored.sides(),
                    model.shape().sided(),
                    stored.mirrors().types(),
                    model.shape().types(),
                    model.linear().bias(),
                    IntStream.range(0, model.features().size())
                            .mapToObj(i -> TermFormat.of(
                                    model.features().get(i),
                                    model.linear().terms().get(i)))
                            .toList(),
                    model.forest().trees().stream().map(TreeFormat::of).toList(),
                    stored.report(),
                    arrays));
            step.reserve(text.length());
            step.handOver(text.length(), job);
            return text;
        }
    }

    /** The job holds the model, ready to score. An error calls the text {@code what}. */
    public static StoredModel read(String text, String what, Catalog measures, Job job) {
        requireLength(text.length(), what);
        long values = text.chars()
                .filter(c -> c == ',' || c == ':' || c == '[' || c == '{')
                .count();
        try (Job step = job.step("Reading the model", SMALLER)) {
            StoredModel stored;
            try (Job parsing = step.step()) {
                parsing.reserve((long) PARSING_BYTES_PER_CHARACTER * text.length() + PARSING_BYTES_PER_VALUE * values);
                stored = read(text, what, measures);
            }
            step.reserve(text.length() + BYTES_PER_VALUE * values);
            stored.model().quickScorer(step);
            step.handOver(step.heldBytes(), job);
            return stored;
        }
    }

    private static void requireLength(long characters, String what) {
        if (characters > MAX_CHARACTERS) {
            throw new BadInput(what + " has " + characters + " characters, and the limit for a model is "
                    + MAX_CHARACTERS + ". " + SMALLER + ".");
        }
    }

    private static StoredModel read(String text, String what, Catalog measures) {
        try {
            Json json = Json.parse(text);
            Migration.toCurrentFormat(json);
            Config config = Config.parse(json.get("config").map(), StoredModel.KEYS);
            Shape shape = shape(json, config);
            Moment end = shape.timed() ? moment(json.get("end")) : null;
            return new StoredModel(
                    model(json, shape, measures),
                    report(json.get("report")),
                    config,
                    sides(json.get("sides")),
                    mirrors(json.get("mirrors")),
                    end);
        } catch (BadInput flaw) {
            throw new BadInput(what + " is not a model that this linkpred can read. " + flaw.getMessage()
                    + " Import the whole of what linkpred.exportModel yields, or train the model again.");
        }
    }

    private static Shape shape(Json json, Config config) {
        GraphSpec spec = GraphSpec.of(config);
        return new Shape(
                spec.directed(),
                spec.weightProperty() != null,
                spec.timeProperty() != null,
                json.get("sided").flag(),
                json.get("types").texts(Shape.MOST_TYPES),
                TrainingConfig.of(config).nodeProperties());
    }

    private static LabelSides sides(Json json) {
        return new LabelSides(
                json.get("sources").texts(MAX_NAMES), json.get("targets").texts(MAX_NAMES));
    }

    private static Mirrors mirrors(Json json) {
        return new Mirrors(json.items(0, MAX_NAMES).stream()
                .map(mirror -> new Mirrors.Mirror(
                        mirror.get("type").text(), mirror.get("orientation").constant(Mirrors.Orientation.class)))
                .toList());
    }

    private static Moment moment(Json json) {
        boolean date = json.get("date").flag();
        double max = date ? MAX_SECONDS : Double.MAX_VALUE;
        return new Moment(json.get("time").number(-max, max), date);
    }

    private static Model model(Json json, Shape shape, Catalog measures) {
        Features known = new Features(shape, measures);
        SequencedSet<String> names = new LinkedHashSet<>();
        List<Term> terms = new ArrayList<>();
        for (Json feature : json.get("features").items(0, MAX_FEATURES)) {
            if (!names.add(known.named(feature.get("name").text()).name())) {
                throw feature.get("name").wrong("a feature that is not listed yet");
            }
            terms.add(TermFormat.read(feature));
        }
        List<Tree> trees = json.get("trees").items(0, names.isEmpty() ? 0 : MAX_TREES).stream()
                .map(tree -> TreeFormat.read(tree, names.size()))
                .toList();
        Map<String, float[]> arrays = new HashMap<>();
        for (String name : json.get("arrays").fields()) {
            arrays.put(name, ArrayFormat.read(json.get("arrays").get(name)));
        }
        return new Model(
                shape,
                List.copyOf(names),
                new LogisticRegression(TermFormat.logOdds(json.get("bias")), terms),
                new Forest(trees),
                new Fitted(arrays));
    }

    private static TrainingReport report(Json json) {
        return new TrainingReport(
                json.get("metrics").map(),
                json.get("baseline").map(),
                json.get("features").items(0, MAX_FEATURES).stream()
                        .map(kept -> new TrainingReport.Kept(
                                kept.get("name").text(),
                                kept.get("importance").number(0, 1),
                                kept.get("auroc").isNull()
                                        ? null
                                        : kept.get("auroc").number(0, 1)))
                        .toList(),
                json.get("dropped").items(0, MAX_FEATURES).stream()
                        .map(dropped -> new TrainingReport.Dropped(
                                dropped.get("name").text(),
                                dropped.get("reason").text()))
                        .toList());
    }
}
