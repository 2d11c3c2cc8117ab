package linkpred.feature;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import linkpred.graph.Adjacency;
import linkpred.graph.Order;
import linkpred.linalg.SparseVector;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * Picks the targets that are worth a model's time. Several cheap rankings take turns, so that each kind of graph is served
 * by one of them: common neighbours, similar neighbourhoods, recent contacts, walks of three steps and more, shared
 * categories, and the busiest nodes. The order is that of the turns, so the likelier targets come first.
 */
public final class Shortlist {
    private static final int LEAST_LENGTH = 30;
    private static final int LENGTH_ON_SMALL_GRAPHS = 100;
    private static final int PAIRS_ON_SMALL_GRAPHS = 1_500_000;
    private static final int LENGTH_PER_LINK = 2;
    private static final int MOST_HOPS = 8;
    /** A walk goes on from its best nodes, over this many entries for each place on the list. */
    private static final int ENTRIES_PER_PLACE = 16;

    private final Adjacency links;
    private final Steps walk;
    private final Steps count;
    private final @Nullable Steps recent;
    private final double[] damping;
    /** How likely each node is to gain a link, up to a factor. */
    private final double[] drive;

    private final int[] busiest;
    private final List<NodeProperty> properties;

    Shortlist(FeatureArrays evidence) {
        links = evidence.links;
        properties = evidence.facts.properties();
        walk = Steps.plain(-1, evidence);
        count = Steps.plain(0, evidence);
        damping = evidence.degreesTo(-0.5);
        boolean timed = evidence.relationships.timed();
        recent = timed ? Recency.fadedSteps(evidence) : null;
        IntToDoubleFunction activity = timed ? Recency.activity(evidence)::of : links::degree;
        drive = evidence.byNode(node -> activity.applyAsDouble(node) + 0.01 * links.degree(node));
        busiest = Order.falling(drive.length, node -> drive[node], evidence.job);
    }

    /** How many targets a source gets, if there are so many. */
    public int length(int source) {
        return (int) Math.min(drive.length, leastLength() + (long) LENGTH_PER_LINK * links.degree(source));
    }

    public int leastLength() {
        return Math.min(LENGTH_ON_SMALL_GRAPHS, Math.max(LEAST_LENGTH, PAIRS_ON_SMALL_GRAPHS / (drive.length + 1)));
    }

    public double drive(int node) {
        return drive[node];
    }

    /** One thread's scratch space. */
    final class Picker {
        private final Pair pair;
        private final Best best;
        private final List<IntList> rankings = new ArrayList<>();
        private final IntList beam = new IntArrayList();
        private final SparseVector taken;
        private final SparseVector[] further = new SparseVector[2];
        private final IntArrayList picked = new IntArrayList();
        private IntPredicate wants = any -> true;
        private int length;
        private int used;

        Picker(Pair pair, Job job) {
            this.pair = pair;
            best = new Best(job);
            taken = SparseVector.borrow(drive.length, job);
            further[0] = SparseVector.borrow(drive.length, job);
            further[1] = SparseVector.borrow(drive.length, job);
        }

        IntList pick(int source, int places, IntPredicate wanted) {
            pair.from(source);
            wants = wanted;
            length = places;
            used = 0;
            taken.clear();
            picked.clear();
            for (int entry = links.begin(source); entry < links.end(source); entry++) {
                if (wants.test(links.target(entry))) {
                    take(links.target(entry));
                }
            }
            SparseVector flow = pair.spread(walk);
            SparseVector common = pair.spread(count);
            rank(flow, flow::get);
            rank(common, node -> common.get(node) * damping[node]);
            if (recent != null) {
                SparseVector contacts = pair.spread(recent);
                rank(contacts, node -> contacts.get(node) * Math.sqrt(drive[node]));
            }
            rankFurther(recent == null ? flow : pair.spread(recent));
            properties.forEach(this::rankAlike);
            rankBusiest();
            takeTurns(picked.size() + places);
            return picked;
        }

        private IntList nextRanking() {
            if (used == rankings.size()) {
                rankings.add(new IntArrayList());
            }
            return rankings.get(used++);
        }

        private int rank(SparseVector reached, IntToDoubleFunction value) {
            IntList ranking = nextRanking();
            select(reached, value, wants, ranking);
            return ranking.size();
        }

        private void select(SparseVector reached, IntToDoubleFunction value, IntPredicate passes, IntList chosen) {
            best.start(reached.size());
            for (int i = 0; i < reached.size(); i++) {
                best.add(reached.node(i), value.applyAsDouble(reached.node(i)));
            }
            best.choose(length, passes, chosen);
        }

        /** Takes a third step, and more for as long as the walk meets too few targets. */
        private void rankFurther(SparseVector twoSteps) {
            SparseVector reached = twoSteps;
            for (int hop = 3; hop <= MOST_HOPS; hop++) {
                SparseVector next = further[hop % 2];
                push(reached, next);
                reached = next;
                if (rank(next, node -> next.get(node) * (recent == null ? 1 : Math.sqrt(drive[node]))) > length / 4) {
                    break;
                }
            }
        }

        private void push(SparseVector from, SparseVector to) {

            select(from, node -> from.get(node) * damping[node], node -> node != pair.source.node, beam);
            to.clear();
            long entries = (long) ENTRIES_PER_PLACE * length;
            for (int i = 0; i < beam.size(); i++) {
                int node = beam.getInt(i);
                if (links.degree(node) <= entries) {
                    entries -= links.degree(node);
                    to.addToAll(links.targets(), links.begin(node), links.end(node), from.get(node) * damping[node]);
                }
            }
        }

        /** Those who share a category with the source, if it is not a large one. */
        private void rankAlike(NodeProperty property) {
            SparseVector alike = further[0];
            alike.clear();
            Adjacency members = property.members;
            int source = pair.source.node;
            long entries = (long) ENTRIES_PER_PLACE * length;
            for (int entry = property.categories.begin(source); entry < property.categories.end(source); entry++) {
                int category = property.categories.target(entry);
                if (members.degree(category) <= entries) {
                    entries -= members.degree(category);
                    alike.addToAll(
                            members.targets(),
                            members.begin(category),
                            members.end(category),
                            1.0 / members.degree(category));
                }
            }
            rank(alike, node -> alike.get(node) * Math.sqrt(1 + drive[node]));
        }

        private void rankBusiest() {
            int places = length / 4 + 1;
            best.start(places);
            long looks = Math.min(busiest.length, (long) ENTRIES_PER_PLACE * length);
            for (int i = 0; i < looks && best.size() < places; i++) {
                if (wants.test(busiest[i])) {
                    best.add(busiest[i], drive[busiest[i]]);
                }
            }
            best.choose(places, any -> true, nextRanking());
        }

        private void takeTurns(int most) {
            for (int rank = 0; rank < length && picked.size() < most; rank++) {
                for (int turn = 0; turn < used; turn++) {
                    if (rank < rankings.get(turn).size()) {
                        take(rankings.get(turn).getInt(rank));
                    }
                }
            }
        }

        private void take(int node) {
            if (taken.get(node) == 0) {
                picked.add(node);
                taken.add(node, picked.size());
            }
        }

        /** A node's place on the last list, or −1. */
        int placeOf(int node) {
            return (int) taken.get(node) - 1;
        }
    }
}
