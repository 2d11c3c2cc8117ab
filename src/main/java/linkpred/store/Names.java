package linkpred.store;

import java.util.List;
import java.util.function.Function;
import java.util.stream.StreamSupport;
import linkpred.graph.GraphSpec;
import linkpred.run.BadInput;
import linkpred.run.Key;
import linkpred.run.Spelling;
import org.neo4j.graphdb.Label;
import org.neo4j.graphdb.RelationshipType;
import org.neo4j.graphdb.Transaction;
import org.neo4j.token.TokenHolders;
import org.neo4j.token.api.TokenConstants;

/** Checks labels, types and properties against those that the database has ever had, so that a typo is no empty answer. */
public final class Names {
    private final Transaction transaction;
    private final TokenHolders tokens;

    Names(Transaction transaction, TokenHolders tokens) {
        this.transaction = transaction;
        this.tokens = tokens;
    }

    void require(GraphSpec spec) {
        spec.nodeLabels().forEach(label -> requireLabel(GraphSpec.NODE_LABELS, label));
        spec.relationshipTypes().forEach(type -> requireType(GraphSpec.RELATIONSHIP_TYPES, type));
        spec.predictTypes().forEach(type -> requireType(GraphSpec.PREDICT_TYPES, type));
        spec.blockedBy().forEach(type -> requireType(GraphSpec.BLOCKED_BY, type));
    }

    public void requireLabel(Key<?> key, String label) {
        if (tokens.labelTokens().getIdByName(label) == TokenConstants.NO_TOKEN) {
            throw new BadInput("`" + key.name() + "` names the label " + Spelling.show(label)
                    + ", which this database has never had." + suggest(label, transaction.getAllLabels(), Label::name));
        }
    }

    private void requireType(Key<?> key, String type) {
        if (tokens.relationshipTypeTokens().getIdByName(type) == TokenConstants.NO_TOKEN) {
            throw new BadInput("`" + key.name() + "` names the relationship type " + Spelling.show(type)
                    + ", which this database has never had."
                    + suggest(type, transaction.getAllRelationshipTypes(), RelationshipType::name)
                    + (type.contains("|")
                            ? " Give several types as a list: " + Spelling.show(type.split("\\|", -1)) + "."
                            : " If it is just not in use yet, run CALL db.createRelationshipType(" + Spelling.show(type)
                                    + ") once."));
        }
    }

    /** The relationship types that the caller may see. */
    public List<String> types() {
        return list(transaction.getAllRelationshipTypes(), RelationshipType::name);
    }

    /** A sentence that offers the nearest property name, unless the database has this very one. */
    public String suggestProperty(String property) {
        List<String> known = list(transaction.getAllPropertyKeys(), Function.identity());
        return known.contains(property) ? "" : Spelling.suggest(property, known);
    }

    private static <T> String suggest(String wrong, Iterable<T> known, Function<T, String> name) {
        return Spelling.suggest(wrong, list(known, name));
    }

    private static <T> List<String> list(Iterable<T> known, Function<T, String> name) {
        return StreamSupport.stream(known.spliterator(), false).map(name).toList();
    }
}
