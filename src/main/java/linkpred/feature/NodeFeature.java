package linkpred.feature;

/** A number for one end of a pair. */
@FunctionalInterface
interface NodeFeature {
    double of(Endpoint end);
}
