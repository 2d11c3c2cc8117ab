package linkpred.store;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import linkpred.learn.StoredModel;
import org.jspecify.annotations.Nullable;

/**
 * Parsed models, by the digest of their text, within a bound in bytes. The least recently used go first. One that a
 * statement has pinned stays, so what statements keep alive is counted here once, however many they are.
 */
final class ModelCache {
    private final long maxBytes;
    private final Map<String, Entry> entries = new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);
    private long bytes;

    static final class Entry {
        final StoredModel model;
        private final long bytes;
        private int pins;

        private Entry(StoredModel model, long bytes) {
            this.model = model;
            this.bytes = bytes;
        }
    }

    ModelCache(long maxBytes) {
        this.maxBytes = maxBytes;
    }

    synchronized @Nullable Entry pin(String digest) {
        Entry entry = entries.get(digest);
        if (entry != null) {
            entry.pins++;
        }
        return entry;
    }

    /** Pins this model, or the one that another caller has added meanwhile. Null if it does not fit beside the pinned. */
    synchronized @Nullable Entry add(String digest, StoredModel model, long size) {
        if (!entries.containsKey(digest) && pinnedBytes() + size <= maxBytes) {
            evictDownTo(maxBytes - size);
            entries.put(digest, new Entry(model, size));
            bytes += size;
        }
        return pin(digest);
    }

    synchronized void unpin(Entry entry) {
        entry.pins--;
    }

    synchronized long bytes() {
        return bytes;
    }

    synchronized void clear() {
        evictDownTo(0);
    }

    private long pinnedBytes() {
        return entries.values().stream()
                .filter(entry -> entry.pins > 0)
                .mapToLong(entry -> entry.bytes)
                .sum();
    }

    private void evictDownTo(long limit) {
        for (Iterator<Entry> oldestFirst = entries.values().iterator(); bytes > limit && oldestFirst.hasNext(); ) {
            Entry entry = oldestFirst.next();
            if (entry.pins == 0) {
                oldestFirst.remove();
                bytes -= entry.bytes;
            }
        }
    }
}
