package linkpred.learn;

import java.util.stream.IntStream;
import linkpred.graph.TypeConstraints;
import linkpred.rank.Candidates;
import linkpred.run.Job;

/**
 * The sources and targets of some candidates, grouped by the type constraints. Sampling from it spends nothing on the
 * nodes that no predicted type fits, which in a graph of many labels are most.
 */
final class CandidatePool {
    private final TypeConstraints constraints;
    private final int[][] targetsByClass;
    private final int[] sources;

    /** The job holds the memory. */
    CandidatePool(Candidates candidates, Job job) {
        constraints = candidates.constraints();
        int nodeCount = job.reserveArray(candidates.graph().nodeCount(), 3 * Integer.BYTES);
        int[] targets =
                IntStream.range(0, nodeCount).filter(candidates::isTarget).toArray();
        int[] sizes = new int[constraints.classCount()];
        IntStream.of(targets).forEach(target -> sizes[constraints.classOf(target)]++);
        targetsByClass = IntStream.of(sizes).mapToObj(int[]::new).toArray(int[][]::new);
        for (int i = targets.length - 1; i >= 0; i--) {
            int targetClass = constraints.classOf(targets[i]);
            targetsByClass[targetClass][--sizes[targetClass]] = targets[i];
        }
        sources = IntStream.range(0, nodeCount)
                .filter(node -> candidates.isSource(node) && targetCount(node) > 0)
                .toArray();
    }

    /** Those that have a target, rising. */
    IntStream sources() {
        return IntStream.of(sources);
    }

    int classCount() {
        return targetsByClass.length;
    }

    /** Those of a class, if the source may link to it. Known pairs and the source itself are not left out. */
    int[] targets(int source, int targetClass) {
        return constraints.allowsClasses(constraints.classOf(source), targetClass)
                ? targetsByClass[targetClass]
                : new int[0];
    }

    long targetCount(int source) {
        long count = 0;
        for (int targetClass = 0; targetClass < classCount(); targetClass++) {
            count += targets(source, targetClass).length;
        }
        return count;
    }
}
