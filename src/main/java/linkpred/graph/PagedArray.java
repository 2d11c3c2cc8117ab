package linkpred.graph;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An object for some of a graph's nodes, in pages that are copied on write. The array for a patched graph shares every
 * page without a changed node with the array before it. So whatever any thread later puts into a shared page is right
 * for all the graphs that share it, and a change costs a page for each node and a word for each page.
 */
public final class PagedArray<T> {
    private static final int PAGE_BITS = 7;
    private static final int PAGE_SIZE = 1 << PAGE_BITS;
    private static final VarHandle PAGE = MethodHandles.arrayElementVarHandle(Object[][].class);

    private final Object[][] pages;

    public PagedArray(int nodeCount) {
        this(new Object[Math.ceilDiv(nodeCount, PAGE_SIZE)][]);
    }

    private PagedArray(Object[][] pages) {
        this.pages = pages;
    }

    @SuppressWarnings("unchecked") // Only set() writes.
    public @Nullable T get(int node) {
        Object[] page = pages[node >> PAGE_BITS];
        Object item = page == null ? null : page[node & (PAGE_SIZE - 1)];
        // Fences, and not handles for the items: those are slow until the last compiler has seen them.
        VarHandle.acquireFence();
        return (T) item;
    }

    public void set(int node, T item) {
        if (pages[node >> PAGE_BITS] == null) {
            PAGE.compareAndSet(pages, node >> PAGE_BITS, (Object[]) null, new Object[PAGE_SIZE]);
        }
        VarHandle.releaseFence();
        pages[node >> PAGE_BITS][node & (PAGE_SIZE - 1)] = item;
    }

    /** A copy for so many nodes, in which these, and all that are new, must be listed and have nothing. */
    @SuppressWarnings("ReferenceEquality") // A page is copied only while it is still the shared one.
    public PagedArray<T> without(int[] nodes, int nodeCount) {
        Object[][] copy = Arrays.copyOf(pages, Math.ceilDiv(nodeCount, PAGE_SIZE));
        VarHandle.acquireFence();
        for (int node : nodes) {
            int at = node >> PAGE_BITS;
            if (copy[at] != null) {
                copy[at] = at < pages.length && copy[at] == pages[at] ? copy[at].clone() : copy[at];
                copy[at][node & (PAGE_SIZE - 1)] = null;
            }
        }
        return new PagedArray<>(copy);
    }

    /** A copy that shares no page, in which each item has moved to its node's new number, or gone with the node. */
    public PagedArray<T> renumbered(int[] newOfOld, int nodeCount, UnaryOperator<T> moved) {
        PagedArray<T> copy = new PagedArray<>(nodeCount);
        for (int old = 0; old < newOfOld.length; old++) {
            T item = get(old);
            if (item != null && newOfOld[old] != Nodes.ABSENT) {
                copy.set(newOfOld[old], moved.apply(item));
            }
        }
        return copy;
    }

    /** The same items for a patched graph, less those of these nodes. */
    public PagedArray<T> after(Change change, int[] nodes) {
        int[] renumbered = change.renumbered();
        return (renumbered == null ? this : renumbered(renumbered, change.nodeCount(), UnaryOperator.identity()))
                .without(nodes, change.nodeCount());
    }
}
