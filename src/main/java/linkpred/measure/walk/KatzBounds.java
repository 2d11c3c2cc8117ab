package linkpred.measure.walk;

import java.util.Arrays;
import linkpred.graph.Graph;
import linkpred.linalg.Scatter;
import linkpred.linalg.SparseRows;
import linkpred.linalg.SparseVector;
import linkpred.linalg.Walks;
import linkpred.run.Job;
import linkpred.score.Collector;
import linkpred.score.Kernel;
import linkpred.score.Rounding;
import linkpred.score.ScoreBounds;
import linkpred.score.Scorer;
import linkpred.score.TwinBounds;

/**
 * Upper bounds of Katz scores, by the Cauchy–Schwarz inequality. With B = βA of norm ρ, the walks of two or more links
 * add at most ‖B(u, ·)‖ ‖B(·, v)‖ / (1 − ρ), which orders the sources. That is far too high where the wanted pairs have
 * no common neighbour, as across a bipartite graph. So before a source is solved its walks of two links, y, are counted
 * exactly: the longer ones add at most ‖y‖ ‖B(·, v)‖ / (1 − ρ).
 */
final class KatzBounds implements ScoreBounds {
    /** A source with fewer walks of two links is solved about as quickly as it is tested. */
    private static final int LEAST_TESTED_WALKS = 256;

    private final KatzScorer katz;
    private final Graph graph;
    private final boolean once;

    /** ‖B(·, v)‖ for each node. */
    private final double[] columnNorms;

    private final double largestColumnNorm;
    private final double[] bounds;

    KatzBounds(KatzScorer katz, boolean once, Job job) {
        this.katz = katz;
        this.once = once;
        graph = katz.graph();
        columnNorms = job.doubles(graph.nodeCount());
        Arrays.setAll(columnNorms, node -> katz.beta() * SparseRows.rowLength(graph.in(), node));
        largestColumnNorm = Arrays.stream(columnNorms).max().orElse(0);
        double series = TruncatedSeries.geometricSum(katz.rate(), katz.maxLength() - 1);
        bounds = job.doubles(graph.nodeCount());
        Arrays.setAll(bounds, source -> {
            double norm = rowNorm(source);
            double walks = directLink(source) + norm * largestTargetNorm(source) * series;
            return norm == 0 ? 0 : katz.rounding().round(Rounding.SLACK * walks);
        });
        TwinBounds.tighten(bounds, katz, katz::kernel, job);
    }

    private double rowNorm(int source) {
        return katz.beta() * SparseRows.rowLength(graph.out(), source);
    }

    /** The most that a candidate gets from a link of its own. */
    private double directLink(int source) {
        return graph.linksAreKnown() ? 0 : graph.weighted() ? rowNorm(source) : katz.beta();
    }

    /** Where each pair is wanted once, a source owns only targets of a smaller norm. */
    private double largestTargetNorm(int source) {
        return once ? columnNorms[source] : largestColumnNorm;
    }

    @Override
    public boolean twinsTie() {
        return true;
    }

    @Override
    public double bound(int source) {
        return bounds[source];
    }

    @Override
    public boolean owns(int source, int target) {
        return columnNorms[source] != columnNorms[target] ? columnNorms[source] > columnNorms[target] : source < target;
    }

    @Override
    public Kernel kernel(Scorer scorer, Job job) {
        Walks walks = new Walks(graph.nodeCount(), job);
        return new FilteredKernel(
                row -> rulesOut(row, walks),
                katz.kernel(root -> largestTargetNorm(root) / katz.beta() * Rounding.SLACK, job));
    }

    private boolean rulesOut(Collector row, Walks walks) {
        int source = row.source();
        double room = katz.rounding().justBelow(row.floor()) - directLink(source);
        if (!(room > Rounding.TINIEST) || Scatter.twoStepCost(graph.out(), source) < LEAST_TESTED_WALKS) {
            return false;
        }
        walks.start(source);
        for (int step = 0; step < 2; step++) {
            SparseVector before = walks.ends();
            walks.step(graph.out(), node -> katz.beta() * before.get(node));
        }
        // In units of the room below the floor, so that no square underflows that matters.
        SparseVector twoSteps = walks.ends();
        double squares = 0;
        for (int i = 0; i < twoSteps.size(); i++) {
            double share = twoSteps.get(twoSteps.node(i)) / room;
            squares += share * share;
        }
        double longerWalks = Math.sqrt(squares) * TruncatedSeries.geometricSum(katz.rate(), katz.maxLength() - 2);
        boolean ruledOut = longerWalks * largestTargetNorm(source) < 1;
        for (int i = 0; ruledOut && i < twoSteps.size(); i++) {
            int target = twoSteps.node(i);
            ruledOut = twoSteps.get(target) / room + longerWalks * columnNorms[target] < 1 || !row.wants(target);
        }
        return ruledOut;
    }
}
