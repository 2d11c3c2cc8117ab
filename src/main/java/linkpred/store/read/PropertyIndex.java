package linkpred.store.read;

import org.jspecify.annotations.Nullable;

/** What a caller knows of one node property. It is kept with a snapshot, and told what each patch has changed. */
public interface PropertyIndex {
    /**
     * The index for the patched snapshot. It must not read the store, and must leave this one as it is.
     *
     * @param changedNodes by their new numbers, rising: all that have joined or whose value may have changed
     * @param renumbered each old node's new number or {@code Nodes.ABSENT}, or null if all keep theirs
     */
    PropertyIndex after(int[] changedNodes, int @Nullable [] renumbered, int nodeCount);

    long bytes();
}
