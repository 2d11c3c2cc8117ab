package linkpred.learn;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import linkpred.evaluate.Mirrors;
import linkpred.graph.GraphSpec;
import linkpred.graph.LabelSides;
import linkpred.graph.Moment;
import linkpred.rank.Candidates;
import linkpred.run.Config;
import linkpred.run.Key;
import org.jspecify.annotations.Nullable;

/**
 * A model with all that it remembers of its training.
 *
 * @param config the values of {@link #KEYS} that the call gave
 * @param sides those that the call gave, or that training found
 * @param mirrors the types that training hid along with the links, and whose undated relationships it dated
 * @param end the time of the latest relationship that it learned from, or null without time
 */
public record StoredModel(
        Model model,
        TrainingReport report,
        Config config,
        LabelSides sides,
        Mirrors mirrors,
        @Nullable Moment end) {
    public static final Key<String> SOURCES = label("sources", "The label of the nodes that may be node1.");
    public static final Key<String> TARGETS = label("targets", "The label of the nodes that may be node2.");

    public static final List<Key<?>> KEYS = Stream.of(
                    GraphSpec.KEYS, List.<Key<?>>of(SOURCES, TARGETS, Candidates.MIN_DEGREE), TrainingConfig.KEYS)
            .flatMap(List::stream)
            .filter(key -> !key.equals(GraphSpec.AS_OF))
            .toList();

    public static LabelSides givenSides(Config config) {
        return new LabelSides(
                Stream.ofNullable(config.find(SOURCES)).toList(),
                Stream.ofNullable(config.find(TARGETS)).toList());
    }

    /** The keys by name, with the sides that training found. Several labels on a side are a list. */
    public Map<String, Object> remembered() {
        Map<String, Object> keys = config.given(KEYS);
        Map.of(SOURCES, sides.sources(), TARGETS, sides.targets()).forEach((key, labels) -> {
            if (!labels.isEmpty()) {
                keys.put(key.name(), labels.size() == 1 ? labels.getFirst() : labels);
            }
        });
        return keys;
    }

    /** A list of one is as good as the label, as it is in a prediction. */
    private static Key<String> label(String name, String description) {
        return Key.of(name, "one label", description, value -> {
                    Object only = value instanceof List<?> list && list.size() == 1 ? list.getFirst() : value;
                    return only instanceof String label && !label.isBlank() ? label : null;
                })
                .byDefault("all nodes");
    }
}
