package linkpred.bench;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkpred.bench.Figure.Unit;
import linkpred.learn.boost.Booster;
import linkpred.learn.boost.Examples;
import linkpred.learn.boost.Forest;
import linkpred.run.Job;
import linkpred.testing.Jobs;
import org.neo4j.function.Suppliers;

/** Our boosted trees against LightGBM's, with the same settings, at telling links from two-hop pairs. */
final class BoosterRace {
    private static final int LINKS = 10_000;
    private static final Booster BOOSTER = Booster.DEFAULT.withMostTrees(100);

    private static final Statement FEATURES = Statement.of(Statement.EACH_PAIR + """
            WITH collect([node1, node2]) AS pairs
            CALL linkpred.features({pairs: pairs}) YIELD node1, node2, features
            WITH collect([features, EXISTS { (node1)-[:LINK]-(node2) }]) AS rows
            WITH rows, keys(rows[0][0]) AS names
            UNWIND rows AS row
            UNWIND [name IN names | coalesce(row[0][name], NaN)] + toInteger(row[1]) AS cell
            RETURN cell""");

    private BoosterRace() {}

    static void run(Trial on) {
        List<List<Integer>> pairs = pairs(on.data);
        double[] cells = on.neo4j().answer(FEATURES.with("pairs", pairs)).cells;
        Arrays.setAll(cells, cell -> Examples.cell(cells[cell]));
        var table = new Answer(cells.length / pairs.size(), cells);
        int half = table.size() / 2;
        Examples training = examples(table, 0, half);
        Examples test = examples(table, half, table.size());

        double[] logOdds = new double[test.size()];
        fit(training).addTo(logOdds, test.columns(), 0, test.size());
        Outcome ours = Outcome.of(on.stopwatch.steady(() -> Stopwatch.seconds(() -> fit(training))), Answer.NONE);
        Supplier<Outcome> theirs = Suppliers.lazySingleton(
                () -> on.python.call("boosting.log_odds", on.python.file("table", cells), table.width, half, BOOSTER));
        on.race("Growing 100 trees", ours, Check.NONE).against("LightGBM", 1, theirs);
        on.race("Their log loss on other pairs", loss(test, logOdds), Check.NONE)
                .against("LightGBM", 0.95, () -> loss(test, theirs.get().answer().cells));
    }

    private static Forest fit(Examples training) {
        try (Job job = Jobs.of(2)) {
            return BOOSTER.fit(training, null, 42, job);
        }
    }

    private static List<List<Integer>> pairs(Dataset data) {
        Stream<List<Integer>> links = new Random(5)
                .ints(LINKS, 0, data.size())
                .mapToObj(link -> List.of(data.sources[link], data.targets[link]));
        List<List<Integer>> pairs = new ArrayList<>(Stream.concat(links, data.twoHopPairs(3 * LINKS).stream())
                .distinct()
                .toList());
        Collections.shuffle(pairs, new Random(6));
        return pairs;
    }

    private static Examples examples(Answer table, int from, int to) {
        float[][] columns = new float[table.width - 1][to - from];
        boolean[] labels = new boolean[to - from];
        for (int row = from; row < to; row++) {
            for (int column = 0; column < columns.length; column++) {
                columns[column][row - from] = (float) table.cells[row * table.width + column];
            }
            labels[row - from] = table.cells[row * table.width + columns.length] == 1;
        }
        return new Examples(columns, labels, new double[to - from]);
    }

    private static Outcome loss(Examples test, double[] logOdds) {
        double mean = IntStream.range(0, test.size())
                .mapToDouble(row -> Math.log1p(Math.exp(test.labels()[row] ? -logOdds[row] : logOdds[row])))
                .average()
                .orElseThrow();
        return Outcome.of(Figure.of(mean, Unit.LOSS));
    }
}
