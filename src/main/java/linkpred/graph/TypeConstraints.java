package linkpred.graph;

import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;

/**
 * Which pairs could be a link, by the domain and range of the types to predict (the type constraints of Krompaß, Baier
 * and Tresp, 2015). Nodes fall into a few classes, and a table says which class may link to which. Without direction the
 * table already holds both orders.
 */
public final class TypeConstraints {
    public static final TypeConstraints NONE = new TypeConstraints(_ -> 0, new boolean[][] {{true}});

    private final IntUnaryOperator classOf;
    private final boolean[][] allowed;

    /** @param allowed by the source's class and then the target's */
    public TypeConstraints(IntUnaryOperator classOf, boolean[][] allowed) {
        this.classOf = classOf;
        this.allowed = allowed;
    }

    /** These nodes may still be sources. Each class splits in two, so it costs nothing for the other nodes. */
    public TypeConstraints withoutTargets(IntPredicate excluded) {
        boolean[][] split = new boolean[2 * allowed.length][2 * allowed.length];
        for (int source = 0; source < split.length; source++) {
            for (int target = 0; target < allowed.length; target++) {
                split[source][2 * target] = allowed[source / 2][target];
            }
        }
        return new TypeConstraints(node -> 2 * classOf(node) + (excluded.test(node) ? 1 : 0), split);
    }

    public boolean isNone() {
        return allowed.length == 1 && allowed[0][0];
    }

    public int classCount() {
        return allowed.length;
    }

    public int classOf(int node) {
        return classOf.applyAsInt(node);
    }

    public boolean allowsClasses(int sourceClass, int targetClass) {
        return allowed[sourceClass][targetClass];
    }

    public boolean allows(int source, int target) {
        return isNone() || allowed[classOf(source)][classOf(target)];
    }

    /** Whether every pair that is allowed is also allowed with its ends swapped. */
    public boolean isSymmetric() {
        for (int one = 0; one < allowed.length; one++) {
            for (int other = 0; other < one; other++) {
                if (allowed[one][other] != allowed[other][one]) {
                    return false;
                }
            }
        }
        return true;
    }
}
