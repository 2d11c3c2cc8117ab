package linkpred.store.cache;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import linkpred.graph.GraphSpec;
import linkpred.run.Settings;

/** The graphs that callers share, for all databases. Over its budget, the least recently used that no statement holds go. */
public final class SnapshotCache {
    /** Every commit is checked against each graph of its database. */
    private static final int MOST_GRAPHS = 32;

    private static final Map<Name, Entry> ENTRIES = new LinkedHashMap<>(2 * MOST_GRAPHS, 0.75f, true);

    private static final List<Runnable> ON_CLEAR = new CopyOnWriteArrayList<>();

    private record Name(CommitListener database, GraphSpec spec, boolean allNodes) {}

    private static final class Entry {
        final Name name;
        final CachedGraph cached;
        int users;

        Entry(Name name) {
            this.name = name;
            this.cached = new CachedGraph(name.database, name.spec, name.allNodes);
        }
    }

    private SnapshotCache() {}

    static synchronized CachedGraph acquire(CommitListener database, GraphSpec spec, boolean allNodes) {
        Entry entry = ENTRIES.computeIfAbsent(new Name(database, spec, allNodes), Entry::new);
        entry.users++;
        return entry.cached;
    }

    static synchronized void release(CachedGraph cached) {
        for (Entry entry : ENTRIES.values()) {
            entry.users -= entry.cached == cached ? 1 : 0;
        }
        if (isOverBudget()) {
            shrink();
        }
    }

    /** Drops graphs that no statement holds while it is over its budget, and tells whether that was enough. */
    static synchronized boolean trim() {
        for (Entry entry : List.copyOf(ENTRIES.values())) {
            if (entry.users == 0 && bytes() > Settings.CACHE_BYTES) {
                drop(entry);
            }
        }
        return bytes() <= Settings.CACHE_BYTES;
    }

    private static boolean isOverBudget() {
        return ENTRIES.size() > MOST_GRAPHS || bytes() > Settings.CACHE_BYTES;
    }

    private static void shrink() {
        List<Entry> oldestFirst = new ArrayList<>(ENTRIES.values());
        // A statement with another `asOf` in each row names many graphs and loads none. They must not push out those
        // that were loaded.
        oldestFirst.sort(Comparator.comparing(entry -> entry.cached.bytes() > 0));
        for (Entry entry : oldestFirst) {
            if (bytes() > Settings.CACHE_BYTES) {
                entry.cached.forgetDerived();
            }
            if (entry.users == 0 && isOverBudget()) {
                drop(entry);
            }
        }
    }

    /**
     * Drops graphs that no statement holds, to leave the heap to running calls. Those count twice: the collector does not
     * move large arrays, so a new one needs a gap between the old ones.
     */
    static synchronized void makeRoomFor(long heldByCalls) {
        for (Entry entry : List.copyOf(ENTRIES.values())) {
            if (entry.users == 0 && 2 * heldByCalls + bytes() > Math.max(Settings.CALL_BYTES, Settings.CACHE_BYTES)) {
                drop(entry);
            }
        }
    }

    private static void drop(Entry entry) {
        ENTRIES.remove(entry.name);
        entry.cached.close();
    }

    static synchronized void forget(CommitListener database) {
        List.copyOf(ENTRIES.values()).stream()
                .filter(entry -> entry.name.database == database)
                .forEach(SnapshotCache::drop);
    }

    /** What the snapshots and all that is derived from them hold. */
    public static synchronized long bytes() {
        long bytes = 0;
        for (Entry entry : ENTRIES.values()) {
            bytes += entry.cached.bytes();
        }
        return bytes;
    }

    /** Has another cache emptied along with this one. */
    public static void onClear(Runnable clear) {
        ON_CLEAR.add(clear);
    }

    /** Makes the next calls cold, for tests and benchmarks. */
    public static void clear() {
        dropAll();
        ON_CLEAR.forEach(Runnable::run);
    }

    private static synchronized void dropAll() {
        for (Entry entry : List.copyOf(ENTRIES.values())) {
            if (entry.users == 0) {
                drop(entry);
            } else {
                entry.cached.lose();
            }
        }
    }
}
