package linkpred.feature;

import java.util.List;
import java.util.function.Function;
import linkpred.feature.cache.LiveIndex;
import linkpred.feature.cache.NodeCache;
import linkpred.feature.cache.SortedIndex;
import linkpred.graph.Change;
import linkpred.graph.Derived;
import linkpred.graph.Graph;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/** All that features keep with a graph, for every model and call on it. A commit carries it to the next graph. */
final class FeatureCache implements Derived.Lasting {
    /** What holds for as long as the rounded clock does. Without time, that is for ever. */
    record Epoch(@Nullable RoundedClock clock, NodeCache nodes, LiveIndex popularity) {
        Epoch(@Nullable RoundedClock clock, Graph graph) {
            this(clock, new NodeCache(graph), new LiveIndex(graph.nodeCount()));
        }
    }

    private final Graph graph;
    private final LiveIndex linkTimes;
    private volatile Epoch epoch;
    /** Whether the epoch is known to be this graph's, and not only that of the graph before it. */
    private volatile boolean checked;

    private FeatureCache(Graph graph, LiveIndex linkTimes, Epoch epoch) {
        this.graph = graph;
        this.linkTimes = linkTimes;
        this.epoch = epoch;
    }

    static FeatureCache of(FeatureInput input, Job job) {
        Graph graph = input.history().graph();
        return graph.derived()
                .get(
                        List.of(FeatureCache.class, input.mirrors()),
                        job,
                        _ -> new FeatureCache(graph, new LiveIndex(graph.nodeCount()), new Epoch(null, graph)));
    }

    Clock clock(Function<Job, SortedIndex.Keys> timesOfLinks, Job job) {
        return new Clock(get(linkTimes, timesOfLinks, job));
    }

    /** One of this cache's indexes, counted with the graph. */
    SortedIndex get(LiveIndex index, Function<Job, SortedIndex.Keys> keys, Job job) {
        return index.get(keys, graph.derived()::grew, job);
    }

    Epoch epoch(@Nullable Clock clock) {
        if (!checked && clock != null) {
            check(clock);
        }
        return epoch;
    }

    private synchronized void check(Clock clock) {
        RoundedClock before = epoch.clock;
        if (!checked) {
            RoundedClock now = RoundedClock.of(clock);
            epoch = before != null && before.agreesWith(now) ? epoch : new Epoch(now, graph);
            checked = true;
        }
    }

    @Override
    public FeatureCache after(Change change) {
        Epoch now = epoch;
        return new FeatureCache(
                change.graph(),
                after(linkTimes, change),
                new Epoch(now.clock, now.nodes.after(change), after(now.popularity, change)));
    }

    private static LiveIndex after(LiveIndex index, Change change) {
        return index.after(change.rows(), change.renumbered(), change.nodeCount());
    }

    @Override
    public long bytes() {
        Epoch now = epoch;
        return linkTimes.bytes() + now.nodes.bytes() + now.popularity.bytes();
    }

    @Override
    public long sharedBytes() {
        return bytes();
    }
}
