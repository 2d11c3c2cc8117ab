package linkpred.oracle;

import java.util.Arrays;

/** Square matrices. Nothing here subtracts, so tiny entries are as accurate as large ones. */
final class Matrices {
    interface Entries {
        double at(int row, int column);
    }

    private Matrices() {}

    static double[][] of(int n, Entries entries) {
        double[][] matrix = new double[n][n];
        for (int row = 0; row < n; row++) {
            for (int column = 0; column < n; column++) {
                matrix[row][column] = entries.at(row, column);
            }
        }
        return matrix;
    }

    static double[][] identity(int n) {
        return of(n, (row, column) -> row == column ? 1 : 0);
    }

    static double[][] transposed(double[][] a) {
        return of(a.length, (row, column) -> a[column][row]);
    }

    static double[][] scaled(double[][] a, double factor) {
        return of(a.length, (row, column) -> factor * a[row][column]);
    }

    static double[][] plus(double[][] a, double[][] b) {
        return of(a.length, (row, column) -> a[row][column] + b[row][column]);
    }

    static double[][] times(double[][] a, double[][] b) {
        int n = a.length;
        double[][] product = new double[n][n];
        for (int row = 0; row < n; row++) {
            for (int k = 0; k < n; k++) {
                for (int column = 0; a[row][k] != 0 && column < n; column++) {
                    product[row][column] += a[row][k] * b[k][column];
                }
            }
        }
        return product;
    }

    /** Each row divided by its sum. A row of zeros stays. */
    static double[][] stochastic(double[][] a) {
        double[] sums =
                Arrays.stream(a).mapToDouble(row -> Arrays.stream(row).sum()).toArray();
        return of(a.length, (row, column) -> sums[row] == 0 ? 0 : a[row][column] / sums[row]);
    }

    /** I + A + A² + …, by doubling the number of terms until that changes nothing. */
    static double[][] geometricSeries(double[][] a) {
        double[][] sum = identity(a.length);
        for (double[][] power = a; ; power = times(power, power)) {
            double[][] longer = plus(sum, times(power, sum));
            if (Arrays.deepEquals(longer, sum)) {
                return sum;
            }
            sum = longer;
        }
    }
}
