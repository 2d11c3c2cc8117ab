package linkpred.graph;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import linkpred.graph.Schema.End;

/** The labels of which node1 must have one, and those of node2. An empty list takes every node. */
public record LabelSides(List<String> sources, List<String> targets) {
    public static final LabelSides ANY = new LabelSides(List.of(), List.of());

    /**
     * These sides, with what they leave open filled in if the predicted types are bipartite. The types start at the sources,
     * unless the given labels say otherwise.
     */
    public LabelSides completedBy(Schema schema) {
        List<End> starts = schema.predicted().stream().map(Schema.Type::start).toList();
        List<End> ends = schema.predicted().stream().map(Schema.Type::end).toList();
        LabelSides along = new LabelSides(telling(starts, ends), telling(ends, starts));
        if (along.sources.isEmpty() || along.targets.isEmpty()) {
            return this;
        }
        Set<String> atStart = labels(starts);
        Set<String> atEnd = labels(ends);
        if (atStart.containsAll(sources) && atEnd.containsAll(targets)) {
            return orElse(along.sources, along.targets);
        }
        return atEnd.containsAll(sources) && atStart.containsAll(targets) ? orElse(along.targets, along.sources) : this;
    }

    private LabelSides orElse(List<String> otherSources, List<String> otherTargets) {
        return new LabelSides(sources.isEmpty() ? otherSources : sources, targets.isEmpty() ? otherTargets : targets);
    }

    /** Labels that tell the nodes of one side from those of the other, or none. Those that all of them have are enough. */
    private static List<String> telling(List<End> side, List<End> other) {
        Set<String> own = labels(side);
        Set<String> foreign = labels(other);
        Set<String> required = new HashSet<>(own);
        side.forEach(end -> required.retainAll(end.required()));
        required.removeAll(foreign);
        boolean apart = Collections.disjoint(own, foreign) && side.stream().noneMatch(End::anyUnlabelled);
        return (required.isEmpty() && apart ? own : required).stream().sorted().toList();
    }

    private static Set<String> labels(List<End> ends) {
        return ends.stream().flatMap(end -> end.labels().stream()).collect(Collectors.toSet());
    }

    public boolean takesSource(Set<String> nodeLabels) {
        return sources.isEmpty() || !Collections.disjoint(sources, nodeLabels);
    }

    public boolean takesTarget(Set<String> nodeLabels) {
        return targets.isEmpty() || !Collections.disjoint(targets, nodeLabels);
    }
}
