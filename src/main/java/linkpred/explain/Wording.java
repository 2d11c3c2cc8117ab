package linkpred.explain;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import linkpred.graph.Graph;
import org.apache.commons.lang3.StringUtils;

/**
 * The summaries of one pair, for an end user. Beside the pair they name only the source's own neighbours, so that a
 * recommendation never shows one customer another.
 */
record Wording(Graph graph, int source, int target, IntFunction<Caption> captions) {
    private static final MathContext DIGITS = new MathContext(2);
    private static final int MOST_NAMED = 3;
    private static final double LEAST_PERCENT = 0.01;

    /** For a contribution, which a developer reads. */
    String via(Route route) {
        String first = route.via()
                .intStream()
                .limit(MOST_NAMED)
                .mapToObj(node -> captions.apply(node).identifier())
                .collect(Collectors.joining(", then "));
        int more = route.via().size() - MOST_NAMED;
        return more > 0 ? first + " and " + more + " more" : first;
    }

    String commonNeighbours(List<Reason> because) {
        List<String> names = names(because);
        String named = names.isEmpty() ? "" : (names.size() < because.size() ? ", among them " : ", ") + list(names);
        return sentence(both() + " have " + count(because.size(), "connection") + " in common" + named);
    }

    String paths(List<Route> routes, List<Reason> because) {
        if (routes.isEmpty()) {
            return sentence("No path that counts joins " + both());
        }
        return sentence(both() + (because.isEmpty() ? " are linked directly" : " are connected" + through(because)));
    }

    String degrees() {
        return sentence("Those with many connections attract more: " + sourceName() + " has "
                + graph.out().degree(source) + ", and " + targetName() + " has "
                + graph.in().degree(target));
    }

    String chance(double probability, List<Reason> because) {
        double percent = 100 * probability;
        String chance = percent < LEAST_PERCENT
                ? "below " + LEAST_PERCENT
                : BigDecimal.valueOf(percent).round(DIGITS).stripTrailingZeros().toPlainString();
        return sentence("The chance of a link between " + both() + " is " + chance + "%"
                + (because.isEmpty() ? "" : ". They are connected" + through(because)));
    }

    private String through(List<Reason> because) {
        List<String> names = names(because);
        int unnamed = because.size() - names.size();
        if (unnamed > 0) {
            names.add(count(unnamed, "other"));
        }
        return " through " + list(names);
    }

    private List<String> names(List<Reason> because) {
        return because.stream()
                .limit(MOST_NAMED)
                .map(reason -> captions.apply(reason.node()).name())
                .filter(Objects::nonNull)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private String both() {
        return sourceName() + " and " + targetName();
    }

    private String sourceName() {
        return Objects.requireNonNullElse(captions.apply(source).name(), "this one");
    }

    private String targetName() {
        return Objects.requireNonNullElse(captions.apply(target).name(), "that one");
    }

    private String sentence(String text) {
        return (captions.apply(source).name() == null ? StringUtils.capitalize(text) : text) + "."
                + (graph.isExcluded(source, target)
                        ? " The pair is already known or is blocked, so it is never suggested."
                        : "");
    }

    private static String count(long count, String thing) {
        return (count == 0 ? "no" : String.valueOf(count)) + " " + thing + (count > 1 ? "s" : "");
    }

    private static String list(List<String> items) {
        int last = items.size() - 1;
        return last == 0 ? items.getFirst() : String.join(", ", items.subList(0, last)) + " and " + items.getLast();
    }
}
