package linkpred.feature;

/** A cheap ranking of a source's likely targets, for one thread. Its cost must follow the source's surroundings. */
@FunctionalInterface
interface CandidateGenerator {
    /** Offers nodes with a score above 0, wanted or not, and has the best of them {@link Proposals#submit submitted}. */
    void propose(int source, Proposals proposals);
}
