package linkpred.graph;

import java.util.Arrays;
import java.util.List;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * Each node's relationships, in either direction. They are a CSR index into the list that a scan read, under an overlay
 * of the rows that patches have replaced since. So a commit costs the rows that it touches, and the list is written anew
 * only when the overlay has grown to half its size.
 */
public final class RelationshipRows {
    private static final int BYTES_PER_ROW = 128;
    private static final int LEAST_OVERLAY_BYTES = 1 << 16;

    /** Takes one of a node's relationships: the node at its other end, and its place in some list. */
    @FunctionalInterface
    public interface Visitor {
        void visit(int other, boolean outgoing, Relationships list, int relationship);
    }

    /** The relationships of node u are those at {@code incident[begins[u]]} up to that of u + 1, by the list's numbers. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Index(Relationships list, int[] begins, int[] incident) {
        int nodeCount() {
            return begins.length - 1;
        }
    }

    /** Between the numbers of the index and those of today's graph. Either may be {@link Nodes#ABSENT}. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Numbering(int[] todayOf, int[] indexedOf) {}

    private final Index index;
    private final @Nullable Numbering numbering;
    private final PagedArray<Relationships> overlay;
    private final long overlayBytes;
    private final int nodeCount;
    private final List<Role> roles;
    /** By the type's place among the roles. */
    final int[] countOfType;

    private RelationshipRows(
            Index index,
            @Nullable Numbering numbering,
            PagedArray<Relationships> overlay,
            long overlayBytes,
            int nodeCount,
            List<Role> roles,
            int[] countOfType) {
        this.index = index;
        this.numbering = numbering;
        this.overlay = overlay;
        this.overlayBytes = overlayBytes;
        this.nodeCount = nodeCount;
        this.roles = roles;
        this.countOfType = countOfType;
    }

    static RelationshipRows of(Relationships list, int nodeCount, Job job) {
        int[] begins = job.ints(nodeCount + 1L);
        int[] incident = job.ints(2L * list.size());
        for (int r = 0; r < list.size(); r++) {
            begins[list.source(r)]++;
            begins[list.target(r)]++;
        }
        for (int node = 1; node <= nodeCount; node++) {
            begins[node] += begins[node - 1];
        }
        for (int r = list.size() - 1; r >= 0; r--) {
            job.checkAt(r);
            incident[--begins[list.source(r)]] = r;
            incident[--begins[list.target(r)]] = r;
        }
        return new RelationshipRows(
                new Index(list, begins, incident),
                null,
                new PagedArray<>(nodeCount),
                0,
                nodeCount,
                list.roles(),
                list.countOfType());
    }

    public void forEach(int node, Visitor visitor) {
        Relationships row = overlay.get(node);
        if (row != null) {
            for (int r = 0; r < row.size(); r++) {
                boolean outgoing = row.source(r) == node;
                visitor.visit(outgoing ? row.target(r) : row.source(r), outgoing, row, r);
            }
            return;
        }
        int indexed = indexed(node);
        if (indexed == Nodes.ABSENT) {
            return;
        }
        Relationships list = index.list;
        for (int at = index.begins[indexed]; at < index.begins[indexed + 1]; at++) {
            int r = index.incident[at];
            boolean outgoing = list.source(r) == indexed;
            int other = today(outgoing ? list.target(r) : list.source(r));
            if (other != Nodes.ABSENT) {
                visitor.visit(other, outgoing, list, r);
            }
        }
    }

    private int indexed(int node) {
        if (numbering == null) {
            return node < index.nodeCount() ? node : Nodes.ABSENT;
        }
        return node < numbering.indexedOf.length ? numbering.indexedOf[node] : Nodes.ABSENT;
    }

    private int today(int indexed) {
        return numbering == null ? indexed : numbering.todayOf[indexed];
    }

    private int count() {
        return Arrays.stream(countOfType).sum();
    }

    List<Role> roles() {
        return roles;
    }

    boolean weighted() {
        return index.list.weighted();
    }

    boolean timed() {
        return index.list.timed();
    }

