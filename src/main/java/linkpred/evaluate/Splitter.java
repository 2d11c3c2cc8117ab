package linkpred.evaluate;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.BitSet;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import linkpred.graph.Adjacency;
import linkpred.graph.AdjacencyBuilder;
import linkpred.graph.History;
import linkpred.graph.Pairs;
import linkpred.graph.Relationships;
import linkpred.rank.Candidates;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * Makes the splits of one history. The visible graph is built anew from the visible relationships, so no degree,
 * eigenvalue or cached value of the whole graph can reach a score. The job that a method takes holds the split's memory.
 * A split may have no positives. Every split treats {@link Mirrors} alike, so evaluation and training agree on them.
 */
public final class Splitter {
    public static final int TENTHS = 10;

    private final History history;
    private final Candidates question;
    private final Mirrors mirrors;
    private final Job holder;
    private @Nullable LinkIndex all;

    /** @param question its sources, targets, least degree and type constraints carry over to each visible graph */
    public Splitter(History history, Candidates question, Job job) {
        this.question = question;
        this.holder = job;
        if (Mirrors.arePossible(history)) {
            all = new LinkIndex(history, _ -> true, job);
            mirrors = Mirrors.of(history, all, job);
            this.history = mirrors.dated(history, all, job);
        } else {
            mirrors = Mirrors.NONE;
            this.history = history;
        }
    }

    private Splitter(History history, Splitter whole, Job job) {
        this.history = history;
        this.question = whole.question;
        this.mirrors = whole.mirrors;
        this.holder = job;
    }

    /** With nothing hidden, and the mirrors dated as they are in every split. */
    public History history() {
        return history;
    }

    public Mirrors mirrors() {
        return mirrors;
    }

    /** The history up to and including a time, which lacks the mirrors of later links too. */
    public History upTo(double asOf, Job job) {
        return history.keeping(r -> history.relationships().time(r) <= asOf, job);
    }

    /** Splits the history {@link #upTo} a time. */
    Splitter asOf(double asOf, Job job) {
        return new Splitter(upTo(asOf, job), this, job);
    }

    /** A split at a given time does without them. */
    private synchronized LinkIndex links() {
        all = all == null ? new LinkIndex(history, _ -> true, holder) : all;
        return all;
    }

    /** All the links if they are numbered already, and otherwise only those of the relationships that pass. */
    private synchronized LinkIndex linksIncluding(IntPredicate passes, Job job) {
        return all == null ? new LinkIndex(history, passes, job) : all;
    }

    boolean hasLinks() {
        Relationships relationships = history.relationships();
        return IntStream.range(0, relationships.size())
                .anyMatch(r -> relationships.role(r).predicted());
    }

    /** How many links of the types to predict there are. */
    public int linkCount() {
        return links().count();
    }

    /** When each dated link of the types to predict first appeared, earliest first. */
    public double[] linkTimes(Job job) {
        double[] times = links().times(job);
        Arrays.sort(times);
        return Arrays.stream(times)
                .filter(time -> time != Relationships.UNDATED)
                .toArray();
    }

    /**
     * The time by which 85% of the dated links had appeared, or the last earlier one that leaves a positive up to
     * {@code until}. Empty if none does.
     */
    OptionalDouble defaultCutoff(double until, Job job) {
        try (Job scratch = job.step()) {
            return new DefaultCutoff(history, question, links(), scratch).before(until, linkTimes(scratch));
        }
    }

    /** Sees all up to {@code asOf}, and hides the links that first appear after it, up to and including {@code until}. */
    public Split byTime(double asOf, double until, Job job) {
        try (Job scratch = job.step()) {
            LinkIndex links = linksIncluding(r -> history.relationships().time(r) > asOf, scratch);
            double[] times = links.times(scratch);
            Pairs hidden = links.ends(link -> times[link] > asOf && times[link] <= until, scratch);
            return split(upTo(asOf, job), hidden, null, job);
        }
    }

    /** Hides a share of the links at random, and at least one. */
    public Split holdout(double share, long seed, Job job) {
        return shuffled(0, Math.min(linkCount(), Math.max(1, Math.round(share * linkCount()))), seed, job);
    }

    /** Hides one of ten disjoint parts, numbered from 0, that together hold every link. */
    public Split tenth(int index, long seed, Job job) {
        return shuffled((long) linkCount() * index / TENTHS, linkCount() * (index + 1L) / TENTHS, seed, job);
    }

