package linkpred.learn.boost;

import java.util.List;

/** A tree ensemble: the sum of its trees. */
public record Forest(List<Tree> trees) implements ModelPart {
    public static final Forest EMPTY = new Forest(List.of());

    @Override
    public void addTo(double[] logOdds, float[][] columns, int from, int to) {
        trees.forEach(tree -> tree.addTo(logOdds, columns, from, to));
    }

    @Override
    public double explain(float[][] columns, int row, double[] contributions) {
        double rest = 0;
        for (Tree tree : trees) {
            rest += tree.explain(columns, row, contributions);
        }
        return rest;
    }

    public Forest times(double factor) {
        return new Forest(trees.stream().map(tree -> tree.times(factor)).toList());
    }
}
