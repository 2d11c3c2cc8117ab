package linkpred.store;

import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import linkpred.graph.GraphSpec;
import linkpred.learn.StoredModel;
import linkpred.learn.TrainingReport;
import linkpred.measure.Catalog;
import linkpred.run.BadInput;
import linkpred.run.Job;
import linkpred.run.Spelling;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Label;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.Relationship;
import org.neo4j.graphdb.ResourceIterator;

/**
 * The models of a database, each a (:LinkpredModel {name, json, created}). They change in the caller's transaction, so a
 * training that fails leaves the old model in place. A statement looks a model up once, however many rows use it.
 */
public final class Models {
    private static final Label LABEL = Label.label(GraphSpec.MODEL_LABEL);
    private static final String NAME = "name";
    private static final String CREATED = "created";
    /** The id of no node. Whoever changes a model locks it, so that two calls never store one name twice. */
    private static final long LOCK = 1L << 60;

    private final Store store;
    private final ModelReader reader;
    private final Map<String, StoredModel> byName = new HashMap<>();

    /** One model node. If its text cannot be read, the config and the report are null. */
    public record Summary(
            String name,
            @Nullable ZonedDateTime created,
            @Nullable Map<String, Object> config,
            @Nullable TrainingReport report) {}

    private Models(Store store, Catalog measures) {
        this.store = store;
        reader = new ModelReader(store, measures);
    }

    public static Models of(Store store, Catalog measures) {
        return store.keep(Models.class, () -> new Models(store, measures));
    }

    /** By name, and within a name the oldest first. */
    public List<Summary> list() {
        return nodes().stream()
                .map(this::summary)
                .sorted(Comparator.comparing(Summary::name)
                        .thenComparing(Summary::created, Comparator.nullsFirst(Comparator.naturalOrder())))
                .toList();
    }

    private Summary summary(Node node) {
        ZonedDateTime created = node.getProperty(CREATED, null) instanceof ZonedDateTime time ? time : null;
        try (Job job = store.job(1)) {
            StoredModel stored = reader.parse(reader.text(node), "The model", job);
            return new Summary(nameOf(node), created, stored.remembered(), stored.report());
        } catch (BadInput _) {
            return new Summary(nameOf(node), created, null, null);
        }
    }

    public StoredModel get(String name) {
        return byName.computeIfAbsent(name, _ -> {
            Job holder = store.job(1);
            store.onLetGo(holder::close);
            return reader.read(only(name), "The model " + Spelling.show(name), holder);
        });
    }

    /** As it was stored, in the format of that time. */
    public String json(String name) {
        return reader.text(only(name));
    }

    /** Refuses a text that could not be read back. An error calls it {@code what}. */
    public void requireReadable(String json, String what) {
        try (Job job = store.job(1)) {
            reader.parse(json, what, job);
        }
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

    /** Takes the place of all models of this name. */
    public void put(String name, String json) {
        lock();
        List<Node> old = named(name);
        old.stream().skip(1).forEach(Models::delete);
        Node node = old.isEmpty() ? store.transaction.createNode(LABEL) : old.getFirst();
        node.setProperty(NAME, name);
        node.setProperty(ModelReader.JSON, json);
        node.setProperty(CREATED, ZonedDateTime.now(ZoneOffset.UTC));
        byName.remove(name);
    }

    /** Deletes all models of this name. */
    public void drop(String name) {
        lock();
        existing(name).forEach(Models::delete);
        byName.remove(name);
    }

    private static void delete(Node node) {
        node.getRelationships().forEach(Relationship::delete);
        node.delete();
    }

    private Node only(String name) {
        List<Node> nodes = existing(name);
        if (nodes.size() > 1) {
            throw new BadInput(
                    "`model` is " + Spelling.show(name) + ", but " + nodes.size() + " :"
                            + GraphSpec.MODEL_LABEL
                            + " nodes have that name. linkpred.models() lists them. SET another `name`"
                            + " on all but one, or train again with `replace: true`, or drop them all with linkpred.dropModel.");
        }
        return nodes.getFirst();
    }

    private List<Node> existing(String name) {
        List<Node> nodes = named(name);
        if (nodes.isEmpty()) {
            List<String> names =
                    nodes().stream().map(Models::nameOf).distinct().sorted().toList();
            throw new BadInput("There is no `model` named " + Spelling.show(name) + "." + Spelling.suggest(name, names)
                    + " linkpred.models() lists the models, and linkpred.train makes one.");
        }
        return nodes;
    }

    private static String nameOf(Node node) {
        return (String) node.getProperty(NAME);
    }

    private List<Node> named(String name) {
        try (ResourceIterator<Node> nodes = store.transaction.findNodes(LABEL, NAME, name)) {
            return nodes.stream().toList();
        }
    }

    /** Those that have a name. */
    private List<Node> nodes() {
        try (ResourceIterator<Node> nodes = store.transaction.findNodes(LABEL)) {
            return nodes.stream()
                    .filter(node -> node.getProperty(NAME, null) instanceof String)
                    .toList();
        }
    }
}
