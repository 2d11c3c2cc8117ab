package linkpred.store.cache;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import linkpred.graph.Derived;
import linkpred.run.Job;
import linkpred.run.Settings;
import org.jspecify.annotations.Nullable;

/**
 * The shared snapshots that running calls and unread results keep alive. The cache cannot drop those, and no longer counts
 * them once a commit has superseded them, so what they hold beyond its budget counts as the calls' memory.
 */
final class PinnedSnapshots {
    /** One call's hold on a snapshot, and on what had been derived from it since that was last cleared. */
    private static final class Pin {
        final Object statement;
        final CachedGraph graph;
        final CachedGraph.Loaded loaded;
        final Derived.Size derived;
        final long reservedSnapshot;
        final Job job;

        Pin(Object statement, CachedGraph graph, CachedGraph.Loaded loaded, long reservedSnapshot, Job job) {
            this.statement = statement;
            this.graph = graph;
            this.loaded = loaded;
            this.derived = derived(loaded);
            this.reservedSnapshot = reservedSnapshot;
            this.job = job;
        }
    }

    private static final Map<CachedGraph, List<Pin>> PINS = new HashMap<>();

    private PinnedSnapshots() {}

    /**
     * Holds until the job closes, or the statement ends.
     *
     * @param reserved how much of the snapshot the statement has reserved already
     */
    static void pin(Object statement, CachedGraph graph, CachedGraph.Loaded loaded, long reserved, Job job) {
        Pin pin = new Pin(statement, graph, loaded, reserved, job);
        add(pin);
        job.onClose(() -> remove(pin));
    }

    private static synchronized void add(Pin pin) {
        PINS.computeIfAbsent(pin.graph, _ -> new ArrayList<>()).add(pin);
    }

    private static synchronized void remove(Pin pin) {
        PINS.computeIfPresent(pin.graph, (_, pins) -> pins.remove(pin) && pins.isEmpty() ? null : pins);
    }

    /** For the end of a statement, so that a job which is closed late, or never, keeps nothing. */
    static synchronized void unpinAll(Object statement) {
        PINS.values().removeIf(pins -> pins.removeIf(pin -> pin.statement.equals(statement)) && pins.isEmpty());
    }

    /** What pins keep alive that neither fits in the cache's budget nor is reserved by the call that made it. */
    static synchronized long uncountedBytes() {
        long superseded = 0;
        long cached = 0;
        for (var entry : PINS.entrySet()) {
            CachedGraph.Loaded latest = entry.getKey().latest();
            Derived.Size current = latest == null ? null : derived(latest);
            List<Pin> pins = entry.getValue();
            superseded += supersededSnapshots(pins, latest) + clearedValues(pins);
            var reserved = new HashMap<Derived.Size, Long>();
            pins.forEach(pin -> reserved.merge(derived(pin.loaded), pin.job.cachedBytes(), Long::sum));
            for (var values : reserved.entrySet()) {
                if (values.getKey() == current) {
                    cached += Math.max(0, values.getKey().bytes() - values.getValue());
                } else {
                    superseded += Math.max(0, values.getKey().unsharedBytes() - values.getValue());
                }
            }
            cached += latestSnapshot(pins, latest);
        }
        return superseded + Math.max(0, cached - Settings.CACHE_BYTES);
    }

    private static Derived.Size derived(CachedGraph.Loaded loaded) {
        return loaded.snapshot().graph().derived().size();
    }

    private static long latestSnapshot(List<Pin> pins, CachedGraph.@Nullable Loaded latest) {
        long reserved = -1;
        for (Pin pin : pins) {
            reserved = pin.loaded.equals(latest) ? Math.max(reserved, pin.reservedSnapshot) : reserved;
        }
        return latest == null || reserved < 0
                ? 0
                : Math.max(0, latest.snapshot().bytes() - reserved);
    }

    /** Each costs what it does not share with the next newer one that is alive. */
    private static long supersededSnapshots(List<Pin> pins, CachedGraph.@Nullable Loaded latest) {
        pins.sort(Comparator.comparingLong(pin -> -pin.loaded.allocated()));
        long bytes = 0;
        CachedGraph.Loaded newer = latest;
        for (Pin pin : pins) {
            if (!pin.loaded.equals(newer)) {
                long all = pin.loaded.snapshot().bytes();
                long unshared = newer == null ? all : Math.clamp(newer.allocated() - pin.loaded.allocated(), 0, all);
                bytes += Math.max(0, unshared - pin.reservedSnapshot);
                newer = pin.loaded;
            }
        }
        return bytes;
    }

    /** Of derived values that were cleared, a call keeps only those that it fetched. */
    private static long clearedValues(List<Pin> pins) {
        Map<Derived.Size, Long> fetched = new HashMap<>();
        for (Pin pin : pins) {
            if (pin.derived != derived(pin.loaded)) {
                fetched.merge(pin.derived, pin.job.fetchedBytes(), Long::sum);
            }
        }
        long bytes = 0;
        for (var values : fetched.entrySet()) {
            bytes += values.getKey().heldBy(values.getValue());
        }
        return bytes;
    }
}
