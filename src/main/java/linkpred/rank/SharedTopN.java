package linkpred.rank;

import linkpred.run.Job;
import linkpred.score.Floor;
import linkpred.score.ScoredPairs;
import linkpred.score.TopKSelector;

/** The best links so far, which all threads add to. They read its floor without a lock. */
final class SharedTopN {
    private final TopKSelector selector;
    private volatile Floor floor;

    SharedTopN(int limit, double threshold, Job job) {
        selector = new TopKSelector(job);
        selector.start(limit, Floor.at(threshold));
        floor = selector.floor();
    }

    Floor floor() {
        return floor;
    }

    synchronized void addAll(ScoredPairs links) {
        selector.offerAll(links);
        floor = selector.floor();
    }

    synchronized ScoredPairs sorted() {
        return selector.sorted();
    }
}
