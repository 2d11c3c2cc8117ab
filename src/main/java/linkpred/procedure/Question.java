package linkpred.procedure;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import linkpred.graph.Graph;
import linkpred.graph.GraphSpec;
import linkpred.graph.Nodes;
import linkpred.graph.Pairs;
import linkpred.measure.Reach.Ring;
import linkpred.rank.Candidates;
import linkpred.rank.Limits;
import linkpred.rank.Links;
import linkpred.rank.Ranking;
import linkpred.run.BadInput;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.run.Key;
import linkpred.score.Scorer;
import linkpred.store.Store;
import linkpred.store.cache.GraphReader;
import linkpred.store.read.Detail;
import linkpred.store.read.Neighbourhood;
import linkpred.store.read.Snapshot;
import org.jspecify.annotations.Nullable;

/** Which pairs a call asks about. Answering is the flow of every prediction: config, graph, scorer, ranking. */
final class Question {
    private static final List<Key<?>> RANKING_KEYS = Request.keys(
            List.of(NodeSelector.SOURCES, Visitor.LINKED_TO, NodeSelector.TARGETS, NodeSelector.EXCLUDE),
            Limits.KEYS,
            List.of(Candidates.MIN_DEGREE));
    static final List<Key<?>> KEYS = Request.keys(RANKING_KEYS, List.of(GivenPairs.PAIRS, Job.CONCURRENCY));

    /** The rows in parts, each valid until the next is asked for. */
    record Ranked(Graph graph, Iterator<Links> parts) {
        Nodes nodes() {
            return graph.nodes();
        }
    }

    /** A score for each given pair, or NaN if it has none. */
    record Scored(Scorer scorer, DoubleList scores) {}

    final NodeSelector sources;
    final Limits limits;
    /** Null if the question is a ranked one. */
    final @Nullable GivenPairs pairs;

    private final @Nullable Visitor visitor;
    private final NodeSelector targets;
    private final NodeSelector excluded;
    private final Config config;
    private final Scoring scoring;
    private final GraphSpec spec;
    private final Store store;
    private final GraphReader reader;

    Question(Request request, Store store) {
        config = request.config();
        scoring = request.scoring();
        pairs = config.isNull(GivenPairs.PAIRS) ? GivenPairs.NONE : config.find(GivenPairs.PAIRS);
        for (Key<?> key : RANKING_KEYS) {
            if (config.has(GivenPairs.PAIRS) && config.has(key)) {
                throw new BadInput("`pairs` scores exactly the given pairs, so it does not go with `" + key.name()
                        + "`. Leave one of them out.");
            }
        }
        spec = request.spec();
        reader = store.reader(spec);
        visitor = visitor(config, spec, store);
        sources = sources(config, visitor, store);
        targets = NodeSelector.of(config, NodeSelector.TARGETS, store);
        excluded = config.has(NodeSelector.EXCLUDE)
                ? NodeSelector.of(config, NodeSelector.EXCLUDE, store)
                : NodeSelector.NOBODY;
        limits = Limits.of(config, !sources.isAll());
        this.store = store;
    }

    private static @Nullable Visitor visitor(Config config, GraphSpec spec, Store store) {
        if (config.has(Visitor.LINKED_TO) && config.has(NodeSelector.SOURCES)) {
            throw new BadInput("`linkedTo` stands in place of `sources`. Leave one of them out.");
        }
        return config.has(Visitor.LINKED_TO) ? new Visitor(config.get(Visitor.LINKED_TO), spec, store) : null;
    }

    /** Null for `linkedTo` is nobody, as it is for `sources`. Where one of the two has a value, that one counts. */
    private static NodeSelector sources(Config config, @Nullable Visitor visitor, Store store) {
        if (visitor != null) {
            return visitor.asSource();
        }
        return config.isNull(Visitor.LINKED_TO) && !config.has(NodeSelector.SOURCES)
                ? NodeSelector.NOBODY
                : NodeSelector.of(config, NodeSelector.SOURCES, store);
    }

