package linkpred.learn.format;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import linkpred.run.BadInput;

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

    /** Format 1 was trained with no regard to mirrors, and none of its features is fitted. */
    private static void fromFormat1(Json model) {
        model.object().add("mirrors", new JsonArray());
        model.object().add("arrays", new JsonObject());
    }
}
