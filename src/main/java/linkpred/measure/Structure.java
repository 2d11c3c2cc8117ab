package linkpred.measure;

/** What evaluation may assume of a measure's scores, to count them faster. */
public enum Structure {
    /** Nothing. */
    GENERAL,
    /** An exact formula of the links nearby: one pair is cheap to score, and nodes with the same links score alike. */
    LOCAL,
    /**
     * Local, and reads only the out-strength of the source and the in-strength of the target. It never falls as the latter
     * rises, and breaks no ties.
     */
    MONOTONE_IN_STRENGTHS
}
