package linkpred.learn;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.Strictness;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import linkpred.feature.Features;
import linkpred.feature.Shape;
import linkpred.graph.GraphSpec;
import linkpred.graph.Moment;
import linkpred.learn.boost.Forest;
import linkpred.learn.boost.LogisticRegression;
import linkpred.learn.boost.QuickScorer;
import linkpred.learn.boost.Term;
import linkpred.learn.boost.Tree;
import linkpred.measure.Catalog;
import linkpred.run.BadInput;
import linkpred.run.Config;
import linkpred.run.Job;

/**
 * A model as JSON, as docs/training.md describes it. The text may come from anywhere, so reading checks all of it: what
 * it returns scores any pair in bounded time, with a finite result. A change to what a feature means needs a new version.
 */
public final class ModelFormat {
    public static final int VERSION = 1;
    static final int MOST_CHARACTERS = 4_000_000;

    private static final int MOST_FEATURES = 2000;
    private static final int MOST_TREES = 1000;
    private static final int MOST_NODES = 2 * QuickScorer.MOST_LEAVES - 1;
    private static final double LARGEST_LOG_ODDS = 1e6;
    private static final double LARGEST_TIME = 1e15;
    private static final int BYTES_PER_CHARACTER = 50;

    private static final Gson GSON = new GsonBuilder()
            .setStrictness(Strictness.STRICT)
            .serializeNulls()
            .disableHtmlEscaping()
            .create();

    private ModelFormat() {}

    public static String write(StoredModel stored) {
        Model model = stored.model();
        JsonObject json = object("format", VERSION, "config", stored.config().given(StoredModel.KEYS));
        Moment end = stored.end();
        if (end != null) {
            json.add("end", object("time", end.value(), "date", end.date()));
        }
        add(
                json,
                "sided",
                model.shape().sided(),
                "types",
                model.shape().types(),
                "bias",
                model.trend().bias());
        add(
                json,
                "features",
                IntStream.range(0, model.features().size())
                        .mapToObj(feature -> write(
                                model.features().get(feature),
                                model.trend().terms().get(feature)))
                        .toList());
        add(
                json,
                "trees",
                model.forest().trees().stream().map(ModelFormat::write).toList());
        TrainingReport report = stored.report();
        json.add(
                "report",
                object(
                        "metrics", report.metrics(),
                        "baseline", report.baseline(),
                        "features",
                                report.features().stream()
                                        .map(TrainingReport.Kept::columns)
                                        .toList(),
                        "dropped",
                                report.dropped().stream()
                                        .map(TrainingReport.Dropped::columns)
                                        .toList()));
        return GSON.toJson(json);
    }

    private static JsonObject write(String name, Term term) {
        JsonObject json = object("name", name, "weight", term.weight(), "centre", term.centre());
        add(json, "scale", term.scale(), "low", term.low(), "high", term.high());
        return json;
    }

    private static JsonObject write(Tree tree) {
        return object(
                "feature",
                tree.features(),
                "threshold",
                tree.thresholds(),
                "child",
                tree.children(),
                "value",
                tree.values());
    }

    private static JsonObject object(Object... namesAndValues) {
        JsonObject json = new JsonObject();
        add(json, namesAndValues);
        return json;
    }

    private static void add(JsonObject json, Object... namesAndValues) {
        for (int i = 0; i < namesAndValues.length; i += 2) {
            json.add((String) namesAndValues[i], GSON.toJsonTree(namesAndValues[i + 1]));
        }
    }

    /** An error calls the text {@code what}. */
    public static StoredModel read(String text, String what, Catalog measures, Job job) {
        try (Job step = job.step()) {
            return read(parse(text, step), measures);
        } catch (BadInput flaw) {
            throw new BadInput(what + " is not a model that this linkpred can read. " + flaw.getMessage()
                    + " Import the whole of what linkpred.exportModel yields, or train the model again.");
        }
    }

    private static Json parse(String text, Job job) {
        if (text.length() > MOST_CHARACTERS) {
            throw new BadInput("It has " + text.length() + " characters, and the limit is " + MOST_CHARACTERS + ".");
        }
        job.reserveArray(text.length(), BYTES_PER_CHARACTER);
        try {
            JsonElement element = GSON.fromJson(text, JsonElement.class);
            if (element == null) {
                throw new BadInput("It is empty.");
            }
            return new Json(element, "$");
        } catch (JsonParseException broken) {
            throw new BadInput("It is cut short, or is no JSON.");
        }
    }

