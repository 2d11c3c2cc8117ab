package linkpred.store.read;

/** What a call needs of a whole graph. */
public enum Detail {
    LINKS,
    /** Also each relationship, with its type and time. */
    HISTORY,
    /** Also the counts of what was merged and left out. */
    COUNTS
}
