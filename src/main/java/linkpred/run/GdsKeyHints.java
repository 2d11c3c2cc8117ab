package linkpred.run;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Keys that users bring from the Graph Data Science library or from another call, and what takes their place here. */
final class GdsKeyHints {
    private static final Map<String, String> POINTERS = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    static {
        point("Arrows are ignored unless you set `directed: true`.", "orientation");
        point(
                "Arrows are ignored unless you set `directed: true`, which counts a→z→b and not, as 'OUTGOING' does, a→z←b."
                        + " To compare nodes by what they point to, leave `directed` out and give their label as `sources` and `targets`.",
                "direction");
        point("Use `threshold`.", "similarityCutoff");
        point("Use `minDegree`.", "degreeCutoff");
        point(
                "Use `sources`: a node, a list of nodes or a label.",
                "sourceNodeFilter",
                "sourceNodeLabel",
                "sourceNodes");
        point("Use `targets`: a node, a list of nodes or a label.", "targetNodeFilter", "targetNodeLabel");
        point("Use `relationshipTypes`.", "relationshipQuery", "relationshipProjection");
        point("Use `nodeLabels`.", "nodeProjection");
        point("Use `predictTypes`.", "targetRelationshipType");
        point("Use `model`.", "modelName");
        point("Use `holdout` in linkpred.evaluate.", "testFraction");
        point("There is no projection: choose the graph with `nodeLabels` and `relationshipTypes`.", "graphName");
        point(
                "linkpred.write always stores (a)-[:PREDICTED {name, score}]->(b): tell sets apart with `name`.",
                "writeRelationshipType",
                "writeProperty",
                "mutateRelationshipType",
                "mutateProperty");
        for (String key : List.of("measure", "model")) {
            POINTERS.put(
                    key, "linkpred.predict takes a `measure` or a `model`, and linkpred.evaluate takes `predictors`.");
        }
    }

    private GdsKeyHints() {}

    private static void point(String pointer, String... gdsKeys) {
        for (String gdsKey : gdsKeys) {
            POINTERS.put(gdsKey, "It is a key of the Graph Data Science library. " + pointer);
        }
    }

    static @Nullable String pointerFrom(String key) {
        return POINTERS.get(key);
    }
}
