package linkpred.evaluate;

import it.unimi.dsi.fastutil.ints.Int2IntOpenCustomHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntHash;
import java.util.Arrays;
import linkpred.graph.Graph;
import linkpred.graph.SameLinks;
import linkpred.run.Job;

/**
 * Sources that are structurally equivalent (Lorrain and White, 1971) and have the same candidates, such as the leaves of
 * one hub. No formula can tell them apart, so one row stands for all of theirs. They are what makes a run of ties grow
 * with the square of the graph.
 */
final class EquivalentSources implements IntHash.Strategy {
    private static final int BYTES_PER_SOURCE = 8 * Integer.BYTES;
    /** The hash map reserves the key 0, and compares others with it. */
    private static final int KEY_OFFSET = 1;

    private final CandidateRows candidates;
    private final Graph graph;

    private EquivalentSources(RowReader reader) {
        this.candidates = reader.candidates();
        this.graph = reader.split().graph();
    }

    /** One source of each equivalence class, weighted by the size of the class. */
    static StratifiedSample among(int[] sources, RowReader reader, Job job) {
        job.reserveArray(sources.length, BYTES_PER_SOURCE);
        var sizes = new Int2IntOpenCustomHashMap(sources.length, new EquivalentSources(reader));
        for (int source : sources) {
            job.check();
            sizes.addTo(source + KEY_OFFSET, 1);
        }
        int[] keys = sizes.keySet().toIntArray();
        return new StratifiedSample(
                Arrays.stream(keys).map(key -> key - KEY_OFFSET).toArray(),
                Arrays.stream(keys).map(sizes::get).toArray(),
                true);
    }

    @Override
    public int hashCode(int key) {
        int node = key - KEY_OFFSET;
        return 31 * Long.hashCode(SameLinks.hash(graph, node)) + excluded(node).hashCode();
    }

    @Override
    public boolean equals(int key, int otherKey) {
        int node = key - KEY_OFFSET;
        int other = otherKey - KEY_OFFSET;
        return key == otherKey
                || (Math.min(node, other) >= 0
                        && candidates.group(node) == candidates.group(other)
                        && SameLinks.test(graph, node, other)
                        && excluded(node).equals(excluded(other)));
    }

    private IntArrayList excluded(int node) {
        IntArrayList excluded = new IntArrayList();
        graph.forEachExcluded(node, excluded::add);
        return excluded;
    }
}
