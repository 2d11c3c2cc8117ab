package linkpred.evaluate;

import java.util.Arrays;
import java.util.function.IntPredicate;
import linkpred.graph.Adjacency;
import linkpred.graph.AdjacencyBuilder;
import linkpred.graph.History;
import linkpred.graph.Pairs;
import linkpred.graph.Relationships;
import linkpred.run.Job;

/**
 * The links of the types to predict, numbered by their ends and so whatever the order of the relationships. A split hides
 * whole links: no parallel relationship, and without direction no reciprocal one, stays behind to give one away.
 */
final class LinkIndex {
    static final int NONE = -1;

    private static final int RELATIONSHIPS_PER_TASK = 1 << 14;

    private final Relationships relationships;
    private final boolean directed;
    private final Adjacency links;
    private final int[] linkOf;

    /** Only the links that have a relationship which passes. */
    LinkIndex(History history, IntPredicate passes, Job job) {
        relationships = history.relationships();
        directed = history.graph().directed();
        links = AdjacencyBuilder.build(history.graph().nodeCount(), false, sink -> addTo(sink, passes), job);
        linkOf = job.ints(relationships.size());
        job.parallel(linkOf.length, RELATIONSHIPS_PER_TASK, () -> (from, to) -> {
            for (int r = from; r < to; r++) {
                linkOf[r] = relationships.role(r).predicted()
                        ? between(relationships.source(r), relationships.target(r))
                        : NONE;
            }
        });
    }

    private void addTo(AdjacencyBuilder.Sink sink, IntPredicate passes) {
        for (int r = 0; r < relationships.size(); r++) {
            if (passes.test(r) && relationships.role(r).predicted()) {
                int source = relationships.source(r);
                int target = relationships.target(r);
                sink.add(directed ? source : Math.min(source, target), directed ? target : Math.max(source, target), 1);
            }
        }
    }

    /** The same number for both orders of a pair. */
    static long unordered(int source, int target) {
        return Pairs.pack(Math.min(source, target), Math.max(source, target));
    }

    int count() {
        return links.entryCount();
    }

    /** The link between two nodes, or {@link #NONE}. */
    int between(int source, int target) {
        return Math.max(NONE, directed || source < target ? links.find(source, target) : links.find(target, source));
    }

    /** The link that a relationship is part of, or {@link #NONE} if its type is not one to predict. */
    int of(int relationship) {
        return linkOf[relationship];
    }

    /** When each link first appeared. */
    double[] times(Job job) {
        double[] times = job.doubles(count());
        Arrays.fill(times, Double.POSITIVE_INFINITY);
        for (int r = 0; r < linkOf.length; r++) {
            if (linkOf[r] != NONE) {
                times[linkOf[r]] = Math.min(times[linkOf[r]], relationships.time(r));
            }
        }
        return times;
    }

    /** The ends of the links that pass, in the links' order. */
    Pairs ends(IntPredicate passes, Job job) {
        int passing = 0;
        for (int link = 0; link < count(); link++) {
            passing += passes.test(link) ? 1 : 0;
        }
        Pairs pairs = new Pairs(job.reserveArray(passing, Pairs.BYTES_EACH));
        for (int source = 0; source < links.nodeCount(); source++) {
            for (int link = links.begin(source); link < links.end(source); link++) {
                if (passes.test(link)) {
                    pairs.add(source, links.target(link));
                }
            }
        }
        return pairs;
    }
}
