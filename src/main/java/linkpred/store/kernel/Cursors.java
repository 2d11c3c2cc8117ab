package linkpred.store.kernel;

import java.util.function.Predicate;
import org.neo4j.graphdb.Direction;
import org.neo4j.internal.kernel.api.CursorFactory;
import org.neo4j.internal.kernel.api.NodeCursor;
import org.neo4j.internal.kernel.api.PropertyCursor;
import org.neo4j.internal.kernel.api.Read;
import org.neo4j.internal.kernel.api.RelationshipScanCursor;
import org.neo4j.internal.kernel.api.RelationshipTraversalCursor;
import org.neo4j.io.pagecache.context.CursorContext;
import org.neo4j.kernel.api.ExecutionContext;
import org.neo4j.kernel.api.KernelTransaction;
import org.neo4j.memory.EmptyMemoryTracker;
import org.neo4j.memory.MemoryTracker;
import org.neo4j.storageengine.api.RelationshipSelection;

/** One thread's kernel cursors. They see the transaction's own changes, and only what its user may read. */
public final class Cursors implements AutoCloseable {
    private static final MemoryTracker UNTRACKED = EmptyMemoryTracker.INSTANCE;

    public final Read read;
    public final NodeCursor node;
    public final RelationshipScanCursor scan;
    public final RelationshipTraversalCursor traversal;
    public final PropertyCursor properties;

    private final NodeCursor otherNode;
    private final RelationshipScanCursor otherRelationship;

    public Cursors(KernelTransaction transaction) {
        this(transaction.dataRead(), transaction.cursors(), transaction.cursorContext());
    }

    public Cursors(ExecutionContext context) {
        this(context.dataRead(), context.cursors(), context.cursorContext());
    }

    private Cursors(Read read, CursorFactory factory, CursorContext context) {
        this.read = read;
        node = factory.allocateNodeCursor(context, UNTRACKED);
        otherNode = factory.allocateNodeCursor(context, UNTRACKED);
        scan = factory.allocateRelationshipScanCursor(context, UNTRACKED);
        otherRelationship = factory.allocateRelationshipScanCursor(context, UNTRACKED);
        traversal = factory.allocateRelationshipTraversalCursor(context, UNTRACKED);
        properties = factory.allocatePropertyCursor(context, UNTRACKED);
    }

    /** Moves {@link #node} to a node, if it exists. */
    public boolean toNode(long id) {
        read.singleNode(id, node);
        return node.next();
    }

    /** Points {@link #traversal} at a node's relationships of some types, if the node exists. */
    public boolean expand(long id, int[] types, Direction direction) {
        if (types.length == 0 || !toNode(id)) {
            return false;
        }
        node.relationships(traversal, RelationshipSelection.selection(types, direction));
        return true;
    }

    /** Whether a node exists and passes a test. It leaves a traversal where it is. */
    public boolean nodeMatches(long id, Predicate<NodeCursor> test) {
        read.singleNode(id, otherNode);
        return otherNode.next() && test.test(otherNode);
    }

    /** A cursor that is about to read one relationship. It leaves a scan or a traversal where it is. */
    public RelationshipScanCursor seek(long id) {
        read.singleRelationship(id, otherRelationship);
        return otherRelationship;
    }

    @Override
    public void close() {
        properties.close();
        traversal.close();
        otherRelationship.close();
        scan.close();
        otherNode.close();
        node.close();
    }
}
