package linkpred.rank;

import linkpred.run.Job;

/**
 * The best links so far, which all threads add to. It lets the list overflow by an eighth and then selects, which costs a
 * constant for each link where a heap would cost a logarithm.
 */
final class Leaderboard {
    private final int limit;
    private final Links links;
    private volatile Floor floor;
    private long overflowAt;

    Leaderboard(int limit, double threshold, Job job) {
        this.limit = limit;
        this.links = new Links(job);
        this.floor = Floor.at(threshold);
        this.overflowAt = limit;
    }

    Floor floor() {
        return floor;
    }

    synchronized void addAll(Links more) {
        links.addAll(more);
        if (links.size() >= overflowAt) {
            links.keepBest(limit);
            floor = Floor.atLastOf(links);
            overflowAt = limit + limit / 8L + 1;
        }
    }

    synchronized Links sorted() {
        links.sortBest(limit);
        return links;
    }
}
