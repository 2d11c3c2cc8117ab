package linkpred.feature;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import linkpred.graph.History;
import linkpred.graph.Role;

/**
 * What kind of graph it is, which decides the features that it has.
 *
 * @param sided whether, without direction, a pair's ends still differ in kind, as users and products do
 * @param types the relationship types with features of their own; none if the graph has only one
 */
public record Shape(
        boolean directed, boolean weighted, boolean timed, boolean sided, List<String> types, List<String> properties) {

    public static final int MOST_TYPES = 8;

    public static Shape of(FeatureInput input) {
        History history = input.history();
        List<Role> roles = history.roles();
        List<String> types = IntStream.range(0, roles.size())
                .filter(type -> roles.get(type).links() && history.count(type) > 0)
                .boxed()
                .sorted(Comparator.comparingInt((Integer type) -> -history.count(type))
                        .thenComparing(type -> roles.get(type).type()))
                .limit(MOST_TYPES)
                .map(type -> roles.get(type).type())
                .sorted()
                .toList();
        return new Shape(
                history.graph().directed(),
                history.weighted(),
                history.timed(),
                input.hasSides(),
                types.size() > 1 ? types : List.of(),
                input.properties().stream().map(NodeProperty::name).toList());
    }

    /** What a feature of one end is called, for the first end and for the second. */
    List<String> namesByEnd(String name) {
        return directed || sided
                ? List.of(name + ".source", name + ".target")
                : List.of(name + ".lesser", name + ".greater");
    }
}
