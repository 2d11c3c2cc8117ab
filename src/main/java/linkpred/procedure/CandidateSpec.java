package linkpred.procedure;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import linkpred.graph.GraphSpec;
import linkpred.graph.LabelFit;
import linkpred.graph.LabelSides;
import linkpred.graph.NodeLabels;
import linkpred.graph.NodeSet;
import linkpred.graph.Schema;
import linkpred.graph.TypeConstraints;
import linkpred.rank.Candidates;
import linkpred.run.BadInput;
import linkpred.run.Job;
import linkpred.run.Spelling;
import linkpred.store.SchemaReader;
import linkpred.store.Store;
import linkpred.store.cache.GraphReader;
import linkpred.store.read.Snapshot;

/**
 * Which pairs a call may rank, write, evaluate or train on. Without `targets`, those are the pairs that fit the two ends of
 * a predicted type. The work is done on the graph's few distinct sets of labels, so it does not grow with the graph.
 */
final class CandidateSpec {
    private record ModelSides(String model, LabelSides sides) {}

    private final GraphSpec spec;
    private final NodeSelector sources;
    private final NodeSelector targets;
    private final Store store;
    private final Schema schema;
    private final List<ModelSides> models = new ArrayList<>();
    private boolean constrained;

    CandidateSpec(GraphSpec spec, NodeSelector sources, NodeSelector targets, Store store) {
        this.spec = spec;
        this.sources = sources;
        this.targets = targets;
        this.store = store;
        schema = SchemaReader.read(spec, store);
        constrained = targets.isAll();
    }

    /** For training: the given labels, with the other side of a bipartite graph filled in, or both. */
    static LabelSides sidesToTrain(LabelSides given, GraphSpec spec, Store store) {
        return given.completedBy(SchemaReader.read(spec, store).within(spec.nodeLabels()));
    }

    /** For training: all candidates between these sides. Those that the call itself gave as `targets` need not fit. */
    static CandidateSpec toTrain(String model, LabelSides sides, boolean targetsGiven, GraphSpec spec, Store store) {
        CandidateSpec candidates = new CandidateSpec(spec, NodeSelector.ALL, NodeSelector.ALL, store);
        candidates.constrained = !targetsGiven;
        return candidates.within(model, sides);
    }

    /** Keeps to the sides that a model was trained on. */
    CandidateSpec within(String model, LabelSides sides) {
        if (!sides.equals(LabelSides.ANY)) {
            models.add(new ModelSides(model, sides));
        }
        return this;
    }

    /** Whether no type joins nodes of one label, and the call leaves open what to predict. */
    boolean mayRankSimilarNodes() {
        return targets.isAll() && spec.predictTypes().isEmpty() && schema.isMultipartite();
    }

    /** Lets every pair be a candidate, whatever the types' ends. */
    void ignoreFit() {
        constrained = false;
    }

    Answerability answerability() {
        return new Answerability(
                schema.within(spec.nodeLabels()), spec.directed(), sources, constrained ? null : targets, store);
    }

    Candidates on(Snapshot snapshot, int minDegree, Job job) {
        GraphReader reader = store.reader(spec);
        boolean fitMatters = constrained && !schema.joinsAll(labelsInGraph());
        if (!fitMatters && models.isEmpty()) {
            return new Candidates(
                    snapshot.graph(), sources.in(snapshot, reader, job), targets.in(snapshot, reader, job), minDegree);
        }
        NodeLabels labels = reader.labels(snapshot, job);
        BitSet from = sources.labelSets(snapshot, labels);
        BitSet to = targets.labelSets(snapshot, labels);
        models.forEach(model -> keepTo(model, from, to, labels));
        TypeConstraints constraints = fitMatters ? fit(from, to, labels) : TypeConstraints.NONE;
        return new Candidates(
                snapshot.graph(),
                members(sources, from, snapshot, labels, job),
                members(targets, to, snapshot, labels, job),
                minDegree,
                constraints);
    }

    private Set<String> labelsInGraph() {
        return spec.nodeLabels().isEmpty() || !schema.labels().containsAll(spec.nodeLabels())
                ? schema.labels()
                : Set.copyOf(spec.nodeLabels());
    }

    private void keepTo(ModelSides model, BitSet from, BitSet to, NodeLabels labels) {
        LabelSides sides = model.sides;
        if (isMisplaced(sources, from, sides::takesSource, sides::takesTarget, labels)
                || isMisplaced(targets, to, sides::takesTarget, sides::takesSource, labels)) {
            throw new BadInput(
                    "The model " + Spelling.show(model.model) + " predicts from " + show(sides.sources()) + " to "
                            + show(sides.targets())
                            + ", and can give nothing for these `sources` and `targets`. If they are the"
                            + " wrong way round, swap them: for one node of the second side, give it as `targets`.");
        }
        retain(from, set -> sides.takesSource(labels.labels(set)));
        retain(to, set -> sides.takesTarget(labels.labels(set)));
    }

    /** Nodes that are on neither side merely have no candidates, but a label is a question about them all. */
    private static boolean isMisplaced(
            NodeSelector asked,
            BitSet sets,
            Predicate<Set<String>> side,
            Predicate<Set<String>> otherSide,
            NodeLabels labels) {
        return !asked.isAll()
                && sets.stream().mapToObj(labels::labels).noneMatch(side)
                && sets.stream().mapToObj(labels::labels).anyMatch(otherSide.or(_ -> asked.label != null));
    }

    private static String show(List<String> labels) {
        return labels.isEmpty() ? "any node" : ":" + String.join("|", labels);
    }

    /** Narrows both to the label sets that have a candidate, and returns what that leaves to test pair by pair. */
    private TypeConstraints fit(BitSet from, BitSet to, NodeLabels labels) {
        LabelFit fit = new LabelFit(schema, labels, spec.directed(), /* sourcesAreGiven= */ sources.ids != null);
        if (sources.label != null && !from.isEmpty() && from.stream().noneMatch(fit::maybeSource)) {
            answerability().refuseSourcesThatFitNoType(from.stream().anyMatch(fit::maybeTarget));
        }
        retain(from, source -> to.stream().anyMatch(target -> fit.allows(source, target)));
        retain(to, target -> from.stream().anyMatch(source -> fit.allows(source, target)));
        boolean allFit = from.stream().allMatch(source -> to.stream().allMatch(target -> fit.allows(source, target)));
        return allFit ? TypeConstraints.NONE : fit.constraints();
    }

    private static void retain(BitSet sets, IntPredicate keeps) {
        IntStream.of(sets.stream().filter(keeps.negate()).toArray()).forEach(sets::clear);
    }

    private static NodeSet members(NodeSelector selector, BitSet sets, Snapshot snapshot, NodeLabels labels, Job job) {
        return selector.ids == null
                ? labels.members(sets, job)
                : NodeSet.of(selector.given(snapshot)
                        .filter(node -> sets.get(labels.setOf(node)))
                        .toArray());
    }
}
