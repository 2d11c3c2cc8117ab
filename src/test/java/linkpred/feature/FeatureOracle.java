package linkpred.feature;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import linkpred.oracle.Multigraph.Edge;

/**
 * Every default feature but the measures, straight from its definition and the list of relationships, for one pair (u, v).
 * The pair's own link is taken out of the list. A new feature gets a case here.
 */
final class FeatureOracle {
    private static final double PRIOR = 0.3;
    private static final double EVER = Double.POSITIVE_INFINITY;

    private final Reading reading;
    private final List<Edge> edges;
    private final List<Edge> joining;
    private final double[] linkTimes;
    private final Map<Integer, List<Integer>> neighbours = new HashMap<>();
    private final Map<Set<Integer>, List<Edge>> ofLink;
    private final int u;
    private final int v;

    FeatureOracle(Reading reading, List<Edge> all, int u, int v) {
        this.reading = reading;
        this.u = u;
        this.v = v;
        List<Edge> linking = all.stream()
                .filter(edge -> edge.from() != edge.to() && reading.weight(edge) > 0)
                .toList();
        ofLink = linking.stream().collect(Collectors.groupingBy(edge -> Set.of(edge.from(), edge.to())));
        linkTimes = ofLink.values().stream()
                .mapToDouble(
                        link -> link.stream().mapToDouble(reading::time).min().orElseThrow())
                .filter(Double::isFinite)
                .toArray();
        joining = Objects.requireNonNullElse(ofLink.remove(Set.of(u, v)), List.of());
        edges = ofLink.values().stream().flatMap(List::stream).toList();
    }

    double of(String name) {
        int dot = name.lastIndexOf('.');
        String end = name.substring(dot + 1);
        if (!Set.of("source", "target", "lesser", "greater").contains(end)) {
            return ofPair(name);
        }
        return ofNode(name.substring(0, dot), end.equals("source") || end.equals("lesser") ? first() : u + v - first());
    }

    private int first() {
        double lead = reading.timed() ? strength(v, 0.2) - strength(u, 0.2) : degree(v) - degree(u);
        return reading.directed() || (Math.abs(lead) < 1e-12 ? u < v : lead > 0) ? u : v;
    }

    private double ofNode(String name, int x) {
        String type = name.substring(name.indexOf(':') + 1);
        return switch (name.replaceAll(":.*", ":")) {
            case "degree" -> degree(x);
            case "clustering" -> ratio(triangles(x), degree(x) * (degree(x) - 1) / 2.0);
            case "neighborDegree" -> ratio(sum(x, this::degree), degree(x));
            case "returnChance" -> ratio(sum(x, z -> 1.0 / degree(z)), degree(x));
            case "component" -> hopsFrom(x).size();
            case "strength", "out" -> sum(x, z -> weight(x, z));
            case "in" -> sum(x, z -> weight(z, x));
            case "count:", "out:" -> sum(x, z -> count(between(x, z), x, type));
            case "in:" -> sum(x, z -> count(between(x, z), z, type));
            case "newLinks" -> newLinks(x, 0.05);
            case "pace.instant" -> pace(x, 0.002, 0.01);
            case "pace.short" -> pace(x, 0.01, 0.05);
            case "pace.medium" -> pace(x, 0.05, 0.2);
            case "pace.long" -> pace(x, 0.2, EVER);
            case "contactsPerLink" -> (strength(x, 0.05) + PRIOR) / (newLinks(x, 0.05) + PRIOR);
            case "steadiness.long" -> steadiness(x, 0.2, 0.02);
            case "steadiness.medium" -> steadiness(x, 0.05, 0.002);
            case "insiders" ->
                (sum(x, z -> age(z) > age(x, z) + 0.01 ? Math.exp(-age(x, z) / 0.2) : 0) + PRIOR)
                        / (newLinks(x, 0.2) + 2 * PRIOR);
            case "freshness" -> max(around(x), z -> freshness(between(x, z)));
            case "age" -> age(x);
            case "repeats" -> ratio(strength(x, EVER), degree(x));
            case "neighborActivity" -> ratio(sum(x, z -> strength(z, 0.05)), degree(x));
            default -> throw new AssertionError("The feature " + name + " has no oracle.");
        };
    }

