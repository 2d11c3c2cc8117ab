package linkpred.feature;

import java.util.List;

/** Features that belong together, and the ways to find the pairs that they speak for. {@link Features} lists the families. */
interface FeatureFamily {
    /** Those that a graph of this shape has. */
    List<Feature> features(Shape shape);

    /** Its rankings for the shortlist of a model that has these features, which may be of any family. */
    default List<CandidateGenerator> generators(List<Feature> chosen, FeatureContext context) {
        return List.of();
    }
}
