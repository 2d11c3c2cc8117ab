package linkpred.procedure;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import linkpred.graph.GraphSpec;
import linkpred.store.write.PredictionSet;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.NotFoundException;
import org.neo4j.graphdb.Relationship;
import org.neo4j.graphdb.RelationshipType;
import org.neo4j.kernel.impl.util.WrappingEntity;
import org.neo4j.values.AnyValue;
import org.neo4j.values.AnyValueWriter;
import org.neo4j.values.storable.TextValue;
import org.neo4j.values.storable.Values;
import org.neo4j.values.virtual.MapValue;
import org.neo4j.values.virtual.RelationshipValue;
import org.neo4j.values.virtual.VirtualNodeReference;
import org.neo4j.values.virtual.VirtualValues;

/**
 * A :PREDICTED relationship that is not in the store, for Browser to draw. It is a Cypher value of its own, because Cypher
 * looks any other relationship up in the store when it crosses the edge of {@code CALL { … } IN TRANSACTIONS}.
 */
final class VirtualPrediction extends RelationshipValue implements Relationship, WrappingEntity<Relationship> {
    private static final long BYTES = 128;
    private static final RelationshipType TYPE = RelationshipType.withName(GraphSpec.PREDICTED);
    /** Far below the ids that APOC gives its virtual relationships, which count down from 0, and exact in JavaScript. */
    private static final AtomicLong IDS = new AtomicLong(-(1L << 40));

    private final Node start;
    private final Node end;
    private final double score;

    VirtualPrediction(Node start, Node end, double score) {
        super(IDS.decrementAndGet(), NodeSelector.id(start), NodeSelector.id(end));
        this.start = start;
        this.end = end;
        this.score = score;
    }

    @Override
    public Relationship getEntity() {
        return this;
    }

    @Override
    public String elementId() {
        return Long.toString(id());
    }

    @Override
    public VirtualNodeReference startNode() {
        return VirtualValues.node(startNodeId(), start.getElementId());
    }

    @Override
    public VirtualNodeReference endNode() {
        return VirtualValues.node(endNodeId(), end.getElementId());
    }

    @Override
    public TextValue type() {
        // Values.stringValue has another return type in Neo4j 2025.10.
        return (TextValue) Values.of(TYPE.name());
    }

    @Override
    public MapValue properties() {
        return VirtualValues.map(new String[] {PredictionSet.SCORE}, new AnyValue[] {Values.doubleValue(score)});
    }

    @Override
    public long estimatedHeapUsage() {
        return BYTES;
    }

    @Override
    public <E extends Exception> void writeTo(AnyValueWriter<E> writer) throws E {
        if (writer.entityMode() == AnyValueWriter.EntityMode.REFERENCE) {
            writer.writeRelationshipReference(id());
            return;
        }
        writer.writeVirtualRelationshipHack(this);
        writer.writeRelationship(
                elementId(),
                id(),
                start.getElementId(),
                startNodeId(),
                end.getElementId(),
                endNodeId(),
                type(),
                properties(),
                false);
    }

    @Override
    @SuppressWarnings("removal") // The interface still requires it.
    public long getId() {
        return id();
    }

    @Override
    public String getElementId() {
        return elementId();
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