    /** Without the nodes that have gone, and with new numbers for the others. */
    RelationshipRows renumbered(int[] newOfOld, int newCount, Job job) {
        int[] counts = countOfType.clone();
        for (int old = 0; old < nodeCount; old++) {
            if (newOfOld[old] == Nodes.ABSENT) {
                forEach(
                        old,
                        (other, outgoing, list, r) ->
                                counts[list.type(r)] -= outgoing || newOfOld[other] != Nodes.ABSENT ? 1 : 0);
            }
        }
        Numbering next = new Numbering(job.ints(index.nodeCount()), job.ints(newCount));
        Arrays.fill(next.indexedOf, Nodes.ABSENT);
        for (int indexed = 0; indexed < index.nodeCount(); indexed++) {
            int node = today(indexed) == Nodes.ABSENT ? Nodes.ABSENT : newOfOld[today(indexed)];
            next.todayOf[indexed] = node;
            if (node != Nodes.ABSENT) {
                next.indexedOf[node] = indexed;
            }
        }
        PagedArray<Relationships> moved =
                overlay.renumbered(newOfOld, newCount, row -> row.renumbered(old -> newOfOld[old], job));
        return new RelationshipRows(index, next, moved, overlayBytes, newCount, roles, counts);
    }

    /** Tells whether all that lies between two nodes is replaced. */
    @FunctionalInterface
    interface Replaced {
        boolean test(int one, int other);
    }

    /**
     * With other relationships between some pairs.
     *
     * @param touched the ends of those pairs, and all new nodes
     */
    RelationshipRows with(int[] touched, Replaced replaced, Relationships fresh, int newCount, Job job) {
        int[] counts = Arrays.copyOf(countOfType, fresh.roles().size());
        Relationships[] rows = new Relationships[touched.length];
        long bytes = overlayBytes;
        for (int i = 0; i < touched.length; i++) {
            int node = touched[i];
            Relationships row = fresh.empty();
            rows[i] = row;
            if (node < nodeCount) {
                job.checkAt(i);
                bytes -= bytes(overlay.get(node));
                forEach(node, (other, outgoing, list, r) -> {
                    if (!replaced.test(node, other)) {
                        row.add(outgoing ? node : other, outgoing ? other : node, list, r, job);
                    } else if (outgoing) {
                        counts[list.type(r)]--;
                    }
                });
            }
        }
        for (int r = 0; r < fresh.size(); r++) {
            counts[fresh.type(r)]++;
            rows[Arrays.binarySearch(touched, fresh.source(r))].add(fresh.source(r), fresh.target(r), fresh, r, job);
            rows[Arrays.binarySearch(touched, fresh.target(r))].add(fresh.source(r), fresh.target(r), fresh, r, job);
        }
        PagedArray<Relationships> next = overlay.without(touched, newCount);
        for (int i = 0; i < touched.length; i++) {
            next.set(touched[i], rows[i]);
            bytes += bytes(rows[i]);
        }
        return new RelationshipRows(index, numbering, next, bytes, newCount, fresh.roles(), counts);
    }

    private static long bytes(@Nullable Relationships row) {
        return row == null ? 0 : BYTES_PER_ROW + row.bytes();
    }

    /** Whether the overlay, or what is dead in the index, has grown so large that a new list is due. */
    boolean isWasteful() {
        return overlayBytes > LEAST_OVERLAY_BYTES + index.list.bytes() / 2 || count() < index.list.size() / 2;
    }

    Relationships toList() {
        Relationships all = new Relationships(roles, weighted(), timed(), count());
        for (int node = 0; node < nodeCount; node++) {
            int source = node;
            forEach(node, (other, outgoing, list, r) -> {
                if (outgoing) {
                    all.append(source, other, list.type(r), list.weight(r), list.time(r));
                }
            });
        }
        return all;
    }

    boolean indexes(Relationships list) {
        return index.list == list;
    }

    long bytes() {
        long numbers = numbering == null ? 0 : (long) numbering.todayOf.length + numbering.indexedOf.length;
        return index.list.bytes()
                + overlayBytes
                + Integer.BYTES * (numbers + index.begins.length + index.incident.length + nodeCount);
    }
}
