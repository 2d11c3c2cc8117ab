package linkpred.evaluate;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import linkpred.graph.Graph;
import linkpred.graph.History;
import linkpred.graph.Relationships;
import linkpred.graph.Role;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * The evidence types that repeat the links to predict, as {@code HAS_PART} repeats {@code PART_OF}. Left in the visible
 * graph they would give every hidden link away: the leakage through inverse relations that Toutanova and Chen (2015)
 * found in FB15k. So a split hides them with their links, and gives the undated ones their links' times.
 */
public record Mirrors(List<Mirror> types) {
    public static final Mirrors NONE = new Mirrors(List.of());

    /** Of the pairs that a mirror joins, at least this many in a hundred have a link to predict. */
    private static final int LEAST_PERCENT = 95;

    public record Mirror(String type, Orientation orientation) {}

    /** Which link a relationship a→b mirrors where both a→b and b→a are links. Where one is, it mirrors that one. */
    public enum Orientation {
        SAME,
        REVERSED,
        /** Both: it is visible from when either is. */
        EITHER
    }

    /** Whether the history has evidence at all, without which no link need be indexed. */
    static boolean arePossible(History history) {
        return history.relationships().roles().stream().anyMatch(Mirrors::isEvidence);
    }

    /** A type that blocks gives nothing away, as its pairs are no candidates. */
    private static boolean isEvidence(Role role) {
        return role.links() && !role.predicted() && !role.blocks();
    }

    static Mirrors of(History history, LinkIndex links, Job job) {
        Relationships all = history.relationships();
        try (Job scratch = job.step()) {
            List<Overlap> overlaps =
                    all.roles().stream().map(_ -> new Overlap(links, scratch)).toList();
            for (boolean linked : new boolean[] {true, false}) {
                for (int r = 0; r < all.size(); r++) {
                    scratch.checkAt(r);
                    if (isEvidence(all.role(r)) && linked) {
                        overlaps.get(all.type(r)).addIfLinked(all.source(r), all.target(r));
                    } else if (isEvidence(all.role(r))) {
                        overlaps.get(all.type(r)).addIfUnlinked(all.source(r), all.target(r));
                    }
                }
            }
            return new Mirrors(IntStream.range(0, overlaps.size())
                    .filter(type -> overlaps.get(type).isMirror())
                    .mapToObj(type -> new Mirror(
                            all.roles().get(type).type(),
                            history.graph().directed() ? overlaps.get(type).orientation() : Orientation.EITHER))
                    .toList());
        }
    }

    /** The same history, but that each undated relationship of these types has the time of the link that it mirrors. */
    public History dated(History history, Job job) {
        if (types.isEmpty() || !history.relationships().timed()) {
            return history;
        }
        try (Job scratch = job.step()) {
            return dated(history, new LinkIndex(history, _ -> true, scratch), job);
        }
    }

    History dated(History history, LinkIndex links, Job job) {
        Relationships all = history.relationships();
        if (types.isEmpty() || !all.timed()) {
            return history;
        }
        Relationships dated = new Relationships(all.roles(), all.weighted(), true);
        dated.makeRoom(all.size(), job);
        try (Job scratch = job.step()) {
            double[] times = links.times(scratch);
            Mirrored mirrored = new Mirrored(all, links);
            for (int r = 0; r < all.size(); r++) {
                job.checkAt(r);
                double time = all.time(r) == Relationships.UNDATED
                        ? mirrored.least(r, link -> times[link], Relationships.UNDATED)
                        : all.time(r);
                dated.add(all.source(r), all.target(r), all.type(r), all.weight(r), time, job);
            }
        }
        // What is derived from the times is kept with the graph, so other times need another graph.
        Graph graph = history.graph();
        return new History(Graph.of(graph.nodes(), dated, graph.directed(), job), dated, history.dates());
    }

    /** Whether a relationship mirrors hidden links only. */
    IntPredicate hiddenWith(BitSet hidden, Relationships all, LinkIndex links) {
        Mirrored mirrored = new Mirrored(all, links);
        return r -> mirrored.least(r, link -> hidden.get(link) ? 1 : 0, 0) == 1;
    }

    /** Finds the links that a relationship mirrors. */
    private final class Mirrored {
        private final Relationships all;
        private final LinkIndex links;
        private final @Nullable Orientation[] orientationOfType;

        Mirrored(Relationships all, LinkIndex links) {
            this.all = all;
            this.links = links;
            List<String> names = all.roles().stream().map(Role::type).toList();
            orientationOfType = new Orientation[names.size()];
            for (Mirror mirror : types) {
                if (names.contains(mirror.type)) {
                    orientationOfType[names.indexOf(mirror.type)] = mirror.orientation;
                }
            }
        }

        /** The least value among them, or {@code otherwise} if there is none. */
        double least(int relationship, IntToDoubleFunction valueOfLink, double otherwise) {
            Orientation orientation = orientationOfType[all.type(relationship)];
            if (orientation == null) {
                return otherwise;
            }
            int same = links.between(all.source(relationship), all.target(relationship));
            int reversed = links.between(all.target(relationship), all.source(relationship));
            if (same == LinkIndex.NONE || reversed == LinkIndex.NONE) {
                return same == reversed ? otherwise : valueOfLink.applyAsDouble(Math.max(same, reversed));
            }
            return switch (orientation) {
                case SAME -> valueOfLink.applyAsDouble(same);
                case REVERSED -> valueOfLink.applyAsDouble(reversed);
                case EITHER -> Math.min(valueOfLink.applyAsDouble(same), valueOfLink.applyAsDouble(reversed));
            };
        }
    }

    /**
     * How far the pairs of one type are those of the links. The linked pairs are added first, so that the others need be
     * kept only until they are too many.
     */
    private static final class Overlap {
        private static final int BYTES_PER_UNLINKED = 4 * Long.BYTES;

        private final LinkIndex links;
        private final Job job;
        private final BitSet linked = new BitSet(0);
        private final LongSet unlinked = new LongOpenHashSet(0);
        private long linkedPairs;

        /** The relationships on linked pairs, and how many of them have a link along their arrow, and against it. */
        private long relationships;

        private long along;
        private long against;

        Overlap(LinkIndex links, Job job) {
            this.links = links;
            this.job = job;
        }

        void addIfLinked(int one, int other) {
            int same = links.between(one, other);
            int reversed = links.between(other, one);
            int pair = Math.max(same, reversed);
            if (pair != LinkIndex.NONE) {
                if (relationships++ == 0) {
                    job.reserve(2L * links.count() / Byte.SIZE);
                }
                along += same == LinkIndex.NONE ? 0 : 1;
                against += reversed == LinkIndex.NONE ? 0 : 1;
                linkedPairs += linked.get(pair) ? 0 : 1;
                linked.set(pair);
            }
        }

        void addIfUnlinked(int one, int other) {
            if (isMirror()
                    && Math.max(links.between(one, other), links.between(other, one)) == LinkIndex.NONE
                    && unlinked.add(LinkIndex.unordered(one, other))) {
                job.reserve(BYTES_PER_UNLINKED);
            }
        }

        boolean isMirror() {
            return linkedPairs > 0 && isNearlyAll(linkedPairs, linkedPairs + unlinked.size());
        }

        Orientation orientation() {
            if (!isNearlyAll(Math.max(along, against), relationships)) {
                return Orientation.EITHER;
            }
            return along >= against ? Orientation.SAME : Orientation.REVERSED;
        }

        private static boolean isNearlyAll(long part, long whole) {
            return 100 * part >= LEAST_PERCENT * whole;
        }
    }
}
