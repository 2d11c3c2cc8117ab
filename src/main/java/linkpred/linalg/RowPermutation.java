package linkpred.linalg;

import linkpred.graph.Adjacency;
import linkpred.run.Job;

/**
 * Places nodes in a vector by falling degree, so that the values that are read most share the processor's cache and
 * neighbouring rows are about equally long. The nodes are dealt out to blocks a slice at a time, which makes the blocks
 * about equally dear. A few more have a position than the graph has, for those that later commits add.
 */
final class RowPermutation {
    static final int BLOCKS = 8;

    private static final int SPARE_DIVISOR = 256;
    /** However the blocks are cut into runs, the dearest slices go to different ones. */
    private static final int[] DEALING_ORDER = {0, 4, 6, 2, 3, 5, 1, 7};

    private final int blockSize;
    private final int[] positions;
    private final int[] nodes;

    RowPermutation(Adjacency matrix, Job job) {
        int count = matrix.nodeCount();
        blockSize = ((count + count / SPARE_DIVISOR) / (BLOCKS * SlicedRows.LANES) + 1) * SlicedRows.LANES;
        positions = job.ints(size());
        nodes = job.ints(size());
        int[] ahead = countAbove(matrix);
        for (int node = 0; node < size(); node++) {
            positions[node] = ofRank(node < count ? ahead[matrix.degree(node)]++ : node);
            nodes[positions[node]] = node;
        }
    }

    /** For each degree, how many nodes have a higher one. */
    private static int[] countAbove(Adjacency matrix) {
        int highest = 0;
        for (int node = 0; node < matrix.nodeCount(); node++) {
            highest = Math.max(highest, matrix.degree(node));
        }
        int[] counts = new int[highest + 1];
        for (int node = 0; node < matrix.nodeCount(); node++) {
            counts[matrix.degree(node)]++;
        }
        for (int degree = 0, above = matrix.nodeCount(); degree <= highest; degree++) {
            above -= counts[degree];
            counts[degree] = above;
        }
        return counts;
    }

    private int ofRank(int rank) {
        int slice = rank / SlicedRows.LANES;
        return begin(DEALING_ORDER[slice % BLOCKS]) + slice / BLOCKS * SlicedRows.LANES + rank % SlicedRows.LANES;
    }

    int size() {
        return BLOCKS * blockSize;
    }

    /** The last position, which must stay without a node. */
    int vacant() {
        return size() - 1;
    }

    boolean hasRoomFor(int nodeCount) {
        return nodeCount <= vacant();
    }

    int begin(int block) {
        return block * blockSize;
    }

    int of(int node) {
        return positions[node];
    }

    /** The graph may not have this node yet. */
    int node(int position) {
        return nodes[position];
    }

    long bytes() {
        return 2L * Integer.BYTES * size();
    }
}
