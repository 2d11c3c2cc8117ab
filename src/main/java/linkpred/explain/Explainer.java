package linkpred.explain;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import linkpred.explain.Network.Cost;
import linkpred.graph.Graph;
import linkpred.graph.Pairs;
import linkpred.learn.Contribution;
import linkpred.learn.ModelScorer;
import linkpred.measure.Grounds;
import linkpred.measure.Measure;
import linkpred.measure.path.ThreeHopScorer;
import linkpred.measure.twohop.TwoHopScorer;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.run.Key;
import linkpred.score.Rounding;
import linkpred.score.Scorer;

/** Explains the score of one pair of different nodes. A measure is shown the paths that its own formula values most. */
public final class Explainer {
    public static final Key<Integer> PATHS =
            Key.count("topK", 1, "How many of the strongest paths to show.").orElse(5);

    private final Graph graph;
    private final int source;
    private final int target;
    private final int most;
    private final Wording wording;
    private final Job job;

    /** Shows at most so many paths, and calls the nodes by these captions. */
    public Explainer(Graph graph, int source, int target, int most, IntFunction<Caption> captions, Job job) {
        this.graph = graph;
        this.source = source;
        this.target = target;
        this.most = most;
        this.wording = new Wording(graph, source, target, captions);
        this.job = job;
    }

    public Explanation of(Measure measure, Config config) {
        Scorer scorer = measure.on(graph, config, job);
        Pairs pair = new Pairs(1);
        pair.add(source, target);
        double score = scorer.scores(pair, job)[0];
        Grounds grounds = measure.grounds(graph, config);
        return switch (grounds.kind()) {
            case DEGREES -> new Explanation(score, wording.degrees(), List.of(), List.of(), List.of());
            case TWO_STEPS -> {
                TwoHopScorer terms = (TwoHopScorer) scorer;
                ShortRoutes shared =
                        ShortRoutes.ofTwoSteps(graph, source, target, z -> terms.term(source, z, target), most, job);
                List<Reason> because = shared.because();
                yield new Explanation(
                        score,
                        wording.commonNeighbours(because),
                        shared.strongest(),
                        contributions(score, shared, score / shared.sum()),
                        because);
            }
            case THREE_STEPS -> {
                ShortRoutes paths = ShortRoutes.ofThreeSteps((ThreeHopScorer) scorer, source, target, most, job);
                List<Reason> because = paths.because();
                yield new Explanation(
                        score,
                        wording.paths(paths.strongest(), because),
                        paths.strongest(),
                        contributions(score, paths, 1),
                        because);
            }
            case DISTANCE, SHORT_WALKS, RANDOM_WALKS, MEETING_WALKS -> {
                Network network = Network.of(graph, grounds, job);
                List<Route> routes =
                        score > scorer.noEvidence() ? strongestRoutes(network, grounds.mostSteps()) : List.of();
                List<Reason> because = network.because(routes);
                yield new Explanation(score, wording.paths(routes, because), routes, List.of(), because);
            }
        };
    }

    private List<Contribution> contributions(double score, ShortRoutes paths, double scale) {
        List<Route> routes = paths.strongest();
        List<Contribution> parts = new ArrayList<>();
        routes.forEach(route -> parts.add(new Contribution(wording.via(route), null, -route.cost() * scale)));
        // Between linked nodes, a three-hop score also counts walks that turn back, which are no paths.
        if (paths.count() > routes.size() || score > paths.sum() * scale * Rounding.SLACK) {
            double shown = parts.stream().mapToDouble(Contribution::amount).sum();
            parts.add(new Contribution("others", null, Math.max(0, score - shown)));
        }
        return parts;
    }

    private List<Route> strongestRoutes(Network network, int mostSteps) {
        return new YenShortestPaths(network, source, target, true, job)
                .find(most).stream().filter(route -> route.steps() <= mostSteps).toList();
    }

    public Explanation of(ModelScorer model) {
        ModelScorer.Breakdown breakdown = model.breakdown(source, target, job);
        // A model scores a known pair as if its link were absent.
        boolean direct = !graph.isExcluded(source, target);
        Network network = Network.eitherWay(graph, Cost.WALK, job);
        List<Route> routes = new YenShortestPaths(network, source, target, direct, job).find(most);
        List<Contribution> parts = new ArrayList<>(breakdown.features());
        parts.sort(Comparator.comparingDouble(part -> -Math.abs(part.amount())));
        parts.add(new Contribution("base", null, breakdown.base()));
        List<Reason> because = network.because(routes);
        return new Explanation(
                breakdown.probability(), wording.chance(breakdown.probability(), because), routes, parts, because);
    }
}
