package linkpred.evaluate;

import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import linkpred.graph.TypeConstraints;
import linkpred.rank.Candidates;
import linkpred.run.Job;

/**
 * Counts candidates by source without visiting them. Nodes fall into a few groups, by their class in the type constraints
 * and by whether they are sources and targets, and but for the known and blocked pairs the groups decide what is a
 * candidate.
 *
 * <p>Without direction a pair can lie in the rows of both its nodes. It then has a weight of one half in each, so that
 * the weights of all rows add up to the number of candidates. Sums of such weights are exact, in any order.
 */
final class CandidateRows {
    /** The weight of a pair that lies in two rows. */
    static final double IN_TWO_ROWS = 0.5;

    /** A group of nodes that are neither sources nor targets. */
    static final char NEITHER = 0;

    private static final int SOURCE = 1;
    private static final int TARGET = 2;
    private static final int GROUPS_PER_CLASS = 4;

    private final Candidates candidates;
    /** Narrow, since each score looks its target up. The table of the constraints keeps the classes far fewer. */
    private final char[] groups;

    private final int[] sources;

    /** By the source's group, with the known and blocked pairs and that of the source with itself still in. */
    private final int[] rowSizes;

    private final double[] rowWeights;

    CandidateRows(Candidates candidates, Job job) {
        this.candidates = candidates;
        TypeConstraints constraints = candidates.constraints();
        groups = new char[job.reserveArray(candidates.graph().nodeCount(), Character.BYTES)];
        int[] groupSizes = job.ints((long) GROUPS_PER_CLASS * constraints.classCount());
        for (int node = 0; node < groups.length; node++) {
            int roles = (candidates.isSource(node) ? SOURCE : 0) | (candidates.isTarget(node) ? TARGET : 0);
            groups[node] = roles == 0 ? NEITHER : (char) (GROUPS_PER_CLASS * constraints.classOf(node) + roles);
            groupSizes[groups[node]]++;
        }
        rowSizes = job.ints(groupSizes.length);
        rowWeights = job.doubles(groupSizes.length);
        for (int group = 0; group < groupSizes.length; group++) {
            for (int other = 0; other < groupSizes.length; other++) {
                rowSizes[group] += allows(group, other) ? groupSizes[other] : 0;
                rowWeights[group] += weightOfGroups(group, other) * groupSizes[other];
            }
        }
        job.reserveArray(candidates.sources().size(), Integer.BYTES);
        sources = IntStream.range(0, groups.length)
                .filter(node -> rowSizes[groups[node]] > 0)
                .toArray();
    }

    private boolean allows(int from, int to) {
        return (from & SOURCE) != 0
                && (to & TARGET) != 0
                && candidates.constraints().allowsClasses(from / GROUPS_PER_CLASS, to / GROUPS_PER_CLASS);
    }

    /** The sources that can have a candidate, rising. Never write to it. */
    int[] sources() {
        return sources;
    }

    int groupCount() {
        return rowSizes.length;
    }

    char[] copyOfGroups(Job job) {
        return Arrays.copyOf(groups, job.reserveArray(groups.length, Character.BYTES));
    }

    char group(int node) {
        return groups[node];
    }

    /** The weight of a pair in its source's row: 0, {@link #IN_TWO_ROWS} or 1. */
    double weightOfGroups(int sourceGroup, int targetGroup) {
        if (!allows(sourceGroup, targetGroup)) {
            return 0;
        }
        return !candidates.graph().directed() && allows(targetGroup, sourceGroup) ? IN_TWO_ROWS : 1;
    }

    double weight(int source, int target) {
        return weightOfGroups(groups[source], groups[target]);
    }

    /** Whether some of the source's candidates can lie in their targets' rows too. */
    boolean sharesPairs(int source) {
        return rowWeights[groups[source]] < rowSizes[groups[source]];
    }

    /** Whether all of them do. */
    boolean sharesAllPairs(int source) {
        return rowWeights[groups[source]] == IN_TWO_ROWS * rowSizes[groups[source]];
    }

    /** The number of candidates in a row. */
    int size(int source) {
        int[] size = {rowSizes[groups[source]]};
        forEachExcluded(source, _ -> size[0]--);
        return size[0];
    }

    /** The number of all candidates. */
    long count(Job job) {
        double[] count = {0};
        for (int source : sources) {
            job.checkAt(source);
            count[0] += rowWeights[groups[source]];
            forEachExcluded(source, target -> count[0] -= weight(source, target));
        }
        return (long) count[0];
    }

    /** Gives each target that the groups allow and that is still no candidate for this source. */
    void forEachExcluded(int source, IntConsumer action) {
        IntConsumer ifAllowed = target -> {
            if (allows(groups[source], groups[target])) {
                action.accept(target);
            }
        };
        ifAllowed.accept(source);
        candidates.graph().forEachExcluded(source, ifAllowed);
    }
}
