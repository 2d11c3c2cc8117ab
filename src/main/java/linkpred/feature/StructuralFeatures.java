package linkpred.feature;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleBiFunction;
import linkpred.feature.cache.Reads;

/** The features that every graph has, of its links read without weights or direction. */
final class StructuralFeatures implements FeatureFamily {
    @Override
    public List<Feature> features(Shape shape) {
        List<Feature> features = new ArrayList<>();
        features.addAll(Feature.ofEachEnd("degree", shape, _ -> Endpoint::degree));
        features.addAll(Feature.ofEachEnd("clustering", shape, StructuralFeatures::clustering));
        features.addAll(Feature.ofEachEnd(
                "neighborDegree", shape, context -> meanOfNeighbours("degree", context.links::degree, context)));
        features.addAll(Feature.ofEachEnd(
                "returnChance", shape, context -> meanOfNeighbours("1/degree", context.inverseDegree(), context)));
        List<String> ends = shape.namesByEnd("component");
        features.add(ofDistance(ends.getFirst(), (distance, pair) -> distance.componentSize(pair, pair.first)));
        features.add(ofDistance(ends.getLast(), (distance, pair) -> distance.componentSize(pair, pair.second)));
        features.add(ofDistance("hops", (distance, pair) -> distance.at(pair).hops));
        features.add(ofDistance("pathFlow", (distance, pair) -> distance.at(pair).logFlow));
        features.add(ofDistance("searched", (distance, pair) -> distance.at(pair).searched));
        features.add(new Feature("walk3", context -> Walks.random(context)::threeSteps));
        features.add(new Feature("density3", StructuralFeatures::density));
        features.add(new Feature("closestCommon", StructuralFeatures::closestCommon));
        features.add(new Feature("commonClustering", StructuralFeatures::commonClustering));
        return features;
    }

    /** Two hops away, by resource allocation and by cosine, and without time, further. */
    @Override
    public List<CandidateGenerator> generators(List<Feature> chosen, FeatureContext context) {
        CandidateGenerator allocation = Walks.random(context).generator(_ -> 1);
        CandidateGenerator cosine = Walks.counted(context).generator(context.inverseRootOfDegree());
        return context.timed()
                ? List.of(allocation, cosine)
                : List.of(allocation, cosine, new BeamWalk(Walks.random(context), _ -> 1, context));
    }

    private static Feature ofDistance(String name, ToDoubleBiFunction<PairDistance, Pair> value) {
        return new Feature(name, context -> {
            PairDistance distance = PairDistance.of(context);
            return pair -> value.applyAsDouble(distance, pair);
        });
    }

    private static NodeFeature meanOfNeighbours(String name, IntToDoubleFunction value, FeatureContext context) {
        return context.cached(List.of("neighbours'", name), Reads.NEIGHBOURS, end -> end.meanOfNeighbours(value));
    }

    /** The share of the possible links between the two neighbourhoods that are there. */
    private static Formula density(FeatureContext context) {
        Walks walks = Walks.counted(context);
        return pair -> Formula.ratio(walks.threeSteps(pair), (double) pair.source.degree() * pair.target.degree());
    }

    private static Formula closestCommon(FeatureContext context) {
        return pair -> {
            int least = Integer.MAX_VALUE;
            for (int i = 0; i < pair.commonCount; i++) {
                least = Math.min(least, context.links.degree(pair.common(i)));
            }
            return pair.commonCount == 0 ? 0 : 1.0 / least;
        };
    }

    private static Formula commonClustering(FeatureContext context) {
        CachedFeature triangles = Triangles.of(context);
        return pair -> {
            double most = 0;
            for (int i = 0; i < pair.commonCount; i++) {
                int node = pair.common(i);
                double closed = triangles.of(node) - (pair.isLinked() ? 1 : 0);
                most = Math.max(most, (closed + 1) / (wedges(context.links.degree(node)) + 1));
            }
            return most;
        };
    }

    private static double wedges(int degree) {
        return degree * (degree - 1.0) / 2;
    }

    private static NodeFeature clustering(FeatureContext context) {
        CachedFeature triangles = Triangles.of(context);
        return end -> Formula.ratio(triangles.of(end.node) - end.lostTriangles, wedges(end.degree()));
    }
}
