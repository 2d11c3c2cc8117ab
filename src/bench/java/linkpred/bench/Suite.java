package linkpred.bench;

import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import linkpred.bench.Figure.Kind;

/** The jobs of one table. */
interface Suite {
    String name();

    String title();

    List<Job> jobs();

    /** Rows whose targets span several graphs. */
    default List<Row> summaries(List<Row> rows) {
        return List.of();
    }

    /** The geometric mean of a job over the graphs that were not generated, if there are several. */
    static List<Row> geometricMean(List<Row> rows, String job, double target) {
        List<Row> real = rows.stream()
                .filter(row -> row.job().equals(job) && row.compared())
                .filter(row -> !Datasets.GENERATED.containsKey(row.graph()))
                .toList();
        if (real.size() < 2) {
            return List.of();
        }
        Row first = real.get(0);
        Figure ours = geometricMean(real, Row::ours);
        Figure theirs = geometricMean(real, Row::theirs);
        return List.of(new Row(first.suite(), job, "geometric mean", ours, first.peer(), theirs, target, null));
    }

    private static Figure geometricMean(List<Row> rows, Function<Row, Figure> side) {
        List<Figure> figures = rows.stream().map(side).toList();
        ToDoubleFunction<Figure> logarithm = figure -> Math.log(figure.value());
        return new Figure(
                Math.exp(figures.stream().mapToDouble(logarithm).average().orElseThrow()),
                figures.get(0).unit(),
                figures.stream().map(Figure::kind).max(Kind::compareTo).orElseThrow());
    }
}
