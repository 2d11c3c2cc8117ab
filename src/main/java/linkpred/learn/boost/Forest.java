package linkpred.learn.boost;

import java.util.List;

/** The sum of some trees. */
public record Forest(List<Tree> trees) implements Additive {
    public static final Forest EMPTY = new Forest(List.of());

    /** Few enough rows for their features to stay in the processor's cache while all trees read them. */
    private static final int BLOCK = 128;

    @Override
    public void addTo(double[] logOdds, float[][] columns, int from, int to) {
        int[] nodes = new int[BLOCK];
        for (int first = from; first < to; first += BLOCK) {
            for (Tree tree : trees) {
                tree.addTo(logOdds, columns, first, Math.min(to, first + BLOCK), nodes);
            }
        }
    }

    @Override
    public double explain(float[][] columns, int row, double[] shares) {
        double rest = 0;
        for (Tree tree : trees) {
            rest += tree.explain(columns, row, shares);
        }
        return rest;
    }

    public Forest times(double factor) {
        return new Forest(trees.stream().map(tree -> tree.times(factor)).toList());
    }

    /** How many decisions a row meets. */
    public int steps() {
        return trees.stream().mapToInt(Tree::depth).sum();
    }
}