    private double ofPair(String name) {
        String type = name.substring(name.indexOf(':') + 1);
        ToDoubleBiFunction<Integer, Integer> one = (_, _) -> 1;
        ToDoubleBiFunction<Integer, Integer> ofType = (x, z) -> count(between(x, z), x, type);
        return switch (name.replaceAll(":.*", ":")) {
            case "hops" -> hopsFrom(u).containsKey(v) ? hopsFrom(u).get(v) : EVER;
            case "pathFlow" -> Math.log(hopsFrom(u).containsKey(v) ? flow(v, hopsFrom(u)) : 0);
            case "searched" -> searched();
            case "walk3" -> walks(one, one, one, z -> 1.0 / degree(z));
            case "density3" -> ratio(walks(one, one, one, _ -> 1), (double) degree(u) * degree(v));
            case "closestCommon" -> max(common(), z -> 1.0 / degree(z));
            case "commonClustering" -> max(common(), z -> (triangles(z) + 1) / (degree(z) * (degree(z) - 1) / 2.0 + 1));
            case "commonNeighbors.plain" -> common().size();
            case "resourceAllocation.plain" -> allocation(_ -> true);
            case "l3.plain" -> walks(one, one, one, z -> Math.pow(degree(z), -0.5));
            case "reverseLink" ->
                joining.stream()
                        .filter(edge -> edge.from() == v)
                        .mapToDouble(reading::weight)
                        .reduce(0, reading.weighted() ? Double::sum : Math::max);
            case "sharedSuccessors" -> allocation(z -> weight(u, z) > 0 && weight(v, z) > 0);
            case "sharedPredecessors" -> allocation(z -> weight(z, u) > 0 && weight(z, v) > 0);
            case "wayBack" -> allocation(z -> weight(z, u) > 0 && weight(v, z) > 0);
            case "l3.alike" ->
                walks(
                        this::weight,
                        (a, b) -> weight(b, a),
                        this::weight,
                        z -> Math.pow(reading.weighted() ? sum(z, y -> weight(z, y) + weight(y, z)) : degree(z), -0.5));
            case "link:" -> isPredicted(type) ? 0 : count(joining, u, type);
            case "reverseLink:" -> count(joining, v, type);
            case "resourceAllocation:" ->
                (allocation(z -> ofType.applyAsDouble(u, z) > 0) + allocation(z -> ofType.applyAsDouble(z, v) > 0)) / 2;
            case "l3:" -> walks(ofType, (a, b) -> ofType.applyAsDouble(b, a), ofType, z -> Math.pow(degree(z), -0.5));
            case "activity.least" -> Math.min(strength(u, 0.05), strength(v, 0.05));
            case "age.least" -> Math.min(age(u), age(v));
            case "resourceAllocation.medium" -> fadedAllocation(0.05);
            case "resourceAllocation.long" -> fadedAllocation(0.2);
            case "resourceAllocation.repeats" -> fadedAllocation(EVER);
            case "cosine.long" ->
                ratio(
                        sum(common(), z -> contacts(u, z, 0.2) * contacts(v, z, 0.2)),
                        Math.sqrt(sum(u, z -> Math.pow(contacts(u, z, 0.2), 2))
                                * sum(v, z -> Math.pow(contacts(v, z, 0.2), 2))));
            case "l3.long" -> {
                ToDoubleBiFunction<Integer, Integer> step = (a, b) -> contacts(a, b, 0.2);
                yield walks(step, step, step, z -> Math.pow(1 + strength(z, 0.2), -0.5));
            }
            case "commonFreshness" -> max(common(), z -> Math.min(freshness(between(u, z)), freshness(between(v, z))));
            case "commonNovelty" -> sum(common(), z -> 0.05 / (0.05 + Math.min(age(u, z), age(v, z))) / degree(z));
            case "commonAge" -> max(common(), z -> Math.min(age(u, z), age(v, z)));
            case "linkFreshness" ->
                freshness(joining.stream()
                        .filter(edge -> !isPredicted(typeOf(edge)) || (reading.directed() && edge.from() == v))
                        .toList());
            default -> throw new AssertionError("The feature " + name + " has no oracle.");
        };
    }

    private String typeOf(Edge edge) {
        return reading.roles().get(reading.type(edge)).type();
    }

    private boolean isPredicted(String type) {
        return type.equals("KNOWS") || !reading.evidence();
    }

    private List<Integer> around(int x) {
        return neighbours.computeIfAbsent(
                x,
                _ -> edges.stream()
                        .filter(edge -> edge.from() == x || edge.to() == x)
                        .map(edge -> edge.from() + edge.to() - x)
                        .distinct()
                        .toList());
    }

    private List<Integer> common() {
        return around(u).stream().filter(around(v)::contains).toList();
    }

    private List<Edge> between(int x, int z) {
        return ofLink.getOrDefault(Set.of(x, z), List.of());
    }

    private int degree(int x) {
        return around(x).size();
    }

    private double sum(int x, ToDoubleFunction<Integer> term) {
        return sum(around(x), term);
    }

    private static double sum(List<Integer> nodes, ToDoubleFunction<Integer> term) {
        return nodes.stream().mapToDouble(term).sum();
    }

    private static double max(List<Integer> nodes, ToDoubleFunction<Integer> value) {
        return nodes.stream().mapToDouble(value).max().orElse(0);
    }

    private static double ratio(double above, double below) {
        return above == 0 ? 0 : above / below;
    }

