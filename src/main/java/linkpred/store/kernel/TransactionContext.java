package linkpred.store.kernel;

import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;
import org.neo4j.internal.kernel.api.security.AccessMode;
import org.neo4j.kernel.api.KernelTransaction;
import org.neo4j.kernel.api.txstate.TxStateHolder;
import org.neo4j.kernel.impl.coreapi.InternalTransaction;
import org.neo4j.storageengine.api.TransactionIdStore;
import org.neo4j.storageengine.api.txstate.ReadableTransactionState;
import org.neo4j.token.TokenHolders;
import org.neo4j.token.api.NamedToken;
import org.neo4j.token.api.TokenConstants;
import org.neo4j.token.api.TokenHolder;

/** What reading needs of a transaction and its database. Only the transaction's own thread may use it. */
public record TransactionContext(KernelTransaction kernel, TokenHolders tokens, TransactionIdStore ids) {
    public InternalTransaction transaction() {
        return kernel.internalTransaction();
    }

    public boolean hasChanges() {
        return ((TxStateHolder) kernel).hasTxStateWithChanges();
    }

    /** The transaction's uncommitted changes, or null if it has none. */
    public @Nullable ReadableTransactionState state() {
        return hasChanges() ? ((TxStateHolder) kernel).txState() : null;
    }

    /** The privileges in force, which a boosted procedure widens. */
    public AccessMode mode() {
        return kernel.securityContext().mode();
    }

    /** Whether these privileges show every node and relationship, and these properties of every relationship. */
    public boolean readsAllRelationships(AccessMode mode, @Nullable String... properties) {
        int[] keys = Stream.of(properties)
                .filter(Objects::nonNull)
                .mapToInt(tokens.propertyKeyTokens()::getIdByName)
                .toArray();
        return mode.allowsTraverseAllLabels()
                && mode.allowsTraverseAllRelTypes()
                && (keys.length == 0
                        || mode.allowsTraverseAndReadAllMatchingRelProperties(
                                ids(tokens.relationshipTypeTokens()), keys));
    }

    /** Whether the caller may read this property of every node. */
    public boolean readsOnAllNodes(String property) {
        int[] labels = IntStream.concat(IntStream.of(TokenConstants.ANY_LABEL), IntStream.of(ids(tokens.labelTokens())))
                .toArray();
        return mode().allowsTraverseAndReadAllMatchingNodeProperties(
                        labels, new int[] {tokens.propertyKeyTokens().getIdByName(property)});
    }

    /** The ids of all the labels, types or property keys that the database has. */
    public static int[] ids(TokenHolder tokens) {
        return StreamSupport.stream(tokens.getAllTokens().spliterator(), false)
                .mapToInt(NamedToken::id)
                .toArray();
    }

    /** Those of some ids that stand for a name, in rising order. */
    public static int[] known(IntStream ids) {
        return ids.filter(id -> id != TokenConstants.NO_TOKEN)
                .distinct()
                .sorted()
                .toArray();
    }
}
