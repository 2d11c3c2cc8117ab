package linkpred.graph;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import linkpred.run.Job;

/**
 * Relationships one by one, as the store has them, before they are merged into links: what a graph is built from, and
 * what evaluation and training split. Self-loops are left out. It is filled once, and then only read.
 */
public final class Relationships {
    /** The time of a relationship that has always been there. */
    public static final double UNDATED = Double.NEGATIVE_INFINITY;

    private static final int LEAST_CAPACITY = 16;

    private final List<Role> roles;
    private final boolean weighted;
    private final boolean timed;
    private int size;
    private long[] ends = {};
    private int[] types = {};
    private double[] weights = {};
    private double[] times = {};

    /** A type is a position in {@code roles}. */
    public Relationships(List<Role> roles, boolean weighted, boolean timed) {
        this.roles = roles;
        this.weighted = weighted;
        this.timed = timed;
    }

    /** With room for so many, which no job is charged for. */
    Relationships(List<Role> roles, boolean weighted, boolean timed, int capacity) {
        this(roles, weighted, timed);
        resize(capacity);
    }

    /** A list of the same kind with nothing in it. */
    Relationships empty() {
        return new Relationships(roles, weighted, timed);
    }

    public void add(int source, int target, int type, double weight, double time, Job job) {
        if (size == ends.length) {
            makeRoom(Math.max(LEAST_CAPACITY, size + (long) size / 2), job);
        }
        append(source, target, type, weight, time);
    }

    void append(int source, int target, int type, double weight, double time) {
        ends[size] = Pairs.pack(source, target);
        types[size] = type;
        if (weighted) {
            weights[size] = weight;
        }
        if (timed) {
            times[size] = time;
        }
        size++;
    }

    /** Adds one of another list's relationships, between these ends. */
    public void add(int source, int target, Relationships other, int relationship, Job job) {
        add(source, target, other.types[relationship], other.weight(relationship), other.time(relationship), job);
    }

    public void makeRoom(long capacity, Job job) {
        if (capacity > ends.length) {
            long before = bytes();
            resize(job.reserveArray(capacity, bytesEach()));
            job.release(before);
        }
    }

    private void resize(int length) {
        ends = Arrays.copyOf(ends, length);
        types = Arrays.copyOf(types, length);
        weights = Arrays.copyOf(weights, weighted ? length : 0);
        times = Arrays.copyOf(times, timed ? length : 0);
    }

    /** The relationships that pass, in the same order. */
    public Relationships filter(IntPredicate keeps, Job job) {
        Relationships kept = empty();
        kept.makeRoom(size, job);
        for (int relationship = 0; relationship < size; relationship++) {
            job.checkAt(relationship);
            if (keeps.test(relationship)) {
                kept.add(source(relationship), target(relationship), this, relationship, job);
            }
        }
        return kept;
    }

    /** The same relationships with other numbers for their ends, less those with an end that is {@link Nodes#ABSENT}. */
    public Relationships renumbered(IntUnaryOperator number, Job job) {
        Relationships copy = empty();
        copy.makeRoom(size, job);
        for (int r = 0; r < size; r++) {
            int source = number.applyAsInt(source(r));
            int target = number.applyAsInt(target(r));
            if (source != Nodes.ABSENT && target != Nodes.ABSENT) {
                copy.append(source, target, types[r], weight(r), time(r));
            }
        }
        return copy;
    }

    public void addAll(Relationships other, Job job) {
        makeRoom((long) size + other.size, job);
        System.arraycopy(other.ends, 0, ends, size, other.size);
        System.arraycopy(other.types, 0, types, size, other.size);
        if (weighted) {
            System.arraycopy(other.weights, 0, weights, size, other.size);
        }
        if (timed) {
            System.arraycopy(other.times, 0, times, size, other.size);
        }
        size += other.size;
    }

    int[] countOfType() {
        int[] counts = new int[roles.size()];
        for (int r = 0; r < size; r++) {
            counts[types[r]]++;
        }
        return counts;
    }

    public int size() {
        return size;
    }

    public int source(int relationship) {
        return Pairs.sourceOf(ends[relationship]);
    }

    public int target(int relationship) {
        return Pairs.targetOf(ends[relationship]);
    }

    public int type(int relationship) {
        return types[relationship];
    }

    public Role role(int relationship) {
        return roles.get(types[relationship]);
    }

    /** 1 without weights. It may be 0. */
    public double weight(int relationship) {
        return weighted ? weights[relationship] : 1;
    }

    /** The number that the store holds, a date's seconds since 1970, or {@link #UNDATED}. */
    public double time(int relationship) {
        return timed ? times[relationship] : UNDATED;
    }

    /** The role of each type that the database has, also of those that do not {@link Role#matters() matter}. */
    public List<Role> roles() {
        return roles;
    }

    public boolean weighted() {
        return weighted;
    }

    public boolean timed() {
        return timed;
    }

    public long bytes() {
        return (long) ends.length * bytesEach();
    }

    private int bytesEach() {
        return Long.BYTES + Integer.BYTES + (weighted ? Double.BYTES : 0) + (timed ? Double.BYTES : 0);
    }
}