    private double triangles(int x) {
        return sum(x, a -> sum(a, b -> around(x).contains(b) ? 0.5 : 0));
    }

    private double weight(int from, int to) {
        return between(from, to).stream()
                .filter(edge -> !reading.directed() || edge.from() == from)
                .mapToDouble(reading::weight)
                .reduce(0, reading.weighted() ? Double::sum : Math::max);
    }

    private double count(List<Edge> link, int from, String type) {
        return (double) link.stream()
                .filter(edge -> typeOf(edge).equals(type) && (!reading.directed() || edge.from() == from))
                .count();
    }

    private double allocation(Predicate<Integer> passes) {
        return sum(common(), z -> passes.test(z) ? 1.0 / degree(z) : 0);
    }

    private double walks(
            ToDoubleBiFunction<Integer, Integer> first,
            ToDoubleBiFunction<Integer, Integer> second,
            ToDoubleBiFunction<Integer, Integer> third,
            ToDoubleFunction<Integer> middle) {
        return sum(
                u,
                a -> sum(
                        around(a).stream().filter(around(v)::contains).toList(),
                        b -> first.applyAsDouble(u, a)
                                * second.applyAsDouble(a, b)
                                * third.applyAsDouble(b, v)
                                * middle.applyAsDouble(a)
                                * middle.applyAsDouble(b)));
    }

    private Map<Integer, Integer> hopsFrom(int x) {
        Map<Integer, Integer> hops = new HashMap<>(Map.of(x, 0));
        for (Queue<Integer> open = new ArrayDeque<>(List.of(x)); !open.isEmpty(); ) {
            int at = open.remove();
            around(at).stream()
                    .filter(z -> hops.putIfAbsent(z, hops.get(at) + 1) == null)
                    .forEach(open::add);
        }
        return hops;
    }

    private double flow(int x, Map<Integer, Integer> hops) {
        return sum(x, z -> z == u ? 1 : hops.get(z) < hops.get(x) ? flow(z, hops) / degree(z) : 0);
    }

    /** Two balls grow, the one with fewer links on its rim first, until they meet. */
    private double searched() {
        if (hopsFrom(u).getOrDefault(v, 0) <= 3) {
            return 0;
        }
        List<Map<Integer, Integer>> hops = List.of(hopsFrom(first()), hopsFrom(u + v - first()));
        int[] radii = {0, 0};
        ToDoubleFunction<Integer> rim = side ->
                sum(List.copyOf(hops.get(side).keySet()), z -> hops.get(side).get(z) == radii[side] ? degree(z) : 0);
        while (radii[0] + radii[1] < hopsFrom(u).get(v)) {
            radii[rim.applyAsDouble(0) <= rim.applyAsDouble(1) ? 0 : 1]++;
        }
        return sum(List.of(0, 1), side -> (double) hops.get(side).values().stream()
                .filter(away -> away <= radii[side])
                .count());
    }

    private double ageOf(Edge edge) {
        double time = reading.time(edge);
        return 1
                - Arrays.stream(linkTimes)
                                .map(other -> other < time ? 1 : other == time ? 0.5 : 0)
                                .sum()
                        / Math.max(1, linkTimes.length);
    }

    private double age(int x, int z) {
        return between(x, z).stream().mapToDouble(this::ageOf).max().orElseThrow();
    }

    private double age(int x) {
        return max(around(x), z -> age(x, z));
    }

    private double freshness(List<Edge> link) {
        return link.stream()
                .mapToDouble(edge -> 1.001 / (ageOf(edge) + 0.001))
                .max()
                .orElse(0);
    }

    private double contacts(int x, int z, double span) {
        return Math.log1p(between(x, z).stream()
                .mapToDouble(edge -> Math.rint(Math.exp(-ageOf(edge) / span) * 0x1p28) / 0x1p28)
                .sum());
    }

    private double strength(int x, double span) {
        return sum(x, z -> contacts(x, z, span));
    }

    private double newLinks(int x, double span) {
        return sum(x, z -> Math.exp(-age(x, z) / span));
    }

    private double pace(int x, double shorter, double longer) {
        return (newLinks(x, shorter) + PRIOR * shorter / Math.min(1, longer)) / (newLinks(x, longer) + PRIOR);
    }

    private double steadiness(int x, double span, double bin) {
        double occasions = around(x).stream()
                .mapToInt(z -> (int) (age(x, z) / bin + 1e-9))
                .distinct()
                .mapToDouble(at -> Math.exp(-(at + 0.5) * bin / span))
                .sum();
        return (occasions + PRIOR) / (newLinks(x, span) + PRIOR);
    }

    private double fadedAllocation(double span) {
        return sum(common(), z -> contacts(u, z, span) * contacts(v, z, span) / (1 + strength(z, span)));
    }
}
