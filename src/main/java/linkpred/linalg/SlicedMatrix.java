package linkpred.linalg;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import linkpred.graph.Adjacency;
import linkpred.graph.Change;
import linkpred.graph.Derived;
import linkpred.graph.Graph;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * A copy of a CSR matrix that multiplies a vector more than twice as fast: its nodes have positions in a {@link
 * RowPermutation}, and its rows lie in pages of {@link SlicedRows}. Copying costs about five of the products that it
 * halves, so the first solve that needs it repays it. After a commit, only the pages with a changed row are copied
 * again.
 */
public final class SlicedMatrix {
    private static final int ROWS_PER_PAGE = 512;
    private static final int PAGES_PER_TASK = 8;
    /** The nodes are sorted anew once this fraction of the rows has changed. */
    private static final int RESORTING_DIVISOR = 16;

    /**
     * The pages that still hold for a graph, block by block, and how many rows have changed since the nodes were
     * sorted.
     */
    @SuppressWarnings("ArrayRecordComponent")
    private record Pages(
            RowPermutation permutation, @Nullable SlicedRows[] slices, int changedRows) implements Derived.Lasting {
        static Pages none(RowPermutation permutation) {
            return new Pages(permutation, new SlicedRows[RowPermutation.BLOCKS * perBlock(permutation)], 0);
        }

        private static int perBlock(RowPermutation permutation) {
            return Math.ceilDiv(permutation.begin(1), ROWS_PER_PAGE);
        }

        int first(int block) {
            return block * perBlock(permutation);
        }

        int begin(int page) {
            return permutation.begin(page / first(1)) + page % first(1) * ROWS_PER_PAGE;
        }

        int holding(int position) {
            return first(position / permutation.begin(1)) + position % permutation.begin(1) / ROWS_PER_PAGE;
        }

        @Override
        public Derived.@Nullable Lasting after(Change change) {
            int changed = changedRows + change.rows().length;
            if (change.renumbers()
                    || !permutation.hasRoomFor(change.nodeCount())
                    || changed > permutation.size() / RESORTING_DIVISOR) {
                return null;
            }
            @Nullable SlicedRows[] unchanged = slices.clone();
            for (int node : change.rows()) {
                unchanged[holding(permutation.of(node))] = null;
            }
            return new Pages(permutation, unchanged, changed);
        }

        @Override
        public long bytes() {
            return permutation.bytes()
                    + Arrays.stream(slices)
                            .filter(Objects::nonNull)
                            .mapToLong(SlicedRows::bytes)
                            .sum();
        }
    }

    private final Adjacency csr;
    private final RowPermutation permutation;
    private final Pages pages;

    /** Of the graph's matrix or its transpose. Kept with the graph. */
    public static SlicedMatrix of(Graph graph, Adjacency csr, Job job) {
        boolean outward = csr == graph.out();
        Pages pages = graph.derived()
                .get(List.of(Pages.class, outward), job, step -> Pages.none(new RowPermutation(csr, step)));
        return graph.derived()
                .get(List.of(SlicedMatrix.class, outward), job, step -> new SlicedMatrix(csr, pages, step));
    }

    private SlicedMatrix(Adjacency csr, Pages pages, Job job) {
        this.csr = csr;
        this.permutation = pages.permutation();
        this.pages = pages;
        @Nullable SlicedRows[] kept = pages.slices();
        @Nullable SlicedRows[] all = kept.clone();
        int[] missing = IntStream.range(0, kept.length)
                .filter(page -> kept[page] == null)
                .toArray();

        job.parallel(missing.length, PAGES_PER_TASK, () -> (from, to) -> {
            for (int i = from; i < to; i++) {
                int page = missing[i];
                all[page] = new SlicedRows(csr, pages.permutation(), pages.begin(page), pages.begin(page + 1), job);
            }
        });
        // Only now, as the pages of a call that was stopped would not count against the cache.
        System.arraycopy(all, 0, kept, 0, all.length);
    }

    /** The length of a vector. A few positions have no node, and their values must stay 0. */
    public int size() {
        return permutation.size();
    }

    public int position(int node) {
        return permutation.of(node);
    }

    /** Of a position that has one. */
    int node(int position) {
        return permutation.node(position);
    }

    /** A value for each node, by position. */
    public double[] permute(IntToDoubleFunction value, Job job) {
        double[] values = job.doubles(size());
        for (int node = 0; node < csr.nodeCount(); node++) {
            values[permutation.of(node)] = value.applyAsDouble(node);
        }
        return values;
    }

    /** A block's first position. It ends where the next begins. */
    public int begin(int block) {
        return permutation.begin(block);
    }

    /** The entries and rows of one product. */
    double productCost() {
        return (double) csr.entryCount() + size();
    }

    /**
     * Sets sums to beta × sums + A × values, in a block's rows.
     *
     * @param original the values, or the vector that they were copied from. One of its numbers in each cache line is
     *     written again as it is, which takes the line back from the processors that copied it. Here the wait for that
     *     is hidden behind the sums; in the loop that next changes the vector, it would take longer than the loop.
     * @return the block's part of the quadratic form valuesᵀ A values
     */
    double multiply(int block, double[] values, double[] original, double beta, double[] sums) {
        double quadraticForm = 0;
        for (int page = pages.first(block), end = pages.first(block + 1); page < end; page++) {
            quadraticForm += Objects.requireNonNull(pages.slices()[page]).multiply(values, original, beta, sums);
        }
        return quadraticForm;
    }
}
