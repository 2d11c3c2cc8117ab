package linkpred.feature;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import linkpred.run.Job;

/** Takes one ranking after another from the {@link CandidateGenerator}s, and keeps the best wanted nodes of each. */
final class Proposals {
    /** A generator may read this many links or members for each place on the list. */
    private static final int ENTRIES_PER_PLACE = 16;

    private final BucketSelector selector;
    private final List<IntList> rankings = new ArrayList<>();
    private int rankingCount;
    private int places;
    private IntPredicate wanted = _ -> true;

    Proposals(Job job) {
        selector = new BucketSelector(job);
    }

    void start(int length, IntPredicate wants) {
        places = length;
        wanted = wants;
        rankingCount = 0;
        selector.clear();
    }

    /** The length of the shortlist, and so the most that a ranking can add. */
    int places() {
        return places;
    }

    long entryBudget() {
        return (long) ENTRIES_PER_PLACE * places;
    }

    boolean wants(int node) {
        return wanted.test(node);
    }

    /** Scores that differ only by rounding errors tie, and then the lower node wins. */
    void offer(int node, double score) {
        selector.add(node, score);
    }

    /** Makes a ranking of the best wanted nodes that were offered since the last, and returns how many it has. */
    int submit() {
        if (rankingCount == rankings.size()) {
            rankings.add(new IntArrayList());
        }
        IntList ranking = rankings.get(rankingCount++);
        select(wanted, ranking);
        return ranking.size();
    }

    /** Gives the best of the offered nodes back, for a generator that goes on from them. */
    void select(IntPredicate passes, IntList best) {
        selector.choose(places, passes, best);
        selector.clear();
    }

    /** Each has its best first. */
    List<IntList> rankings() {
        return rankings.subList(0, rankingCount);
    }
}
