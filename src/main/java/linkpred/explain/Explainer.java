package linkpred.explain;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoublePredicate;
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

    private static final int NAMED_FEATURES = 2;

    private final Graph graph;
    private final int source;
    private final int target;
    private final int most;
    private final Wording wording;
    private final Job job;

    /** Shows at most so many paths, and calls the nodes by these names. */
    public Explainer(Graph graph, int source, int target, int most, IntFunction<String> names, Job job) {
        this.graph = graph;
        this.source = source;
        this.target = target;
        this.most = most;
        this.wording = new Wording(graph, source, target, names);
        this.job = job;
    }

    public Explanation of(Measure measure, Config config) {
        Scorer scorer = measure.on(graph, config, job);
        Pairs pair = new Pairs(1);
        pair.add(source, target);
        double score = scorer.scores(pair, job)[0];
        String opening = wording.both() + " score " + Wording.number(score) + " by " + measure.name() + ": ";
        Grounds grounds = measure.grounds(graph, config);
        return switch (grounds.kind()) {
            case DEGREES -> new Explanation(score, sentence(opening + wording.ends()), List.of(), List.of());
            case TWO_STEPS -> {
                TwoHopScorer terms = (TwoHopScorer) scorer;
                ShortRoutes shared =
                        ShortRoutes.ofTwoSteps(graph, source, target, z -> terms.term(source, z, target), most, job);
                yield ofSum(score, opening + wording.commonNeighbours(shared), shared, score / shared.sum());
            }
            case THREE_STEPS -> {
                ShortRoutes paths = ShortRoutes.ofThreeSteps((ThreeHopScorer) scorer, source, target, most, job);
                yield ofSum(score, opening + wording.threeSteps(paths), paths, 1);
            }
            case DISTANCE, SHORT_WALKS, RANDOM_WALKS, MEETING_WALKS -> {
                List<Route> routes = score > scorer.noEvidence() ? strongestRoutes(grounds) : List.of();
                yield new Explanation(score, sentence(opening + wording.strongest(routes)), routes, List.of());
            }
        };
    }

    private Explanation ofSum(double score, String summary, ShortRoutes paths, double scale) {
        List<Route> routes = paths.strongest();
        List<Contribution> parts = new ArrayList<>();
        routes.forEach(route -> parts.add(new Contribution(wording.via(route), null, -route.cost() * scale)));
        // Between linked nodes, a three-hop score also counts walks that turn back, which are no paths.
        if (paths.count() > routes.size() || score > paths.sum() * scale * Rounding.SLACK) {
            double shown = parts.stream().mapToDouble(Contribution::amount).sum();
            parts.add(new Contribution("others", null, Math.max(0, score - shown)));
        }
        return new Explanation(score, sentence(summary), routes, parts);
    }

    private List<Route> strongestRoutes(Grounds grounds) {
        return new YenShortestPaths(Network.of(graph, grounds, job), source, target, true, job)
                .find(most).stream()
                        .filter(route -> route.steps() <= grounds.mostSteps())
                        .toList();
    }

    public Explanation of(String name, ModelScorer model) {
        ModelScorer.Breakdown breakdown = model.breakdown(source, target, job);
        // A model scores a known pair as if its link were absent.
        boolean direct = !graph.isExcluded(source, target);
        List<Route> routes =
                new YenShortestPaths(Network.eitherWay(graph, Cost.WALK, job), source, target, direct, job).find(most);
        List<Contribution> parts = new ArrayList<>(breakdown.features());
        parts.sort(Comparator.comparingDouble(part -> -Math.abs(part.amount())));
        String summary = "The model '" + name + "' gives " + wording.both() + " a probability of "
                + Wording.number(breakdown.probability()) + named(parts, amount -> amount > 0, ", raised most by ")
                + named(parts, amount -> amount < 0, ", lowered most by ") + "; " + wording.strongest(routes);
        parts.add(new Contribution("base", null, breakdown.base()));
        return new Explanation(breakdown.probability(), sentence(summary), routes, parts);
    }

    private static String named(List<Contribution> parts, DoublePredicate sign, String opening) {
        List<String> names = parts.stream()
                .filter(part -> sign.test(part.amount()))
                .limit(NAMED_FEATURES)
                .map(part -> part.name() + (part.value() == null ? "" : " (" + Wording.number(part.value()) + ")"))
                .toList();
        return names.isEmpty() ? "" : opening + Wording.list(names);
    }

    private String sentence(String text) {
        return text + "." + wording.whyNeverRanked();
    }
}
