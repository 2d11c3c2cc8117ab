package linkpred.learn;

import java.util.List;
import java.util.stream.Stream;
import linkpred.graph.GraphSpec;
import linkpred.graph.Moment;
import linkpred.rank.Candidates;
import linkpred.run.Config;
import linkpred.run.Key;
import org.jspecify.annotations.Nullable;

/**
 * A model with all that it remembers of its training.
 *
 * @param config the values of {@link #KEYS}
 * @param end the time of the latest relationship that it learned from, or null without time
 */
public record StoredModel(
        Model model,
        TrainingReport report,
        Config config,
        @Nullable Moment end) {
    public static final Key<String> SOURCES = label("sources", "The label of the nodes that may be node1.");
    public static final Key<String> TARGETS = label("targets", "The label of the nodes that may be node2.");

    public static final List<Key<?>> KEYS = Stream.of(
                    GraphSpec.KEYS, List.<Key<?>>of(SOURCES, TARGETS, Candidates.MIN_DEGREE), TrainingConfig.KEYS)
            .flatMap(List::stream)
            .filter(key -> !key.equals(GraphSpec.AS_OF))
            .toList();

    /** A list of one is as good as the label, as it is in a prediction. */
    private static Key<String> label(String name, String description) {
        return Key.of(name, "one label", description, value -> {
                    Object only = value instanceof List<?> list && list.size() == 1 ? list.get(0) : value;
                    return only instanceof String label && !label.isBlank() ? label : null;
                })
                .byDefault("all nodes");
    }
}
