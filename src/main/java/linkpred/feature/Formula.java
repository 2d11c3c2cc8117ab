package linkpred.feature;

/** A feature on one graph. Threads share it. */
@FunctionalInterface
interface Formula {
    /** NaN if the value is missing. */
    double of(Pair pair);

    /** 0/0 is 0. */
    static double ratio(double above, double below) {
        return above == 0 ? 0 : above / below;
    }
}
