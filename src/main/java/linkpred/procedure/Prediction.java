package linkpred.procedure;

import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Node;
import org.neo4j.values.virtual.RelationshipValue;

/** A row of an answer. Only a given pair or a visitor can have nulls, and `rel` is made only for a caller that yields it. */
public record Prediction(
        @Nullable Node node1,
        @Nullable Node node2,
        @Nullable Double score,
        @Nullable RelationshipValue rel) {}
