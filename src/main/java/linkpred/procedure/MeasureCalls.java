package linkpred.procedure;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import linkpred.graph.GraphSpec;
import linkpred.measure.Catalog;
import linkpred.measure.hitting.CommuteTime;
import linkpred.measure.hitting.HittingTime;
import linkpred.measure.path.L3;
import linkpred.measure.path.PropFlow;
import linkpred.measure.path.RP3Beta;
import linkpred.measure.path.ShortestPath;
import linkpred.measure.simrank.SimRank;
import linkpred.measure.twohop.AdamicAdar;
import linkpred.measure.twohop.CommonNeighbors;
import linkpred.measure.twohop.Cosine;
import linkpred.measure.twohop.Jaccard;
import linkpred.measure.twohop.OverlapCoefficient;
import linkpred.measure.twohop.PreferentialAttachment;
import linkpred.measure.twohop.ResourceAllocation;
import linkpred.measure.walk.Katz;
import linkpred.measure.walk.RootedPageRank;
import linkpred.run.BadInput;
import linkpred.run.Key;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Node;
import org.neo4j.internal.kernel.api.procs.ProcedureCallContext;
import org.neo4j.procedure.Context;
import org.neo4j.procedure.Description;
import org.neo4j.procedure.Name;
import org.neo4j.procedure.NotThreadSafe;
import org.neo4j.procedure.Procedure;
import org.neo4j.procedure.UserFunction;

/** The entry points of the measures: for each, a line in the catalog, a procedure and a function. */
public final class MeasureCalls extends Calls {
    public static final Catalog CATALOG = new Catalog(List.of(
            new CommonNeighbors(),
            new Jaccard(),
            new AdamicAdar(),
            new ResourceAllocation(),
            new Cosine(),
            new OverlapCoefficient(),
            new PreferentialAttachment(),
            new L3(),
            new RP3Beta(),
            new ShortestPath(),
            new Katz(),
            new HittingTime(),
            new CommuteTime(),
            new SimRank(),
            new RootedPageRank(),
            new PropFlow()));

    private static final String COMMON_NEIGHBORS = "The number of neighbours that two nodes share.";
    private static final String JACCARD = "Shared neighbours as a share of all the neighbours of either node.";
    private static final String ADAMIC_ADAR =
            "Shared neighbours, each counting 1 / ln of its degree, so that hubs count less.";
    private static final String RESOURCE_ALLOCATION =
            "Shared neighbours, each counting 1 / its degree, so that hubs count little.";
    private static final String COSINE = "Shared neighbours over the geometric mean of the two degrees.";
    private static final String OVERLAP = "Shared neighbours as a share of the smaller neighbourhood.";
    private static final String PREFERENTIAL_ATTACHMENT =
            "The product of the two degrees: the well connected attract new links.";
    private static final String L3 =
            "Walks of three steps, damped by the degrees in between. It suits two-sided graphs.";
    private static final String RP3BETA =
            "Walks of three steps, damped by the degrees in between and by the popularity of node2. It recommends across two sides.";
    private static final String SHORTEST_PATH = "Minus the distance between two nodes.";
    private static final String KATZ = "All walks between two nodes, each damped by beta for every step.";
    private static final String HITTING_TIME = "Minus the expected steps of a random walk from node1 to node2.";
    private static final String COMMUTE_TIME =
            "Minus the expected steps of a random walk from node1 to node2 and back.";
    private static final String SIM_RANK = "Two nodes are as similar as their neighbours are.";
    private static final String ROOTED_PAGE_RANK =
            "The share of time at node2 of a random walk that keeps restarting at node1.";
    private static final String PROP_FLOW = "The flow that node2 receives when one unit spreads outward from node1.";

    @Context
    public ProcedureCallContext call;

    @Procedure(name = "linkpred.commonNeighbors")
    @NotThreadSafe
    @Description(COMMON_NEIGHBORS)
    public Stream<Prediction> commonNeighbors(@Name(value = "config", defaultValue = "{}") Object config) {
        return rank("commonNeighbors", config);
    }

    @UserFunction(name = "linkpred.commonNeighbors")
    @NotThreadSafe
    @Description(COMMON_NEIGHBORS)
    public @Nullable Double commonNeighbors(
            @Name("node1") Node a, @Name("node2") Node b, @Name(value = "config", defaultValue = "{}") Object config) {
        return score("commonNeighbors", a, b, config);
    }

    @Procedure(name = "linkpred.jaccard")
    @NotThreadSafe
    @Description(JACCARD)
    public Stream<Prediction> jaccard(@Name(value = "config", defaultValue = "{}") Object config) {
        return rank("jaccard", config);
    }

    @UserFunction(name = "linkpred.jaccard")
    @NotThreadSafe
    @Description(JACCARD)
    public @Nullable Double jaccard(
            @Name("node1") Node a, @Name("node2") Node b, @Name(value = "config", defaultValue = "{}") Object config) {
        return score("jaccard", a, b, config);
    }

