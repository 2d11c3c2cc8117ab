package linkpred.measure;

/**
 * How far a measure looks: whose relationships must all have been read for a score to be right.
 *
 * @param row around a source, for all its scores
 * @param pair around both ends, for one score
 */
public record Reach(Ring row, Ring pair) {
    public static final Reach WHOLE_GRAPH = new Reach(Ring.EVERYTHING, Ring.EVERYTHING);

    /** Each ring includes those before it. */
    public enum Ring {
        ENDS,
        COMMON_NEIGHBOURS,
        NEIGHBOURS,
        TWO_HOPS,
        THREE_HOPS,
        EVERYTHING;

        /** For a row: one hop further. */
        public Ring wider() {
            return switch (this) {
                case ENDS, COMMON_NEIGHBOURS -> NEIGHBOURS;
                case NEIGHBOURS -> TWO_HOPS;
                case TWO_HOPS -> THREE_HOPS;
                case THREE_HOPS, EVERYTHING -> EVERYTHING;
            };
        }
    }
}