    /** For a config that has yet to be checked. */
    static boolean crossesSides(Map<String, @Nullable Object> given, GraphSpec spec, Store store) {
        Config config = Config.peek(
                given, List.of(NodeSelector.SOURCES, Visitor.LINKED_TO, NodeSelector.TARGETS, GivenPairs.PAIRS));
        if (config.has(GivenPairs.PAIRS)) {
            GivenPairs pairs = config.get(GivenPairs.PAIRS);
            return Answerability.allCrossSides(pairs.sources, pairs.targets, spec, store);
        }
        NodeSelector sources = sources(config, visitor(config, spec, store), store);
        NodeSelector targets = NodeSelector.of(config, NodeSelector.TARGETS, store);
        return new CandidateSpec(spec, sources, targets, store).answerability().crossesSides();
    }

    boolean isEmpty() {
        return sources.isNobody() || targets.isNobody() || (pairs != null && pairs.size() == 0);
    }

    Ranked rank(Job job) {
        int minDegree = config.get(Candidates.MIN_DEGREE);
        Snapshot snapshot = readRows(minDegree, job);
        CandidateSpec wanted = new CandidateSpec(spec, sources, targets, store);
        scoring.restrict(wanted, snapshot.graph(), job);
        Candidates candidates = wanted.on(snapshot, minDegree, job);
        if (scoring instanceof ByModel
                && !config.has(Candidates.MIN_DEGREE)
                && sources.given(snapshot).anyMatch(node -> snapshot.graph().degree(node) == 0)) {
            candidates = candidates.withSourcesOfAnyDegree();
        }
        if (!excluded.isNobody()) {
            candidates = candidates.withoutTargets(excluded.in(snapshot, reader, job)::contains);
        }
        return new Ranked(snapshot.graph(), Ranking.of(scoring.on(snapshot, job), candidates, limits, job));
    }

    Scored score(GivenPairs given, Job job) {
        Snapshot snapshot = readPairs(given.sources, given.targets, scoring, reader, job);
        Scorer scorer = scoring.on(snapshot, job);
        IntArrayList positions = new IntArrayList(job.reserveArray(given.size(), Integer.BYTES));
        Pairs found = given.among(snapshot.graph().nodes(), positions::add, job);
        double[] ofFound = scorer.scores(found, job);
        double[] scores = job.doubles(given.size());
        Arrays.fill(scores, Double.NaN);
        for (int pair = 0; pair < ofFound.length; pair++) {
            scores[positions.getInt(pair)] = ofFound[pair];
        }
        return new Scored(scorer, DoubleArrayList.wrap(scores));
    }

    /** Those of the given pairs that a ranked answer could hold. */
    Ranked rankable(GivenPairs given, Job job) {
        Scored scored = score(given, job);
        Nodes nodes = scored.scorer.graph().nodes();
        Links links = new Links(job);
        for (int pair = 0; pair < given.size(); pair++) {
            int source = nodes.indexOf(given.sources[pair]);
            int target = nodes.indexOf(given.targets[pair]);
            if (scored.scores.getDouble(pair) > scored.scorer.noEvidence()
                    && !scored.scorer.graph().isExcluded(source, target)) {
                links.add(source, target, scored.scores.getDouble(pair), 0);
            }
        }
        return new Ranked(scored.scorer.graph(), List.of(links).iterator());
    }

    private Snapshot readRows(int minDegree, Job job) {
        if (visitor != null) {
            return visitor.addedTo(readWhole(visitor.neighbours(), scoring, reader, job), job);
        } else if (sources.ids == null) {
            return readWhole(new long[0], scoring, reader, job);
        } else if (scoring.detail() != Detail.LINKS) {
            return readWhole(sources.ids, scoring, reader, job);
        }
        // A target that was reached has a neighbour, but to count more takes its own relationships.
        Ring ring =
                minDegree > 1 ? scoring.reach().row().wider() : scoring.reach().row();
        return reader.around(Neighbourhood.ofSources(sources.ids, ring), job);
    }

    /** A graph on which these pairs get their true scores. */
    static Snapshot readPairs(long[] sources, long[] targets, Scoring scoring, GraphReader reader, Job job) {
        Neighbourhood around =
                Neighbourhood.ofPairs(sources, targets, scoring.reach().pair());
        return scoring.detail() == Detail.LINKS
                ? reader.around(around, job)
                : readWhole(around.pairEnds(), scoring, reader, job);
    }

    /** The whole graph, with the named nodes even if they have no link. */
    private static Snapshot readWhole(long[] named, Scoring scoring, GraphReader reader, Job job) {
        return scoring.needsIsolatedNodes()
                ? reader.whole(scoring.detail(), job)
                : reader.linked(scoring.detail(), named, job);
    }
}
