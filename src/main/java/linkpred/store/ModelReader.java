package linkpred.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.HexFormat;
import linkpred.learn.StoredModel;
import linkpred.learn.format.ModelFormat;
import linkpred.measure.Catalog;
import linkpred.run.Job;
import linkpred.run.Settings;
import linkpred.store.cache.SnapshotCache;
import org.apache.commons.lang3.function.Failable;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Node;
import org.neo4j.internal.kernel.api.NodeCursor;
import org.neo4j.internal.kernel.api.PropertyCursor;
import org.neo4j.kernel.api.KernelTransaction;
import org.neo4j.storageengine.api.PropertySelection;
import org.neo4j.storageengine.api.txstate.ReadableTransactionState;
import org.neo4j.values.storable.TextValue;

/**
 * Gets a model from its node, as one statement may see it. A request finds the parsed model through the node's
 * {@link ModelStamps stamp}, at a cost that does not depend on the model's size. The job that a method takes keeps the
 * model: pinned in the cache, or else in its own memory.
 */
final class ModelReader {
    static final String JSON = "json";
    static final ModelCache CACHE = new ModelCache(Settings.CACHE_BYTES / 4);

    static {
        SnapshotCache.onClear(CACHE::clear);
    }

    private final Store store;
    private final Catalog measures;

    ModelReader(Store store, Catalog measures) {
        this.store = store;
        this.measures = measures;
    }

    /** An error calls the model {@code what}. */
    StoredModel read(Node node, String what, Job job) {
        ReadableTransactionState own = store.state();
        // A stamp is of the committed text, and only for a caller who may read that.
        if ((own != null && ModelStamps.touches(own, id(node))) || !node.hasProperty(JSON)) {
            return parse(text(node), what, job);
        }
        ModelStamps.Stamp stamp = ModelStamps.of(id(node), store.commits, job);
        StoredModel model = cached(stamp.digest, job);
        if (model != null) {
            return model;
        }
        job.acquire(stamp.reading);
        try {
            model = cached(stamp.digest, job);
            if (model != null) {
                return model;
            }
            String text = text(node);
            String digest = digest(text);
            stamp.digest = digest;
            return parse(text, digest, what, job);
        } finally {
            stamp.reading.unlock();
        }
    }

    /** The same text gives the same object while that is cached, which so finds what is kept for it. */
    StoredModel parse(String text, String what, Job job) {
        return parse(text, digest(text), what, job);
    }

    private StoredModel parse(String text, String digest, String what, Job job) {
        StoredModel model = cached(digest, job);
        if (model != null) {
            return model;
        }
        try (Job step = job.step()) {
            model = ModelFormat.read(text, what, measures, step);
            StoredModel shared = unpinnedWith(job, CACHE.add(digest, model, step.heldBytes()));
            if (shared != null) {
                return shared;
            }
            step.handOver(step.heldBytes(), job);
            return model;
        }
    }

    private static @Nullable StoredModel cached(@Nullable String digest, Job job) {
        return digest == null ? null : unpinnedWith(job, CACHE.pin(digest));
    }

    private static @Nullable StoredModel unpinnedWith(Job job, ModelCache.@Nullable Entry entry) {
        if (entry == null) {
            return null;
        }
        job.onClose(() -> CACHE.unpin(entry));
        return entry.model;
    }

    private static String digest(String text) {
        MessageDigest sha256 = Failable.get(() -> MessageDigest.getInstance("SHA-256"));
        return HexFormat.of().formatHex(sha256.digest(text.getBytes(UTF_8)));
    }

    /**
     * Empty if the caller may see none. A property cursor keeps the buffer of the longest value that it has read, and
     * copies all of it for each array that it reads afterwards. So the text goes through a cursor of its own, which the
     * transaction's pool of one frees when it takes back the other.
     */
    String text(Node node) {
        KernelTransaction kernel = store.kernel;
        try (NodeCursor nodes = kernel.cursors().allocateNodeCursor(kernel.cursorContext(), kernel.memoryTracker());
                PropertyCursor _ = propertyCursor();
                PropertyCursor properties = propertyCursor()) {
            kernel.dataRead().singleNode(id(node), nodes);
            int key = kernel.tokenRead().propertyKey(JSON);
            if (key < 0 || !nodes.next()) {
                return "";
            }
            nodes.properties(properties, PropertySelection.selection(key));
            return properties.next() && properties.propertyValue() instanceof TextValue text ? text.stringValue() : "";
        }
    }

    private PropertyCursor propertyCursor() {
        return store.kernel
                .cursors()
                .allocatePropertyCursor(store.kernel.cursorContext(), store.kernel.memoryTracker());
    }

    @SuppressWarnings("removal") // Numeric ids are what the kernel speaks.
    private static long id(Node node) {
        return node.getId();
    }
}
