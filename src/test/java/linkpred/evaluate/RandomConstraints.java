package linkpred.evaluate;

import java.util.Random;
import linkpred.graph.TypeConstraints;

/** Two to four classes, of which about two pairs in three may link. */
final class RandomConstraints {
    private RandomConstraints() {}

    static TypeConstraints of(int nodeCount, boolean symmetric, Random random) {
        int count = 2 + random.nextInt(3);
        int[] classes = random.ints(nodeCount, 0, count).toArray();
        boolean[][] allowed = new boolean[count][count];
        for (int one = 0; one < count; one++) {
            for (int other = 0; other < count; other++) {
                allowed[one][other] =
                        (symmetric && other < one) ? allowed[other][one] : (one + other == 1 || random.nextInt(5) < 3);
            }
        }
        allowed[1][0] = symmetric;
        return new TypeConstraints(node -> classes[node], allowed);
    }
}
