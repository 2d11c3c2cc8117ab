package linkpred.graph;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which of a graph's label sets fit the two ends of a predicted type. Sets that fit the same ends form one class. */
public final class LabelFit {
    /** By the positions of the predicted types. */
    private record Ends(BitSet starts, BitSet ends) {
        boolean fitsNone() {
            return starts.isEmpty() && ends.isEmpty();
        }
    }

    private final NodeLabels labels;
    private final boolean directed;
    private final int[] classOfSet;
    private final List<Ends> classes = new ArrayList<>();
    private final boolean[][] allowed;

    /** @param sourcesAreGiven whether the call names its sources one by one: such a node that fits no end fits every end */
    public LabelFit(Schema schema, NodeLabels labels, boolean directed, boolean sourcesAreGiven) {
        this.labels = labels;
        this.directed = directed;
        classOfSet = new int[labels.setCount()];
        Map<Ends, Integer> numbers = new HashMap<>();
        for (int set = 0; set < classOfSet.length; set++) {
            classOfSet[set] = numbers.computeIfAbsent(endsOf(schema.informative(labels.labels(set)), schema), ends -> {
                classes.add(ends);
                return classes.size() - 1;
            });
        }
        Ends every = endsOf(Set.of(), schema);
        allowed = new boolean[classes.size()][classes.size()];
        for (int source = 0; source < allowed.length; source++) {
            Ends from = sourcesAreGiven && classes.get(source).fitsNone() ? every : classes.get(source);
            for (int target = 0; target < allowed.length; target++) {
                Ends to = classes.get(target);
                allowed[source][target] =
                        from.starts.intersects(to.ends) || (!directed && from.ends.intersects(to.starts));
            }
        }
    }

    private static Ends endsOf(Set<String> nodeLabels, Schema schema) {
        Ends fitted = new Ends(new BitSet(), new BitSet());
        for (int type = 0; type < schema.predicted().size(); type++) {
            fitted.starts.set(type, schema.predicted().get(type).start().fits(nodeLabels));
            fitted.ends.set(type, schema.predicted().get(type).end().fits(nodeLabels));
        }
        return fitted;
    }

    public boolean allows(int sourceSet, int targetSet) {
        return allowed[classOfSet[sourceSet]][classOfSet[targetSet]];
    }

    public boolean maybeSource(int set) {
        Ends fitted = classes.get(classOfSet[set]);
        return directed ? !fitted.starts.isEmpty() : !fitted.fitsNone();
    }

    public boolean maybeTarget(int set) {
        Ends fitted = classes.get(classOfSet[set]);
        return directed ? !fitted.ends.isEmpty() : !fitted.fitsNone();
    }

    public TypeConstraints constraints() {
        return new TypeConstraints(node -> classOfSet[labels.setOf(node)], allowed);
    }
}
