package linkpred.procedure;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import linkpred.graph.GraphSpec;
import linkpred.store.PredictionSet;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.NotFoundException;
import org.neo4j.graphdb.Relationship;
import org.neo4j.graphdb.RelationshipType;

/** A :PREDICTED relationship that is not in the store, for Browser to draw. */
final class VirtualPrediction implements Relationship {
    private static final RelationshipType TYPE = RelationshipType.withName(GraphSpec.PREDICTED);
    /** Far below the ids that APOC gives its virtual relationships, which count down from 0, and exact in JavaScript. */
    private static final AtomicLong IDS = new AtomicLong(-(1L << 40));

    private final long id = IDS.decrementAndGet();
    private final Node start;
    private final Node end;
    private final double score;

    VirtualPrediction(Node start, Node end, double score) {
        this.start = start;
        this.end = end;
        this.score = score;
    }

    @Override
    @SuppressWarnings("removal") // The interface still requires it.
    public long getId() {
        return id;
    }

    @Override
    public String getElementId() {
        return Long.toString(id);
    }

    @Override
    public Node getStartNode() {
        return start;
    }

    @Override
    public Node getEndNode() {
        return end;
    }

    @Override
    public Node getOtherNode(Node node) {
        return node.equals(start) ? end : start;
    }

    @Override
    public Node[] getNodes() {
        return new Node[] {start, end};
    }

    @Override
    public RelationshipType getType() {
        return TYPE;
    }

    @Override
    public boolean isType(RelationshipType type) {
        return TYPE.name().equals(type.name());
    }

    @Override
    public Map<String, Object> getAllProperties() {
        return Map.of(PredictionSet.SCORE, score);
    }

    @Override
    public Map<String, Object> getProperties(String... keys) {
        return Arrays.stream(keys).anyMatch(this::hasProperty) ? getAllProperties() : Map.of();
    }

    @Override
    public Iterable<String> getPropertyKeys() {
        return getAllProperties().keySet();
    }

    @Override
    public boolean hasProperty(String key) {
        return PredictionSet.SCORE.equals(key);
    }

    @Override
    public Object getProperty(String key) {
        if (!hasProperty(key)) {
            throw new NotFoundException("A predicted link has no property `" + key + "`.");
        }
        return score;
    }

    @Override
    public @Nullable Object getProperty(String key, @Nullable Object otherwise) {
        return hasProperty(key) ? (Object) score : otherwise;
    }

    @Override
    public void setProperty(String key, Object value) {
        throw notStored();
    }

    @Override
    public Object removeProperty(String key) {
        throw notStored();
    }

    @Override
    public void delete() {
        throw notStored();
    }

    private static UnsupportedOperationException notStored() {
        return new UnsupportedOperationException(
                "`rel` is only for drawing. To store predictions, call linkpred.write.");
    }
}