    @Procedure(name = "linkpred.adamicAdar")
    @NotThreadSafe
    @Description(ADAMIC_ADAR)
    public Stream<Prediction> adamicAdar(@Name(value = "config", defaultValue = "{}") Object config) {
        return rank("adamicAdar", config);
    }

    @UserFunction(name = "linkpred.adamicAdar")
    @NotThreadSafe
    @Description(ADAMIC_ADAR)
    public @Nullable Double adamicAdar(
            @Name("node1") Node a, @Name("node2") Node b, @Name(value = "config", defaultValue = "{}") Object config) {
        return score("adamicAdar", a, b, config);
    }

    @Procedure(name = "linkpred.resourceAllocation")
    @NotThreadSafe
    @Description(RESOURCE_ALLOCATION)
    public Stream<Prediction> resourceAllocation(@Name(value = "config", defaultValue = "{}") Object config) {
        return rank("resourceAllocation", config);
    }

    @UserFunction(name = "linkpred.resourceAllocation")
    @NotThreadSafe
    @Description(RESOURCE_ALLOCATION)
    public @Nullable Double resourceAllocation(
            @Name("node1") Node a, @Name("node2") Node b, @Name(value = "config", defaultValue = "{}") Object config) {
        return score("resourceAllocation", a, b, config);
    }

    @Procedure(name = "linkpred.cosine")
    @NotThreadSafe
    @Description(COSINE)
    public Stream<Prediction> cosine(@Name(value = "config", defaultValue = "{}") Object config) {
        return rank("cosine", config);
    }

    @UserFunction(name = "linkpred.cosine")
    @NotThreadSafe
    @Description(COSINE)
    public @Nullable Double cosine(
            @Name("node1") Node a, @Name("node2") Node b, @Name(value = "config", defaultValue = "{}") Object config) {
        return score("cosine", a, b, config);
    }

    @Procedure(name = "linkpred.overlap")
    @NotThreadSafe
    @Description(OVERLAP)
    public Stream<Prediction> overlap(@Name(value = "config", defaultValue = "{}") Object config) {
        return rank("overlap", config);
    }

    @UserFunction(name = "linkpred.overlap")
    @NotThreadSafe
    @Description(OVERLAP)
    public @Nullable Double overlap(
            @Name("node1") Node a, @Name("node2") Node b, @Name(value = "config", defaultValue = "{}") Object config) {
        return score("overlap", a, b, config);
    }

    @Procedure(name = "linkpred.preferentialAttachment")
    @NotThreadSafe
    @Description(PREFERENTIAL_ATTACHMENT)
    public Stream<Prediction> preferentialAttachment(@Name(value = "config", defaultValue = "{}") Object config) {
        return rank("preferentialAttachment", config);
    }

    @UserFunction(name = "linkpred.preferentialAttachment")
    @NotThreadSafe
    @Description(PREFERENTIAL_ATTACHMENT)
    public @Nullable Double preferentialAttachment(
            @Name("node1") Node a, @Name("node2") Node b, @Name(value = "config", defaultValue = "{}") Object config) {
        return score("preferentialAttachment", a, b, config);
    }

    @Procedure(name = "linkpred.l3")
    @NotThreadSafe
    @Description(L3)
    public Stream<Prediction> l3(@Name(value = "config", defaultValue = "{}") Object config) {
        return rank("l3", config);
    }

    @UserFunction(name = "linkpred.l3")
    @NotThreadSafe
    @Description(L3)
    public @Nullable Double l3(
            @Name("node1") Node a, @Name("node2") Node b, @Name(value = "config", defaultValue = "{}") Object config) {
        return score("l3", a, b, config);
    }

    @Procedure(name = "linkpred.rp3beta")
    @NotThreadSafe
    @Description(RP3BETA)
    public Stream<Prediction> rp3beta(@Name(value = "config", defaultValue = "{}") Object config) {
        return rank("rp3beta", config);
    }

    @UserFunction(name = "linkpred.rp3beta")
    @NotThreadSafe
    @Description(RP3BETA)
    public @Nullable Double rp3beta(
            @Name("node1") Node a, @Name("node2") Node b, @Name(value = "config", defaultValue = "{}") Object config) {
        return score("rp3beta", a, b, config);
    }

    @Procedure(name = "linkpred.shortestPath")
    @NotThreadSafe
    @Description(SHORTEST_PATH)
    public Stream<Prediction> shortestPath(@Name(value = "config", defaultValue = "{}") Object config) {
        return rank("shortestPath", config);
    }

    @UserFunction(name = "linkpred.shortestPath")
    @NotThreadSafe
    @Description(SHORTEST_PATH)
    public @Nullable Double shortestPath(
            @Name("node1") Node a, @Name("node2") Node b, @Name(value = "config", defaultValue = "{}") Object config) {
        return score("shortestPath", a, b, config);
    }

