package linkpred.store.read;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.HashSet;
import java.util.Set;

/**
 * Where the store may differ from a snapshot. It says where and not how: those places are read again, which is right
 * however often and in whatever order the changes were noted, and whether or not the snapshot already had them.
 */
public final class DirtySet {
    /** About what reading one place again costs. */
    public static final int NANOS_EACH = 3000;

    /** Pairs whose relationships changed. */
    public final Set<NodePair> pairs = new HashSet<>();
    /** Nodes that were created or deleted, or whose labels or watched properties changed. */
    public final LongSet nodes = new LongOpenHashSet();

    public int size() {
        return pairs.size() + nodes.size();
    }

    public void addAll(DirtySet other) {
        pairs.addAll(other.pairs);
        nodes.addAll(other.nodes);
    }
}
