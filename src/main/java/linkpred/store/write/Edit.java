package linkpred.store.write;

import linkpred.graph.GraphSpec;
import org.neo4j.exceptions.KernelException;
import org.neo4j.internal.kernel.api.Write;
import org.neo4j.internal.kernel.api.exceptions.EntityNotFoundException;
import org.neo4j.kernel.api.KernelTransaction;
import org.neo4j.values.storable.Value;
import org.neo4j.values.storable.Values;

/**
 * One change to a set of predictions. The kernel checks privileges and constraints, takes the locks and tells triggers, as
 * it does for any write.
 */
sealed interface Edit {
    /** False, with nothing changed, if a node or the relationship has been deleted meanwhile. */
    boolean apply(Write write, Tokens tokens) throws KernelException;

    /** What all the predictions of a set have in common. */
    record Tokens(int type, int nameKey, int scoreKey, Value name) {
        static Tokens getOrCreate(KernelTransaction transaction, String name) throws KernelException {
            return new Tokens(
                    transaction.tokenWrite().relationshipTypeGetOrCreateForName(GraphSpec.PREDICTED),
                    transaction.tokenWrite().propertyKeyGetOrCreateForName(PredictionSet.NAME.name()),
                    transaction.tokenWrite().propertyKeyGetOrCreateForName(PredictionSet.SCORE),
                    Values.of(name));
        }
    }

    record Create(long start, long end, double score) implements Edit {
        @Override
        public boolean apply(Write write, Tokens tokens) throws KernelException {
            long made;
            try {
                made = write.relationshipCreate(start, tokens.type, end);
            } catch (EntityNotFoundException _) {
                return false;
            }
            write.relationshipSetProperty(made, tokens.nameKey, tokens.name);
            write.relationshipSetProperty(made, tokens.scoreKey, Values.doubleValue(score));
            return true;
        }
    }

    record Update(long relationship, double score) implements Edit {
        @Override
        public boolean apply(Write write, Tokens tokens) throws KernelException {
            try {
                write.relationshipSetProperty(relationship, tokens.scoreKey, Values.doubleValue(score));
                return true;
            } catch (EntityNotFoundException _) {
                return false;
            }
        }
    }

    record Remove(long relationship) implements Edit {
        @Override
        public boolean apply(Write write, Tokens tokens) {
            return write.relationshipDelete(relationship);
        }
    }
}
