package linkpred.graph;

import java.util.Arrays;

/** Steps through the targets that two rows share, in rising order. A short row against a long one costs the short one. */
public final class Overlap {
    /** From this ratio of lengths on, a search in the longer row beats a merge. */
    private static final int LOPSIDED = 16;

    private final int[] lefts;
    private final int[] rights;
    private final int leftEnd;
    private final int rightEnd;
    private final boolean searchLeft;
    private final boolean searchRight;
    private int left;
    private int right;

    public Overlap(Adjacency leftRows, int leftNode, Adjacency rightRows, int rightNode) {
        lefts = leftRows.targets();
        rights = rightRows.targets();
        left = leftRows.begin(leftNode) - 1;
        right = rightRows.begin(rightNode) - 1;
        leftEnd = leftRows.end(leftNode);
        rightEnd = rightRows.end(rightNode);
        searchLeft = (leftEnd - left) / LOPSIDED > rightEnd - right;
        searchRight = (rightEnd - right) / LOPSIDED > leftEnd - left;
    }

    public static int size(Adjacency leftRows, int leftNode, Adjacency rightRows, int rightNode) {
        int size = 0;
        for (Overlap overlap = new Overlap(leftRows, leftNode, rightRows, rightNode); overlap.next(); ) {
            size++;
        }
        return size;
    }

    public boolean next() {
        int i = left + 1;
        int j = right + 1;
        while (i < leftEnd && j < rightEnd) {
            int difference = lefts[i] - rights[j];
            if (difference == 0) {
                left = i;
                right = j;
                return true;
            }
            if (searchLeft && difference < 0) {
                i = firstFrom(lefts, i, leftEnd, rights[j]);
            } else if (searchRight && difference > 0) {
                j = firstFrom(rights, j, rightEnd, lefts[i]);
            } else {
                // Which row advances is unpredictable, so the sign bit does it without a branch.
                i += difference >>> 31;
                j += -difference >>> 31;
            }
        }
        return false;
    }

    /** The position of the first of some rising values that is at least {@code least}, or {@code to}. */
    public static int firstFrom(int[] rising, int from, int to, int least) {
        int found = Arrays.binarySearch(rising, from, to, least);
        return found < 0 ? ~found : found;
    }

    public int shared() {
        return lefts[left];
    }

    public int leftEntry() {
        return left;
    }

    public int rightEntry() {
        return right;
    }
}
