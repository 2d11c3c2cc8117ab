package linkpred.rank;

/** The worst place in the order of {@link Links} that can still count. */
record Floor(double score, int tie, long pair) {

    /** Admits every link with at least this score. */
    static Floor at(double score) {
        return new Floor(score, 0, Long.MAX_VALUE);
    }

    static Floor atLastOf(Links links) {
        int last = links.size() - 1;
        return new Floor(links.score(last), links.tie(last), links.pairKeyAt(last));
    }

    boolean admits(double otherScore, int otherTie, long otherPair) {
        return otherScore != score ? otherScore > score : otherTie != tie ? otherTie > tie : otherPair <= pair;
    }
}
