package linkpred.measure.hitting;

import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import linkpred.graph.Adjacency;
import linkpred.run.Job;

/**
 * Small parts of a graph whose only way out leads through one target. Its hitting times from there need nothing of the
 * rest. They are the shortest of all, and a sparse graph has thousands that tie.
 */
final class PendantComponents {
    private static final int MOST_NODES = 64;

    private final Adjacency links;
    private final int target;
    private final Int2DoubleMap steps = new Int2DoubleOpenHashMap(0);

    PendantComponents(Adjacency links, int target) {
        this.links = links;
        this.target = target;
    }

    /** Whether the source lies in a pendant component. If so, the {@link #steps} now hold all of that component. */
    boolean solve(int source, Job job) {
        if (steps.containsKey(source)) {
            return true;
        }
        IntArrayList nodes = IntArrayList.of(source);
        Int2IntMap numbers = new Int2IntOpenHashMap();
        numbers.put(target, AbsorbingChain.ABSORBING);
        numbers.put(source, 0);
        for (int i = 0; i < nodes.size(); i++) {
            for (int entry = links.begin(nodes.getInt(i)); entry < links.end(nodes.getInt(i)); entry++) {
                if (!numbers.containsKey(links.target(entry))) {
                    if (nodes.size() == MOST_NODES) {
                        return false;
                    }
                    numbers.put(links.target(entry), nodes.size());
                    nodes.add(links.target(entry));
                }
            }
        }
        try (Job step = job.step()) {
            double[] found = new AbsorbingChain(links, nodes.toIntArray(), numbers, step).steps();
            for (int i = 0; i < found.length; i++) {
                steps.put(nodes.getInt(i), found[i]);
            }
        }
        return true;
    }

    /** The hitting time from each node of the components that were solved. */
    Int2DoubleMap steps() {
        return steps;
    }
}
