package linkpred.store.read;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import linkpred.graph.Nodes;
import linkpred.run.Job;
import linkpred.store.kernel.Cursors;
import linkpred.store.kernel.TransactionContext;
import org.neo4j.graphdb.Label;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.ResourceIterator;
import org.neo4j.internal.kernel.api.NodeCursor;
import org.neo4j.internal.kernel.api.Read;
import org.neo4j.token.api.TokenConstants;

/** Lists or counts the nodes of a graph. */
@SuppressWarnings("removal") // Numeric ids are what the kernel's cursors speak.
public final class NodeScan {
    private static final int NODES_PER_REPORT = 1 << 12;

    private final TransactionContext context;
    private final GraphTokens tokens;

    public NodeScan(TransactionContext context, GraphTokens tokens) {
        this.context = context;
        this.tokens = tokens;
    }

    /** From the count store. A node counts once for each of the graph's labels that it has. */
    long estimate() {
        Read read = context.kernel().dataRead();
        return tokens.hasAllLabels()
                ? read.estimateCountsForNode(TokenConstants.ANY_LABEL)
                : Arrays.stream(tokens.nodeLabels)
                        .mapToLong(read::estimateCountsForNode)
                        .sum();
    }

    public long count(Job job) {
        if (tokens.hasAllLabels()) {
            Read read = context.kernel().dataRead();
            return read.countsForNode(TokenConstants.ANY_LABEL)
                    - (tokens.modelLabel == TokenConstants.NO_TOKEN ? 0 : read.countsForNode(tokens.modelLabel));
        }
        long[] count = {0};
        forEach(_ -> job.checkAt((int) ++count[0]));
        return count[0];
    }

    Nodes read(Job job) {
        LongArrayList ids = new LongArrayList();
        long expected = estimate();
        try (Job scratch = job.step("Reading the nodes")) {
            forEach(id -> {
                if (ids.size() % NODES_PER_REPORT == NODES_PER_REPORT - 1) {
                    scratch.progress(ids.size(), (double) expected);
                    // While the list grows, it is held one and a half times over beside itself.
                    scratch.reserve(3L * Long.BYTES * NODES_PER_REPORT);
                }
                ids.add(id);
            });
            long[] sorted = ids.elements();
            Arrays.sort(sorted, 0, ids.size());
            // A commit that changes labels meanwhile can show a node twice.
            int count = 0;
            for (int i = 0; i < ids.size(); i++) {
                if (i == 0 || sorted[i] != sorted[i - 1]) {
                    sorted[count++] = sorted[i];
                }
            }
            return new Nodes(Arrays.copyOf(sorted, job.reserveArray(count, Long.BYTES)));
        }
    }

    private void forEach(LongConsumer action) {
        try (Cursors cursors = new Cursors(context.kernel())) {
            if (tokens.hasAllLabels()) {
                cursors.read.allNodesScan(cursors.node);
                while (cursors.node.next()) {
                    if (tokens.includes(cursors.node)) {
                        action.accept(cursors.node.nodeReference());
                    }
                }
            }
            for (int label : tokens.nodeLabels) {
                Predicate<NodeCursor> first = node -> tokens.includes(node) && firstLabel(node) == label;
                try (ResourceIterator<Node> labelled =
                        context.transaction().findNodes(Label.label(tokens.labelName(label)))) {
                    while (labelled.hasNext()) {
                        long id = labelled.next().getId();
                        if (cursors.nodeMatches(id, first)) {
                            action.accept(id);
                        }
                    }
                }
            }
        }
    }

    private int firstLabel(NodeCursor node) {
        for (int label : tokens.nodeLabels) {
            if (node.hasLabel(label)) {
                return label;
            }
        }
        return TokenConstants.NO_TOKEN;
    }
}
