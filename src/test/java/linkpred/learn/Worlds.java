package linkpred.learn;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import linkpred.feature.FeatureInput;
import linkpred.feature.Fitted;
import linkpred.graph.History;
import linkpred.learn.boost.Forest;
import linkpred.learn.format.ModelFormat;
import linkpred.measure.Catalog;
import linkpred.oracle.Multigraph;
import linkpred.oracle.Multigraph.Edge;
import linkpred.oracle.Multigraph.Vertex;
import linkpred.procedure.MeasureCalls;
import linkpred.testing.EdgeList;
import linkpred.testing.Jobs;

/** Seeded graphs with something to learn, or with nothing. A relationship's {@code time} is its place in the list. */
public final class Worlds {
    public static final Catalog MEASURES = MeasureCalls.CATALOG;

    private static final int CLUB_SIZE = 20;

    private Worlds() {}

    /** A file under format-1, as version 1.0.0 wrote it. Never write one anew: users hold models like these. */
    public static String ofFormat1(String file) {
        try (InputStream in = Worlds.class.getResourceAsStream("format-1/" + file)) {
            return new String(in.readAllBytes(), UTF_8).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Multigraph structureless(int nodes, int links, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        return of(
                nodes,
                IntStream.range(0, links)
                        .mapToObj(time -> edge(random.nextInt(nodes), random.nextInt(nodes), time))
                        .toList());
    }

    /** Most links stay within a club, and some members are far more sociable than others. */
    public static Multigraph clubs(int nodes, int links, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<Edge> edges = new ArrayList<>();
        for (int time = 0; time < links; time++) {
            int club = random.nextInt(nodes / CLUB_SIZE);
            int other = random.nextInt(6) == 0 ? random.nextInt(nodes / CLUB_SIZE) : club;
            edges.add(edge(member(club, random), member(other, random), time));
        }
        return of(nodes, edges);
    }

    private static int member(int club, SplittableRandom random) {
        return club * CLUB_SIZE + (int) (CLUB_SIZE * Math.pow(random.nextDouble(), 1.6));
    }

    /** Each node is active for a while, and links to others that are active then. Structure says little, and time much. */
    public static Multigraph passing(int nodes, int links, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int active = nodes / 4;
        List<Edge> edges = new ArrayList<>();
        for (int time = 0; time < links; time++) {
            int first = (int) ((long) time * (nodes - active) / links);
            edges.add(edge(first + random.nextInt(active), first + random.nextInt(active), time));
        }
        return of(nodes, edges);
    }

    private static Edge edge(int from, int to, long time) {
        return new Edge(from, to, "KNOWS", Map.of("time", time, "weight", 1 + time % 3));
    }

    private static Multigraph of(int nodes, List<Edge> edges) {
        return new Multigraph(
                IntStream.range(0, nodes)
                        .mapToObj(node -> new Vertex("n" + node, List.of(node % 2 == 0 ? "Even" : "Odd")))
                        .toList(),
                edges);
    }

    public static StoredModel modelOfFormat1(String name) {
        return ModelFormat.read(ofFormat1(name + ".json"), name, MEASURES, Jobs.of(1));
    }

    /** The same model with other trees and arrays. */
    public static StoredModel with(StoredModel stored, Forest forest, Map<String, float[]> arrays) {
        Model model = stored.model();
        return new StoredModel(
                new Model(model.shape(), model.features(), model.linear(), forest, new Fitted(arrays)),
                stored.report(),
                stored.config(),
                stored.sides(),
                stored.mirrors(),
                stored.end());
    }

    public static FeatureInput facts(History history) {
        return new FeatureInput(history, List.of(), null, null);
    }

    public static History history(Multigraph world, boolean directed, boolean timed) {
        EdgeList list = new EdgeList().add(world.size() - 1, world.size() - 1);
        for (Edge edge : world.relationships()) {
            list.add(edge.from(), edge.to(), 1, edge.properties().get("time").doubleValue());
        }
        return list.history(directed, false, timed);
    }
}
