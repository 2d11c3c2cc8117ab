package linkpred.bench;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** A table of numbers. Scored pairs have the columns node1, node2 and score. */
final class Answer {
    static final Answer EMPTY = new Answer(3, new double[0]);

    final int width;
    final double[] cells;

    Answer(int width, double[] cells) {
        this.width = width;
        this.cells = cells;
    }

    static Answer join(List<Answer> parts) {
        double[] cells = parts.stream()
                .flatMapToDouble(part -> Arrays.stream(part.cells))
                .toArray();
        return new Answer(parts.getFirst().width, cells);
    }

    int size() {
        return cells.length / width;
    }

    IntStream rows() {
        return IntStream.range(0, size());
    }

    int node1(int row) {
        return (int) cells[row * width];
    }

    int node2(int row) {
        return (int) cells[row * width + 1];
    }

    double score(int row) {
        return cells[row * width + 2];
    }

    long pair(int row) {
        return Dataset.key(node1(row), node2(row));
    }

    Answer filter(IntPredicate wanted) {
        return select(rows().filter(wanted));
    }

    Answer select(IntStream rows) {
        return new Answer(
                width,
                rows.flatMap(row -> IntStream.range(row * width, (row + 1) * width))
                        .mapToDouble(cell -> cells[cell])
                        .toArray());
    }

    String describe(int row) {
        return Arrays.toString(Arrays.copyOfRange(cells, row * width, (row + 1) * width));
    }
}
