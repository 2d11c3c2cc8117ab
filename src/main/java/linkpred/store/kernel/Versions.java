package linkpred.store.kernel;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.neo4j.storageengine.api.TransactionIdStore;

/** The one internal call whose name differs between the Neo4j releases that the jar runs on. */
public final class Versions {
    private static final MethodHandle CLOSED_ID =
            getter("getHighestGapFreeClosedTransactionId", "getLastClosedTransactionId");

    private Versions() {}

    /** Every transaction up to this one has reached the store. */
    public static long closedId(TransactionIdStore ids) {
        try {
            return (long) CLOSED_ID.invokeExact(ids);
        } catch (Throwable e) {
            throw ExceptionUtils.<RuntimeException>asRuntimeException(e);
        }
    }

    private static MethodHandle getter(String... names) {
        for (String name : names) {
            try {
                return MethodHandles.publicLookup()
                        .findVirtual(TransactionIdStore.class, name, MethodType.methodType(long.class));
            } catch (ReflectiveOperationException _) {
                // This release has it under another of the names.
            }
        }
        throw new IllegalStateException(
                "linkpred does not support this Neo4j release: TransactionIdStore has no " + names[0] + ".");
    }
}
