package linkpred.measure.path;

import linkpred.graph.Graph;
import linkpred.graph.NodeSet;
import linkpred.score.Collector;

/** A row of distances as a row of common neighbours: all its targets are two steps away, and their counts break the tie. */
final class TwoHopCollector implements Collector {
    static final int SCORE = -2;

    private final Graph graph;
    private final Collector distances;
    private int missing;

    /** The row of distances is full once it has taken so many more targets. */
    TwoHopCollector(Graph graph, Collector distances, int missing) {
        this.graph = graph;
        this.distances = distances;
        this.missing = missing;
    }

    int missing() {
        return missing;
    }

    /** Offers a target at any distance, and counts it. */
    boolean offerAt(int target, int hops, int commonNeighbours) {
        boolean counts = distances.offer(target, -hops, commonNeighbours);
        missing -= counts && missing > 0 && distances.wants(target) ? 1 : 0;
        return counts;
    }

    @Override
    public boolean offer(int target, double commonNeighbours, int tie) {
        return (!graph.linksAreKnown() && graph.out().contains(source(), target))
                || offerAt(target, -SCORE, (int) commonNeighbours);
    }

    @Override
    public double floor() {
        return distances.floor() < SCORE ? 0 : distances.floor() == SCORE ? distances.tieFloor() : Integer.MAX_VALUE;
    }

    @Override
    public int source() {
        return distances.source();
    }

    @Override
    public int limit() {
        return distances.limit();
    }

    @Override
    public NodeSet targets() {
        return distances.targets();
    }

    @Override
    public boolean wants(int target) {
        return distances.wants(target);
    }
}
