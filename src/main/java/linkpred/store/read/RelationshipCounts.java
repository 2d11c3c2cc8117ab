package linkpred.store.read;

import linkpred.graph.AdjacencyBuilder;
import linkpred.graph.Graph;
import linkpred.graph.Relationships;
import linkpred.run.Job;

/**
 * What became of the relationships of a graph's types.
 *
 * @param links the linked pairs, those of strength 0 too
 * @param parallel the relationships that were merged into another's link
 */
public record RelationshipCounts(long links, long selfLoops, long parallel, long undated) {

    static RelationshipCounts of(Graph graph, Relationships all, long selfLoops, long undated, Job job) {
        long linking = 0;
        boolean anyWeightless = false;
        for (int r = 0; r < all.size(); r++) {
            linking += all.role(r).links() ? 1 : 0;
            anyWeightless |= all.weight(r) == 0;
        }
        long links = (long) graph.linkCount() + (anyWeightless ? weightlessLinks(graph, all, job) : 0);
        return new RelationshipCounts(links, selfLoops, linking - links, undated);
    }

    private static int weightlessLinks(Graph graph, Relationships all, Job job) {
        AdjacencyBuilder.Entries weightless = sink -> {
            for (int r = 0; r < all.size(); r++) {
                int source = all.source(r);
                int target = all.target(r);
                if (all.weight(r) == 0 && !graph.out().contains(source, target)) {
                    boolean swap = !graph.directed() && source > target;
                    sink.add(swap ? target : source, swap ? source : target, 1);
                }
            }
        };
        try (Job scratch = job.step()) {
            return AdjacencyBuilder.build(graph.nodeCount(), false, weightless, scratch)
                    .entryCount();
        }
    }
}
