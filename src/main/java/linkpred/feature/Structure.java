package linkpred.feature;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import linkpred.graph.Adjacency;
import linkpred.graph.AdjacencyBuilder;
import linkpred.linalg.Components;
import linkpred.run.Job;

/** The features that every graph has, of its links read without weights or direction. */
final class Structure {
    private Structure() {}

    static List<Feature> features(Shape shape) {
        List<Feature> features = new ArrayList<>();
        features.addAll(Feature.ofEachEnd("degree", shape, evidence -> new NodeFeature(evidence, End::degree)));
        features.addAll(Feature.ofEachEnd("clustering", shape, Structure::clustering));
        features.addAll(Feature.ofEachEnd("neighborDegree", shape, evidence -> ofNeighbours(1, evidence)));
        features.addAll(Feature.ofEachEnd("returnChance", shape, evidence -> ofNeighbours(-1, evidence)));
        features.add(ofGap(shape.namesByEnd("component").get(0), gap -> gap.firstComponent));
        features.add(ofGap(shape.namesByEnd("component").get(1), gap -> gap.secondComponent));
        features.add(ofGap("hops", gap -> gap.hops));
        features.add(ofGap("pathFlow", gap -> gap.logFlow));
        features.add(ofGap("searched", gap -> gap.searched));
        features.add(new Feature("walk3", evidence -> Steps.plain(-1, evidence)::threeSteps));
        features.add(new Feature("density3", Structure::density));
        features.add(new Feature("closestCommon", Structure::closestCommon));
        features.add(new Feature("commonClustering", Structure::commonClustering));
        return features;
    }

    private static Feature ofGap(String name, ToDoubleFunction<PairDistance> value) {
        return new Feature(name, evidence -> {
            Components components = evidence.once(Components.class, () -> new Components(evidence.links, evidence.job));
            return pair -> value.applyAsDouble(pair.gap(components));
        });
    }

    private static NodeFeature ofNeighbours(double power, FeatureArrays evidence) {
        double[] degrees = evidence.degreesTo(power);
        return new NodeFeature(evidence, end -> end.mean(entry -> degrees[end.neighbour(entry)]));
    }

    /** The share of the possible links between the two neighbourhoods that are there. */
    private static Formula density(FeatureArrays evidence) {
        Steps count = Steps.plain(0, evidence);
        return pair -> Formula.ratio(count.threeSteps(pair), (double) pair.source.degree() * pair.target.degree());
    }

    private static Formula closestCommon(FeatureArrays evidence) {
        double[] shares = evidence.degreesTo(-1);
        return pair -> {
            double most = 0;
            for (int i = 0; i < pair.commonCount; i++) {
                most = Math.max(most, shares[pair.common(i)]);
            }
            return most;
        };
    }

    private static Formula commonClustering(FeatureArrays evidence) {
        double[] triangles = triangles(evidence);
        Adjacency links = evidence.links;
        return pair -> {
            double most = 0;
            for (int i = 0; i < pair.commonCount; i++) {
                int node = pair.common(i);
                double closed = triangles[node] - (pair.source.link == End.UNLINKED ? 0 : 1);
                most = Math.max(most, (closed + 1) / (wedges(links.degree(node)) + 1));
            }
            return most;
        };
    }

    private static double wedges(int degree) {
        return degree * (degree - 1.0) / 2;
    }

    private static NodeFeature clustering(FeatureArrays evidence) {
        double[] triangles = triangles(evidence);
        return new NodeFeature(
                evidence, end -> Formula.ratio(triangles[end.node] - end.lostTriangles, wedges(end.degree())));
    }

    /** Each is found from its corner of least degree, so no hub's pairs are tried (Chiba and Nishizeki, 1985). */
    private static double[] triangles(FeatureArrays evidence) {
        return evidence.once("triangles", () -> {
            double[] triangles = evidence.job.doubles(evidence.links.nodeCount());
            try (Job scratch = evidence.job.step()) {
                Adjacency up = towardsHubs(evidence.links, scratch);
                int[] markedBy = scratch.ints(triangles.length);
                for (int node = 0; node < triangles.length; node++) {
                    scratch.check();
                    countAt(node, up, markedBy, triangles);
                }
            }
            return triangles;
        });
    }

    private static void countAt(int node, Adjacency up, int[] markedBy, double[] triangles) {
        for (int entry = up.begin(node); entry < up.end(node); entry++) {
            markedBy[up.target(entry)] = node + 1;
        }
        for (int entry = up.begin(node); entry < up.end(node); entry++) {
            int middle = up.target(entry);
            int count = 0;
            for (int next = up.begin(middle); next < up.end(middle); next++) {
                int closes = markedBy[up.target(next)] == node + 1 ? 1 : 0;
                triangles[up.target(next)] += closes;
                count += closes;
            }
            triangles[node] += count;
            triangles[middle] += count;
        }
    }

    private static Adjacency towardsHubs(Adjacency links, Job job) {
        AdjacencyBuilder.Entries rising = sink -> {
            for (int node = 0; node < links.nodeCount(); node++) {
                for (int entry = links.begin(node); entry < links.end(node); entry++) {
                    int rise = links.degree(links.target(entry)) - links.degree(node);
                    if (rise > 0 || (rise == 0 && links.target(entry) > node)) {
                        sink.add(node, links.target(entry), 1);
                    }
                }
            }
        };
        return AdjacencyBuilder.build(links.nodeCount(), false, rising, job);
    }
}
