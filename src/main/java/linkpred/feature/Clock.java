package linkpred.feature;

import linkpred.feature.cache.SortedIndex;

/**
 * Tells time by the graph's own growth: an age is the share of the dated links that have appeared since, the empirical
 * survival function of their times. It has no unit, a stray date cannot stretch it, and it means the same at every cut of
 * the past as it does today. Each new link changes every age, so what is cached reads a {@link RoundedClock}.
 */
record Clock(SortedIndex linkTimes) {
    /** From 0 to 1. Links that appeared at the same time count as half gone by. */
    double age(double time) {
        return linkTimes.size() == 0 ? 1 : linkTimes.midRank(time) / linkTimes.size();
    }

    /** Falls from 1000 to 1 with age, and leaves 0 for what has never happened. */
    double freshness(double time) {
        return 1.001 / (age(time) + 0.001);
    }
}
