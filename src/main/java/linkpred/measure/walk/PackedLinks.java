package linkpred.measure.walk;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import linkpred.graph.Adjacency;
import linkpred.graph.Derived;
import linkpred.graph.Graph;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * A copy of a graph's links that multiplies a vector more than twice as fast: its nodes have {@link Positions}, and its
 * rows lie in pages of {@link Slices}. Copying costs about five of the passes that it halves, so the first solve that
 * needs it repays it. After a commit, only the pages with a changed row are copied again.
 */
public final class PackedLinks {
    private static final int ROWS_PER_PAGE = 512;
    private static final int PAGES_PER_TASK = 8;
    /** The nodes are sorted anew once this fraction of the rows has changed. */
    private static final int RESORTING_DIVISOR = 16;

    /**
     * The pages that still hold for a graph, block by block, and how many rows have changed since the nodes were
     * sorted.
     */
    @SuppressWarnings("ArrayRecordComponent")
    private record Pages(Positions positions, @Nullable Slices[] slices, int changedRows) implements Derived.Lasting {
        static Pages none(Positions positions) {
            return new Pages(positions, new Slices[Positions.BLOCKS * perBlock(positions)], 0);
        }

        private static int perBlock(Positions positions) {
            return (positions.begin(1) - 1) / ROWS_PER_PAGE + 1;
        }

        int first(int block) {
            return block * perBlock(positions);
        }

        int begin(int page) {
            return positions.begin(page / first(1)) + page % first(1) * ROWS_PER_PAGE;
        }

        int holding(int position) {
            return first(position / positions.begin(1)) + position % positions.begin(1) / ROWS_PER_PAGE;
        }

        @Override
        public Derived.@Nullable Lasting after(Derived.Change change) {
            int changed = changedRows + change.rows().length;
            if (change.renumbers()
                    || !positions.hasRoomFor(change.nodeCount())
                    || changed > positions.size() / RESORTING_DIVISOR) {
                return null;
            }
            @Nullable Slices[] unchanged = slices.clone();
            for (int node : change.rows()) {
                unchanged[holding(positions.of(node))] = null;
            }
            return new Pages(positions, unchanged, changed);
        }

        @Override
        public long bytes() {
            return positions.bytes()
                    + Arrays.stream(slices)
                            .filter(Objects::nonNull)
                            .mapToLong(Slices::bytes)
                            .sum();
        }
    }

    private final Adjacency links;
    private final Positions positions;
    private final Pages pages;

    /** Of the graph's links along the arrows or against them. Kept with the graph. */
    public static PackedLinks of(Graph graph, Adjacency links, Job job) {
        boolean outward = links == graph.out();
        Pages pages =
                graph.derived().get(List.of(Pages.class, outward), job, step -> Pages.none(new Positions(links, step)));
        return graph.derived()
                .get(List.of(PackedLinks.class, outward), job, step -> new PackedLinks(links, pages, step));
    }

    private PackedLinks(Adjacency links, Pages pages, Job job) {
        this.links = links;
        this.positions = pages.positions();
        this.pages = pages;
        @Nullable Slices[] kept = pages.slices();
        @Nullable Slices[] all = kept.clone();
        int[] missing = IntStream.range(0, kept.length)
                .filter(page -> kept[page] == null)
                .toArray();

        job.parallel(missing.length, PAGES_PER_TASK, () -> (from, to) -> {
            for (int i = from; i < to; i++) {
                int page = missing[i];
                all[page] = new Slices(links, pages.positions(), pages.begin(page), pages.begin(page + 1), job);
            }
        });
        // Only now, as the pages of a call that was stopped would not count against the cache.
        System.arraycopy(all, 0, kept, 0, all.length);
    }

    /** The length of a vector. A few positions have no node, and their values must stay 0. */
    public int size() {
        return positions.size();
    }

    public int position(int node) {
        return positions.of(node);
    }

    /** Of a position that has one. */
    int node(int position) {
        return positions.node(position);
    }

    /** A value for each node, by position. */
    public double[] arrange(IntToDoubleFunction value, Job job) {
        double[] values = job.doubles(size());
        for (int node = 0; node < links.nodeCount(); node++) {
            values[positions.of(node)] = value.applyAsDouble(node);
        }
        return values;
    }

    /** A block's first position. It ends where the next begins. */
    public int begin(int block) {
        return positions.begin(block);
    }

    /** The links and rows of one product. */
    double passCost() {
        return (double) links.entryCount() + size();
    }

    /**
     * For each of a block's rows, sums the values at its neighbours, each times its link's weight. That is added to
     * what is {@code kept} of its old sum.
     *
     * @param original the values, or the vector that they were copied from. One of its numbers in each cache line is
     *     written again as it is, which takes the line back from the processors that copied it. Here the wait for that
     *     is hidden behind the sums; in the loop that next changes the vector, it would take longer than the loop.
     * @return the total of each row's own value times what was added
     */
    double multiply(int block, double[] values, double[] original, double kept, double[] sums) {
        double form = 0;
        for (int page = pages.first(block), end = pages.first(block + 1); page < end; page++) {
            form += Objects.requireNonNull(pages.slices()[page]).multiply(values, original, kept, sums);
        }
        return form;
    }
}
