package linkpred.evaluate;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Arrays;
import java.util.OptionalDouble;
import linkpred.graph.History;
import linkpred.graph.Order;
import linkpred.graph.Pairs;
import linkpred.graph.Relationships;
import linkpred.rank.Candidates;
import linkpred.run.Job;

/**
 * Chooses the cutoff of a temporal split without trying one after another. A link is a positive for every cutoff from when
 * both its ends have enough neighbours until it appears or is blocked, so each link names the last cutoff that suits it.
 */
record DefaultCutoff(History history, Candidates question, LinkIndex links, Job job) {
    private static final int VISIBLE_PERCENT = 85;
    private static final int BYTES_PER_NEIGHBOUR = 4 * Long.BYTES;

    /** Takes the rising times of the dated links. */
    OptionalDouble before(double until, double[] times) {
        int visible = (int) Math.ceilDiv(VISIBLE_PERCENT * (long) times.length, 100);
        double[] appeared = links.times(job);
        double[] closed = closingTimes(appeared);
        double[] ready = readyTimes();
        Pairs ends = links.ends(_ -> true, job);
        OptionalDouble best = OptionalDouble.empty();
        for (int link = 0; link < ends.size(); link++) {
            double end = closed[link];
            int earlier = Order.firstWhere(0, visible, time -> times[time] >= end);
            double cutoff = earlier == 0 ? Relationships.UNDATED : times[earlier - 1];
            if (appeared[link] <= until
                    && cutoff < end
                    && cutoff >= Math.max(ready[ends.source(link)], ready[ends.target(link)])
                    && isAsked(ends.source(link), ends.target(link))
                    && (best.isEmpty() || cutoff > best.getAsDouble())) {
                best = OptionalDouble.of(cutoff);
            }
            job.checkAt(link);
        }
        return best;
    }

    private boolean isAsked(int one, int other) {
        return (question.sources().contains(one)
                        && question.targets().contains(other)
                        && question.constraints().allows(one, other))
                || question.allowsSwapped(one, other);
    }

    /** When each link stops being a candidate. */
    private double[] closingTimes(double[] appeared) {
        double[] closed = job.doubles(appeared.length);
        System.arraycopy(appeared, 0, closed, 0, closed.length);
        Relationships all = history.relationships();
        for (int r = 0; r < all.size(); r++) {
            if (all.role(r).blocks()) {
                int source = all.source(r);
                int target = all.target(r);
                for (int link : new int[] {links.between(source, target), links.between(target, source)}) {
                    if (link != LinkIndex.NONE) {
                        closed[link] = Math.min(closed[link], all.time(r));
                    }
                }
            }
        }
        return closed;
    }

    /** When each node first has {@code minDegree} neighbours. */
    private double[] readyTimes() {
        Relationships all = history.relationships();
        int least = question.minDegree();
        double[] ready = job.doubles(history.graph().nodeCount());
        Arrays.fill(ready, least == 0 ? Relationships.UNDATED : Double.POSITIVE_INFINITY);
        int[] degrees = job.ints(ready.length);
        job.reserve(BYTES_PER_NEIGHBOUR * Math.min((long) least * ready.length, all.size()));
        LongSet counted = new LongOpenHashSet();
        for (int r : Order.falling(all.size(), relationship -> -all.time(relationship), job)) {
            int one = Math.min(all.source(r), all.target(r));
            int other = Math.max(all.source(r), all.target(r));
            if (Math.min(degrees[one], degrees[other]) < least
                    && all.role(r).links()
                    && all.weight(r) > 0
                    && counted.add(Pairs.pack(one, other))) {
                for (int node : new int[] {one, other}) {
                    if (++degrees[node] == least) {
                        ready[node] = all.time(r);
                    }
                }
            }
            job.checkAt(r);
        }
        return ready;
    }
}
