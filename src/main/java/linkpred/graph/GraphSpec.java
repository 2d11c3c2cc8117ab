package linkpred.graph;

import java.util.List;
import linkpred.run.BadInput;
import linkpred.run.Config;
import linkpred.run.Key;
import linkpred.run.Spelling;
import org.jspecify.annotations.Nullable;

/** Which graph a call means: the values of the graph keys. An empty list stands for the key's default. */
public record GraphSpec(
        List<String> nodeLabels,
        List<String> relationshipTypes,
        List<String> predictTypes,
        List<String> blockedBy,
        boolean directed,
        @Nullable String weightProperty,
        @Nullable Double defaultWeight,
        @Nullable String timeProperty,
        @Nullable Moment asOf) {

    public static final String PREDICTED = "PREDICTED";
    public static final String MODEL_LABEL = "LinkpredModel";

    /** Within these limits, the product of three weights neither overflows nor vanishes. */
    public static final String WEIGHT_RANGE = "0 or a number from 1e-90 to 1e90";

    public static final Key<List<String>> NODE_LABELS = Key.names(
                    "nodeLabels", "Only nodes with one of these labels are in the graph.")
            .byDefault("all");
    public static final Key<List<String>> RELATIONSHIP_TYPES = Key.names(
                    "relationshipTypes", "The types that make links.")
            .byDefault("all but PREDICTED and those in blockedBy");
    public static final Key<List<String>> PREDICT_TYPES = Key.names(
                    "predictTypes",
                    "The types to predict. Only they make a pair known; the graph's other types are evidence.")
            .byDefault("the graph's types");
    public static final Key<List<String>> BLOCKED_BY =
            Key.names("blockedBy", "Types whose pairs are never predicted, whichever way they point.");
    public static final Key<Boolean> DIRECTED = Key.flag("directed", "Follow arrows, and predict node1 → node2.");
    public static final Key<String> WEIGHT_PROPERTY =
            Key.text("relationshipWeightProperty", "The property that holds a relationship's strength.");
    public static final Key<Double> DEFAULT_WEIGHT = Key.number(
            "defaultWeight",
            WEIGHT_RANGE,
            GraphSpec::isWeight,
            "The strength of a relationship that lacks the property.");
    public static final Key<String> TIME_PROPERTY =
            Key.text("timeProperty", "The property that holds when a relationship appeared.");
    public static final Key<Moment> AS_OF = Moment.key("asOf", "Read only relationships from this time or before.")
            .byDefault("no limit");

    public static final List<Key<?>> KEYS = List.of(
            NODE_LABELS,
            RELATIONSHIP_TYPES,
            PREDICT_TYPES,
            BLOCKED_BY,
            DIRECTED,
            WEIGHT_PROPERTY,
            DEFAULT_WEIGHT,
            TIME_PROPERTY,
            AS_OF);

    public static GraphSpec of(Config config) {
        requireWith(config, DEFAULT_WEIGHT, WEIGHT_PROPERTY);
        requireWith(config, AS_OF, TIME_PROPERTY);
        if (config.isStar(BLOCKED_BY)) {
            throw new BadInput(
                    "`blockedBy` is '*', which would block by every type and leave none to make links. Name the types whose pairs must never be predicted, or leave the key out.");
        }
        GraphSpec spec = new GraphSpec(
                notEmpty(config, NODE_LABELS),
                notEmpty(config, RELATIONSHIP_TYPES),
                notEmpty(config, PREDICT_TYPES),
                config.getOr(BLOCKED_BY, List.of()),
                config.get(DIRECTED),
                config.find(WEIGHT_PROPERTY),
                config.find(DEFAULT_WEIGHT),
                config.find(TIME_PROPERTY),
                config.find(AS_OF));
        for (String type : spec.predictTypes) {
            if (!spec.roleOf(type).links()) {
                throw new BadInput("`predictTypes` names " + Spelling.show(type)
                        + ", which is not one of the graph's types. Add it to `relationshipTypes`.");
            }
        }
        return spec;
    }

    /** Refuses a key that means nothing without another. */
    public static void requireWith(Config config, Key<?> key, Key<?> needed) {
        if (config.has(key) && !config.has(needed)) {
            throw new BadInput("`" + key.name() + "` needs `" + needed.name() + "`. " + needed.description());
        }
    }

    /** An empty list could mean all or none, and a wrong guess would start a job on the whole database. */
    private static List<String> notEmpty(Config config, Key<List<String>> key) {
        List<String> names = config.getOr(key, List.of());
        if (names.isEmpty() && config.has(key)) {
            throw new BadInput("`" + key.name() + "` is []. Name at least one, or leave the key out for its default: "
                    + key.fallbackText() + ".");
        }
        return names;
    }

    public static boolean isWeight(double weight) {
        return weight == 0 || (weight >= 1e-90 && weight <= 1e90);
    }

    public Role roleOf(String type) {
        boolean blocks = blockedBy.contains(type);
        boolean links =
                relationshipTypes.isEmpty() ? !blocks && !type.equals(PREDICTED) : relationshipTypes.contains(type);
        return new Role(type, links, links && (predictTypes.isEmpty() || predictTypes.contains(type)), blocks);
    }

    /** The same graph up to another time, or with null, up to no time. */
    public GraphSpec withAsOf(@Nullable Moment limit) {
        return new GraphSpec(
                nodeLabels,
                relationshipTypes,
                predictTypes,
                blockedBy,
                directed,
                weightProperty,
                defaultWeight,
                timeProperty,
                limit);
    }
}
