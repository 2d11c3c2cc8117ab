package linkpred.store;

import linkpred.graph.Moment;
import linkpred.run.BadInput;
import org.jspecify.annotations.Nullable;

/** Proof that a graph has times, and of which kind: one time, and the ends of the relationship that holds it. */
record Times(Moment example, Ends ends) {

    /** The proof that stands for both, either of which may be missing. They must be of one kind. */
    static @Nullable Times agree(@Nullable Times one, @Nullable Times other, @Nullable String property) {
        if (one != null && other != null && one.example.date() != other.example.date()) {
            throw new BadInput("The time property `" + property + "` mixes numbers and dates, such as " + one.example
                    + " and " + other.example + ". Store one kind.");
        }
        return one == null ? other : one;
    }
}