    private Split shuffled(long from, long to, long seed, Job job) {
        try (Job scratch = job.step()) {
            int[] order = scratch.ints(linkCount());
            Arrays.setAll(order, link -> link);
            IntArrays.shuffle(order, new Random(seed));
            BitSet hidden = new BitSet(linkCount());
            Arrays.stream(order, (int) from, (int) to).forEach(hidden::set);
            return split(without(hidden, job), links().ends(hidden::get, scratch), null, job);
        }
    }

    /**
     * Hides those of the positives that are links. With negatives, the two lists are the candidates, repeats and known
     * pairs included, as far as their ends fit the question.
     */
    public Split fixed(Pairs positives, @Nullable Pairs negatives, Job job) {
        Pairs hidden = negatives == null ? distinct(positives, job) : positives;
        return split(without(linksAmong(positives), job), hidden, negatives, job);
    }

    private Pairs distinct(Pairs pairs, Job job) {
        Pairs distinct = new Pairs(job.reserveArray(pairs.size(), Pairs.BYTES_EACH + Long.BYTES));
        long[] packed = IntStream.range(0, pairs.size())
                .mapToLong(pair -> history.graph().directed()
                        ? Pairs.pack(pairs.source(pair), pairs.target(pair))
                        : LinkIndex.unordered(pairs.source(pair), pairs.target(pair)))
                .sorted()
                .toArray();
        for (int i = 0; i < packed.length; i++) {
            if (i == 0 || packed[i] != packed[i - 1]) {
                distinct.add(Pairs.sourceOf(packed[i]), Pairs.targetOf(packed[i]));
            }
        }
        return distinct;
    }

    /** Whether any of these pairs is a link of a type to predict. */
    boolean linksAny(Pairs pairs) {
        return !linksAmong(pairs).isEmpty();
    }

    private BitSet linksAmong(Pairs pairs) {
        BitSet among = new BitSet();
        IntStream.range(0, pairs.size())
                .map(pair -> links().between(pairs.source(pair), pairs.target(pair)))
                .filter(link -> link != LinkIndex.NONE)
                .forEach(among::set);
        return among;
    }

    private History without(BitSet hidden, Job job) {
        LinkIndex links = links();
        IntPredicate mirrorsHidden = mirrors.hiddenWith(hidden, history.relationships(), links);
        return history.keeping(
                r -> !(links.of(r) == LinkIndex.NONE ? mirrorsHidden.test(r) : hidden.get(links.of(r))), job);
    }

    private Split split(History visible, Pairs hidden, @Nullable Pairs listed, Job job) {
        Candidates candidates = question.on(visible.graph());
        Pairs positives = allowed(hidden, candidates, listed != null, job);
        Pairs negatives = listed == null ? null : allowed(listed, candidates, true, job);
        return new Split(
                visible,
                candidates,
                positives,
                bySource(positives, candidates, job),
                negatives,
                negatives == null ? count(candidates, job) : (long) positives.size() + negatives.size(),
                hidden.size() - positives.size());
    }

    private static Pairs allowed(Pairs pairs, Candidates candidates, boolean excludedToo, Job job) {
        Pairs allowed = new Pairs(job.reserveArray(pairs.size(), Pairs.BYTES_EACH));
        for (int pair = 0; pair < pairs.size(); pair++) {
            int one = pairs.source(pair);
            int other = pairs.target(pair);
            if (!excludedToo && candidates.graph().isExcluded(one, other)) {
                continue;
            }
            if (fits(one, other, candidates)) {
                allowed.add(one, other);
            } else if (!candidates.graph().directed() && fits(other, one, candidates)) {
                allowed.add(other, one);
            }
        }
        return allowed;
    }

    private static boolean fits(int from, int to, Candidates candidates) {
        return candidates.isSource(from)
                && candidates.isTarget(to)
                && candidates.constraints().allows(from, to);
    }

    private static Adjacency bySource(Pairs pairs, Candidates candidates, Job job) {
        AdjacencyBuilder.Entries orders = sink -> {
            for (int pair = 0; pair < pairs.size(); pair++) {
                sink.add(pairs.source(pair), pairs.target(pair), 1);
                if (candidates.allowsSwapped(pairs.source(pair), pairs.target(pair))) {
                    sink.add(pairs.target(pair), pairs.source(pair), 1);
                }
            }
        };
        return AdjacencyBuilder.build(candidates.graph().nodeCount(), false, orders, job);
    }

    private static long count(Candidates candidates, Job job) {
        try (Job scratch = job.step()) {
            return new CandidateRows(candidates, scratch).count(scratch);
        }
    }
}
