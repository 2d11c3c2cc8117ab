package linkpred.feature;

import it.unimi.dsi.fastutil.ints.IntList;
import linkpred.graph.Adjacency;

/**
 * One thread's view of the pair at hand, which formulas read. A source's {@link Neighbourhood} is numbered once; a target
 * then costs one pass over its row, which finds the common neighbours and the ends of all walks of three steps. The link
 * between the two, if there is one, is left out of everything, so a known pair looks as it would if it were still to be found.
 */
final class Pair {
    final Endpoint source;
    final Endpoint target;
    /** The ends in an order that does not depend on which was the source, unless the graph has direction. */
    Endpoint first;

    Endpoint second;

    /** For each common neighbour, its place in the source's row and in the target's. */
    int[] sourceLinks = {};

    int[] targetLinks = {};
    int commonCount;

    /** The target's links to nodes within two hops of the source, and those nodes' numbers in its neighbourhood. */
    int[] nearLinks = {};

    int[] nearNumbers = {};
    int nearCount;

    /** All the targets that are being described for this source, and this one's place among them. */
    IntList targets = IntList.of();

    int position;
    /** Rise with each list of targets and with each pair, so that formulas can tell what they have worked out already. */
    long listSerial;

    long serial;

    private final FeatureContext context;
    private final Adjacency links;
    /** Without direction or sides, the end that has less of it comes first. */
    private final NodeFeature size;

    Pair(FeatureContext context) {
        this.context = context;
        links = context.links;
        size = context.timed() ? TemporalFeatures.fadedStrength(context) : Endpoint::degree;
        source = new Endpoint(links, 0);
        target = new Endpoint(links, 0);
        first = source;
        second = target;
    }

    void start(int node, IntList all) {
        context.neighbourhood.centreOn(node);
        source.node = node;
        targets = all;
        listSerial++;
    }

    void select(int place) {
        position = place;
        serial++;
        target.node = targets.getInt(place);
        LocalNumbering numbers = context.neighbourhood.numbers();
        int number = numbers.numberOf(target.node);
        boolean linked = number > 0 && number <= links.degree(source.node);
        source.ownLink = linked ? number - 1 : Endpoint.UNLINKED;
        target.ownLink = linked ? links.find(target.node, source.node) - links.begin(target.node) : Endpoint.UNLINKED;
        findNear(numbers);
        findCommon();
        source.lostTriangles = linked ? commonCount : 0;
        target.lostTriangles = source.lostTriangles;
        boolean inOrder = context.graph.directed() || sourceComesFirst();
        first = inOrder ? source : target;
        second = inOrder ? target : source;
    }

    private boolean sourceComesFirst() {
        int bySide = context.input.side(source.node) - context.input.side(target.node);
        if (bySide != 0) {
            return bySide > 0;
        }
        double lead = size.of(target) - size.of(source);
        return lead == 0 ? source.node < target.node : lead > 0;
    }

    /** Which links pass is unpredictable, so all are written, and a sign bit tells whether one stays. */
    private void findNear(LocalNumbering numbers) {
        int degree = links.degree(target.node);
        if (degree > nearLinks.length) {
            nearLinks = context.job.grow(nearLinks, 2L * degree);
            nearNumbers = context.job.grow(nearNumbers, nearLinks.length);
            sourceLinks = context.job.grow(sourceLinks, nearLinks.length);
            targetLinks = context.job.grow(targetLinks, nearLinks.length);
        }
        int[] nodes = links.targets();
        int count = 0;
        for (int link = 0, begin = links.begin(target.node); link < degree; link++) {
            int number = numbers.numberOf(nodes[begin + link]);
            nearLinks[count] = link;
            nearNumbers[count] = number;
            count += -number >>> 31;
        }
        nearCount = count;
    }

    private void findCommon() {
        int degree = links.degree(source.node);
        int count = 0;
        for (int i = 0; i < nearCount; i++) {
            sourceLinks[count] = nearNumbers[i] - 1;
            targetLinks[count] = nearLinks[i];
            count += (nearNumbers[i] - 1 - degree) >>> 31;
        }
        commonCount = count;
    }

    boolean isLinked() {
        return source.ownLink != Endpoint.UNLINKED;
    }

    /** The common neighbour at this place. */
    int common(int place) {
        return target.neighbour(targetLinks[place]);
    }

    /** The value of what joins the pair itself, or 0. */
    double between(EdgeValues values) {
        return isLinked() ? values.of(source.node)[source.ownLink] : 0;
    }
}
