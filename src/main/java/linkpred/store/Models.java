package linkpred.store;

import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import linkpred.graph.GraphSpec;
import linkpred.learn.StoredModel;
import linkpred.learn.format.ModelFormat;
import linkpred.measure.Catalog;
import linkpred.run.BadInput;
import linkpred.run.Job;
import linkpred.run.Spelling;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Label;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.ResourceIterator;

/**
 * The models of a database, each a (:LinkpredModel {name, json, created}). They change in the caller's transaction, so a
 * training that fails leaves the old model in place. A statement reads a model once, however many rows use it.
 */
public final class Models {
    private static final Label LABEL = Label.label(GraphSpec.MODEL_LABEL);
    private static final String NAME = "name";
    private static final String JSON = "json";
    private static final String CREATED = "created";
    /** The id of no node. Whoever changes a model locks it, so that two calls never store one name twice. */
    private static final long LOCK = 1L << 60;

    private static final int MOST_PARSED = 8;
    /** By their text, which the caller has just been allowed to read. The same object finds its scorers again. */
    private static final Map<String, StoredModel> PARSED =
            Collections.synchronizedMap(new LinkedHashMap<>(MOST_PARSED, 1, true) {
                @Override
                protected boolean removeEldestEntry(Map.Entry<String, StoredModel> eldest) {
                    return size() > MOST_PARSED;
                }
            });

    private final Store store;
    private final Catalog measures;
    private final Map<String, StoredModel> read = new HashMap<>();

    private Models(Store store, Catalog measures) {
        this.store = store;
        this.measures = measures;
    }

    public static Models of(Store store, Catalog measures) {
        return store.keep(Models.class, () -> new Models(store, measures));
    }

    /** In alphabetical order. */
    public List<String> names() {
        return nodes().stream()
                .map(node -> node.getProperty(NAME, null))
                .filter(String.class::isInstance)
                .map(String.class::cast)
                .distinct()
                .sorted()
                .toList();
    }

    public StoredModel get(String name) {
        return read.computeIfAbsent(name, absent -> parse(json(name), "The model " + Spelling.show(name)));
    }

    /** An error calls the text {@code what}. */
    public StoredModel parse(String json, String what) {
        StoredModel model = PARSED.get(json);
        if (model == null) {
            try (Job job = store.job(1)) {
                model = ModelFormat.read(json, what, measures, job);
            }
            PARSED.put(json, model);
        }
        return model;
    }

    public String json(String name) {
        return existing(name).get(0).getProperty(JSON, null) instanceof String json ? json : "";
    }

    public @Nullable ZonedDateTime created(String name) {
        return existing(name).get(0).getProperty(CREATED, null) instanceof ZonedDateTime time ? time : null;
    }

    /** Refuses a name that is in use. */
    public void requireUnused(String name, String remedy) {
        if (!named(name).isEmpty()) {
            throw new BadInput("There is a `model` named " + Spelling.show(name) + " already. " + remedy);
        }
    }

    /** Waits for other changes to models. Until the transaction ends, what it then sees of them stays true. */
    public void lock() {
        store.kernel.locks().acquireExclusiveNodeLock(LOCK);
    }

    /** Takes the place of any model of this name. */
    public void put(String name, String json) {
        lock();
        List<Node> old = named(name);
        old.stream().skip(1).forEach(Models::delete);
        Node node = old.isEmpty() ? store.transaction.createNode(LABEL) : old.get(0);
        node.setProperty(NAME, name);
        node.setProperty(JSON, json);
        node.setProperty(CREATED, ZonedDateTime.now(ZoneOffset.UTC));
        read.remove(name);
    }

    public void drop(String name) {
        lock();
        existing(name).forEach(Models::delete);
        read.remove(name);
    }

    private static void delete(Node node) {
        node.getRelationships().forEach(relationship -> relationship.delete());
        node.delete();
    }

    private List<Node> existing(String name) {
        List<Node> nodes = named(name);
        if (nodes.isEmpty()) {
            throw new BadInput(
                    "There is no `model` named " + Spelling.show(name) + "." + Spelling.suggest(name, names())
                            + " linkpred.models() lists the models, and linkpred.train makes one.");
        }
        return nodes;
    }

    private List<Node> named(String name) {
        try (ResourceIterator<Node> nodes = store.transaction.findNodes(LABEL, NAME, name)) {
            return nodes.stream().toList();
        }
    }

    private List<Node> nodes() {
        try (ResourceIterator<Node> nodes = store.transaction.findNodes(LABEL)) {
            return nodes.stream().toList();
        }
    }
}
