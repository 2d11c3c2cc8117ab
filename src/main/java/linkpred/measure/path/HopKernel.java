package linkpred.measure.path;

import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.measure.Kernel;
import linkpred.measure.Row;
import linkpred.measure.Scatter;
import linkpred.measure.SparseVector;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * Distances without weights. A pair is searched from both ends, always on the side that has cost less, which on
 * small-world graphs reads about the square root of the links (Borassi and Natale, 2016). The source's side is kept for its
 * next pair. A row counts common neighbours two steps away, and searches on only if that has not filled it.
 */
public final class HopKernel implements Kernel {
    private final Graph graph;
    private final Adjacency out;
    private final Job job;
    private final Levels forward;
    private @Nullable Levels backward;
    private @Nullable SparseVector commonNeighbours;
    private int forwardRoot = -1;
    /** The links read from this source, less those read from its targets. */
    private long forwardLead;

    public HopKernel(Graph graph, Job job) {
        this.graph = graph;
        this.out = graph.out();
        this.job = job;
        this.forward = new Levels(out, job);
    }

    @Override
    public double score(int source, int target) {
        if (source != forwardRoot) {
            forward.start(source);
            forwardRoot = source;
            forwardLead = 0;
        }
        if (forward.hopsTo(target) != Levels.UNREACHED) {
            return -forward.hopsTo(target);
        }
        if (backward == null) {
            backward = new Levels(graph.in(), job);
        }
        backward.start(target);
        while (forward.rimLinks() > 0 && backward.rimLinks() > 0) {
            boolean fromSource = forwardLead + forward.rimLinks() <= backward.rimLinks();
            Levels side = fromSource ? forward : backward;
            if (side.isAboutToMeet(fromSource ? backward : forward)) {
                return -(forward.depth() + 1.0 + backward.depth());
            }
            forwardLead += fromSource ? side.rimLinks() : -side.rimLinks();
            side.grow();
        }
        return Double.NEGATIVE_INFINITY;
    }

    @Override
    public void fill(Row row) {
        int missing = Math.min(row.limit(), row.targets().size());
        missing -= offerTwoHops(row, missing);
        if (missing <= 0 || row.floor() > -3) {
            return;
        }
        forwardRoot = -1;
        forward.start(row.source());
        forward.grow();
        forward.grow();
        while (missing > 0 && forward.rimLinks() > 0 && row.floor() <= -(forward.depth() + 1)) {
            forward.grow();
            for (int i = 0; i < forward.rimSize(); i++) {
                missing -= offer(row, forward.rimNode(i), forward.depth(), 0, missing);
            }
        }
    }

    /** Returns how many of the missing targets were found. */
    private int offerTwoHops(Row row, int missing) {
        if (commonNeighbours == null) {
            commonNeighbours = SparseVector.borrow(graph.nodeCount(), job);
        }
        int source = row.source();
        commonNeighbours.clear();
        for (int entry = out.begin(source); entry < out.end(source); entry++) {
            Scatter.along(out, out.target(entry), 1, commonNeighbours);
        }
        job.check();
        int found = 0;
        for (int entry = out.begin(source); !graph.linksAreKnown() && entry < out.end(source); entry++) {
            int node = out.target(entry);
            found += offer(row, node, 1, (int) commonNeighbours.get(node), missing - found);
        }
        for (int i = 0; i < commonNeighbours.size(); i++) {
            int node = commonNeighbours.node(i);
            if (graph.linksAreKnown() || !out.contains(source, node)) {
                found += offer(row, node, 2, (int) commonNeighbours.get(node), missing - found);
            }
        }
        return found;
    }

    /** Returns 1 if the row took a target that it was missing. */
    private static int offer(Row row, int target, int hops, int common, int missing) {
        return row.offer(target, -hops, common) && missing > 0 && row.wants(target) ? 1 : 0;
    }
}
