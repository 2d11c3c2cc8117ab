package linkpred.measure.walk;

import java.util.function.Predicate;
import linkpred.score.Collector;
import linkpred.score.Kernel;

/** Solves only for the rows that a cheaper test cannot rule out. */
record FilteredKernel(Predicate<Collector> rulesOut, Kernel solver) implements Kernel {
    @Override
    public double score(int source, int target) {
        return solver.score(source, target);
    }

    @Override
    public void fill(Collector row) {
        if (!rulesOut.test(row)) {
            solver.fill(row);
        }
    }
}
