package linkpred.store;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.eclipse.collections.api.set.primitive.LongSet;
import org.neo4j.internal.kernel.api.security.AccessMode;
import org.neo4j.kernel.api.InnerTransactionHandler;
import org.neo4j.kernel.api.KernelTransaction;
import org.neo4j.storageengine.api.TransactionIdStore;
import org.neo4j.storageengine.api.txstate.ReadableTransactionState;

/** The internal calls whose names or types differ between the Neo4j versions that the one jar runs on. */
final class Versions {
    private static final MethodHandle CLOSED_ID =
            handle(TransactionIdStore.class, "getLastClosedTransactionId", "getHighestGapFreeClosedTransactionId");
    private static final MethodHandle REGISTER_INNER =
            handle(InnerTransactionHandler.class, "registerInnerTransaction");
    private static final MethodHandle READS_PROPERTY =
            handle(AccessMode.class, "allowsReadPropertyAllRelTypes", "allowsTraverseAndReadAllMatchingRelProperties");

    static final Diff NODES = new Diff("addedAndRemovedNodes");
    static final Diff NODES_OF_LABEL = new Diff("nodesWithLabelChanged");
    static final Diff RELATIONSHIPS_OF_TYPE = new Diff("relationshipsWithTypeChanged");

    private Versions() {}

    /** The ids that a transaction has added to a set and removed from it. The class that holds the two has moved. */
    static final class Diff {
        private final MethodHandle added;
        private final MethodHandle removed;

        private Diff(String getter) {
            MethodHandle diff = handle(ReadableTransactionState.class, getter);
            diff = diff.type().parameterCount() == 1 ? MethodHandles.dropArguments(diff, 1, int.class) : diff;
            added = then(diff, "getAdded");
            removed = then(diff, "getRemoved");
        }

        private static MethodHandle then(MethodHandle diff, String side) {
            Class<?> type = diff.type().returnType();
            return MethodHandles.filterReturnValue(
                    diff, handle(type, side).asType(MethodType.methodType(LongSet.class, type)));
        }

        LongSet added(ReadableTransactionState state, int token) {
            return call(() -> (LongSet) added.invokeExact(state, token));
        }

        LongSet removed(ReadableTransactionState state, int token) {
            return call(() -> (LongSet) removed.invokeExact(state, token));
        }
    }

    /** Every transaction up to this one has reached the store. */
    static long closedId(TransactionIdStore ids) {
        return call(() -> (long) CLOSED_ID.invoke(ids));
    }

    /** Has the inner transaction terminated along with the outer one. */
    static void registerInner(KernelTransaction outer, KernelTransaction inner) {
        boolean byNumber = REGISTER_INNER.type().parameterType(1) == long.class;
        Object name = byNumber ? (Object) inner.getTransactionSequenceNumber() : inner;
        call(() -> Arrays.asList(REGISTER_INNER.invoke(outer.getInnerTransactionHandler(), name)));
    }

    static boolean readsOnAllRelationships(AccessMode mode, int[] types, int key) {
        return call(() -> READS_PROPERTY.type().parameterCount() == 2
                ? (boolean) READS_PROPERTY.invoke(mode, key)
                : (boolean) READS_PROPERTY.invoke(mode, types, new int[] {key}));
    }

    private static MethodHandle handle(Class<?> owner, String... names) {
        Method method = Arrays.stream(owner.getMethods())
                .filter(candidate -> List.of(names).contains(candidate.getName()))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("linkpred does not support this Neo4j version: "
                        + owner.getName() + " has no " + names[0] + "."));
        return call(() -> MethodHandles.publicLookup().unreflect(method));
    }

    private interface Invocation<T> {
        T run() throws Throwable;
    }

    private static <T> T call(Invocation<T> invocation) {
        try {
            return invocation.run();
        } catch (Throwable e) {
            throw ExceptionUtils.<RuntimeException>asRuntimeException(e);
        }
    }
}
