package linkpred.learn.format;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import linkpred.learn.StoredModel;
import linkpred.run.BadInput;
import linkpred.run.Config;

/** Rewrites a model of an earlier format into the current one, which alone is read and scored. */
final class Migration {
    private Migration() {}

    static void toCurrentFormat(Json model) {
        int format = model.get("format").whole(1, Integer.MAX_VALUE);
        if (format > ModelFormat.VERSION) {
            throw new BadInput("Its format is " + format + ", which is newer than " + ModelFormat.VERSION
                    + ": upgrade the plugin.");
        }
        if (format == 1) {
            fromFormat1(model);
        }
    }

    /** Format 1 has only the sides that its call gave, was trained with no regard to mirrors, and has no fitted feature. */
    private static void fromFormat1(Json model) {
        Config config = Config.parse(model.get("config").map(), StoredModel.KEYS);
        model.object().add("sides", Json.tree(StoredModel.givenSides(config)));
        model.object().add("mirrors", new JsonArray());
        model.object().add("arrays", new JsonObject());
        renameDistances(model.get("features"));
        renameDistances(model.get("report").get("features"));
    }

    /** Its {@code distance} was that of the coordinates, also for geographic points, so its thresholds are in degrees. */
    private static void renameDistances(Json features) {
        for (Json feature : features.items(0, Integer.MAX_VALUE)) {
            String name = feature.get("name").text();
            feature.object().addProperty("name", name.replaceFirst("^distance\\(", "coordinateDistance("));
        }
    }
}
