package linkpred.evaluate;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicIntegerArray;
import linkpred.run.Job;

/**
 * Counts the negatives under max(s(u, v), s(v, u)), which is how a scorer that is not symmetric ranks pairs without
 * direction. The two scores come in different rows, so a triangular matrix over a bounded sample of the nodes keeps the
 * best bin of each pair, and no row is read twice. The pairs of the sample are weighted as Horvitz and Thompson (1952)
 * do.
 */
final class SymmetrizedHistogram {
    /** Their pairs take 50 MB. */
    static final int MOST_NODES = 5000;

    private static final int UNSAMPLED = -1;

    private final RowReader reader;
    private final StratifiedSample rows;
    private final Thresholds thresholds;
    private final Job job;

    /** Each node's index in the matrix, and by index the nodes that it stands for. */
    private final int[] indexOfNode;

    private final int[] sampleWeights;
    private final int size;

    /** For each pair, the number of bins from its best one to the end; 0 if it has no evidence. */
    private final AtomicIntegerArray matrix;

    SymmetrizedHistogram(RowReader reader, StratifiedSample rows, Thresholds thresholds, Job job) {
        this.reader = reader;
        this.rows = rows;
        this.thresholds = thresholds;
        this.job = job;
        indexOfNode = job.ints(reader.split().graph().nodeCount());
        Arrays.fill(indexOfNode, UNSAMPLED);
        sampleWeights = job.ints(rows.size());
        int used = 0;
        for (int i = 0; i < rows.size(); i++) {
            if (reader.candidates().sharesPairs(rows.items()[i])) {
                indexOfNode[rows.items()[i]] = used;
                sampleWeights[used++] = rows.weights()[i];
            }
        }
        size = used;
        matrix = new AtomicIntegerArray(job.reserveArray(cell(size, 0), Integer.BYTES));
    }

    private static int cell(int higher, int lower) {
        return higher * (higher - 1) / 2 + lower;
    }

    /** The negatives with evidence in each bin. */
    double[] count() {
        Histogram inOneRow = new Histogram(thresholds.binCount(), job);
        reader.read(
                rows.items(),
                false,
                step -> {
                    Row row = new Row(step);
                    double[] bins = inOneRow.binsForThread();
                    return new RowReader.Worker(row, position -> row.addTo(bins, rows.weights()[position]));
                },
                job);
        double[] negatives = inOneRow.sum();
        addMatrixTo(negatives);
        return negatives;
    }

    private void addMatrixTo(double[] negatives) {
        double nodes = Arrays.stream(sampleWeights).asDoubleStream().sum();
        double squares = Arrays.stream(sampleWeights)
                .mapToDouble(weight -> (double) weight * weight)
                .sum();
        // No two nodes of one stratum are drawn, so the pairs that were seen stand for theirs too.
        double scale = nodes * (nodes - 1) / (nodes * nodes - squares);
        for (int higher = 1; higher < size; higher++) {
            job.check();
            for (int lower = 0; lower < higher; lower++) {
                int fromEnd = matrix.get(cell(higher, lower));
                if (fromEnd > 0) {
                    negatives[thresholds.binCount() - fromEnd] += scale * sampleWeights[higher] * sampleWeights[lower];
                }
            }
        }
    }

    private final class Row extends CandidateRow {
        /** The negatives that lie in this row alone. */
        private final Scores unshared;

        Row(Job step) {
            super(reader, step);
            unshared = new Scores(step);
        }

        @Override
        public boolean offer(int target, double score, int tie) {
            if (score <= noEvidence) {
                return false;
            }
            int other = indexOfNode[target];
            if (weightOfNegative(target) == 1) {
                unshared.add(score, tie);
            } else if (weightOfNegative(target) == CandidateRows.IN_TWO_ROWS && other != UNSAMPLED) {
                int own = indexOfNode[source];
                int fromEnd = thresholds.binCount() - thresholds.bin(score, tie);
                matrix.accumulateAndGet(cell(Math.max(own, other), Math.min(own, other)), fromEnd, Math::max);
            }
            return true;
        }

        void addTo(double[] bins, int times) {
            thresholds.count(unshared, times, bins);
            unshared.clear();
        }
    }
}