    private static StoredModel read(Json json, Catalog measures) {
        int version = json.get("format").whole(1, Integer.MAX_VALUE);
        if (version > VERSION) {
            throw new BadInput(
                    "Its format is " + version + ", which is newer than " + VERSION + ": upgrade the plugin.");
        }
        Config config = Config.parse(json.get("config").map(), StoredModel.KEYS);
        GraphSpec spec = GraphSpec.of(config);
        Shape shape = new Shape(
                spec.directed(),
                spec.weightProperty() != null,
                spec.timeProperty() != null,
                json.get("sided").flag(),
                json.get("types").items(0, Shape.MOST_TYPES).stream()
                        .map(Json::text)
                        .toList(),
                TrainingConfig.of(config).nodeProperties());
        Moment end = shape.timed() ? moment(json.get("end")) : null;
        return new StoredModel(model(json, shape, measures), report(json.get("report")), config, end);
    }

    private static Moment moment(Json json) {
        boolean date = json.get("date").flag();
        double largest = date ? LARGEST_TIME : Double.MAX_VALUE;
        return new Moment(json.get("time").number(-largest, largest), date);
    }

    private static Model model(Json json, Shape shape, Catalog measures) {
        Features known = new Features(shape, measures);
        List<String> names = new ArrayList<>();
        List<Term> terms = new ArrayList<>();
        for (Json feature : json.get("features").items(0, MOST_FEATURES)) {
            String name = known.named(feature.get("name").text()).name();
            if (names.contains(name)) {
                throw feature.get("name").wrong("a feature that is not listed yet");
            }
            names.add(name);
            terms.add(term(feature));
        }
        List<Tree> trees = json.get("trees").items(0, names.isEmpty() ? 0 : MOST_TREES).stream()
                .map(tree -> tree(tree, names.size()))
                .toList();
        return new Model(shape, names, new LogisticRegression(logOdds(json.get("bias")), terms), new Forest(trees));
    }

    private static double logOdds(Json json) {
        return json.number(-LARGEST_LOG_ODDS, LARGEST_LOG_ODDS);
    }

    private static Term term(Json json) {
        Term term = new Term(
                logOdds(json.get("weight")),
                logOdds(json.get("centre")),
                json.get("scale").single(),
                json.get("low").single(),
                json.get("high").single());
        if (term.scale() <= 0) {
            throw json.get("scale").wrong("above 0");
        }
        if (term.low() > term.high()) {
            throw json.get("low").wrong("at most " + term.high());
        }
        return term;
    }

    private static Tree tree(Json json, int featureCount) {
        int[] child = children(json.get("child").items(1, MOST_NODES));
        int size = child.length;
        float[] threshold = new float[size];
        List<Json> thresholds = json.get("threshold").items(size, size);
        for (int node = 0; node < size; node++) {
            threshold[node] = thresholds.get(node).single();
        }
        return new Tree(
                json.get("feature").items(size, size).stream()
                        .mapToInt(feature -> feature.whole(0, featureCount - 1))
                        .toArray(),
                threshold,
                child,
                json.get("value").items(size, size).stream()
                        .mapToDouble(ModelFormat::logOdds)
                        .toArray());
    }

    /** Children that follow their one parent can form no cycle. */
    private static int[] children(List<Json> nodes) {
        int[] child = new int[nodes.size()];
        BitSet reached = new BitSet();
        reached.set(0);
        for (int node = 0; node < child.length; node++) {
            child[node] = nodes.get(node).whole(0, Math.max(0, child.length - 2));
            if (!reached.get(node)) {
                throw nodes.get(node).wrong("absent, as no node leads to it");
            }
            if (child[node] != Tree.LEAF) {
                if (child[node] <= node || reached.get(child[node]) || reached.get(child[node] + 1)) {
                    throw nodes.get(node).wrong("0 or a later node with no other parent, as a tree has no cycle");
                }
                reached.set(child[node], child[node] + 2);
            }
        }
        return child;
    }

    private static TrainingReport report(Json json) {
        return new TrainingReport(
                json.get("metrics").map(),
                json.get("baseline").map(),
                json.get("features").items(0, MOST_FEATURES).stream()
                        .map(kept -> new TrainingReport.Kept(
                                kept.get("name").text(),
                                kept.get("importance").number(0, 1),
                                kept.get("auroc").number(0, 1)))
                        .toList(),
                json.get("dropped").items(0, MOST_FEATURES).stream()
                        .map(dropped -> new TrainingReport.Dropped(
                                dropped.get("name").text(),
                                dropped.get("reason").text()))
                        .toList());
    }
}
