package linkpred.measure;

import linkpred.run.Key;

/**
 * What a measure's score rests on, and so which paths explain it.
 *
 * @param mostSteps no longer path counts
 */
public record Grounds(Kind kind, int mostSteps) {
    public enum Kind {
        /** The two ends alone. */
        DEGREES,
        /** A term for each common neighbour. */
        TWO_STEPS,
        /** A term for each walk of three steps. */
        THREE_STEPS,
        DISTANCE,
        /** All walks, the shorter ones most. */
        SHORT_WALKS,
        RANDOM_WALKS,
        /** Random walks from both ends, whose paths join against the arrows. */
        MEETING_WALKS
    }

    public static Grounds of(Kind kind) {
        return new Grounds(kind, Key.UNLIMITED);
    }
}
