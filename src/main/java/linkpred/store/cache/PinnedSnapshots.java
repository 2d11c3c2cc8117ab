package linkpred.store.cache;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import linkpred.graph.Derived;
import linkpred.run.Job;
import linkpred.run.Settings;
import linkpred.store.read.Snapshot;

/**
 * The shared snapshots that running calls and unread results keep alive. The cache cannot drop those, and no longer counts
 * them once a commit has superseded them, so what they hold beyond its budget counts as the calls' memory.
 */
final class PinnedSnapshots {
    /** One call's hold on a snapshot, and on what had been derived from it since that was last cleared. */
    private static final class Pin {
        final CachedGraph graph;
        final CachedGraph.Loaded loaded;
        final Derived.Size derived;
        final long reservedSnapshot;
        final Job job;

        Pin(CachedGraph graph, CachedGraph.Loaded loaded, long reservedSnapshot, Job job) {
            this.graph = graph;
            this.loaded = loaded;
            this.derived = loaded.snapshot().graph().derived().size();
            this.reservedSnapshot = reservedSnapshot;
            this.job = job;
        }
    }

    private static final Map<CachedGraph, List<Pin>> PINS = new HashMap<>();

    private PinnedSnapshots() {}

    /**
     * Holds until the job closes.
     *
     * @param reserved how much of the snapshot the statement has reserved already
     */
    static void pin(CachedGraph graph, CachedGraph.Loaded loaded, long reserved, Job job) {
        Pin pin = new Pin(graph, loaded, reserved, job);
        add(pin);
        job.onClose(() -> remove(pin));
    }

    private static synchronized void add(Pin pin) {
        PINS.computeIfAbsent(pin.graph, _ -> new ArrayList<>()).add(pin);
    }

    private static synchronized void remove(Pin pin) {
        PINS.computeIfPresent(pin.graph, (_, pins) -> pins.remove(pin) && pins.isEmpty() ? null : pins);
    }

    /** What pins keep alive that neither fits in the cache's budget nor is reserved by the call that made it. */
    static synchronized long uncountedBytes() {
        long superseded = 0;
        long cached = 0;
        for (var entry : PINS.entrySet()) {
            CachedGraph.Loaded latest = entry.getKey().latest();
            Derived.Size current =
                    latest == null ? null : latest.snapshot().graph().derived().size();
            List<Pin> pins = entry.getValue();
            pins.sort(Comparator.comparingLong(pin -> -pin.loaded.allocated()));
            Set<Object> counted = Collections.newSetFromMap(new IdentityHashMap<>());
            CachedGraph.Loaded newer = latest;
            long inCache = 0;
            for (Pin pin : pins) {
                Snapshot snapshot = pin.loaded.snapshot();
                if (pin.loaded.equals(latest)) {
                    inCache += (counted.add(snapshot) ? snapshot.bytes() : 0) - pin.reservedSnapshot;
                } else if (counted.add(snapshot)) {
                    long unshared = newer == null
                            ? snapshot.bytes()
                            : Math.clamp(newer.allocated() - pin.loaded.allocated(), 0, snapshot.bytes());
                    superseded += Math.max(0, unshared - pin.reservedSnapshot);
                    newer = pin.loaded;
                }
                if (pin.derived == current) {
                    inCache += (counted.add(pin.derived) ? pin.derived.bytes() : 0) - pin.job.cachedBytes();
                } else if (counted.add(pin.derived)) {
                    superseded += Math.max(0, pin.derived.unsharedBytes() - pin.job.cachedBytes());
                }
            }
            cached += Math.max(0, inCache);
        }
        return superseded + Math.max(0, cached - Settings.CACHE_BYTES);
    }
}