    @Procedure(name = "linkpred.katz")
    @NotThreadSafe
    @Description(KATZ)
    public Stream<Prediction> katz(@Name(value = "config", defaultValue = "{}") Object config) {
        return rank("katz", config);
    }

    @UserFunction(name = "linkpred.katz")
    @NotThreadSafe
    @Description(KATZ)
    public @Nullable Double katz(
            @Name("node1") Node a, @Name("node2") Node b, @Name(value = "config", defaultValue = "{}") Object config) {
        return score("katz", a, b, config);
    }

    @Procedure(name = "linkpred.hittingTime")
    @NotThreadSafe
    @Description(HITTING_TIME)
    public Stream<Prediction> hittingTime(@Name(value = "config", defaultValue = "{}") Object config) {
        return rank("hittingTime", config);
    }

    @UserFunction(name = "linkpred.hittingTime")
    @NotThreadSafe
    @Description(HITTING_TIME)
    public @Nullable Double hittingTime(
            @Name("node1") Node a, @Name("node2") Node b, @Name(value = "config", defaultValue = "{}") Object config) {
        return score("hittingTime", a, b, config);
    }

    @Procedure(name = "linkpred.commuteTime")
    @NotThreadSafe
    @Description(COMMUTE_TIME)
    public Stream<Prediction> commuteTime(@Name(value = "config", defaultValue = "{}") Object config) {
        return rank("commuteTime", config);
    }

    @UserFunction(name = "linkpred.commuteTime")
    @NotThreadSafe
    @Description(COMMUTE_TIME)
    public @Nullable Double commuteTime(
            @Name("node1") Node a, @Name("node2") Node b, @Name(value = "config", defaultValue = "{}") Object config) {
        return score("commuteTime", a, b, config);
    }

    @Procedure(name = "linkpred.simRank")
    @NotThreadSafe
    @Description(SIM_RANK)
    public Stream<Prediction> simRank(@Name(value = "config", defaultValue = "{}") Object config) {
        return rank("simRank", config);
    }

    @UserFunction(name = "linkpred.simRank")
    @NotThreadSafe
    @Description(SIM_RANK)
    public @Nullable Double simRank(
            @Name("node1") Node a, @Name("node2") Node b, @Name(value = "config", defaultValue = "{}") Object config) {
        return score("simRank", a, b, config);
    }

    @Procedure(name = "linkpred.rootedPageRank")
    @NotThreadSafe
    @Description(ROOTED_PAGE_RANK)
    public Stream<Prediction> rootedPageRank(@Name(value = "config", defaultValue = "{}") Object config) {
        return rank("rootedPageRank", config);
    }

    @UserFunction(name = "linkpred.rootedPageRank")
    @NotThreadSafe
    @Description(ROOTED_PAGE_RANK)
    public @Nullable Double rootedPageRank(
            @Name("node1") Node a, @Name("node2") Node b, @Name(value = "config", defaultValue = "{}") Object config) {
        return score("rootedPageRank", a, b, config);
    }

    @Procedure(name = "linkpred.propFlow")
    @NotThreadSafe
    @Description(PROP_FLOW)
    public Stream<Prediction> propFlow(@Name(value = "config", defaultValue = "{}") Object config) {
        return rank("propFlow", config);
    }

    @UserFunction(name = "linkpred.propFlow")
    @NotThreadSafe
    @Description(PROP_FLOW)
    public @Nullable Double propFlow(
            @Name("node1") Node a, @Name("node2") Node b, @Name(value = "config", defaultValue = "{}") Object config) {
        return score("propFlow", a, b, config);
    }

    private Stream<Prediction> rank(String measure, @Nullable Object config) {
        return ArgumentError.guard(() ->
                Predictions.of(Request.byMeasure(CATALOG.named(measure), map(config), Question.KEYS), store(), call));
    }

    private @Nullable Double score(
            String measure, @Nullable Node node1, @Nullable Node node2, @Nullable Object config) {
        try {
            return PairFunction.score(CATALOG.named(measure), node1, node2, map(config), store());
        } catch (BadInput mistake) {
            throw ArgumentError.of(mistake);
        }
    }

    static List<Usage> procedureUsages() {
        return usages(Question.KEYS, name -> "CALL " + name + "({topN: 5})");
    }

    static List<Usage> functionUsages() {
        return usages(
                PairFunction.KEYS,
                name -> "MATCH (a:Person {name: 'Ada'}), (b:Person {name: 'Alan'}) RETURN " + name + "(a, b)");
    }

    private static List<Usage> usages(List<Key<?>> callKeys, UnaryOperator<String> example) {
        return CATALOG.measures().stream()
                .map(measure -> {
                    String name = "linkpred." + measure.name();
                    return new Usage(name, Request.keys(measure.keys(), GraphSpec.KEYS, callKeys), example.apply(name));
                })
                .toList();
    }
}
