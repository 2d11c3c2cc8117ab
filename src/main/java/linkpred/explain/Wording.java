package linkpred.explain;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import linkpred.graph.Graph;

/** The phrases of a summary about one pair. */
record Wording(Graph graph, int source, int target, IntFunction<String> names) {
    private static final MathContext DIGITS = new MathContext(3);
    private static final int MOST_NAMED = 3;
    private static final double LEAST_PLAIN = 1e-4;
    private static final double MOST_PLAIN = 1e12;

    static String number(double value) {
        double size = Math.abs(value);
        if (Double.isInfinite(value)) {
            return Double.toString(value);
        } else if (value == Math.rint(value) && size < MOST_PLAIN) {
            return Long.toString((long) value);
        }
        BigDecimal rounded = BigDecimal.valueOf(value).round(DIGITS).stripTrailingZeros();
        return size < LEAST_PLAIN || size >= MOST_PLAIN ? rounded.toString() : rounded.toPlainString();
    }

    static String count(long count, String thing) {
        return (count == 0 ? "no" : String.valueOf(count)) + " " + thing + (count > 1 ? "s" : "");
    }

    static String list(List<String> items) {
        int last = items.size() - 1;
        return last == 0 ? items.getFirst() : String.join(", ", items.subList(0, last)) + " and " + items.getLast();
    }

    String both() {
        return names.apply(source) + " and " + names.apply(target);
    }

    String via(Route route) {
        String first = route.via().intStream().limit(MOST_NAMED).mapToObj(names).collect(Collectors.joining(", then "));
        int more = route.via().size() - MOST_NAMED;
        return more > 0 ? first + " and " + more + " more" : first;
    }

    String commonNeighbours(ShortRoutes shared) {
        String have = "they have " + count(shared.count(), "common neighbour");
        List<String> named =
                shared.strongest().stream().limit(MOST_NAMED).map(this::via).toList();
        return named.isEmpty() ? have : have + (named.size() < shared.count() ? ", among them " : ", ") + list(named);
    }

    String threeSteps(ShortRoutes paths) {
        String joined =
                count(paths.count(), "path") + " of three steps " + (paths.count() > 1 ? "join" : "joins") + " them";
        return paths.count() == 0
                ? joined
                : joined + (paths.count() > 1 ? ", the strongest" : ",") + " through "
                        + via(paths.strongest().getFirst());
    }

    String strongest(List<Route> routes) {
        if (routes.isEmpty()) {
            return "no path that counts joins them";
        }
        Route best = routes.getFirst();
        return "the strongest path between them "
                + (best.steps() == 1 ? "is their own link" : "has " + best.steps() + " steps, through " + via(best));
    }

    String ends() {
        String what = graph.weighted() ? "a strength of " : "a degree of ";
        return names.apply(source) + " has " + what + number(graph.out().strength(source))
                + (graph.directed() ? " outwards" : "") + ", and " + names.apply(target) + " "
                + number(graph.in().strength(target)) + (graph.directed() ? " inwards" : "");
    }

    /** A sentence with a space before it, or nothing. */
    String whyNeverRanked() {
        return graph.isExcluded(source, target)
                ? " The pair is already known or is blocked, so no ranking holds it."
                : "";
    }
}
