package linkpred.graph;

import java.util.function.IntPredicate;
import linkpred.run.Job;

/**
 * A graph together with the relationships that it was merged from, for the work that needs their types and times or
 * hides some of them. The relationships are in no particular order, so a result must not depend on it.
 *
 * @param dates whether the times are dates, as seconds since 1970, and not plain numbers
 */
public record History(Graph graph, Relationships relationships, boolean dates) {

    /** The same nodes with only the relationships that pass. Nothing else, derived values included, carries over. */
    public History keeping(IntPredicate keeps, Job job) {
        Relationships kept = relationships.filter(keeps, job);
        return new History(Graph.of(graph.nodes(), kept, graph.directed(), job), kept, dates);
    }
}
