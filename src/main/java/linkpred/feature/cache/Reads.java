package linkpred.feature.cache;

/** What a value of one node is computed from, and so which commits make the cache forget it. */
public enum Reads {
    /** The node's own relationships, and the rounded clock. */
    OWN_LINKS,
    /** Also which of its neighbours are linked with each other. */
    TRIANGLES,
    /** Also whatever reads its neighbours' own links. */
    NEIGHBOURS,
    /** Anything else, such as the exact clock. It lasts until the next commit, so it should be quick to compute. */
    ANYTHING
}
