package linkpred.linalg.laplacian;

import java.util.Arrays;
import linkpred.run.Job;

/**
 * The factor L D Lᵀ that an {@link Elimination} leaves, by the positions of a {@link Laplacian}. L is stored by
 * columns, without its unit diagonal and negated, so that all multipliers are positive.
 */
final class CholeskyFactor {
    final int[] begins;
    final int[] rows;
    final double[] multipliers;
    /** D⁻¹, and 0 for a ground. */
    final double[] inversePivots;

    /** The most entries in a column. */
    final int width;

    CholeskyFactor(Elimination elimination, int[] positions, Job job) {
        begins = job.ints(positions.length + 1L);
        rows = job.ints(elimination.begins[elimination.count]);
        multipliers = job.doubles(rows.length);
        inversePivots = job.doubles(positions.length);
        for (int i = 0; i < elimination.count; i++) {
            int position = positions[elimination.order[i]];
            begins[position + 1] = elimination.begins[i + 1] - elimination.begins[i];
            inversePivots[position] = 1 / elimination.pivots[i];
        }
        width = Arrays.stream(begins).max().orElseThrow();
        for (int position = 0; position < positions.length; position++) {
            begins[position + 1] += begins[position];
        }
        for (int i = 0; i < elimination.count; i++) {
            int entry = begins[positions[elimination.order[i]]];
            for (int from = elimination.begins[i]; from < elimination.begins[i + 1]; from++, entry++) {
                rows[entry] = positions[elimination.neighbours[from]];
                multipliers[entry] = elimination.multipliers[from];
            }
        }
    }

    int entryCount(int from, int to) {
        return begins[to] - begins[from];
    }

    /** Forward substitution in one component, in place. Returns the energy bᵀ (L D Lᵀ)⁻¹ b. */
    double solveForward(double[] values, int from, int to) {
        double energy = 0;
        for (int position = from; position < to; position++) {
            double current = values[position];
            if (current != 0) {
                energy += current * inversePivots[position] * current;
                for (int entry = begins[position], end = begins[position + 1]; entry < end; entry++) {
                    values[rows[entry]] += current * multipliers[entry];
                }
            }
        }
        return energy;
    }

    /** Back substitution, in place. The potentials are 0 at the ground. */
    void solveBackward(double[] values, int from, int to) {
        for (int position = to - 1; position >= from; position--) {
            double potential = values[position] * inversePivots[position];
            for (int entry = begins[position], end = begins[position + 1]; entry < end; entry++) {
                potential += multipliers[entry] * values[rows[entry]];
            }
            values[position] = potential;
        }
    }

    /**
     * The inverse of the grounded Laplacian, where the factor has entries. Its diagonal is each node's resistance to
     * its ground.
     */
    @SuppressWarnings("ArrayRecordComponent")
    record SelectedInverse(double[] diagonal, double[] entries) {}

    /**
     * Selected inversion of an exact factor. These entries of the inverse need no others (Takahashi, Fagan and Chen,
     * 1973), so they cost about as much as the elimination did.
     */
    SelectedInverse invert(Job job) {
        double[] inverse = job.doubles(rows.length);
        double[] diagonal = job.doubles(inversePivots.length);
        try (Job step = job.step("Inverting the graph")) {

            double[] column = step.doubles(diagonal.length);
            double[] sums = step.doubles(diagonal.length);
            for (int position = diagonal.length - 1; position >= 0; position--) {
                step.check();
                int begin = begins[position];
                int end = begins[position + 1];
                for (int entry = begin; entry < end; entry++) {
                    column[rows[entry]] = multipliers[entry];
                    sums[rows[entry]] = multipliers[entry] * diagonal[rows[entry]];
                }
                for (int entry = begin; entry < end; entry++) {
                    addThrough(rows[entry], inverse, column, sums);
                }
                diagonal[position] = inversePivots[position];
                for (int entry = begin; entry < end; entry++) {
                    inverse[entry] = sums[rows[entry]];
                    diagonal[position] += multipliers[entry] * inverse[entry];
                    column[rows[entry]] = 0;
                }
            }
        }
        return new SelectedInverse(diagonal, inverse);
    }

    /** Sums outside the column at hand take rubbish, which spares a branch. */
    private void addThrough(int position, double[] inverse, double[] column, double[] sums) {
        double multiplier = column[position];
        double sum = 0;
        for (int entry = begins[position], end = begins[position + 1]; entry < end; entry++) {
            sums[rows[entry]] += multiplier * inverse[entry];
            sum += column[rows[entry]] * inverse[entry];
        }
        sums[position] += sum;
    }
}
