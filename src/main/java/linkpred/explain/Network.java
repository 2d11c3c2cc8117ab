package linkpred.explain;

import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.measure.Grounds;
import linkpred.measure.Grounds.Kind;
import linkpred.run.Job;
import linkpred.run.Key;
import linkpred.score.Rounding;

/** The steps that a path may take, and what each costs. */
record Network(Adjacency out, Adjacency in, Cost cost) {
    /** More than any one step of a walk can cost, as weights are within 1e±90. */
    private static final double STEP = 1000;

    enum Cost {
        /** One over the weight. */
        DISTANCE,
        /** The path that a random walk is likeliest to take is cheapest, so hubs and weak links count against it. */
        WALK,
        /** Shorter paths first, and among equally long ones the likelier walk. */
        STEPS
    }

    static Network of(Graph graph, Grounds grounds, Job job) {
        // Under a limit, the likeliest walks could all be too long to count.
        boolean shortFirst = grounds.kind() == Kind.SHORT_WALKS || grounds.mostSteps() != Key.UNLIMITED;
        Cost cost = grounds.kind() == Kind.DISTANCE ? Cost.DISTANCE : shortFirst ? Cost.STEPS : Cost.WALK;
        return grounds.kind() == Kind.MEETING_WALKS ? eitherWay(graph, cost, job) : along(graph, cost);
    }

    static Network along(Graph graph, Cost cost) {
        return new Network(graph.out(), graph.in(), cost);
    }

    static Network eitherWay(Graph graph, Cost cost, Job job) {
        Adjacency links = graph.undirected(job);
        return new Network(links, links, cost);
    }

    /** Of a step with this weight. Never negative. */
    double cost(int from, double weight) {
        return switch (cost) {
            case DISTANCE -> 1 / weight;
            case WALK -> Math.log(out.strength(from) / weight);
            case STEPS -> STEP + Math.log(out.strength(from) / weight);
        };
    }

    /** The first steps of these routes, by the chance that a random walk takes each route. A direct link has no share. */
    List<Reason> because(List<Route> routes) {
        Network walks = new Network(out, in, Cost.WALK);
        List<Route> counted = routes.stream()
                .filter(route -> route.steps() > 1)
                // Only the shortest paths make a distance.
                .filter(route -> cost != Cost.DISTANCE
                        || route.cost() <= routes.getFirst().cost() * Rounding.SLACK)
                .map(route -> walks.route(route.nodes()))
                .sorted()
                .toList();
        Int2DoubleOpenHashMap chances = new Int2DoubleOpenHashMap();
        // Relative to the likeliest, as the chance of a long path underflows.
        counted.forEach(route -> chances.addTo(
                route.nodes().getInt(1), Math.exp(counted.getFirst().cost() - route.cost())));
        return Reason.of(chances);
    }

    Route route(IntList nodes) {
        double sum = 0;
        for (int i = 1; i < nodes.size(); i++) {
            sum += cost(nodes.getInt(i - 1), out.weightBetween(nodes.getInt(i - 1), nodes.getInt(i)));
        }
        return new Route(nodes, sum);
    }
}
