package linkpred.measure.twohop;

import linkpred.graph.Adjacency;
import linkpred.graph.Graph;
import linkpred.measure.Reach;
import linkpred.run.Job;
import linkpred.score.Collector;
import linkpred.score.Kernel;
import linkpred.score.Rounding;
import linkpred.score.ScoreBounds;
import linkpred.score.Scorer;

/**
 * What two neighbourhoods share, over their sizes: a score from 0 to 1. A source's bound says only whether it can score 1,
 * so a top-n prunes within rows instead (see {@link PrunedKernel}), under a floor that a sample of the sources estimates.
 */
public abstract non-sealed class SharedRatio extends TwoHopScorer {
    /** A row needs the size of every target. */
    public static final Reach REACH = new Reach(Reach.Ring.TWO_HOPS, Reach.Ring.ENDS);

    /** No ratio of degrees lies between this and 1. Its few bits make it quick to sort by. */
    private static final double BELOW_ONE = 1 - 0x1p-33;

    protected SharedRatio(Graph graph, Blend blend) {
        super(graph, blend);
    }

    /** The formula. It rises with {@code shared}, and treats both sizes alike. */
    public abstract double ratio(double shared, double size, double otherSize);

    /** The formula solved for {@code shared}. It must not fall as a size rises. */
    protected abstract double sharedFor(double ratio, double size, double otherSize);

    /** With the smaller size below this fraction of the larger, no pair reaches the ratio. */
    protected abstract double leastSizeFraction(double ratio);

    /** The size of a node's successors or predecessors. */
    protected double size(Adjacency links, int node) {
        return links.strength(node);
    }

    /** The part of a source's size that one link makes up. */
    public double sizeOfLink(double weight) {
        return weight;
    }

    /** The most that a target accumulator through links that make up this much of the source's size. */
    protected double mostShared(double partOfSize, double targetSize) {
        return partOfSize;
    }

    /** A target that reaches the ratio accumulator links that make up at least this much of the source's size. */
    protected double leastPartOfSize(double ratio, double size, double leastTargetSize) {
        return sharedFor(ratio, size, leastTargetSize);
    }

    @Override
    public final boolean breaksTies() {
        return true;
    }

    @Override
    public final double factor(int middle) {
        return 1;
    }

    /** Without weights, equal fractions are equal numbers as they are. */
    @Override
    final double score(double shared, int source, int target) {
        double ratio = ratio(shared, size(graph.out(), source), size(graph.in(), target));
        return graph.weighted() ? Math.min(1, Rounding.exact(ratio)) : ratio;
    }

    @Override
    final double[] roughScores(int source, int[] targets, double[] shared, double[] room, int count) {
        double size = size(graph.out(), source);
        for (int i = 0; i < count; i++) {
            room[i] = ratio(shared[i], size, size(graph.in(), targets[i]));
        }
        return room;
    }

    @Override
    final double sourceSize(int source) {
        return size(graph.out(), source);
    }

    @Override
    final boolean sumsWholeNumbers() {
        return !graph.weighted();
    }

    @Override
    final double leastShared(int source, double floor) {
        double size = size(graph.out(), source);
        return sharedFor(floor, size, size * leastSizeFraction(floor)) / Rounding.SLACK;
    }

    @Override
    public final ScoreBounds search(boolean once, Job job) {
        SizeOrderedGraph ranked = ranked(job);
        return new ScoreBounds() {
            @Override
            public double bound(int source) {
                boolean below = once && !graph.weighted() && lacksEqual(ranked.rankOfNode[source], ranked);
                return graph.out().degree(source) == 0 ? 0 : below ? BELOW_ONE : 1;
            }

            @Override
            public boolean owns(int source, int target) {
                return ranked.owns(source, target);
            }

            @Override
            public double[] trialFloors() {
                return new double[] {1, 0.5};
            }

            @Override
            public boolean samplesFloorFor(int count) {
                return true;
            }

            @Override
            public Kernel kernel(Scorer scorer, Job step) {
                return prunedKernel(once, step);
            }
        };
    }

    /** Whether some neighbour's list shows that no larger node scores 1 with this one. Most top lists end at that score. */
    private boolean lacksEqual(int rank, SizeOrderedGraph ranked) {
        double size = ranked.sizeOfRank[rank];
        Adjacency lists = ranked.out;
        for (int entry = lists.end(rank) - 1; entry >= lists.begin(rank); entry--) {
            int ahead = ranked.ahead[entry];
            if (ahead == 0
                    || ratio(size, size, ranked.sizeOfRank[lists.target(lists.begin(lists.target(entry)) + ahead - 1)])
                            < 1) {
                return true;
            }
        }
        return false;
    }

    @Override
    final SizeFilter filter(boolean once, Job job) {
        return new BySize(ranked(job), once);
    }

    @Override
    final SizeOrderedGraph rank(Job job) {
        return new SizeOrderedGraph(this, node -> size(graph.in(), node), job);
    }

    /** A link's contribution is its part of the source's size. */
    private final class BySize extends SizeFilter {
        private double floor;
        private double size;
        private double leastTie;

        BySize(SizeOrderedGraph ranked, boolean once) {
            super(ranked, once);
        }

        @Override
        void setRange(Collector row, int sourceRank) {
            floor = Math.max(0, row.floor()) / Rounding.SLACK;
            double fraction = leastSizeFraction(floor);
            size = size(graph.out(), row.source());
            // At the highest score only the tie-break is left, and without weights that is the sum itself.
            leastTie = row.floor() >= 1 && !graph.weighted() ? row.tieFloor() : 0;
            first = fraction == 0 ? 0 : ranked.countFrom(size / fraction, first);
            end = once ? sourceRank : ranked.countFrom(Math.max(size * fraction, leastTie), end);
        }

        @Override
        double contribution(int middleRank, double weight) {
            return sizeOfLink(weight);
        }

        @Override
        double needed() {
            return Math.max(leastTie, leastPartOfSize(floor, size, ranked.sizeOfRank[end - 1]));
        }

        @Override
        double leastSum(double contribution) {
            return Math.max(leastTie, sharedFor(floor, size, ranked.sizeOfRank[end - 1]))
                    - mostShared(contribution, ranked.sizeOfRank[first]);
        }

        @Override
        void dropBySize(TwoHopAccumulator targets, double contribution) {
            if (floor > 0) {
                targets.keep((rank, sum) -> sum + mostShared(contribution, ranked.sizeOfRank[rank])
                        >= sharedFor(floor, size, ranked.sizeOfRank[rank]));
            }
        }

        /** Where a row reaches most nodes several times, the best ratios are low and rule out few of them. */
        @Override
        boolean gainsFromSeeds(long steps) {
            return steps < graph.nodeCount();
        }

        @Override
        double estimate(int targetRank, double sum) {
            return ratio(sum, size, ranked.sizeOfRank[targetRank]);
        }
    }
}
